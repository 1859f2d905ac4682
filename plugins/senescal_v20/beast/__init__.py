"""Frenzy, Rötschreck, hunting and blood bonds."""

from pathlib import Path

from senescal import hookimpl
from senescal_v20.beast import _bond_commands, _hunting, _struggling  # noqa: F401 - imported for their commands

__all__: list[str] = []


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]
