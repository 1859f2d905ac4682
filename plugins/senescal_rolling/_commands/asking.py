"""`/pedir`: a roll that takes one tap."""

from typing import ClassVar

from senescal import Audience, Choice, Context, Record, Refusal, Text, code, command, join, mention, phrase
from senescal_characters import Character, choice_for, find_character, named, reference, split_characters
from senescal_rolling._notation import read_roll
from senescal_rolling._pools import build_pool, check_pool

OPEN_AT_ONCE = 5


class Requests(Record):
    """How many rolls were asked for in a channel. It numbers the offers, so that the latest few keep their buttons."""

    record_name: ClassVar[str] = "rolling.Requests"
    made: int = 0


@command(
    "pedir",
    "ask",
    examples=["/pedir Yodok percepción + alerta d7", "/pedir todos coraje", "/ask all perception + alertness d7"],
    narrator=True,
)
def ask(ctx: Context) -> None:
    characters, text = _who(ctx)
    for character in characters:
        if not read_roll(ctx, text, character).terms:
            raise Refusal(phrase("ask-usage"))
    if ctx.private:
        ctx.audience = Audience(people=(ctx.person.id, *(each.owner for each in characters if each.owner)))
    who = join(", ", [[named(each), [" (", mention(each.owner), ")"] if each.owner else ""] for each in characters])
    ctx.say(phrase("roll-asked", who=who, command=code(f"/{'roll' if ctx.language == 'en' else 'tirar'} {text}")))
    requests = ctx.state(Requests, ctx.channel)
    requests.made += 1
    ctx.offer(f"rolling.ask {requests.made % OPEN_AT_ONCE}", _choices(ctx, characters, text), each=True)


def _choices(ctx: Context, characters: list[Character], text: str) -> list[Choice]:
    """One for each person, which rolls for all the characters that they play."""
    played: dict[str, list[str]] = {}
    for character in characters:
        for person in [character.owner] if character.owner else ctx.narrators:
            played.setdefault(person, []).append(reference(character))
    return [
        Choice("🎲", phrase("button-roll"), f"/asked_roll {','.join(references)} {text} # {ctx.comment}", [person])
        for person, references in played.items()
    ]


@command("asked_roll", hidden=True)
async def asked_roll(ctx: Context) -> None:
    """Rolls for each of a list of characters. One who cannot roll does not hold up the others."""
    references, _, text = ctx.text.partition(" ")
    able: list[Character] = []
    refusals: list[Text] = []
    for each in references.split(","):
        try:
            character = find_character(ctx, each, looking=True)
            check_pool(ctx, build_pool(ctx, character, text))
        except Refusal as refusal:
            refusals.append(refusal.text)
        else:
            able.append(character)
    if not able:
        raise Refusal(join("\n", refusals))
    for character in able:
        # The plus sign keeps a player's macro from standing in for a trait.
        await ctx.run(choice_for(ctx, character, "🎲", "", f"/tirar +{text}").command)
    for reason in refusals:
        ctx.say(["⛔ ", reason])


def _who(ctx: Context) -> tuple[list[Character], str]:
    characters, text = split_characters(ctx, ctx.text) if ctx.text else ([], "")
    if not (characters and text):
        raise Refusal(phrase("nobody-here" if text else "ask-usage"))
    return characters, text
