"""Find the characters that people name: one, or several as in `todos, Arnaut y los guardias`. Nothing here changes."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

from senescal import Context, hookimpl, phrase
from senescal.grammar import Reading, Unclear, Words, did_you_mean, match_name, near_name, which_of
from senescal_characters._character import Character
from senescal_characters._roster import (
    EVERYONE,
    MOST_WORDS,
    ORDINALS,
    Name,
    by_name,
    called,
    in_order,
    is_plural,
    name_key,
    player_characters,
    words_of,
)

_BY_ID = "id:"  # No name can hold a colon.
_COMMAS = (",", ";")
_AND = ("y", "e", "and")
_AGAINST = ("contra", "vs", "against")
_ALL_OF = ("todos los", "todas las", "all the", "all of the")
_THE_PLAYERS = (*EVERYONE, "cada uno", "jugadores", "grupo", "players", "party", "everybody")


class Found(NamedTuple):
    characters: list[Character]
    length: int = 0
    whole: bool = True


def reference(character: Character) -> str:
    """One word that stands for the character wherever a name is read, even after a rename. For buttons and timers."""
    return _BY_ID + character.id


def candidates(ctx: Context, words: Words) -> Found:
    """Whom the first words may mean. Only a Narrador can name a hidden NPC, and in a room only by its whole name."""
    if words[0].startswith(_BY_ID):
        meant = ctx.find(Character, words[0].removeprefix(_BY_ID))
        return Found([meant], 1) if meant and (ctx.is_narrator or not meant.hidden) else Found([])
    reach = len(list(takewhile(lambda place: words[place] not in ("", ":", *_COMMAS), range(2 * MOST_WORDS))))
    spellings = [(words.text(length), length) for length in range(reach, 0, -1) if words[length - 1] != "."]
    for name, length in spellings:
        if exact := called(ctx, name) or called(ctx, re.sub(r"['’]s$", "", name)):
            return Found([exact], length)
    if words[0] in ORDINALS and (nth := by_name(ctx, f"{words[1]} {ORDINALS[words[0]]}")) and ctx.knows(nth):
        return Found([nth], 2)
    keys = [key for key in ctx.keys(Name) if words[0].strip('"') in key] if reach else []
    while (match := match_name(words, keys)).names:
        named = {key: by_name(ctx, key) for key in match.names}
        if not (unknown := {key for key, each in named.items() if not (each and ctx.knows(each))}):
            return Found(list(filter(None, named.values())), match.length, match.whole)
        keys = [key for key in keys if key not in unknown]
    return Found([])


def read_one(ctx: Context, words: Words, preferred: Callable[[Character], bool] = bool) -> Reading[Character] | None:
    """By a character's name, or else its player's. If a name fits several, those `preferred` come first."""
    found, length, whole = candidates(ctx, words)
    if not found and words[0].lstrip("@").isalpha():
        found = [each for each in player_characters(ctx) if name_key(ctx.name_of(each.owner)) == words[0].lstrip("@")]
        length, whole = 1, False
    if len(found := list(filter(preferred, found)) or found) > 1:
        raise which_of(words.text(length), [each.name for each in in_order(found)])
    return Reading(found[0], length, whole) if found else None


def unknown_character(ctx: Context, words: Words) -> Unclear:
    keys = ctx.keys(Name)
    while (near := near_name(words, keys)).names:
        if (character := by_name(ctx, near.names[0])) and ctx.knows(character):
            return did_you_mean(words.text(near.length), character.name)
        keys.remove(near.names[0])
    typed = words.text(1 + words[1].isdecimal())
    return Unclear(phrase("unknown-character" if _BY_ID in typed else "nobody-called", name=typed[:40]), typed)


class ListReader:
    """`only_names` is for a line that holds nothing else, where commas may be left out and `Guardia` is every guard."""

    def __init__(self, ctx: Context, *, only_names: bool, everyone: Callable[[Context], list[Character]]) -> None:
        self._ctx, self._only_names, self._everyone = ctx, only_names, everyone
        self._batches = cache(partial(_batches, ctx))
        self._seen: dict[str, Found] = {}

    def read(self, words: Words) -> Iterator[Reading[list[Character]]]:
        """The whole list, and then the list without its last name, which may be meant for something else."""
        found = self._member(words)
        members, end, ends = [found], found.length, [(1, found.length)]
        while found.length and words[end]:
            rest = words.after(end)
            commas = rest.starts(*_COMMAS)
            joined = rest.after(commas).starts(*_AND, *(_AGAINST if self._only_names else ()))
            if not (commas or joined or self._only_names):
                break
            found = self._next_member(rest.after(commas + joined), members[-1].characters)
            if joined and not found.length:
                raise unknown_character(self._ctx, (rest := rest.after(commas + joined)).after(rest.little()))
            members.append(found)
            end += commas + joined + found.length
            # In "Guardia 1, 3 letal" the number is no guard's. In "Guardia 1, 2 y 3" it is.
            if found.length and (joined or self._only_names or not rest[commas].isdecimal()):
                ends.append((len(members), end))
        for count, length in ends[:-3:-1] if members[0].length else ():
            # A group that is named again is the very same list, which may be long.
            groups = {id(member.characters): member.characters for member in members[:count]}
            listed = {each.id: each for group in groups.values() for each in group}
            yield Reading(list(listed.values()), length, all(each.whole for each in members[:count]))

    def _next_member(self, words: Words, before: list[Character]) -> Found:
        stem, _, number = before[-1].name.rpartition(" ") if before else ("", "", "")
        if words[0].isdecimal():
            found = self._member(Words(f"{stem} {words[0]}")) if number.isdecimal() else Found([])
            return Found(found.characters, 1) if found.length == len(Words(stem)) + 1 else Found([])
        for skipped in range(min(words.little(), 3) + 1):
            if (found := self._member(words.after(skipped))).length:
                return found._replace(length=skipped + found.length)
        return Found([])

    def _member(self, words: Words) -> Found:
        """One name or group. Each is looked up once, however often the list repeats it."""
        start = f"{words.lead} {words.text(2 * MOST_WORDS)}"
        if start not in self._seen:
            self._seen[start] = self._look_up(words)
        return self._seen[start]

    def _look_up(self, words: Words) -> Found:
        all_of = words.starts(*_ALL_OF)
        rest = words.after(all_of)
        ones = Found([]) if all_of else candidates(self._ctx, words)
        if (length := rest.starts(*_THE_PLAYERS)) and not (ones.whole and ones.length >= length):
            return Found(self._everyone(self._ctx), all_of + length)
        # "el guardia" is one of them, and so is the "Guardia" of "/daño Guardia 4 letal".
        singular = bool(all_of) or (self._only_names and not {"el", "al", "la", "the"} & {*words.lead})
        group = self._group(rest, singular=singular, shortest=ones.length)
        # "guardias" is the batch, although it is also how "guardias 1" begins. Someone else called "Guardias" wins.
        are_members = any(each in group.characters and each.name[-1].isdecimal() for each in ones.characters)
        if group.length and (group.length > ones.length or (group.length == ones.length and are_members)):
            return group._replace(length=all_of + group.length)
        one = None if all_of else read_one(self._ctx, words)
        return Found([one.value], one.length, one.whole) if one else Found([])

    def _group(self, words: Words, *, singular: bool, shortest: int) -> Found:
        """The NPCs that share a name and are numbered, by that name in the plural. `singular` allows that form too."""
        typed = [words[place] for place in range(MOST_WORDS)]
        if not (singular or any(word.endswith("s") for word in typed)):
            return Found([])
        batches = self._batches()
        stems = [stem for stem in batches if _names_batch(typed[: len(stem)], stem, singular=singular)]
        for length in sorted({len(stem) for stem in stems if len(stem) >= shortest}, reverse=True):
            found = [_members(self._ctx, " ".join(stem), batches[stem]) for stem in stems if len(stem) == length]
            if group := [each for batch in found for each in batch]:
                return Found(in_order(group), length)
        return Found([])


def _names_batch(typed: list[str], stem: tuple[str, ...], *, singular: bool) -> bool:
    """A batch's own name may be a plural already, as in `guardias 1`."""
    if tuple(typed) == stem:
        return singular or stem[0].endswith("s")
    return is_plural(typed, stem) or (singular and is_plural(stem, typed))


def _batches(ctx: Context) -> dict[tuple[str, ...], list[str]]:
    """The keys of the names that end in a number, by the words before it."""
    batches: dict[tuple[str, ...], list[str]] = {}
    for key in ctx.keys(Name):
        *stem, number = key.split()
        if number.isdecimal():
            batches.setdefault(tuple(stem), []).append(key)
    return batches


def _members(ctx: Context, stem: str, keys: list[str]) -> list[Character]:
    """An NPC with the bare name is the first of a batch that has no number 1."""
    members = [each for key in keys if (each := called(ctx, key))]
    if members and not called(ctx, f"{stem} 1") and (first := called(ctx, stem)) and not first.owner:
        members.append(first)
    # In a room, the name of a batch reaches hidden NPCs only if it can mean nobody else.
    return list(filter(ctx.knows, members)) or members


@hookimpl
def senescal_find_person(ctx: Context, name: str) -> str | None:
    """A character's player. Abbreviations are not accepted, since a whisper to the wrong person cannot be undone."""
    words = Words(name)
    for rest in map(words.after, range(min(words.little(), 3) + 1)):
        found, length, _ = candidates(ctx, rest)
        if length == len(rest) and any(set(words_of(rest.text())) <= set(words_of(each.name)) for each in found):
            return "" if found[1:] else found[0].owner
    return None
