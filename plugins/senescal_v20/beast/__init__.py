"""Frenzy, Rötschreck, hunting and blood bonds."""

from senescal_v20.beast import _bonds, _diablerie, _ghouls, _hunt  # noqa: F401 - for their commands and hooks

__all__: list[str] = []
