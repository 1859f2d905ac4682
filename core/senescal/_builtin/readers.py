"""Read whom a whisper is for. A wrong reader cannot be undone, so a doubt is refused."""

import re
from itertools import islice
from typing import NamedTuple

from senescal import Context, Refusal, fold, phrase
from senescal._builtin.arguments import first_word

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
    for look_up in [ctx._people_meant, ctx._scope.people.called][not ctx.is_narrator :]:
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
