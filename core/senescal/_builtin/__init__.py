"""The table's own commands, which know no game."""

from importlib import import_module
from pkgutil import iter_modules

from senescal import Limit, hookimpl
from senescal._builtin.channels import ROOMS
from senescal._builtin.notes import NOTES
from senescal._engine.commands.execution import COMMANDS_PER_MINUTE
from senescal._engine.commands.invocation import COMMAND_LENGTH, HANDLER_SECONDS, TEXT_LENGTH
from senescal._engine.rooms.quotas import QUOTAS
from senescal._engine.rooms.relay import MEDIA_BYTES
from senescal._engine.timers.jobs import JOB_SECONDS, JOB_TRIES, JOBS

# The host finds commands and hooks in the modules that are imported.
for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")


@hookimpl
def senescal_limits() -> list[Limit]:
    return [
        COMMAND_LENGTH,
        COMMANDS_PER_MINUTE,
        HANDLER_SECONDS,
        JOBS,
        JOB_SECONDS,
        JOB_TRIES,
        MEDIA_BYTES,
        NOTES,
        ROOMS,
        TEXT_LENGTH,
        *QUOTAS,
    ]
