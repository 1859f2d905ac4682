"""A table's characters: their names, who plays each, and which one a command is for."""

import re
from collections.abc import Sequence
from typing import ClassVar

from senescal import (
    Audience,
    ChannelRemoved,
    Choice,
    Context,
    Event,
    Limit,
    PeopleJoined,
    Record,
    Refusal,
    Text,
    command,
    fold,
    hookimpl,
    phrase,
)
from senescal.grammar import clean_name
from senescal_characters._character import Character
from senescal_characters._hooks import CharacterMoved, CharacterRemoved, Spotlight, senescal_actor
from senescal_characters._status import named

LONGEST_NAME = 60
MOST_WORDS = 12
EVERYONE = ("todos", "todas", "all", "everyone")
ARTICLES = ("a", "al", "el", "la", "los", "las", "de", "del", "the", "to", "at", "for")
"""Articles, and the prepositions that may come before a name."""
ORDINALS = {
    word: number
    for number, words in enumerate(
        ("primer primero primera first", "segundo segunda second", "tercer tercero tercera third", "cuarto fourth"), 1
    )
    for word in words.split()
}
_PLURALS = {"z": "ces", "f": "ves", "y": "ies"}
_ABOUT_A_CHARACTER = re.compile(r"\bid:|^/as_character ")
_AROUND = "\"',:;.@"


def words_of(text: str) -> list[str]:
    """One folded word for each of `text.split()`."""
    return [fold(word).replace(" ", "").strip(_AROUND) for word in text.split()]


def name_key(name: str) -> str:
    return " ".join(filter(None, words_of(name)))


def is_plural(typed: Sequence[str], singular: Sequence[str]) -> bool:
    """Whether the words are a name with one or more of its words in the plural, as in `perros de caza`."""
    if len(typed) != len(singular) or list(typed) == list(singular):
        return False
    return all(word in _forms(one) for word, one in zip(typed, singular, strict=True))


def _forms(word: str) -> list[str]:
    irregular = [word.removesuffix(end) + plural for end, plural in _PLURALS.items() if word.endswith(end)]
    return [word, f"{word}s", f"{word}es", *irregular]


CHARACTERS = Limit("characters", 500)
_RESERVED = (*EVERYONE, "fin", "end", "no", "forzar", "force")


class Name(Record):
    """The index of names. Each entry is a record, so that an undo cannot give two characters one name."""

    record_name: ClassVar[str] = "characters.Name"
    character: str


class Player(Record):
    """The id of the character that a person is playing. Keyed by person."""

    record_name: ClassVar[str] = "characters.Player"
    active: str = ""


def by_name(ctx: Context, name: str) -> Character | None:
    entry = ctx.find(Name, name_key(name))
    return ctx.find(Character, entry.character) if entry else None


def called(ctx: Context, name: str) -> Character | None:
    """The character with exactly this name. To a player, a hidden NPC's name is nobody's. Nothing changes."""
    character = by_name(ctx, name)
    return character if character and (ctx.is_narrator or not character.hidden) else None


class NamedInFull(set[str]):
    """The ids of the hidden NPCs whose whole name a Narrador typed in this command."""


def note_if_named(ctx: Context, character: Character) -> None:
    """In a room, a line reaches a hidden NPC by its whole name, or by the id that a button holds."""
    if character.hidden and character.id not in ctx.text:
        ctx.scratch(NamedInFull).add(character.id)


def bring_into_channel(ctx: Context, character: Character, *, acts: bool) -> None:
    """In a room, move the character to its channel, and reveal one that was named. In private, act in their channel.

    A fighter is never moved, and a player's character only when they are the one who `acts`.
    """
    if ctx.private:
        ctx.channel = character.channel
    elif ctx.audience.channel:
        character.hidden &= character.id not in ctx.scratch(NamedInFull)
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
    character = Character(id=ctx.new_id(), name="", channel=ctx.channel, created=ctx.now)
    if not npc:
        ctx.make_public()
    character.hidden = character.was_hidden = npc and not ctx.audience.channel
    rename(ctx, character, name)
    ctx.put(character, character.id)
    if not npc:
        character.owner = ctx.person.id
        ctx.state(Player, ctx.person.id).active = character.id
    return character


def last_number(ctx: Context, name: str, *, hidden_too: bool = False) -> int:
    """The highest number that follows this name among those known here, or 0."""
    numbered = re.compile(rf"{re.escape(name_key(clean_name(name)))} (\d+)")
    holders = ((found[1], by_name(ctx, key)) for key in ctx.keys(Name) if (found := numbered.fullmatch(key)))
    return max((int(number) for number, each in holders if each and (hidden_too or ctx.knows(each))), default=0)


def checked_name(typed: str) -> str:
    name = " ".join(word for word in clean_name(typed).split() if name_key(word))
    key, words = name_key(name), name_key(name).split()
    if len(name) > LONGEST_NAME or len(words) > MOST_WORDS:
        raise Refusal(phrase("name-too-long", limit=LONGEST_NAME, words=MOST_WORDS))
    if not key[:1].isalpha() or re.search("[,:;#]|[?]$", name) or key in _RESERVED or words[-1] in _RESERVED[-2:]:
        raise Refusal(phrase("bad-name", name=name))
    return name


def rename(ctx: Context, character: Character, typed: str) -> None:
    name = checked_name(typed)
    if (holder := by_name(ctx, name)) and holder is not character:
        if ctx.knows(holder):
            raise Refusal(phrase("name-taken", name=name))
        # A refusal would betray the hidden NPC, so it gives up its name.
        stem = re.sub(r" \d+$", "", former := holder.name)
        _index(ctx, holder, f"{stem} {max(last_number(ctx, stem, hidden_too=True), 1) + 1}")
        ctx.say(phrase("hidden-renamed", former=former, name=holder.name), to=Audience(narrators=True))
    _index(ctx, character, name)


def _index(ctx: Context, character: Character, name: str) -> None:
    ctx.delete(Name, name_key(character.name))
    ctx.put(Name(character=character.id), name_key(name))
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
    if isinstance(event, CharacterRemoved | CharacterMoved):
        with ctx.in_channel(event.channel):
            alone = re.compile(rf"(?<!,id:){event.character_id}(?!,)")  # A button for a list still serves the others.
            ctx.withdraw(lambda line: bool(alone.search(line)), everywhere=isinstance(event, CharacterRemoved))
    elif event.type == "scene_ended":  # Its class is in a plugin above this one.
        with ctx.in_channel(event.channel):
            ctx.withdraw(lambda line: bool(_ABOUT_A_CHARACTER.search(line)), built_in=True)
    elif isinstance(event, ChannelRemoved):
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


class Impersonation:
    """Set by `/como` and by buttons, for the command that they run."""

    character: Character | None = None
    in_a_group: bool = False


def in_a_group(ctx: Context) -> bool:
    """Whether `/como` is giving this command to each of a list of characters."""
    return ctx.scratch(Impersonation).in_a_group


def find_actor(ctx: Context, *, looking: bool = False) -> Character | None:
    """The character whose command this is, if any. Acting brings them into this channel; `looking` does not."""
    character = ctx.scratch(Impersonation).character
    if not character:
        ctx.call_hook(senescal_actor, spotlight=(spotlight := Spotlight()))
        player = ctx.find(Player, ctx.person.id)
        character = spotlight.character or (ctx.find(Character, player.active) if player else None)
    if character and not looking:
        bring_into_channel(ctx, character, acts=True)
    return character


def actor(ctx: Context, *, looking: bool = False) -> Character:
    """Like `find_actor`, but someone with no character is refused and told how to get one."""
    if not (character := find_actor(ctx, looking=looking)):
        raise Refusal(phrase("no-character-as-narrator" if ctx.is_narrator else "no-character"))
    return character


def require_control(ctx: Context, character: Character) -> None:
    if not (ctx.is_narrator or ctx.is_me(character.owner)):
        raise Refusal(phrase("not-your-character", name=named(character)))


def choice_for(ctx: Context, character: Character, emoji: str, label: Text, line: str) -> Choice:
    """A button that runs `line` as this character. Only its player can press it or, for an NPC, a Narrador.

    `line` may be a hidden command, so it must not start with text that someone typed.
    """
    people = [character.owner] if character.owner else ctx.narrators
    return Choice(emoji, label, f"/as_character {character.id} {line}", people)


@command("as_character", hidden=True, takes="prose")
async def as_character(ctx: Context) -> None:
    character_id, _, line = ctx.text.partition(" ")
    if not (character := ctx.find(Character, character_id)):
        raise Refusal(phrase("unknown-character"))
    await run_as(ctx, character, line)


async def run_as(ctx: Context, character: Character, line: str) -> None:
    require_control(ctx, character)
    ctx.scratch(Impersonation).character = character
    ctx.channel = character.channel
    await ctx.run(line)
