"""`/dados`: dice of any size, summed."""

import re
from collections.abc import Iterator
from typing import Annotated

from senescal import Context, Refusal, Text, bold, command, dice, fold, phrase
from senescal.grammar import BECAUSE, Parameter, Reading, Words
from senescal_rolling._pools import check_dice_limit

MOST_SIDES = 1000
_TERM = r"(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))"


class DiceSum(Parameter[str]):
    label = phrase("some-dice")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        found = re.match(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*(?![\w%])", fold(words.text()))
        if found and "d" in found[0]:
            yield Reading(found[0].replace(" ", ""), len(Words(found[0])))

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return ["d6", "d10", "d20", "d100"]


@command("dados", "dice", examples=["/dados 2d6+1", "/dados d100", "/dice 2d6+1"], reason=BECAUSE)
def plain_dice(ctx: Context, typed: Annotated[str, DiceSum()]) -> None:
    terms = re.findall(rf"([+-]?){_TERM}", typed.replace("%", "100"))
    check_dice_limit(ctx, sum(int(count or 1) for _, count, sides, _ in terms if sides))
    total = 0
    parts: list[Text] = []
    for sign, count, sides, number in terms:
        if sides and not (int(count or 1) and 2 <= int(sides) <= MOST_SIDES):
            raise Refusal(phrase("bad-die", limit=MOST_SIDES))
        values = ctx.dice.roll(int(count or 1), int(sides)) if sides else [int(number)]
        total += -sum(values) if sign == "-" else sum(values)
        plus = " + " if parts else ""
        parts += [" − " if sign == "-" else plus, dice(values) if sides else values[0]]
    ctx.say(["🎲 ", bold(ctx.person.name), f": {typed} = ", bold(total), "\n", parts])
