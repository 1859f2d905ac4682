"""Throw a pool and count its successes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Tens = Literal["single", "double", "again"]
USUAL_DIFFICULTY = 6
DIFFICULTIES = range(2, 11)


class Throw(NamedTuple):
    dice: list[int]
    extra: list[int]
    """The dice that were rolled again for tens."""
    successes: int
    botch: bool


def throw(roll: Callable[[int], list[int]], size: int, difficulty: int, tens: Tens, *, willpower: bool) -> Throw:
    dice = latest = roll(size)
    extra: list[int] = []
    while tens == "again" and (owed := latest.count(10)):
        extra += (latest := roll(owed))
    successes, botch = count(dice, extra, difficulty, tens)
    return Throw(dice, extra, successes + willpower, botch and not willpower)


def count(dice: list[int], extra: list[int], difficulty: int, tens: Tens) -> tuple[int, bool]:
    """The successes that these faces give, and whether they botch."""
    hits = sum(face >= difficulty for face in dice + extra) + (dice.count(10) if tens == "double" else 0)
    ones = dice.count(1)
    return max(hits - ones, 0), not hits and ones > 0
