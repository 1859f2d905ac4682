"""Spreadsheets as cells for the grid reader: CSV, a workbook's tabs, and the Excel file that holds them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import TypeAlias

from senescal import phrase
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.grid import MOST_CELLS, Cell, cell_of, filled_rows, read_grid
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
MOST_PLACES = 1_500_000
"""The limit counts empty rows and cells too: formatting one cell in the last row creates a million rows."""
MOST_ELEMENTS = 40_000
"""The limit on XML elements other than rows and cells, because openpyxl is slow to load each one."""
MOST_READINGS = 3
HIDDEN = "🙈"
"""Stands for the cells of a hidden tab, which is listed but not read."""
_ELEMENT = re.compile(rb"<(?!/|(?:c|v|f|row)[ />])")


class _ReadLimitedFile(io.BytesIO):
    """Limits the bytes read in all. Many tabs may point to one large part, which is parsed again for each."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._allowance = MOST_READINGS * len(data)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._allowance -= len(data)
        if self._allowance < 0:
            raise too_much()
        return data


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


def excel_tabs(parts: dict[str, bytes]) -> list[Tab]:
    if sum(len(_ELEMENT.findall(content)) for content in parts.values()) > MOST_ELEMENTS:
        raise too_much()
    with zipfile.ZipFile(repacked := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    data = repacked.getvalue()
    tabs = _cells(data, results=True)
    # A formula with no saved result would read as empty, so a second pass takes the formula's own text.
    if not any(unsaved in data for unsaved in (b"</f><v />", b"</f><v/>", b"</f></c>")):
        return tabs
    both = zip(tabs, _cells(data, results=False), strict=True)
    return [(title, written | cells) for (title, cells), (_, written) in both]


def _cells(data: bytes, *, results: bool) -> list[Tab]:
    import openpyxl

    tabs: list[Tab] = []
    places = filled = 0
    with closing(
        openpyxl.load_workbook(_ReadLimitedFile(data), read_only=True, data_only=results, keep_links=False)
    ) as book:
        if len(book.worksheets) > MOST_TABS:
            raise too_much()
        for tab in book.worksheets:
            if tab.sheet_state != "visible":
                tabs.append((tab.title, {(0, 0): HIDDEN}))
                continue
            tab.reset_dimensions()  # some programs declare none, or the wrong ones
            tabs.append((tab.title, cells := {}))
            for number, row in enumerate(tab.iter_rows(values_only=True)):
                places += 1 + len(row)
                for column, text in _texts(row) if row else ():
                    cells[number, column], filled = text, filled + 1 + len(text) // 10
                if places > MOST_PLACES or filled > MOST_CELLS:
                    raise too_much()
    return tabs


def _texts(row: tuple[object, ...]) -> Iterator[tuple[int, str]]:
    for column, value in enumerate(row):
        if value is not None:
            # Sheets that draw dots as tick boxes hold booleans.
            yield column, "○●"[value] if isinstance(value, bool) else str(value)
