"""What an entry stands under: a heading, on a sheet that may have several columns, or the Discipline above it."""

from senescal import fold
from senescal_characters._import.reader.labels import (
    HIGHEST_PATH,
    HUMANITY,
    ITEMS,
    MAGIC,
    Label,
    is_morality,
    may_be_a_power,
    names_a_path,
)
from senescal_characters._import.reader.values import is_value, whole
from senescal_characters._lore import TRAITS, squeeze
from senescal_characters._sheet.draft import OWN


class Sections:
    """The current headings by column. A column is a cell's index in a grid, or a position in a line of text."""

    def __init__(self) -> None:
        self._headings: dict[int, str] = {}
        self._used = self.interrupted = False
        self._parent: tuple[int, str] | None = None
        self._child = ""

    def open(self, headings: dict[int, str]) -> None:
        """Start a new row of headings, and forget the earlier ones."""
        self._headings = dict(list(headings.items())[:20])
        self._used = self.interrupted = False
        self._parent, self._child = None, ""

    def open_beside(self, column: int, section: str) -> None:
        """Start a heading in one column, and keep those of the others."""
        self.open({column: section} | {0: self.at(0)} | self._headings | {column: section})

    def interrupt(self) -> None:
        """Note a gap, such as a blank line. An unknown name after it is not taken to belong to the heading above."""
        self.interrupted |= self._used
        if self._used and "sums" in self._headings.values():
            self.open({})

    def indent(self, depth: int) -> None:
        """Note a new line's indent. A line indented under a Discipline holds that Discipline's paths or powers."""
        if self._parent and depth <= self._parent[0]:
            self._parent = None
        self._child = self._parent[1] if self._parent else ""

    def stand_over(self, label: Label | None, depth: int, *, powers: bool = True) -> None:
        """Note a line's last entry, which indented lines may belong to. Without `powers`, only blood magic has any."""
        if label and label.group in ("discipline", "background") and (powers or label.key in MAGIC):
            self._parent = depth, "paths" if label.key in MAGIC else "powers"
        elif label and label.role != "heading":
            self._parent = None

    def at(self, column: int) -> str:
        return self._child or self._headings.get(self._nearest(column), "")

    def meet(self, label: Label | None, column: int) -> str:
        """The section of an entry. A well-known trait of another group shows that the section has ended."""
        self._used |= not (label and label.role == "heading")
        if label and label.rated:
            self._child = ""
        if ends(self.at(column), label):
            self._headings[self._nearest(column)] = ""
        elif label and label.rated:
            self.interrupted = label.role == "number" and label.key != "generation" and not self.in_columns
        doubtful = self.interrupted and not (label or self._child) and self.at(column) not in ("notes", "powers")
        return "" if doubtful else self.at(column)

    @property
    def only_notes(self) -> bool:
        return set(self._headings.values()) == {"notes"}

    @property
    def in_columns(self) -> bool:
        return len(self._headings) > 1

    @property
    def indented(self) -> bool:
        return bool(self._child)

    def _nearest(self, column: int) -> int:
        return min(self._headings, key=lambda heading: abs(heading - column), default=0)


def ends(section: str, label: Label | None) -> bool:
    return bool(label and label.role == "trait" and label.key != "awareness" and TRAITS[label.key].group != section)


def label_under(section: str, label: Label | None, value: str) -> Label | None:
    """Among the Backgrounds, `Refugio 3` and `Rituales 2` are two more, and no note or heading."""
    is_a_background = section == "background" and 0 < (whole(value) or 0) <= HIGHEST_PATH
    return None if is_a_background and label and (label.role == "aside" or label.key in ITEMS) else label


def vouching(section: str, name: str) -> str:
    """The section of an unknown name. Powers are often listed among the Disciplines, so there it may be `doubtful`."""
    declared = fold(name).partition(" ")[0] in OWN
    unsure = section == "discipline" and may_be_a_power(name) and not (declared or names_a_path(name))
    return "doubtful" if unsure else section


def is_an_item(section: str, label: Label | None, name: str, value: str, *, indented: bool = False) -> bool:
    """Whether an entry is one of the paths, powers, Merits, Flaws or gear that its section lists."""
    if section not in ITEMS or not label:
        return section in ITEMS
    if section == "sums":
        return label.rated
    small = (whole(value) or 0) <= HIGHEST_PATH
    if label == HUMANITY:
        road = is_morality(value.rstrip("0123456789 "))
        return section == "paths" and squeeze(name) in ("senda", "path") and not road
    if label.role == "number":
        return squeeze(name) in ("sangre", "blood", "vitae") and small and section in ("paths", "gear")
    if label.group == "discipline" and not indented:
        return section == "powers" or not is_value(value)
    if label.group in ("ability", "background") and section == "gear":
        return True
    return label.role == "hint" or (label.role == "trait" and not is_value(value))
