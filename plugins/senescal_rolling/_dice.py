"""Throw a pool and count its successes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Tens = Literal["single", "double", "again"]
USUAL_DIFFICULTY = 6
DIFFICULTIES = range(2, 11)


class Counting(NamedTuple):
    """How faces become successes."""

    tens: Tens = "single"
    ones_cancel: bool = True
    can_botch: bool = True


class Throw(NamedTuple):
    dice: list[int]
    extra: list[int]
    """The dice that were rolled again for tens."""
    successes: int
    botch: bool


def throw(roll: Callable[[int], list[int]], size: int, difficulty: int, counting: Counting, *, added: int = 0) -> Throw:
    """`added` successes cannot be cancelled, and rule out a botch."""
    dice = latest = roll(size)
    extra: list[int] = []
    while counting.tens == "again" and (owed := latest.count(10)):
        extra += (latest := roll(owed))
    successes, botch = count(dice, extra, difficulty, counting)
    return Throw(dice, extra, successes + added, botch and not added)


def count(dice: list[int], extra: list[int], difficulty: int, counting: Counting) -> tuple[int, bool]:
    """The successes that these faces give, and whether they botch."""
    hits = sum(face >= difficulty for face in dice + extra) + (dice.count(10) if counting.tens == "double" else 0)
    ones = dice.count(1)
    return max(hits - ones * counting.ones_cancel, 0), counting.can_botch and not hits and ones > 0
