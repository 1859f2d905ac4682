"""The core's hooks."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pluggy

if TYPE_CHECKING:
    from senescal._delivery.protocol import Network
    from senescal._engine.context import Context
    from senescal._engine.events import Event
    from senescal._host.declarations import Limit, Option
    from senescal._local.table import LocalTable

hookspec = pluggy.HookspecMarker("senescal")
hookimpl = pluggy.HookimplMarker("senescal")


@hookspec
def senescal_catalogues() -> list[Path]:  # type: ignore[empty-body]
    """Folders that hold `es.ftl` and `en.ftl`."""


@hookspec
def senescal_options() -> "list[Option]":  # type: ignore[empty-body]
    """Switches for `/regla`."""


@hookspec
def senescal_limits() -> "list[Limit]":  # type: ignore[empty-body]
    """Sizes that an operator can change."""


@hookspec
def senescal_networks() -> "list[Network]":  # type: ignore[empty-body]
    """Adapters. Provisional, like `senescal.adapter`."""


@hookspec(firstresult=True)
def senescal_terminal(table: "LocalTable", mode: "Literal['text', 'json', 'sample']") -> bool | None:
    """Runs `senescal console` to its end, and returns True. Provisional, like `senescal.adapter`."""


@hookspec(firstresult=True)
def senescal_find_person(ctx: "Context", name: str) -> str | None:
    """The id of the person whom a name stands for, when it is not their own."""


@hookspec
def senescal_event(ctx: "Context", event: "Event") -> None:
    """Hears each event as it is emitted, inside the same commit."""


@hookspec
def senescal_finish(ctx: "Context") -> None:
    """Runs once after a command's handler succeeds, inside the same commit. An undo does not call it."""
