"""Extended actions, and helping another's roll."""

from pathlib import Path

from senescal import Limit, hookimpl
from senescal_v20.tasks import _helping  # noqa: F401 - imported for its command
from senescal_v20.tasks._tasks import TASKS

__all__: list[str] = []


@hookimpl
def senescal_catalogues() -> list[Path]:
    return [Path(__file__).with_name("words")]


@hookimpl
def senescal_limits() -> list[Limit]:
    return [TASKS]
