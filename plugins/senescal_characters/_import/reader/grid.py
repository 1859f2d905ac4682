"""Read a spreadsheet's cells, with the traits down the side or across the top."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from senescal_characters._import.reader.findings import Findings, is_own_name
from senescal_characters._import.reader.labels import (
    HUMANITY,
    ITEMS,
    NAMES,
    NOTES,
    RATINGS,
    SPECIALTIES,
    Label,
    label_of,
)
from senescal_characters._import.reader.places import Spot, in_place
from senescal_characters._import.reader.refusals import MOST_CHARACTERS, too_much
from senescal_characters._import.reader.sections import Sections, is_an_item, label_under, vouching
from senescal_characters._import.reader.text import read_line
from senescal_characters._import.reader.values import EMPTY, FILLED, VALUE, is_blank, is_value

MOST_CELLS = 10_000
_NAMED = re.compile(r"([^()\d]{1,60}+)(?:\(([^()]{0,300}+)\))?[ :]*+")
_BRACKETED = re.compile(r"[(\[] ?([^()\[\]]{1,30}?) ?[)\]]|(\d{1,2})\.")
_ENTRY = re.compile(rf"([^\d:]{{1,60}}?)[: ]++({VALUE})")
_PENALTY = re.compile(r"([^\W\d]++) ?\(?[-−–]?\d\)?")
_BULLETS = "-–—•·>↳└ "
_MARKS = frozenset(FILLED + EMPTY + "xXoO")


class Cell(NamedTuple):
    column: int
    text: str
    name: str
    specialties: str
    label: Label | None

    @property
    def is_value(self) -> bool:
        return is_value(self.text) or self.text in _MARKS


def cell_of(column: int, text: str) -> Cell:
    if (bare := _BRACKETED.fullmatch(text)) and is_value(bare[1] or bare[2]):
        text = bare[1] or bare[2]
    if (wound := _PENALTY.fullmatch(text)) and (label := label_of(wound[1])) and label.role == "health":
        return Cell(column, text, wound[1], "", label)
    named = None if is_value(text) else _NAMED.fullmatch(text)
    name = " ".join(named[1].split()).strip(" :").lstrip(_BULLETS) if named else ""
    # "Clan: Brujah" and "Pelea ●●" are whole entries.
    name = "" if re.search(f"[:{FILLED}{EMPTY}]", name) else name
    return Cell(column, text, name, named[2] or "" if named else "", label_of(name))


def filled_rows(rows: Iterable[Iterable[tuple[int, str]]]) -> list[list[Cell]]:
    kept: list[list[Cell]] = []
    cells = characters = 0
    for row in rows:
        filled = [(column, text.strip()) for column, text in row if not is_blank(text)]
        cells, characters = cells + len(filled), characters + sum(len(text) for _, text in filled)
        if cells > MOST_CELLS or characters > MOST_CHARACTERS:
            raise too_much()
        if filled:
            kept.append([cell_of(column, text) for column, text in filled])
    return kept


def read_grid(rows: list[list[Cell]], findings: Findings) -> None:
    side = _DownTheSide(findings)
    header: dict[int, Cell] = {}
    stretch: list[list[Cell]] = []
    for row, below in zip(rows, [*rows[1:], []], strict=False):
        if header and _stands_under(header, row):
            for cell in row:
                _take_under(header, cell, findings, side.sections)
        elif _is_header(row) and _stands_under(columns := {cell.column: cell for cell in row}, below):
            side.read(stretch)
            header, stretch = columns, []
        else:
            header = {}
            stretch.append(row)
    side.read(stretch)


def _is_header(row: list[Cell]) -> bool:
    labels = [cell.label for cell in row if cell.label and cell.label.role != "heading"]
    return len(labels) * 2 > len(row) - (len(labels) > 1) and not any(cell.is_value for cell in row)


def _stands_under(header: dict[int, Cell], row: list[Cell]) -> bool:
    under = [(label, cell) for cell in row if cell.column in header and (label := header[cell.column].label)]
    if rated := [cell.is_value for label, cell in under if label.rated]:
        return sum(rated) * 2 >= len(rated) and not any(cell.label for label, cell in under if label.rated)
    worded = [cell for label, cell in under if label.worded]
    all_labels = all(cell.label for cell in header.values())
    return all_labels and len(worded) == len(row) > 0 and not any(cell.label or cell.is_value for cell in row)


def _take_under(header: dict[int, Cell], cell: Cell, findings: Findings, sections: Sections) -> None:
    top, left = header.get(cell.column), header.get(cell.column - 1)
    if not top or not top.name:
        findings.skip(f"{top.text} {cell.text}" if top else cell.text)
    elif top.label == NOTES and not cell.is_value:
        findings.note(cell.text, top.name)
    elif top.label and top.label.role == "heading" and not cell.is_value:
        read_line(f"{top.name}: {' '.join(cell.text.split())}", findings, Sections())
    else:
        # A column that follows an Ability's is another Ability.
        follows = "ability" if left and left.label and left.label.group == "ability" else ""
        section = sections.meet(top.label, top.column) or follows
        findings.entry(top.name, cell.text, section=section, specialties=top.specialties)


class _DownTheSide:
    def __init__(self, findings: Findings) -> None:
        self.sections = Sections()
        self._findings = findings
        self._specialty_columns: set[int] = set()
        self._moved: dict[int, int] = {}

    def read(self, rows: list[list[Cell]]) -> None:
        spots = [[Spot(cell.column, cell.column + 1, cell.text) for cell in row] for row in rows]
        for row in filter(None, in_place(spots)):
            self._read([cell for spot in row for cell in self._cells(spot)])

    def _cells(self, spot: Spot) -> list[Cell]:
        """A trait with its rating, as in `Humanidad: 6`, is no Merit for standing under some."""
        entry = self.sections.at(spot.start) in ITEMS and _ENTRY.fullmatch(spot.text)
        texts = entry.groups() if entry and (label := label_of(entry[1])) and label.rated else [spot.text]
        return [cell_of(spot.start, text) for text in texts]

    def _read(self, row: list[Cell]) -> None:
        for cell in row:
            if cell.specialties and cell.label and not cell.label.rated:
                self._findings.skip(cell.text)
        if any(cell.label == RATINGS for cell in row) and not any(cell.is_value for cell in row):
            self._column_titles(row)
            return
        if all(cell.label and cell.label.role == "heading" for cell in row):
            self._headings(row)
            return
        moved = (cell._replace(column=self._moved.get(cell.column, cell.column)) for cell in row)
        row = sorted(moved, key=lambda cell: cell.column)
        if row[0].is_value and row[-1].label and row[-1].label.rated:
            # In "3; Fuerza; 2; Destreza" each would get the other's dots.
            self._findings.skip(" ".join(cell.text for cell in row))
            return
        depth = row[0].column + (row[0].text[0] in _BULLETS)
        alone = sum(not cell.is_value for cell in row) == 1
        self.sections.indent(depth if alone else -2)
        index = 0
        while index < len(row):
            end = index + 1
            while end < len(row) and self._belongs(row, index, end):
                end += 1
            self._take(row[index], row[index + 1 : end])
            index = end
        if alone and not self.sections.indented:
            self.sections.stand_over(row[0].label, depth)

    def _column_titles(self, row: list[Cell]) -> None:
        names, ratings = ([cell.column for cell in row if cell.label == label] for label in (NAMES, RATINGS))
        # In a table whose dots come before its names, the two columns are swapped.
        backwards = len(names) == len(ratings) == 1 and row[0].label in (RATINGS, SPECIALTIES)
        self._moved = {names[0]: -2, ratings[0]: -1} if backwards else {}
        self._headings([cell for cell in row if cell.label not in (NAMES, RATINGS, NOTES)])
        if others := [cell.text for cell in row if not cell.label]:
            self._findings.skip(" ".join(others))

    def _headings(self, row: list[Cell]) -> None:
        self._specialty_columns |= {cell.column for cell in row if cell.label == SPECIALTIES}
        headings = [(cell.column, cell.label) for cell in row if cell.label and cell.label.role == "heading"]
        if sections := {column: label.key for column, label in headings if label != SPECIALTIES}:
            self.sections.open(sections)
        noted = (cell.name for cell in row if cell.label and cell.label.key in ("notes", *ITEMS))
        self._findings.note("", next(noted, ""))

    def _belongs(self, row: list[Cell], first: int, index: int) -> bool:
        """Whether a cell goes with the name that stands to its left."""
        owner, cell = row[first], row[index]
        next_door = index == first + 1 and cell.column == owner.column + 1
        before_a_value = index + 1 < len(row) and row[index + 1].is_value
        if owner.label and owner.label.key in ITEMS:
            return next_door and not (cell.label or before_a_value)
        if owner.label and (owner.label.worded or owner.label == NOTES):
            if cell.label:
                return next_door and cell.label.role != "text" and not before_a_value
            return index == first + 1 and (next_door or cell.is_value or not before_a_value)
        if not owner.name or cell.label:
            return owner.label == HUMANITY and cell.label == HUMANITY and next_door
        if cell.is_value or cell.column in self._specialty_columns:
            return True
        if owner.label and owner.label.role == "health":
            return not cell.name or len(cell.text) == 1
        return next_door and (bool(owner.label and owner.label.rated) or not (owner.label or before_a_value))

    def _take(self, cell: Cell, beside: list[Cell]) -> None:
        findings, texts, section = self._findings, [each.text for each in beside], self.sections.at(cell.column)
        label = label_under(section, cell.label, " ".join(texts[:1]))
        if is_an_item(section, label, cell.name, " ".join(texts[:1]), indented=self.sections.indented):
            self.sections.meet(None, cell.column)
            findings.item(section, " ".join([cell.text, *texts]))
            return
        section = self.sections.meet(label, cell.column)
        if label and label.role == "heading" and not (label == NOTES and beside and beside[0].is_value):
            self.sections.open_beside(cell.column, label.key)
            if label == NOTES:
                findings.note(" ".join(texts), cell.name)
            elif texts:
                read_line(f"{cell.name}: {' '.join(texts)}", findings, Sections())
        elif label and not label.rated:
            findings.entry(cell.name, " ".join(texts), section=section, column=cell.column)
        elif not label and section == "notes":
            findings.note(" ".join([cell.text, *texts]))
        elif label or (is_own_name(cell.name) and any(each.is_value for each in beside)):
            self._rated(cell, beside, section if label else vouching(section, cell.name))
        elif beside:
            findings.pass_over(" ".join([cell.text, *texts]), may_be_the_name=False)
        else:
            within = Sections()
            within.open({0: section})
            for line in cell.text.split("\n"):
                read_line(line, findings, within)

    def _rated(self, cell: Cell, beside: list[Cell], section: str) -> None:
        words = [each for each in beside if not each.is_value]
        specialties = [cell.specialties, *(each.text for each in words if each.column in self._specialty_columns)]
        ratings = [each.text for each in beside if each.is_value]
        if set(ratings) <= _MARKS and ratings:
            ratings = ["".join(ratings).replace("x", "●").replace("X", "●")]  # a dot to a cell
        others = [each.text for each in words if each.column not in self._specialty_columns]
        if not cell.label and len(set(ratings)) > 1:
            self._findings.skip(" ".join(each.text for each in (cell, *beside)))
            return
        if cell.label == HUMANITY and len(others) == len(ratings) == 1:
            others, ratings = [f"{others[0]} {ratings[0]}"], []
        elif cell.label and cell.label.group == "discipline" and others and len(ratings) == 1:
            self._findings.level(
                cell.label.key, ratings[0], " ".join(each.text for each in (cell, *beside)), rates=True
            )
            return
        for value in [*others, *ratings] or [""]:
            listed = "" if value in others else ", ".join(filter(None, specialties))
            self._findings.entry(cell.name, value, section=section, specialties=listed, column=cell.column)
