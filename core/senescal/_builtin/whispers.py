"""`/susurrar`: a private line between a Narrador and players."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, NamedTuple

from senescal import Audience, Context, Refusal, command, fold, phrase, quote
from senescal._builtin.arguments import first_word, require_account
from senescal._engine.context import run_of, scope_of
from senescal._engine.rooms.relay import fetch
from senescal._text.text import spoilers
from senescal.grammar import Parameter, Reading, Words


class Readers(Parameter[list[str] | None]):
    """No names stand for the Narradores, and None for everyone."""

    label = phrase("a-person")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[list[str] | None]]:
        if not words.opens:
            return
        people: list[str] | None = []
        if (rest := after_keyword(words.text(), THE_NARRATOR)) is None:
            rest = after_keyword(words.text(), EVERYONE) if ctx.is_narrator else None
            people, rest = listed_readers(ctx, words.text()) if rest is None else (None, rest)
        yield Reading(people, len(words) - len(Words(rest)))


@command(
    "susurrar",
    "whisper",
    examples=["/susurrar ana hueles a humo", "/whisper ana you smell smoke"],
    secret=True,
    takes="prose",
)
async def whisper(ctx: Context, *, people: Annotated[Sequence[str] | None, Readers()] = (), text: str = "") -> None:
    require_account(ctx)
    if not (text or run_of(ctx).files):
        ctx.ask_for("text")
    if not ctx.narrators:
        raise Refusal(phrase("no-narrator-yet"))
    if people is None:
        others = [each for each in scope_of(ctx).people.everyone() if not ctx.is_me(each)]
        people = [each for each in others if ctx.channel in await scope_of(ctx).channels_of(each)]
    if ctx.is_narrator and not people:
        raise Refusal(phrase("whisper-to-whom"))
    if not (ctx.is_narrator or set(people) <= set(ctx.narrators)):
        raise Refusal(phrase("whisper-only-narrators"))
    ctx.audience = Audience(people=(ctx.person.id, *people), narrators=not people)
    to = ", ".join(map(ctx.name_of, people)) or phrase("the-narrator")
    ctx.say([phrase("whispered", name=ctx.person.name, to=to), text and ["\n", quote(spoilers(ctx.covered(text)))]])
    for attachment in run_of(ctx).files:
        scope_of(ctx).attempt.request.took_file = True
        file, instead = await fetch(scope_of(ctx), attachment)
        ctx.say(instead or "🤫", file=file)


# A Matrix handle has a colon inside it.
_WORD = re.compile(r"(@[^\s,]*[^\s,:]|[^\s,:]+) ?([,:]?)")
LONGEST_NAME = 6
MOST_LISTED = 30
TO = ("a", "al", "para", "to")
AND = ("y", "e", "and")
THE_NARRATOR = ("narrador", "narradora", "storyteller")
EVERYONE = ("todos", "todas", "all", "everyone")


class Named(NamedTuple):
    person: str
    closed_by: str
    """The comma or colon after the name, if any."""
    rest: str


def after_keyword(text: str, keywords: tuple[str, ...]) -> str | None:
    """The rest of a text that is addressed to one of these words."""
    for each in _with_and_without_to(text):
        word, rest = first_word(each)
        if word.rstrip(":,") in keywords:
            return rest
    return None


def listed_readers(ctx: Context, text: str) -> tuple[list[str], str]:
    """The people whom the text starts by naming, and the rest.

    A list needs a conjunction or a closing colon: "Yodok, Arnaut te miente" is for Yodok alone.
    """
    if not (last := _named(ctx, text)):
        return [], text
    people, complete = [last.person], True
    readers = people[:], last.rest
    while last.closed_by != ":" and len(people) < MOST_LISTED:
        word, rest = first_word(last.rest)
        # "Yodok, y Arnaut…" starts a sentence, but "Yodok, Arnaut, and Isolda" ends a list.
        joined = word in AND and not (last.closed_by and complete)
        remaining = rest if joined else last.rest
        following = _named(ctx, remaining) if joined or last.closed_by else None
        if not following:
            if joined and ctx.is_narrator and (rest[:1].isupper() or rest[:1] == "@"):
                raise Refusal(phrase("whisper-unknown", name=rest.split()[0][:40]))
            break
        last = following
        people.append(last.person)
        # Once a conjunction has ended the list, a comma starts the message.
        complete = last.closed_by == ":" or (joined and (complete or len(readers[0]) == 1))
        if complete:
            readers = people[:], last.rest
    return list(dict.fromkeys(readers[0])), readers[1]


def _named(ctx: Context, text: str) -> Named | None:
    """Anyone can take any display name, so those count only where no mention or character does."""
    starts = [start for each in _with_and_without_to(text) for start in _starts(each)]
    # A player's whisper may well start with another character's name.
    for look_up in [run_of(ctx).people_meant, scope_of(ctx).people.called][not ctx.is_narrator :]:
        found = [(name, Named(person, *after)) for name, *after in starts for person in look_up(name)]
        if not found:
            continue
        name, longest = found[0]
        # "Yodok el" must not get what is for "Yodok", unless a comma or a colon shows where the name ends.
        if longest.closed_by and set(fold(name).split()).isdisjoint((*AND, *TO)):
            found = [each for each in found if each[0] == name]
        if not longest.person:
            return None
        if any(each.person not in (longest.person, "") for _, each in found):
            raise Refusal(phrase("whisper-which", name=name))
        return longest
    return None


def _starts(text: str) -> list[tuple[str, str, str]]:
    """Each run of first words, longest first, with the mark that closes it and what follows."""
    starts = []
    for word in islice(_WORD.finditer(text), LONGEST_NAME):
        starts.append((text[: word.end(1)], word[2], text[word.end() :].strip()))
        if word[2]:
            break
    return starts[::-1]


def _with_and_without_to(text: str) -> list[str]:
    word, rest = first_word(text)
    return [text, rest] if word in TO else [text]
