"""Take the paragraphs and tables out of a LibreOffice file (.odt, .ods)."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from xml.etree.ElementTree import Element

from senescal_characters._import.formats.archives import tree_of
from senescal_characters._import.formats.pages import Block, Pages, PageTable, Row, lines_of
from senescal_characters._import.formats.spreadsheets import HIDDEN, Tab
from senescal_characters._import.reader.grid import MOST_CELLS
from senescal_characters._import.reader.looks import UNKNOWN, Look, Run, inherited, shown
from senescal_characters._import.reader.refusals import MOST_CHARACTERS, too_much

_MARKS = {"tab": "\t", "line-break": "\n"}
_MOST_SPACES = 80
# Tracked deletions, comments, and the description of a picture.
_UNSEEN = ("tracked-changes", "annotation", "note", "desc")
_HOLD_TEXT_APART = ("frame", "custom-shape", "rect", "g")


class OpenDocument:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self._content = tree_of(parts["content.xml"])
        self._common = tree_of(parts.get("styles.xml", b"<styles/>"))
        roots = (self._common, self._content)
        fonts = {face.get("name"): face.get("font-family", "") for root in roots for face in root.iter("font-face")}
        self._styles = {
            style.get("name", "?"): (style.get("parent-style-name", ""), _look(style, fonts))
            for root in roots
            for style in root.iter("style")
        }
        self._room = 2 * MOST_CHARACTERS

    @property
    def is_spreadsheet(self) -> bool:
        return self._content.find("body/spreadsheet") is not None

    def pages(self) -> Pages:
        margins = [*self._common.iter("master-page"), *self._content.iter("note-body")]
        return Pages(
            [block for body in self._content.iter("body") for block in self._blocks(body, {})],
            [block for margin in margins for block in self._blocks(margin, {})],
        )

    def tabs(self) -> Iterator[Tab]:
        for table in self._content.iterfind("body/spreadsheet/table"):
            if self._look_of(table, {}).get("hidden"):
                yield table.get("name", ""), {(0, 0): HIDDEN}
                continue
            boxes: list[Row] = [{0: list(self._blocks(each, {}))} for each in table.iterfind("shapes/*")]
            rows = enumerate(self._table(table).rows + boxes)
            cells = {(at, column): "\n".join(lines_of(cell)) for at, row in rows for column, cell in row.items()}
            yield table.get("name", ""), cells

    def _blocks(self, parent: Element, look: Look, indent: str = "") -> Iterator[Block]:
        for element in _find(parent, "p", "h", "table", "list"):
            if element.tag == "table":
                yield self._table(element)
            elif element.tag == "list":
                yield from self._blocks(element, look, indent + "  ")
            else:
                yield (indent or self._look_of(element, {}).get("indent", "")) + shown(self._runs(element, look))
                yield from self._blocks(element, {})  # its text boxes

    def _runs(self, parent: Element, outer: Look) -> Iterator[Run]:
        look = self._look_of(parent, outer)
        yield _run(parent.text, look)
        for child in parent:
            if child.tag == "s":
                yield Run(" " * min(int(child.get("c", 1)), _MOST_SPACES), look)
            elif child.tag in _MARKS:
                yield Run(_MARKS[child.tag], look)
            elif child.tag not in _UNSEEN + _HOLD_TEXT_APART and next(_find(child, "p", "h"), None) is None:
                yield from self._runs(child, look)
            yield _run(child.tail, look)

    def _table(self, table: Element) -> PageTable:
        rows: list[Row] = []
        columns = [each for each in _find(table, "table-column", "table-row") if each.tag == "table-column"]
        edges = list(accumulate(int(each.get("number-columns-repeated", 1)) for each in columns))
        columns.append(Element("table-column"))
        for element in filter(_is_visible, _find(table, "table-row")):
            row: Row = {}
            column = 0
            height = int(element.get("number-rows-repeated", 1))
            for cell in _find(element, "table-cell", "covered-table-cell"):
                width = int(cell.get("number-columns-repeated", 1))
                # An empty cell may repeat to the edge of the tab, so only filled ones are laid out.
                if size := sum(map(len, lines_of(self._cell(cell)))):
                    self._spend(width, height, size)
                    places = {at: columns[bisect(edges, at)] for at in range(column, column + width)}
                    row |= {at: self._cell(cell, element, its) for at, its in places.items() if _is_visible(its)}
                column += width
            rows += [row] * height if row else []
        return PageTable(rows)

    def _spend(self, width: int, height: int, size: int) -> None:
        self._room -= width * height * size
        if self._room < 0 or min(width, height) < 1 or width * height > MOST_CELLS:
            raise too_much()

    def _cell(self, cell: Element, *row_and_column: Element) -> list[Block]:
        if cell.tag == "covered-table-cell":  # a merged cell hides it
            return []
        if ticked := cell.get("boolean-value"):
            return ["●" if ticked == "true" else "○"]
        styles = [cell.get("style-name"), *(each.get("default-cell-style-name") for each in row_and_column)]
        look = inherited(self._styles, next(filter(None, styles), ""))
        return list(self._blocks(cell, look)) or [cell.get("value", cell.get("formula", ""))]

    def _look_of(self, element: Element, outer: Look) -> Look:
        return {**outer, **inherited(self._styles, element.get("style-name", ""))}


def _is_visible(row_or_column: Element) -> bool:
    return row_or_column.get("visibility", "visible") == "visible"


def _run(text: str | None, look: Look) -> Run:
    """Tabs and line ends are elements. Those in the XML itself only indent it."""
    return Run((text or "").replace("\n", " ").replace("\t", " "), look)


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with those tags, among those that the page shows."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in (*_UNSEEN, "shapes") and child.get("display") != "none":
            yield from _find(child, *tags)


def _look(style: Element, fonts: dict[str | None, str]) -> Look:
    look = {}
    for each in style.iterfind("paragraph-properties[@margin-left]"):
        look["indent"] = " " if re.match(r"[0.]*[1-9]", each.get("margin-left", "")) else ""
    for each in style.findall("text-properties") + style.findall("table-properties"):
        if font := fonts.get(each.get("font-name", "")) or each.get("font-name") or each.get("font-family"):
            look["font"] = font
        if colour := each.get("color"):
            look["colour"] = colour
        if line := each.get("text-line-through-style"):
            look["struck"] = "" if line == "none" else line
        if display := each.get("display"):
            look["hidden"] = "yes" if display in ("none", "false") else ""
    for each in style.iterfind("*[@background-color]"):
        if (paper := each.get("background-color", "")) != "transparent":
            look["paper"] = paper
    if style.find("map") is not None:  # Its colour depends on a condition.
        look["colour"] = UNKNOWN
    return look
