"""Pools of d10s, their odds, and macros."""

from pathlib import Path

from senescal import Limit, Option, hookimpl
from senescal_rolling import _commands  # noqa: F401 - imported for its commands
from senescal_rolling._contests import Contest, start_contest
from senescal_rolling._pools import PHYSICAL_DISCIPLINES, POOL_DICE, TENS, Pool, Roll, Rolled, build_pool, roll_pool
from senescal_rolling._typed_rolls import check_roll, roll_typed

__all__ = [
    "PHYSICAL_DISCIPLINES",
    "Contest",
    "Pool",
    "Roll",
    "Rolled",
    "build_pool",
    "check_roll",
    "roll_pool",
    "roll_typed",
    "start_contest",
]


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]


@hookimpl
def senescal_options() -> list[Option]:
    return [TENS, PHYSICAL_DISCIPLINES]


@hookimpl
def senescal_limits() -> list[Limit]:
    return [POOL_DICE]
