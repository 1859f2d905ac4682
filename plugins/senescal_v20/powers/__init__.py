"""Discipline powers as data."""

from pathlib import Path

from senescal import hookimpl

__all__: list[str] = []


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]
