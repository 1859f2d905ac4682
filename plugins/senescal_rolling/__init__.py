"""Pools of d10s, their odds, and macros."""

from senescal_rolling import _odds, _plain_dice, _requests  # noqa: F401 - for their commands and hooks
from senescal_rolling._contests import Contest, start_contest
from senescal_rolling._parameters import Modifiers, Opponents, PoolText, RollModifiers
from senescal_rolling._pools import PHYSICAL_DISCIPLINES, Pool, Roll, Rolled, build_pool, roll_pool
from senescal_rolling._rolls import check_roll, roll_typed

__all__ = [
    "PHYSICAL_DISCIPLINES",
    "Contest",
    "Modifiers",
    "Opponents",
    "Pool",
    "PoolText",
    "Roll",
    "RollModifiers",
    "Rolled",
    "build_pool",
    "check_roll",
    "roll_pool",
    "roll_typed",
    "start_contest",
]
