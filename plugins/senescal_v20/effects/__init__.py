"""Effects with durations, and the named states."""

from pathlib import Path

from senescal import Limit, hookimpl
from senescal_v20.effects import _applying, _commands, _expiring, _recap  # noqa: F401 - imported for their commands and hooks
from senescal_v20.effects._keeping import EFFECTS, EffectChanged, end_effect, find_effect, set_effect
from senescal_v20.effects._reading import is_effect_part
from senescal_v20.effects._rules import Effect, State

__all__ = ["Effect", "EffectChanged", "State", "end_effect", "find_effect", "is_effect_part", "set_effect"]


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]


@hookimpl
def senescal_limits() -> list[Limit]:
    return [EFFECTS]
