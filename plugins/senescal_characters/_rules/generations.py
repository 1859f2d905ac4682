"""What each Generation allows."""

from typing import NamedTuple


class Generation(NamedTuple):
    trait_maximum: int
    blood_pool: int
    blood_per_turn: int


USUAL = 12
OF_A_GHOUL = 13
GENERATIONS = {
    4: Generation(9, 50, 10),
    5: Generation(8, 40, 8),
    6: Generation(7, 30, 6),
    7: Generation(6, 20, 4),
    8: Generation(5, 15, 3),
    9: Generation(5, 14, 2),
    10: Generation(5, 13, 1),
    11: Generation(5, 12, 1),
    12: Generation(5, 11, 1),
    **dict.fromkeys((13, 14, 15), Generation(5, 10, 1)),
}
