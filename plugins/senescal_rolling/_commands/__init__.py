"""The commands. The host finds them in the modules that are imported."""

from senescal_rolling._commands import amending, asking, chances, macros, plain_dice, resisting, rolls  # noqa: F401
