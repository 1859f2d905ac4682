"""Throw a pool and count its successes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Tens = Literal["single", "double", "again"]
USUAL_DIFFICULTY = 6
DIFFICULTIES = range(2, 11)


class Throw(NamedTuple):
    dice: list[int]
    extra: list[int]
    """Those that tens added."""
    successes: int
    botch: bool


def throw(roll: Callable[[int], list[int]], size: int, difficulty: int, tens: Tens, *, willpower: bool) -> Throw:
    dice = latest = roll(size)
    extra: list[int] = []
    while tens == "again" and (owed := latest.count(10)):
        extra += (latest := roll(owed))
    hits = len([face for face in dice + extra if face >= difficulty]) + (dice.count(10) if tens == "double" else 0)
    ones = dice.count(1)
    return Throw(dice, extra, max(hits - ones, 0) + willpower, not hits and ones > 0 and not willpower)
