"""A table's characters: add, rename, give away and remove them."""

import re
import unicodedata
from typing import ClassVar

from senescal import ChannelRemoved, Context, Event, Limit, PeopleJoined, Record, Refusal, hookimpl, phrase
from senescal_characters._events import CharacterRemoved
from senescal_characters._rules.character import Character
from senescal_characters._rules.names import EVERYONE, LONGEST_NAME, MOST_WORDS, name_key

CHARACTERS = Limit("characters", 500)
_RESERVED = (*EVERYONE, "fin", "end", "no", "forzar", "force")


class Name(Record):
    """Maps a name to a character id. Each name is a separate record, so undoing one character never touches another."""

    record_name: ClassVar[str] = "characters.Name"
    character: str


class Player(Record):
    """The id of the character that a person is playing. Keyed by person."""

    record_name: ClassVar[str] = "characters.Player"
    active: str = ""


def by_name(ctx: Context, name: str) -> Character | None:
    key = name_key(name)
    entry = ctx.find(Name, key) if key.isprintable() else None
    return ctx.find(Character, entry.character) if entry else None


def is_known(ctx: Context, character: Character) -> bool:
    """Whether the character may be listed or suggested in this chat."""
    return not character.hidden or (ctx.is_narrator and ctx.private)


def bring_into_channel(ctx: Context, character: Character, *, acts: bool) -> None:
    """In a room, reveal the character and move them to its channel. In private, act in the character's channel.

    A fighter is never moved, and a player's character only when they are the one who `acts`.
    """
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


def last_number(ctx: Context, name: str) -> int:
    """The highest number that follows this name at the table, or 0."""
    numbered = re.compile(rf"{re.escape(name_key(clean_name(name)))} (\d+)")
    return max((int(found[1]) for key in ctx.keys(Name) if (found := numbered.fullmatch(key))), default=0)


def checked_name(typed: str) -> str:
    name = clean_name(typed)
    key, words = name_key(name), name_key(name).split()
    if len(name) > LONGEST_NAME or len(words) > MOST_WORDS:
        raise Refusal(phrase("name-too-long", limit=LONGEST_NAME, words=MOST_WORDS))
    if not key[:1].isalpha() or re.search("[,:;#]", name) or key in _RESERVED or words[-1] in _RESERVED[-2:]:
        raise Refusal(phrase("bad-name", name=name))
    return name


def rename(ctx: Context, character: Character, typed: str) -> None:
    name = checked_name(typed)
    key = name_key(name)
    if by_name(ctx, key) not in (None, character):
        raise Refusal(phrase("name-taken", name=name))
    ctx.delete(Name, name_key(character.name))
    ctx.put(Name(character=character.id), key)
    character.name = name


def remove_character(ctx: Context, character: Character) -> None:
    ctx.emit(CharacterRemoved(character=character.name, character_id=character.id))
    set_owner(ctx, character, "")
    ctx.delete(Name, name_key(character.name))
    ctx.delete(Character, character.id)


def set_owner(ctx: Context, character: Character, person: str) -> None:
    """Give a character to a person or, with no person, make it an NPC.

    The former owner goes back to their newest other character. The new owner plays this one if they had none.
    """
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
    if isinstance(event, ChannelRemoved):
        for character in ctx.states(Character).values():
            if character.channel == event.channel:
                character.channel = event.successor
    elif isinstance(event, PeopleJoined):
        kept = ctx.state(Player, event.kept)
        kept.active = kept.active or ctx.state(Player, event.merged).active
        ctx.delete(Player, event.merged)
        for character in ctx.states(Character).values():
            if character.owner == event.merged:
                character.owner = event.kept
