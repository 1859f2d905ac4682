"""The types of parameter that name characters, traits and kinds of damage, and the same readers for plain text."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, TypeVar

from senescal import Context, Refusal, Text, fold, phrase
from senescal.grammar import Named, OneOf, Parameter, Reading, Unclear, Words
from senescal_characters._character import Character, DamageKind
from senescal_characters._lore import SHORTEST_PREFIX, TRAITS, exact_trait, matching_traits, near_trait
from senescal_characters._names import ListReader, candidates, read_one, reference, unknown_character
from senescal_characters._roster import (
    Impersonation,
    actor,
    bring_into_channel,
    find_actor,
    in_order,
    note_if_named,
    player_characters,
    require_control,
)
from senescal_characters._status import guarded, is_guarded
from senescal_characters._traits import Trait

__all__ = [
    "Actor",
    "Actors",
    "ChannelName",
    "ManyCharacters",
    "OneCharacter",
    "OnlyNames",
    "OwnCharacter",
    "OwnCharacters",
    "Shown",
    "TraitName",
    "subject_of",
]

T = TypeVar("T")
LONGEST_TRAIT = 6
MOST_OFFERED = 12
MOST_FILES = 8
DAMAGE_KINDS: dict[DamageKind, tuple[str, ...]] = {
    "bashing": ("contundente", "bashing", "contundentes"),
    "lethal": ("letal", "lethal", "letales"),
    "aggravated": ("agravado", "aggravated", "agravados", "agravada", "agravadas"),
}


class _Naming(Parameter[T]):
    """With `looking`, whoever is named is neither revealed nor moved. After a word of `not_after`, nobody is named."""

    label = phrase("a-character")

    def __init__(
        self,
        *,
        looking: bool = False,
        not_after: Sequence[str] = (),
        after: Sequence[str] = (),
        only_after: bool = False,
        label: Text = "",
    ) -> None:
        super().__init__(label, after)
        self._looking, self._not_after, self.only_after = looking, set(not_after), only_after

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        refusal = unknown_character(ctx, words)
        is_like_a_name = refusal.instead or words.text(1).istitle() or ":" in words[0][1:]
        return refusal if is_like_a_name and self._may_be_here(words) and not read_one(ctx, words) else None

    def likely(self, ctx: Context, words: Words) -> list[str]:
        near = [each for each in ctx.states(Character).values() if each.channel == ctx.channel and not each.dead]
        return [each.name for each in in_order(near) if ctx.knows(each) and each not in words.earlier.values()][
            :MOST_OFFERED
        ]

    def _may_be_here(self, words: Words) -> bool:
        return self._not_after.isdisjoint(words.lead)

    def _take_part(self, ctx: Context, character: Character) -> None:
        note_if_named(ctx, character)
        if not self._looking:
            bring_into_channel(ctx, character, acts=False)


class OneCharacter(_Naming[Character]):
    """One character, by name."""

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Character]]:
        if self._may_be_here(words) and (found := read_one(ctx, words, lambda each: self.prefers(ctx, each))):
            yield found

    def prefers(self, ctx: Context, character: Character) -> bool:
        """Whether it comes first when a name fits several."""
        return True

    def accept(self, ctx: Context, value: Character) -> None:
        self._take_part(ctx, value)


class ManyCharacters(_Naming[list[Character]]):
    """A list, as in `todos, Arnaut y los guardias`."""

    label = phrase("some-characters")
    only_names: bool = False
    """The line holds nothing else, so commas may be left out, and `Guardia` is every guard."""

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[list[Character]]]:
        reader = ListReader(ctx, only_names=self.only_names, everyone=self.everyone)
        for reading in reader.read(words) if self._may_be_here(words) else ():
            if not reading.value:
                raise Refusal(phrase("list-of-nobody"))
            yield reading

    def everyone(self, ctx: Context) -> list[Character]:
        """Who `todos` is."""
        return [each for each in player_characters(ctx) if each.channel == ctx.channel and not each.away]

    def accept(self, ctx: Context, value: list[Character]) -> None:
        for character in value:
            self._take_part(ctx, character)


class OnlyNames(ManyCharacters):
    """A list in a line that holds nothing else."""

    only_names = True


class OwnCharacter(OneCharacter):
    """Whose command it is: the one named, whom the sender must control, or else the actor."""

    after: Sequence[str] = ("para", "for")

    def omitted(self, ctx: Context) -> Character:
        return actor(ctx, looking=self._looking)

    def accept(self, ctx: Context, value: Character) -> None:
        require_control(ctx, value)
        self._take_part(ctx, value)


class OwnCharacters(ManyCharacters):
    """The same, for a list."""

    after = ("para", "for")

    def omitted(self, ctx: Context) -> list[Character]:
        return [actor(ctx, looking=self._looking)]

    def accept(self, ctx: Context, value: list[Character]) -> None:
        for character in value:
            require_control(ctx, character)
        super().accept(ctx, value)


class _Shown(OnlyNames):
    def omitted(self, ctx: Context) -> list[Character]:
        return [actor(ctx, looking=True)]


Actor = Annotated[Character, OwnCharacter(not_after=("con", "with"))]
Actors = Annotated[list[Character], OwnCharacters(not_after=("con", "with"))]
Shown = Annotated[list[Character], _Shown(looking=True)]


class ChannelName(Named[str]):
    """The id of one of the table's channels."""

    label = phrase("a-channel")

    def entries(self, ctx: Context, words: Words) -> Iterable[tuple[Sequence[str], str]]:
        return [([name], key) for key, name in ctx.channels.items()]


def one_file_each(characters: list[Character]) -> list[Character]:
    if len(characters) > MOST_FILES:
        raise Refusal(phrase("list-too-many-files", count=len(characters), limit=MOST_FILES))
    return characters


def subject_of(ctx: Context, words: Words) -> Character | None:
    """Whose sheet the next words are read against: the character that the line opened with, or else the actor."""
    first = words.earlier.get("who")
    return (first[0] if isinstance(first, list) else first) or find_actor(ctx, looking=True)


class TraitName(Parameter[Trait]):
    """A trait, the subject's own included. One that is not among `usual`, a list of keys or groups, is less likely."""

    label = phrase("a-trait")

    def __init__(
        self, *usual: str, only: bool = False, label: Text = "", after: Sequence[str] = (), of: Character | None = None
    ) -> None:
        super().__init__(label, after)
        self._usual, self._only, self._of = usual, only, of

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Trait]]:
        own = character.own if (character := self._of or subject_of(ctx, words)) else []
        for length in (
            range(min(len(words), LONGEST_TRAIT), 0, -1) if words[0][0].isalpha() and not words.little() else ()
        ):
            name, last = words.text(length), words.after(length - 1)
            found = matching_traits(name, own) if last[0][0].isalpha() and not last.little() else []
            if len(found := list(filter(self._is_usual, found)) or ([] if self._only else found)) == 1:
                yield Reading(found[0], length, bool(exact_trait(name, own)) and self._is_usual(found[0]))
                return

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        try:
            find_trait(ctx, words.text(1), subject_of(ctx, words))
        except Unclear as refusal:
            return refusal if refusal.instead else None
        return None

    def likely(self, ctx: Context, words: Words) -> list[str]:
        character = subject_of(ctx, words)
        usual = [each for each in TRAITS.values() if self._usual and self._is_usual(each)]
        held = [each for each in usual if character and character.owner and character.dots(each.key)]
        return [each.name(ctx.language) for each in held or usual[:MOST_OFFERED]]

    def _is_usual(self, trait: Trait) -> bool:
        return not self._usual or trait.key in self._usual or trait.group in self._usual


OneCharacter().stand_for(Character)
ManyCharacters().stand_for(list[Character])
TraitName().stand_for(Trait)
OneOf(DAMAGE_KINDS, whole=False, label=phrase("a-damage-kind")).stand_for(DamageKind)


def find_character(ctx: Context, name: str, *, looking: bool = False) -> Character:
    """The character with this name, or a unique start of it. It refuses with what might be meant.

    Using an NPC in a room makes it known there. With `looking`, nothing changes.
    """
    if split_character(ctx, name, looking=True)[1]:
        raise unknown_character(ctx, Words(name))
    return split_character(ctx, name, looking=looking)[0]


def split_character(
    ctx: Context, text: str, *, looking: bool = False, among: Collection[str] = ()
) -> tuple[Character, str]:
    """Like `find_character`, for a text that starts with a name. It returns the rest too.

    If the name fits several, those whose ids are `among` come first.
    """
    character, rest = _split(ctx, text, lambda words: read_one(ctx, words, lambda each: each.id in among))
    OneCharacter(looking=looking).accept(ctx, character)
    return character, rest


def split_named(ctx: Context, text: str) -> tuple[Character | None, str]:
    """The character that a Narrador names before a command's own words, as in `/curar Yodok 2`, and the rest.

    It takes a whole word of the name, so that a keyword is never read as an abbreviation.
    """
    words = Words(text)
    first = words[words.little()]
    if ctx.is_narrator and not ctx.scratch(Impersonation).character and not exact_trait(first):
        named = candidates(ctx, words.after(words.little())).characters
        if any(first in Words(each.name) for each in named):
            return split_character(ctx, text)
    return None, text


def split_characters(ctx: Context, text: str) -> tuple[list[Character], str]:
    """The characters that a text starts by listing, as in `todos, Arnaut y los guardias`, and the rest.

    `todos` is each player's active character in this channel. A plural is all the NPCs that share a name and a number.
    """
    return _split_list(ctx, text, ManyCharacters())


def listed_characters(ctx: Context, text: str, *, looking: bool = False) -> list[Character]:
    """Like `split_characters`, for a text that holds only names, with or without commas."""
    listed, rest = _split_list(ctx, text, OnlyNames(looking=looking))
    if rest:
        raise unknown_character(ctx, Words(rest))
    return listed


def expand_list(ctx: Context, text: str) -> list[str]:
    """The text once for each character that it starts by listing, with their `reference` in place of the list.

    Any other text comes back alone, as it was. Nothing changes.
    """
    first = None
    with suppress(Refusal):
        first = split_character(ctx, text, looking=True)
    try:
        listed, rest = _split_list(ctx, text, ManyCharacters(looking=True))
    except Refusal:
        if first:  # A later name in the list is nobody's.
            raise
        return [text]
    if not listed:
        raise Refusal(phrase("list-of-nobody"))
    return [text] if first == (listed[0], rest) else [f"{reference(each)} {rest}".strip() for each in listed]


def _split_list(ctx: Context, text: str, kind: ManyCharacters) -> tuple[list[Character], str]:
    reader = ListReader(ctx, only_names=kind.only_names, everyone=kind.everyone)
    listed, rest = _split(ctx, text, lambda words: next(reader.read(words), None))
    kind.accept(ctx, listed)
    return listed, rest


def _split(ctx: Context, text: str, read: Callable[[Words], Reading[T] | None]) -> tuple[T, str]:
    if not (words := Words(text)):
        raise Refusal(phrase("name-missing"))
    for start in map(words.after, range(min(words.little(), len(words) - 1) + 1)):
        if found := read(start):
            return found.value, start.after(found.length).text().lstrip(",;:. \n")
    raise unknown_character(ctx, start)


_GLYPHS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⁄": "/", ",": ".", "'": "."})
_WORDS = {"medio": "1/2", "media": "1/2", "half": "1/2", "un": "1", "uno": "1", "una": "1", "one": "1"}
_AMOUNT = re.compile(r"(?:(\d{1,6}) +)?(\d{1,6}/[1-9]\d{0,5})|\d{0,6}\.?\d{1,6}", re.ASCII)


def find_trait(ctx: Context, name: str, character: Character | None = None) -> Trait:
    """The trait with this name or unique prefix, a character's own included. It refuses with what might be meant."""
    own = character.own if character else []
    found = matching_traits(name, own)
    if len(found) == 1:
        return found[0]
    unknown = phrase("unknown-trait", name=name[:40])
    if found:
        problem = phrase("which-trait", name=name, names=", ".join(each.name(ctx.language) for each in found))
    elif near := near_trait(name, own):
        found, problem = [near], phrase("near-trait", name=name, near=near.name(ctx.language))
    else:
        raise Unclear(unknown, name)
    if character and set(found) & set(own) and is_guarded(ctx, character):
        raise Unclear(guarded(ctx, character, problem, unknown), name)
    raise Unclear(problem, name, [each.name(ctx.language) for each in found])


def read_amount(text: str) -> float | None:
    """Points of blood, such as `3`, `0,5`, `1/4` or `1½`. None if it is no number; one not in quarters is refused."""
    typed = fold(text).translate(_GLYPHS).strip()
    if not (match := _AMOUNT.fullmatch(_WORDS.get(typed, typed))):
        return None
    amount = int(match[1] or 0) + Fraction(match[2] or match[0])
    if (amount * 4).denominator != 1:
        raise Refusal(phrase("blood-in-quarters"))
    return float(amount)


def read_damage_kind(word: str) -> DamageKind | None:
    """The kind of damage that a word names, in either language, whole or shortened."""
    typed = fold(word)
    kinds = (kind for kind, names in DAMAGE_KINDS.items() if any(name.startswith(typed) for name in names))
    # "con" opens "con armadura".
    return next(kinds, None) if len(typed) >= SHORTEST_PREFIX and typed != "con" else None
