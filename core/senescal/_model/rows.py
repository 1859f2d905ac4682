"""Where a stored text is, and the error for one that cannot be read."""

from typing import Literal, NamedTuple


class Row(NamedTuple):
    kind: Literal["value", "field", "record", "entry", "queued"]
    key: str
    name: str = ""
    """The field's name, or the entry's id."""


class Damaged(ValueError):
    """Whoever runs the job sets the row aside and runs it again. The message holds none of the row's text."""

    def __init__(self, row: Row, text: str, salvaged: str | None = None) -> None:
        super().__init__(f"{row.key} {row.name}".strip() + " is damaged")
        self.row, self.text = row, text
        self.salvaged = salvaged
        """What can still be read of a record, to take its place."""
