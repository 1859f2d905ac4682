"""The terminal table."""

from typing import Literal

from senescal import hookimpl
from senescal.adapter import LocalTable

__all__: list[str] = []


@hookimpl
def senescal_terminal(table: LocalTable, mode: Literal["text", "json", "sample"]) -> bool:
    from senescal_console._terminal import play

    play(table, mode)
    return True
