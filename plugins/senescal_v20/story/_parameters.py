"""The ways that a command names an entry, or gives one a line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from senescal import Context, Refusal, fold, phrase, suggest
from senescal.grammar import DELETE, NEW, Parameter, Reading, Unclear, Words, clean_name, match_name, near_name
from senescal_characters import Character, called
from senescal_v20.story._entries import LONGEST_NAME, Kind, entries_called, known_names

MOST_OFFERED = 8
SHORTEST_MISSPELT = 5
_ARTICLES = {"el", "la", "los", "las", "the"}
_SECRET = re.compile(r"[ ,(]+(?:en |in )?(?:secret[oa]?)\)?$", re.IGNORECASE)


class Note(NamedTuple):
    name: str
    text: str
    secret: bool


def spelling(ctx: Context, kind: Kind, name: str) -> str:
    """How the entry or the character of exactly this name spells it, or an empty string."""
    if entries := entries_called(ctx, kind, name):
        return entries[0].name
    character = called(ctx, name) if kind == "person" else None
    return character.name if character and ctx.knows(character) else ""


def _names(ctx: Context, kind: Kind) -> list[str]:
    characters = ctx.states(Character).values() if kind == "person" else ()
    return list(dict.fromkeys([*known_names(ctx, kind), *(fold(each.name) for each in characters if ctx.knows(each))]))


class EntryName(Parameter[str]):
    """The name of an entry that this chat knows of. A character counts as a person, with or without an entry."""

    def __init__(self, kind: Kind, after: Sequence[str] = ()) -> None:
        super().__init__(phrase(f"story-a-{kind}"), after)
        self._kind = kind

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if len(words.text()) <= LONGEST_NAME and (name := spelling(ctx, self._kind, words.text())):
            yield Reading(name, len(words))
            return
        if ":" in words:  # That gives a line, and the name before it may be new.
            return
        match = match_name(words, _names(ctx, self._kind))
        names = [spelling(ctx, self._kind, each) for each in match.names[:MOST_OFFERED]]
        if names[1:]:
            typed = words.text(match.length)
            raise Unclear(phrase("which-one", typed=typed, names=", ".join(names)), typed, names)
        if names:
            yield Reading(names[0], match.length, match.whole)

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        if (near := near_name(words, _names(ctx, self._kind))).names:
            typed, name = words.text(near.length), spelling(ctx, self._kind, near.names[0])
            return Unclear(phrase("did-you-mean", typed=typed, near=name), typed, [name])
        return Refusal(phrase(f"story-unknown-{self._kind}", name=words.text()[:LONGEST_NAME]))

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [spelling(ctx, self._kind, each) for each in known_names(ctx, self._kind)[:MOST_OFFERED]]


class NewLine(Parameter[Note]):
    """`Nombre: texto`, or `Nombre secreto: texto`. Unless it `is_new`, a name that may be another's is asked about."""

    label, free = phrase("story-a-line"), True

    def __init__(self, kind: Kind, *, is_new: bool = False) -> None:
        super().__init__()
        self._kind, self._is_new = kind, is_new

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Note]]:
        heading, _, text = words.text().partition(":")
        if words.earlier or not (text.strip() or (self._is_new and self._kind == "plot")) or "\n" in heading:
            return
        if words.opens and words.text(1).islower() and words.starts(*NEW, *DELETE):
            return
        if not any(map(str.isalnum, name := clean_name(_SECRET.sub("", heading.strip())))):
            return
        if len(name) > LONGEST_NAME:
            raise Refusal(phrase("name-over-limit", limit=LONGEST_NAME))
        if not ((known := spelling(ctx, self._kind, name)) or self._is_new):
            self._ask_if_doubtful(ctx, name)
        yield Reading(Note(known or name, text.strip(), bool(_SECRET.search(heading.strip()))), len(words))

    def _ask_if_doubtful(self, ctx: Context, name: str) -> None:
        """`Anselmo` may be the `Fray Anselmo` who has an entry, and so may `Fray Anselno`."""
        names, words = _names(ctx, self._kind), set(fold(name).split())
        similar = [each for each in names if words <= set(each.split()) or set(each.split()) == words - _ARTICLES]
        if not (similar or re.search(r"\d", name)) and len(name) > SHORTEST_MISSPELT:
            similar = list(filter(None, [suggest(name, names)]))
        if meant := [spelling(ctx, self._kind, each) for each in similar[:MOST_OFFERED]]:
            new = NEW[ctx.language == "en"]
            raise Unclear(
                phrase("story-new-or-known", name=name, known=", ".join(meant)), name, [*meant, f"{new} {name}"]
            )
