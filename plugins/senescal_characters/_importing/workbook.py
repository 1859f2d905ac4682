"""Read an Excel workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import errors

from senescal import Refusal, phrase
from senescal_characters._importing.findings import Findings
from senescal_characters._importing.grid import MOST_CELLS, Cell, filled_rows, read_grid
from senescal_characters._importing.refusals import Unreadable, too_much

MOST_UNPACKED_BYTES = 3 * 2**20
MOST_PARTS = 300
MOST_TABS = 30
MOST_PLACES = 1_500_000
"""The limit counts empty rows and cells too: formatting one cell in the last row creates a million rows."""
MOST_ELEMENTS = 40_000
"""The limit on XML elements other than rows and cells, because openpyxl is slow to load each one."""
MOST_READINGS = 3
_HIDDEN = "🙈"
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


def read_workbook(data: bytes, findings: Findings) -> None:
    try:
        tabs = _tabs(_repacked(data), findings)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # zipfile and openpyxl raise whatever the damage leads to
        if isinstance(error, ParseError) and error.code == errors.codes[errors.XML_ERROR_NO_MEMORY]:
            raise MemoryError from error
        raise Unreadable(phrase("import-bad-workbook")) from error
    for title, rows in tabs:
        if _rates_a_trait(rows, findings.language):
            read_grid(rows, findings)
        elif rows:
            findings.skip(f"[{findings.clean(title)}] " + " ".join(cell.text for cell in rows[0]))


def _rates_a_trait(rows: list[list[Cell]], language: str) -> bool:
    """Whether a tab rates a trait or names the character. Other tabs hold only lists and tables of rules."""
    read_grid(rows, alone := Findings(language))
    return alone.has_traits or bool(alone.draft.name)


def _repacked(data: bytes) -> bytes:
    """The workbook's XML files, uncompressed. An archive may lie about sizes, so unpacking stops at the limit."""
    room, elements, result = MOST_UNPACKED_BYTES, 0, io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(result, "w") as copy:
        parts = {each.filename: each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))}
        if not any(name.startswith("xl/") for name in parts):
            raise Unreadable(phrase("import-other-format"))
        if len(parts) > MOST_PARTS:
            raise too_much()
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(phrase("import-bad-workbook"))
            with archive.open(part) as source:
                content = source.read(room + 1)
            if (room := room - len(content)) < 0:
                raise Unreadable(phrase("import-unpacks-too-large", megabytes=MOST_UNPACKED_BYTES // 2**20))
            if b"<!DOCTYPE" in content.replace(b"\0", b""):  # entities expand too
                raise Unreadable(phrase("import-bad-workbook"))
            if (elements := elements + len(_ELEMENT.findall(content))) > MOST_ELEMENTS:
                raise too_much()
            copy.writestr(name, content)
    return result.getvalue()


def _tabs(data: bytes, findings: Findings) -> list[tuple[str, list[list[Cell]]]]:
    tabs = _cells(data, results=True)
    # A formula whose result was never saved reads as an empty cell, so it stands as its own text.
    formulas = _cells(data, results=False) if b"</f><v />" in data or b"</f><v/>" in data or b"</f></c>" in data else []
    read = []
    for (title, cells), (_, written) in zip_longest(tabs, formulas, fillvalue=("", {})):
        rows: dict[int, list[tuple[int, str]]] = {}
        for (row, column), text in sorted((written | cells).items()):
            rows.setdefault(row, []).append((column, text))
        cleaned = (((column, findings.clean(text)) for column, text in row) for row in rows.values())
        read.append((title, filled_rows(cleaned)))
    return read


def _cells(data: bytes, *, results: bool) -> list[tuple[str, dict[tuple[int, int], str]]]:
    import openpyxl

    tabs: list[tuple[str, dict[tuple[int, int], str]]] = []
    places = filled = 0
    with closing(
        openpyxl.load_workbook(_ReadLimitedFile(data), read_only=True, data_only=results, keep_links=False)
    ) as book:
        if len(book.worksheets) > MOST_TABS:
            raise too_much()
        for tab in book.worksheets:
            if tab.sheet_state != "visible":
                tabs.append((tab.title, {(0, 0): _HIDDEN}))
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
