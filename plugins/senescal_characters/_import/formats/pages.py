"""A document as its pages show it, in paragraphs and tables."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.grid import filled_rows, read_grid
from senescal_characters._import.reader.labels import NAMES, RATINGS, SPECIALTIES, label_of
from senescal_characters._import.reader.refusals import MOST_CHARACTERS, too_much
from senescal_characters._import.reader.sections import ends
from senescal_characters._import.reader.text import read_text
from senescal_characters._import.reader.values import EMPTY, FILLED, is_value

# Paragraphs go to the text reader and tables to the grid reader, in the order of the page.

Block: TypeAlias = "str | PageTable"
Row: TypeAlias = dict[int, list[Block]]
"""What each cell holds, by the column where it starts."""
_Line: TypeAlias = str | dict[int, str]
"""A line of text, or a row of cells."""
_NAME = re.compile(r"[^\W\d](?:[^\W\d]| ){0,60}")
_RATED = re.compile(f"[{FILLED}{EMPTY}]")


class PageTable(NamedTuple):
    rows: list[Row]


class Pages(NamedTuple):
    body: list[Block]
    margins: list[Block]
    """Headers, footers and footnotes."""


def read_pages(pages: Pages, findings: Findings) -> None:
    if sum(len("".join(line.split())) for line in lines_of(pages.body + pages.margins)) > MOST_CHARACTERS:
        raise too_much()
    heading = ""
    for _, run in groupby(_laid_out(pages.body), type):
        stretch = list(run)
        if lines := [line for line in stretch if isinstance(line, str)]:
            read_text(findings.clean("\n".join([heading, *lines])), findings)
        else:
            rows = [{0: heading}, *(row for row in stretch if isinstance(row, dict))]
            cleaned = (((column, findings.clean(text)) for column, text in row.items()) for row in rows)
            read_grid(filled_rows(cleaned), findings)
        heading = reduce(_heading_after, stretch, heading)
    for line in dict.fromkeys(lines_of(pages.margins)):
        if any(map(str.isalpha, line)):
            findings.skip(findings.clean(line))


def _heading_after(heading: str, line: _Line) -> str:
    """The heading in force after this line. It carries into a table and out, until a trait of another group ends it."""
    texts = [line] if isinstance(line, str) else list(line.values())
    if titles := [text for text in texts if _opens_a_section(text)]:
        return titles[0] if titles == texts[:1] else ""
    section = label_of(heading)
    labels = (label_of(name[0].strip()) for text in texts if (name := _NAME.search(text)))
    return "" if section and any(ends(section.key, label) for label in labels) else heading


def _opens_a_section(line: str) -> bool:
    return _is_heading(line) and label_of(line.strip()) not in (NAMES, RATINGS, SPECIALTIES)


def lines_of(blocks: list[Block]) -> Iterator[str]:
    """The lines that are not blank, with those of any table."""
    for block in blocks:
        if isinstance(block, str):
            yield from filter(None, map(str.strip, block.split("\n")))
        else:
            for row in block.rows:
                for cell in row.values():
                    yield from lines_of(cell)


def _laid_out(blocks: list[Block]) -> Iterator[_Line]:
    for block in blocks:
        if isinstance(block, PageTable):
            yield from _table(block)
        else:
            yield block


def _table(table: PageTable) -> Iterator[_Line]:
    """A table that only frames text, or sets it in columns, is read cell by cell."""
    one_column = all(len(row) <= 1 for row in table.rows)
    headings: dict[int, str] = {}
    for row in table.rows:
        cells = {column: lines for column, cell in row.items() if (lines := list(lines_of(cell)))}
        texts = {column: "\n".join(lines) for column, lines in cells.items()}
        heights = {len(lines) for lines in cells.values()}
        nests = any(isinstance(block, PageTable) for cell in row.values() for block in cell)
        needs_its_row = any(_goes_with_a_neighbour(cell) for cell in row.values()) or _has_a_label(cells)
        if one_column or (not needs_its_row and (nests or heights - {1})):
            for column in cells:
                yield from _laid_out([headings[column], *row[column]] if column in headings else row[column])
        elif len(heights) == 1:
            # Three names in one cell and three ratings in the next stand side by side.
            for level in zip(*cells.values(), strict=True):
                yield dict(zip(cells, level, strict=True))
        elif texts:
            yield texts
        if len(texts) > 1 and all(map(_is_heading, texts.values())):
            headings = texts
        elif any(map(_is_heading, texts.values())):
            headings = {}


def _goes_with_a_neighbour(cell: list[Block]) -> bool:
    """Whether a cell has a rating with no name, or several names with nothing beside them."""
    lines = list(lines_of([block for block in cell if isinstance(block, str)]))
    names = [line for line in lines if label_of(line) and not _is_heading(line) and not _RATED.search(line)]
    return any(map(is_value, lines)) or len(names) > max(1, len(lines) / 2)


def _has_a_label(cells: dict[int, list[str]]) -> bool:
    """Whether a row has a label and its text in neighbouring cells, as in `Nombre | Ana de Luna`."""
    return any(
        (label := label_of(left[0])) and label.worded and len(right) == 1 and _NAME.fullmatch(right[0])
        for left, right in pairwise(cells.values())
    )


def _is_heading(line: str) -> bool:
    label = label_of(line.strip())
    return bool(label and label.role == "heading")
