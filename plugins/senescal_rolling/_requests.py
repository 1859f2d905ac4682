"""`/pedir`: a roll, or a command that rolls, which takes one tap."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from senescal import Audience, Choice, Context, Record, Refusal, Text, code, command, join, mention, phrase
from senescal.grammar import OneOf
from senescal_characters import Character, choice_for, find_character, named, reference, require_control
from senescal_characters.parameters import ManyCharacters
from senescal_rolling._awaited import drop_asked, note_asked
from senescal_rolling._notation import Notation, read_roll
from senescal_rolling._parameters import REASONS, GameCommand, Modifiers, PoolText, command_in
from senescal_rolling._pools import Pool, build_pool, check_pool, roll_pool
from senescal_rolling._rolls import remember, roll_blind


class Requests(Record):
    """How many rolls were asked for in a channel. It numbers the offers, which last for their scene."""

    record_name: ClassVar[str] = "rolling.Requests"
    made: int = 0


class Asked(ManyCharacters):
    def omitted(self, ctx: Context) -> list[Character]:
        if not (everyone := self.everyone(ctx)):
            raise Refusal(phrase("list-of-nobody"))
        return everyone


Blind = Annotated[bool, OneOf({True: ("oculta", "blind", "a ciegas", "hidden")})]


@command(
    "pedir",
    "ask",
    examples=["/pedir Yodok percepción + alerta d7", "/pedir todos coraje", "/ask all perception + alertness d7"],
    narrator=True,
    reason=REASONS,
)
def ask(
    ctx: Context,
    *,
    who: Annotated[list[Character], Asked()],
    blind: Blind = False,
    pool: Annotated[str, PoolText()],
    modifiers: Modifiers = "",
) -> None:
    text = f"{pool} {modifiers}".strip()
    requests = [read_roll(ctx, text, character) for character in who]
    shown = f"/{'roll' if ctx.language == 'en' else 'tirar'} {text}"
    _announce(ctx, who, phrase("blind-roll-asked" if blind else "roll-asked", who=_mentions(who), command=code(shown)))
    for character, request in zip(who, requests, strict=True):
        if character.owner:
            note_asked(ctx, character, shown, request, blind=blind)
    # The plus sign keeps a player's macro from standing in for a trait.
    _offer(ctx, who, phrase("button-roll"), "/asked_blind_roll" if blind else "/asked_roll", f"+{text}")


@ask.subcommand()
def ask_command(ctx: Context, who: Annotated[list[Character], Asked()], line: Annotated[str, GameCommand()]) -> None:
    _announce(ctx, who, phrase("command-asked", who=_mentions(who), command=code(line)))
    for character in who:
        if character.owner:
            note_asked(ctx, character, line, Notation(), blind=False)
    _offer(ctx, who, line.split()[0][1:].capitalize(), "/asked_command", line)


def _mentions(characters: list[Character]) -> Text:
    return join(", ", [[named(each), [" (", mention(each.owner), ")"] if each.owner else ""] for each in characters])


def _announce(ctx: Context, characters: list[Character], text: Text) -> None:
    if ctx.audience.narrators:  # In secret, nobody would hear that they were asked.
        raise Refusal(phrase("ask-in-secret"))
    if ctx.private:
        ctx.audience = Audience(people=(ctx.person.id, *(each.owner for each in characters if each.owner)))
    ctx.say(text)


def _offer(ctx: Context, characters: list[Character], label: Text, hidden_command: str, text: str) -> None:
    """One button for each person, which rolls for all the characters that they play."""
    played: dict[str, list[Character]] = {each.owner: [] for each in characters if each.owner}
    for character in characters:
        for person in [character.owner] if character.owner else played.keys() & ctx.narrators:
            played[person].append(character)
    groups: list[tuple[Sequence[str], list[Character]]] = [([person], own) for person, own in played.items()]
    if npcs := [each for each in characters if not each.owner]:
        groups.append((ctx.narrators, npcs))
    lines = [
        (people, f"{hidden_command} {','.join(map(reference, own))} {text} # {ctx.comment}") for people, own in groups
    ]
    requests = ctx.state(Requests, ctx.channel)
    requests.made += 1
    choices = [Choice("🎲", label, line, people) for people, line in lines]
    ctx.offer(f"rolling.ask {requests.made}", choices, each=True, built_in=True)


@command("asked_blind_roll", hidden=True)
def asked_blind_roll(ctx: Context) -> None:
    roll_blind(ctx)
    asked_roll.handler(ctx)


@command("asked_roll", hidden=True)
def asked_roll(ctx: Context) -> None:
    """Rolls for each of a list of characters. One who cannot roll does not hold up the others."""
    references, _, text = ctx.text.partition(" ")
    pools: list[Pool] = []
    refusals: list[Text] = []
    for each in references.split(","):
        try:
            pools.append(_checked_pool(ctx, find_character(ctx, each), text))
        except Refusal as refusal:
            refusals.append(refusal.text)
    if not pools:
        raise Refusal(join("\n", refusals))
    for pool in pools:
        remember(ctx, roll_pool(ctx, pool))
    for reason in refusals:
        ctx.say(["⛔ ", reason])


@command("asked_command", hidden=True, takes="prose")
async def asked_command(ctx: Context) -> None:
    """Runs a line that a Narrador typed, as each of a list of characters."""
    references, _, line = ctx.text.partition(" ")
    for each in references.split(","):
        character = find_character(ctx, each, looking=True)
        drop_asked(ctx, character.id, lambda asked: asked.line == line.partition(" #")[0])
        await ctx.run(choice_for(ctx, character, "", "", f"/as_typed {line}").command)


@command("as_typed", hidden=True, takes="prose")
async def as_typed(ctx: Context) -> None:
    # A name may have passed to another command since the button was made.
    await ctx.run(command_in(ctx, ctx.text) or ctx.text, typed=True)


def _checked_pool(ctx: Context, character: Character, text: str) -> Pool:
    require_control(ctx, character)
    pool = build_pool(ctx, character, text)
    check_pool(ctx, pool)
    return pool
