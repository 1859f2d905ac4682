"""Combat: the order of turns, attacks, soak and gear."""

from pathlib import Path

from senescal import Limit, Option, hookimpl
from senescal_combat import _commands, _modifiers  # noqa: F401 - imported for their commands and hooks
from senescal_combat._harm import Damage, Soak
from senescal_combat._options import LIMITS, OPTIONS
from senescal_combat._rules.gear import Armour, Weapon
from senescal_combat._table_gear import Gear

__all__ = ["Armour", "Damage", "Gear", "Soak", "Weapon"]


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]


@hookimpl
def senescal_options() -> list[Option]:
    return OPTIONS


@hookimpl
def senescal_limits() -> list[Limit]:
    return LIMITS
