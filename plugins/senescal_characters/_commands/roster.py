"""Switch, delete, rename, hand over and list characters."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from senescal import Context, Refusal, Text, bold, command, join, mention, phrase
from senescal.grammar import Parameter, Reading, Unclear, Words
from senescal_characters._character import Character
from senescal_characters._roster import Player, in_order, remove_character, rename, require_control, set_owner
from senescal_characters._status import named
from senescal_characters.parameters import Actor, Actors, OneCharacter, OnlyNames, OwnCharacters


class OtherName(Parameter[str]):
    """The name that a character is to have, as in `Yodok a Yodok el Viejo` and `Guardia como Capitán`."""

    label, free = phrase("a-name"), True
    after: Sequence[str] = ("como", "as", "a", "to", "por", "->", "→")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        # "Yodok el Viejo" is all one name.
        if not (words.earlier and not words.lead and words.little() and words.text(1).islower()):
            yield Reading(words.text(), len(words))


class CopyName(OtherName):
    after, only_after = ("como", "as"), True


class Receiver(Parameter[str]):
    """A person's id, or nothing for the Narradores."""

    label = phrase("a-person")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if words.lead or words.earlier:
            person = ctx.find_person(words.text())
            if words.starts("pnj", "npc", "narrador", "storyteller") or person:
                yield Reading(person.id, len(words)) if person else Reading("", 1)

    def explain(self, ctx: Context, words: Words) -> Refusal:
        return Unclear(phrase("no-such-person", name=words.text()[:40]), words.text())


def use(ctx: Context, character: Annotated[Character, OneCharacter(looking=True)]) -> None:
    if not ctx.is_me(character.owner):
        raise Refusal(phrase("use-como" if ctx.is_narrator else "not-your-character", name=named(character)))
    ctx.state(Player, ctx.person.id).active = character.id
    ctx.say(phrase("now-playing", player=ctx.person.name, name=named(character)))


def delete(ctx: Context, who: Annotated[list[Character], OnlyNames(looking=True)]) -> None:
    for character in who:
        require_control(ctx, character)
        ctx.channel = character.channel
        ctx.say(phrase("sheet-deleted", name=named(character)))
        remove_character(ctx, character)


def change_name(ctx: Context, who: Actor, name: Annotated[str, OtherName()]) -> None:
    before = named(who)
    rename(ctx, who, name)
    ctx.say(phrase("sheet-renamed", before=before, name=named(who)))


def give(
    ctx: Context, who: Annotated[list[Character], OwnCharacters(not_after=("a", "to"))], to: Annotated[str, Receiver()]
) -> None:
    for character in who:
        set_owner(ctx, character, to)
        ctx.say(phrase("sheet-given" if to else "sheet-now-npc", name=named(character), player=mention(to)))


def give_in_reply(ctx: Context, who: Actors) -> None:
    if not (person := ctx.find_person("")):
        raise Refusal(phrase("give-to-whom"))
    give(ctx, who, person.id)


def list_sheets(ctx: Context) -> Text:
    known = in_order([each for each in ctx.states(Character).values() if ctx.knows(each)])
    active = {player.active for player in ctx.states(Player).values()}
    lines: list[Text] = []
    for owner in dict.fromkeys(each.owner for each in known if each.owner):
        own = [bold(_listed(each)) if each.id in active else _listed(each) for each in known if each.owner == owner]
        lines.append([ctx.name_of(owner), ": ", join(", ", own)])
    if npcs := [_listed(each) for each in known if not each.owner]:
        lines.append(phrase("npcs-are", names=", ".join(npcs)))
    return join("\n", lines) if lines else phrase("no-sheets")


sheets = command("fichas", "sheets", examples=["/fichas", "/sheets"], shows=True)(list_sheets)


def _listed(character: Character) -> str:
    return character.name + " †" * character.dead + " 🙈" * character.hidden
