"""Holds, trips, stakes, aimed blows and shields."""

from senescal_v20.manoeuvres import _commands, _hooks  # noqa: F401 - for their commands and hooks
from senescal_v20.manoeuvres._rules import Aim, Manoeuvre

__all__ = ["Aim", "Manoeuvre"]
