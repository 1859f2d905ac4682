"""A table's characters: find them by name, add them and remove them."""

import re
import unicodedata
from typing import ClassVar

from senescal import Context, Event, Limit, PeopleJoined, Record, Refusal, hookimpl, phrase, suggest
from senescal_characters._events import CharacterRemoved
from senescal_characters._rules.character import Character
from senescal_characters._rules.names import EVERYONE, LONGEST_NAME, MOST_WORDS, abbreviated, name_key, words_of

CHARACTERS = Limit("characters", 500)
MOST_CANDIDATES = 8
_RESERVED = (*EVERYONE, "fin", "end", "no", "forzar", "force")


class Name(Record):
    """The index. Each name is a record of its own, so that undoing one character never touches another."""

    record_name: ClassVar[str] = "characters.Name"
    character: str


class Player(Record):
    """Keyed by person."""

    record_name: ClassVar[str] = "characters.Player"
    active: str = ""


def find_character(ctx: Context, name: str, *, looking: bool = False) -> Character:
    """The character with this name, or a unique start of it. It refuses with what might be meant.

    Using an NPC in a room makes it known there. With `looking`, nothing changes.
    """
    character, rest = split_character(ctx, name, looking=looking)
    if rest:
        raise _unknown(ctx, name)
    return character


def split_character(ctx: Context, text: str, *, looking: bool = False) -> tuple[Character, str]:
    """Like `find_character`, for a text that starts with a name. It returns the rest too."""
    found, rest = candidates(ctx, text)
    if not found:
        raise _unknown(ctx, text)
    if len(found) > 1:
        names = [each.name for each in in_order(found)]
        listed = ", ".join(names[:MOST_CANDIDATES]) + ("…" if names[MOST_CANDIDATES:] else "")
        raise Refusal(phrase("which-character", names=listed))
    if not looking:
        bring_on(ctx, found[0], acts=False)
    return found[0], rest


def candidates(ctx: Context, text: str) -> tuple[list[Character], str]:
    words = words_of(text)[:MOST_WORDS]
    for used in range(len(words), 0, -1):
        exact = by_name(ctx, " ".join(words[:used])) if words[used - 1] else None
        if exact and (ctx.is_narrator or not exact.hidden):
            return [exact], _after(text, used)
    keys = ctx.keys(Name) if words else []
    while keys:
        matched, used = abbreviated(words, keys)
        found = {key: character for key in matched if (character := by_name(ctx, key))}
        if not (unknown := {key for key, character in found.items() if not is_known(ctx, character)}):
            return list(found.values()), _after(text, used)
        keys = [key for key in keys if key not in unknown]
    return [], text


def by_name(ctx: Context, name: str) -> Character | None:
    key = name_key(name)
    entry = ctx.find(Name, key) if key.isprintable() else None
    return ctx.find(Character, entry.character) if entry else None


def is_known(ctx: Context, character: Character) -> bool:
    """Whether it may be listed or suggested here."""
    return not character.hidden or (ctx.is_narrator and ctx.private)


def bring_on(ctx: Context, character: Character, *, acts: bool) -> None:
    if ctx.private:
        ctx.channel = character.channel
    elif ctx.audience.channel:
        character.hidden = False
        if not character.in_combat and (acts or not character.owner):
            character.channel = ctx.channel


def player_characters(ctx: Context) -> list[Character]:
    """Each player's active character, oldest first."""
    return in_order([found for each in ctx.states(Player).values() if (found := ctx.find(Character, each.active))])


def in_order(characters: list[Character]) -> list[Character]:
    return sorted(characters, key=lambda each: (each.created, len(each.name), each.name))


def add_character(ctx: Context, name: str, *, npc: bool) -> Character:
    if not npc and not ctx.person.id:
        raise Refusal(phrase("anonymous"))
    if len(ctx.keys(Name)) >= ctx.limit(CHARACTERS):
        raise Refusal(phrase("too-many-characters", limit=ctx.limit(CHARACTERS)))
    character = Character(id=ctx.new_id(), name="", channel=ctx.channel, created=ctx.now, hidden=npc and ctx.private)
    rename(ctx, character, name)
    ctx.put(character, character.id)
    if not npc:
        character.owner = ctx.person.id
        ctx.state(Player, ctx.person.id).active = character.id
    return character


def clean_name(typed: str) -> str:
    visible = "".join(letter for letter in typed if letter.isspace() or unicodedata.category(letter)[0] != "C")
    name = " ".join(word for word in visible.split() if name_key(word))
    return name[1:-1] if re.fullmatch(r'["“«\'][^"“”«»]+["”»\']', name) else name


def rename(ctx: Context, character: Character, typed: str) -> None:
    name = clean_name(typed)
    key, words = name_key(name), name_key(name).split()
    if len(name) > LONGEST_NAME or len(words) > MOST_WORDS:
        raise Refusal(phrase("name-too-long", limit=LONGEST_NAME, words=MOST_WORDS))
    if not key[:1].isalpha() or re.search("[,:;#]", name) or key in _RESERVED or words[-1] in _RESERVED[-2:]:
        raise Refusal(phrase("bad-name", name=name))
    if by_name(ctx, key) not in (None, character):
        raise Refusal(phrase("name-taken", name=name))
    ctx.delete(Name, name_key(character.name))
    ctx.put(Name(character=character.id), key)
    character.name = name


def remove_character(ctx: Context, character: Character) -> None:
    ctx.emit(CharacterRemoved(character=character.name, character_id=character.id))
    hand_over(ctx, character, "")
    ctx.delete(Name, name_key(character.name))
    ctx.delete(Character, character.id)


def hand_over(ctx: Context, character: Character, person: str) -> None:
    """Its player falls back on their newest other character. The new one plays it unless they play another."""
    former, character.owner = character.owner, person
    if former and (player := ctx.state(Player, former)).active == character.id:
        others = in_order([each for each in ctx.states(Character).values() if each.owner == former])
        player.active = others[-1].id if others else ""
    if person:
        character.hidden = False
        player = ctx.state(Player, person)
        player.active = player.active or character.id


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, PeopleJoined):
        kept = ctx.state(Player, event.kept)
        kept.active = kept.active or ctx.state(Player, event.merged).active
        ctx.delete(Player, event.merged)
        for character in ctx.states(Character).values():
            if character.owner == event.merged:
                character.owner = event.kept


@hookimpl
def senescal_find_person(ctx: Context, name: str) -> str | None:
    found, rest = candidates(ctx, name)
    return (found[0].owner or None) if len(found) == 1 and not rest else None


def _after(text: str, words: int) -> str:
    return "".join(text.split(maxsplit=words)[words:]).strip()


def _unknown(ctx: Context, text: str) -> Refusal:
    words, keys = text.split()[:3], ctx.keys(Name)
    if not words:
        return Refusal(phrase("name-missing"))
    for typed in (" ".join(words[:count]) for count in range(len(words), 0, -1)):
        while near := suggest(typed, keys):
            if (character := by_name(ctx, near)) and is_known(ctx, character):
                return Refusal(phrase("near-character", near=character.name))
            keys.remove(near)
    # It does not repeat the name, which may be that of someone whom players must not hear of.
    return Refusal(phrase("unknown-character"))
