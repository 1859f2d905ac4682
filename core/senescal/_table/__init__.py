"""The table's own commands, which know no game."""

from pathlib import Path

from senescal._engine.commanding import COMMAND_LENGTH, COMMANDS_PER_MINUTE
from senescal._engine.relay import MEDIA_BYTES
from senescal._engine.running import HANDLER_SECONDS
from senescal._host.declarations import Limit
from senescal._host.hookspecs import hookimpl
from senescal._table import (  # noqa: F401 - the host finds commands in the modules that are imported
    channels,
    chronicle,
    helping,
    history,
    identity,
    linking,
    narrators,
    overview,
    switches,
    undoing,
    whispers,
)
from senescal._table.seats import ROOMS


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]


@hookimpl
def senescal_limits() -> list[Limit]:
    return [COMMAND_LENGTH, COMMANDS_PER_MINUTE, HANDLER_SECONDS, MEDIA_BYTES, ROOMS]
