"""Which heading an entry stands under, on a sheet that may have several columns."""

from senescal_characters._importing.labels import Label
from senescal_characters._rules.traits import TRAITS


class Sections:
    """The current headings by column. A column is a cell's index in a grid, or a position in a line of text."""

    def __init__(self) -> None:
        self._headings: dict[int, str] = {}

    def open(self, headings: dict[int, str]) -> None:
        """A row of headings takes the place of all those above."""
        self._headings = dict(list(headings.items())[:20])

    def open_beside(self, column: int, section: str) -> None:
        """One heading, in a row where other columns go on."""
        self.open({column: section} | {0: self.at(0)} | self._headings | {column: section})

    def at(self, column: int) -> str:
        return self._headings.get(self._nearest(column), "")

    def meet(self, label: Label | None, column: int) -> str:
        """The section of an entry. A well-known trait of another group shows that the section has ended."""
        if label and label.role == "trait" and label.key != "awareness" and TRAITS[label.key].group != self.at(column):
            self._headings[self._nearest(column)] = ""
        return self.at(column)

    @property
    def only_notes(self) -> bool:
        return set(self._headings.values()) == {"notes"}

    def _nearest(self, column: int) -> int:
        return min(self._headings, key=lambda heading: abs(heading - column), default=0)
