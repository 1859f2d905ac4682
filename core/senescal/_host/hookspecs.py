"""The hooks that are called at start."""

from pathlib import Path
from typing import Any, Literal

import pluggy

from senescal._grammar.wordings import Wording
from senescal._model.declarations import Limit, Option
from senescal._protocol.adapter import Network

hookspec = pluggy.HookspecMarker("senescal")
hookimpl = pluggy.HookimplMarker("senescal")


@hookspec
def senescal_catalogues() -> list[Path]:  # type: ignore[empty-body]
    """Folders that hold `es.ftl` and `en.ftl`."""


@hookspec
def senescal_options() -> list[Option]:  # type: ignore[empty-body]
    """Switches for `/regla`."""


@hookspec
def senescal_limits() -> list[Limit]:  # type: ignore[empty-body]
    """Sizes that an operator can change."""


@hookspec
def senescal_networks() -> list[Network]:  # type: ignore[empty-body]
    """Adapters. Provisional, like `senescal.adapter`."""


@hookspec(firstresult=True)
def senescal_terminal(table: Any, mode: Literal["text", "json", "sample"]) -> bool | None:
    """Runs `senescal console` on a `LocalTable`, and returns True. Provisional, like `senescal.adapter`."""


@hookspec
def senescal_wordings() -> list[Wording]:  # type: ignore[empty-body]
    """Other names for commands, with some of their parameters filled in."""
