"""Discipline powers as data."""

from senescal_v20.powers import (
    _checks,  # noqa: F401 - for its hook
    _hooks,  # noqa: F401 - for their commands and hooks
)
from senescal_v20.powers._rules import Power

__all__ = ["Power"]
