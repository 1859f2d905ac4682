"""Celerity, Potence and enduring wounds."""

from pathlib import Path

from senescal import hookimpl
from senescal_v20.physical import _celerity, _endurance, _potence  # noqa: F401 - imported for their commands

__all__: list[str] = []


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]
