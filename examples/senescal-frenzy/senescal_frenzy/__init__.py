"""Frenzy and Rötschreck for Senescal."""

from pathlib import Path

from senescal import hookimpl

from . import commands, hooks  # noqa: F401 - Senescal finds what the imported modules define


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]
