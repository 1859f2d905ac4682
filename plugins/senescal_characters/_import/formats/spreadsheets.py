"""Spreadsheets as cells for the grid reader: CSV, and a workbook's tabs."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from senescal import phrase
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.grid import Cell, cell_of, filled_rows, read_grid
from senescal_characters._import.reader.refusals import Unreadable, too_much
from senescal_characters._import.reader.values import FILLED

_SEPARATORS = ";\t,|"
_SAMPLE_CHARACTERS = 20_000
_SAMPLE_CELLS = 600
_LAST_ROW = "\ufeff"
"""Appended to the text to detect an unclosed quote, which makes it part of the last cell."""
_EXCEL_HINT = re.compile(r'\A\s*+"?sep=."?.*\n', re.IGNORECASE)
_RATED_INLINE = re.compile(rf"[^\W\d][ :)]+[\d{FILLED}]")
_EMPTY_ROWS = re.compile(r'^[;\t,| "]*+\n', re.MULTILINE)


def separator_of(text: str) -> str | None:
    """The separator that best splits names from ratings. `csv.Sniffer` is misled by titles and uneven rows."""
    sample = _EMPTY_ROWS.sub("", text)[:_SAMPLE_CHARACTERS]
    scores = {separator: _score(sample, separator) for separator in _SEPARATORS if separator in sample}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] else None


def read_delimited(text: str, separator: str, findings: Findings) -> None:
    read = _rows(f"{_EXCEL_HINT.sub('', text)}\n{_LAST_ROW}", separator)
    try:
        rows = filled_rows(((column, cell) for column, cell in enumerate(row) if cell) for row in read)
    except csv.Error:
        raise too_much() from None
    if rows.pop()[-1].text != _LAST_ROW:
        raise Unreadable(phrase("import-bad-csv"))
    read_grid(rows, findings)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _score(sample: str, separator: str) -> int:
    texts = (text.strip() for row in _rows(sample, separator) for text in row if text.strip())
    cells = [cell_of(0, text) for text in islice(texts, _SAMPLE_CELLS)]
    ratings = sum(cell.is_value for cell in cells)
    names = sum(bool(cell.label and cell.label.rated) for cell in cells)
    inline = sum(len(_RATED_INLINE.findall(cell.text)) for cell in cells)
    return min(ratings, names) if ratings > inline else 0


# Workbooks.

Tab: TypeAlias = tuple[str, dict[tuple[int, int], str]]
"""A title, and the text of each cell by row and column."""
MOST_TABS = 30
HIDDEN = "🙈"
"""Stands for the cells of a hidden tab, which is listed but not read."""


def read_tabs(tabs: list[Tab], findings: Findings) -> None:
    if len(tabs) > MOST_TABS:
        raise too_much()
    for title, cells in tabs:
        texts: dict[int, list[tuple[int, str]]] = {}
        for (row, column), text in sorted(cells.items()):
            texts.setdefault(row, []).append((column, findings.clean(text)))
        rows = filled_rows(texts.values())
        if _rates_a_trait(rows, findings.language):
            read_grid(rows, findings)
        elif rows:
            findings.skip(f"[{findings.clean(title)}] " + " ".join(cell.text for cell in rows[0]))


def _rates_a_trait(rows: list[list[Cell]], language: str) -> bool:
    """Whether a tab rates a trait or names the character. Other tabs hold only lists and tables of rules."""
    read_grid(rows, alone := Findings(language))
    return alone.has_traits or bool(alone.draft.name)
