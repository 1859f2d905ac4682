"""The refusals that may be shown in a room even when the sheet is an NPC's."""

from senescal import Refusal, phrase

MOST_CHARACTERS = 100_000
"""The limit on a sheet's text, not counting blanks. File size is a poor measure, since empty cells take room."""


class Unreadable(Refusal):
    """A refusal that quotes nothing from the sheet, and so is safe to show in a room."""


def no_sheet() -> Unreadable:
    return Unreadable(phrase("import-no-sheet"))


def too_much() -> Unreadable:
    return Unreadable(phrase("import-too-much"))
