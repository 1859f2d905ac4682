"""The refusals that may be shown in a room even when the sheet is an NPC's."""

from senescal import Refusal, phrase

MOST_CHARACTERS = 100_000
"""Of text or of cells, less the blanks. A file's size says little: an empty cell takes room too."""


class Unreadable(Refusal):
    """Its text repeats nothing that the sheet says."""


def no_sheet() -> Unreadable:
    return Unreadable(phrase("import-no-sheet"))


def too_much() -> Unreadable:
    return Unreadable(phrase("import-too-much"))
