"""The commands. The host finds them in the modules that are imported."""

from senescal_combat._commands import (  # noqa: F401
    actions,
    attacks,
    damage,
    defences,
    fights,
    gear,
    reminders,
    timing,
)
