"""`/pedir`: a roll that takes one tap."""

from typing import ClassVar

from senescal import Audience, Context, Record, Refusal, code, command, join, mention, phrase
from senescal_characters import Character, choice_for, named, split_characters
from senescal_rolling._notation import read_roll

OPEN_AT_ONCE = 5


class Requests(Record):
    """Keyed by channel. Counting them lets the latest few keep their buttons."""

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
    # The plus sign keeps a player's macro from standing in for a trait.
    line = f"/tirar +{text} # {ctx.comment}"
    choices = [choice_for(ctx, each, "🎲", phrase("button-roll"), line) for each in characters]
    ctx.offer(f"rolling.ask {requests.made % OPEN_AT_ONCE}", choices, each=True)


def _who(ctx: Context) -> tuple[list[Character], str]:
    characters, text = split_characters(ctx, ctx.text) if ctx.text else ([], "")
    if not (characters and text):
        raise Refusal(phrase("nobody-here" if text else "ask-usage"))
    return characters, text
