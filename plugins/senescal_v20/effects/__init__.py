"""Effects with durations, and the named states."""

from senescal_v20.effects import _commands, _hooks  # noqa: F401 - for their commands and hooks
from senescal_v20.effects._parts import check_parts, is_effect_part
from senescal_v20.effects._records import EffectChanged, end_effect, find_effect, set_effect
from senescal_v20.effects._rules import Effect, State

__all__ = [
    "Effect",
    "EffectChanged",
    "State",
    "check_parts",
    "end_effect",
    "find_effect",
    "is_effect_part",
    "set_effect",
]
