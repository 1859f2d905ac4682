"""The commands. The host finds them in the modules that are imported."""

from senescal_characters._commands import health, npcs, sheets, stock  # noqa: F401
