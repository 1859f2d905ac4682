"""The chances of a pool, worked out and never sampled."""

from math import comb
from typing import NamedTuple

from senescal_rolling._rules.counting import Tens

FACE = 0.1
BEYOND_DOUBLE = 20
"""Tens that roll again have no highest result. Chances are listed this far past twice the pool."""


class Odds(NamedTuple):
    chances: list[float]
    """The chance of each number of successes, starting at 0."""
    botch: float
    mean: float


def odds(size: int, difficulty: int, tens: Tens, *, willpower: bool) -> Odds:
    highest = {"single": size, "double": 2 * size, "again": 2 * size + BEYOND_DOUBLE}[tens]
    chances, overdrawn = [0.0] * (highest + 1), 0.0
    hits = [1.0] + [0.0] * (highest + size)
    for others in range(size + 1):
        # `hits` is for `others` dice that are not 1s. The rest are, and each cancels a hit.
        ones = size - others
        weight = comb(size, ones) * FACE**ones
        for count, chance in enumerate(hits[: highest + ones + 1]):
            chances[max(count - ones, 0)] += weight * chance
            overdrawn += weight * chance * max(ones - count, 0)
        hits = _one_more_die(hits, difficulty, tens)
    ten = {"single": 1, "double": 2, "again": 1 + (11 - difficulty) / 9}[tens]
    mean = size * FACE * (10 - difficulty + ten - 1) + overdrawn
    botch = ((difficulty - 1) * FACE) ** size - ((difficulty - 2) * FACE) ** size
    return Odds([0.0, *chances], 0.0, mean + 1) if willpower else Odds(chances, botch, mean)


def _one_more_die(hits: list[float], difficulty: int, tens: Tens) -> list[float]:
    miss, hit = (difficulty - 2) * FACE, (10 - difficulty) * FACE
    one_up = [0.0, *hits[:-1]]
    after_ten = [0.0, *one_up[:-1]] if tens == "double" else one_up
    if tens == "again":
        # The added die: a 1 is just a miss there, and a 10 is a hit and yet another die.
        after_ten = [0.0]
        for count in range(1, len(hits)):
            after_ten.append((miss + FACE) * one_up[count] + hit * one_up[count - 1] + FACE * after_ten[-1])
    return [miss * same + hit * up + FACE * ten for same, up, ten in zip(hits, one_up, after_ten, strict=True)]
