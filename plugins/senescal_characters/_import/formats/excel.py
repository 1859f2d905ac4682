"""Take the cells that can be seen out of an Excel workbook (.xlsx)."""

import colorsys
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles.colors import COLOR_INDEX

from senescal_characters._import.formats.spreadsheets import HIDDEN, Tab
from senescal_characters._import.reader.looks import UNKNOWN, Look, Run, shown

# Formatting a whole tab saves every empty cell, and openpyxl would make an object of each.
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?<=/)>')
_UNSAVED_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>|</c>)")
_THEME_COLOUR = re.compile(rb'<a:(?:dk|lt|accent)\d>[^/]*?(?:lastClr|srgbClr val)="(\w{6})"')


def excel_tabs(parts: dict[str, bytes]) -> list[Tab]:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, _EMPTY_CELL.sub(b"", content))
    tabs = list(_tabs(data, results=True))
    if not _UNSAVED_RESULT.search(data.getvalue()):
        return tabs
    # A formula with no saved result would read as empty, so a second pass takes the formula's own text.
    both = zip(tabs, _tabs(data, results=False), strict=True)
    return [(title, written | cells) for (title, cells), (_, written) in both]


def _tabs(data: io.BytesIO, *, results: bool) -> Iterator[Tab]:
    book: Any = openpyxl.load_workbook(data, data_only=results, keep_links=False, rich_text=True)
    theme = [each.decode() for each in _THEME_COLOUR.findall(book.loaded_theme or b"")]
    theme[:4] = theme[1::-1] + theme[3:1:-1]  # Cells number the light ones first.
    for tab in book.worksheets:
        yield tab.title, _cells(tab, theme) if tab.sheet_state == "visible" else {(0, 0): HIDDEN}


def _cells(tab: Any, theme: list[str]) -> dict[tuple[int, int], str]:
    hidden = {at for each in tab.column_dimensions.values() if each.hidden for at in range(each.min, each.max + 1)}
    cells = {}
    for cell in (cell for row in tab.iter_rows() for cell in row if cell.value is not None):
        if cell.column in hidden or tab.row_dimensions[cell.row].hidden:
            continue
        # Nothing here works out a condition, so the colour that it gives is not known.
        doubt = {"colour": UNKNOWN} if any(cell.coordinate in each for each in tab.conditional_formatting) else {}
        paper = _colour(cell.fill.fgColor, theme) if cell.fill.fill_type == "solid" else ""
        runs = (Run(text, {**_look(font, theme), "paper": paper, **doubt}) for text, font in _pieces(cell))
        cells[cell.row - 1, cell.column - 1] = shown(runs)
    return cells


def _pieces(cell: Any) -> list[tuple[str, Any]]:
    if isinstance(cell.value, bool):  # Sheets that draw dots as tick boxes hold booleans.
        return [("○●"[cell.value], None)]
    pieces = cell.value if isinstance(cell.value, CellRichText) else [cell.value]
    return [(str(each), each.font if isinstance(each, TextBlock) else cell.font) for each in pieces]


def _look(font: Any, theme: list[str]) -> Look:
    if font is None:
        return {}
    name = (font.rFont if isinstance(font, InlineFont) else font.name) or ""
    return {"font": name, "struck": "yes" if font.strike else "", "colour": _colour(font.color, theme)}


def _colour(colour: Any, theme: list[str]) -> str:
    if colour is None or colour.type == "auto":
        return ""
    palette = dict(enumerate(theme if colour.type == "theme" else COLOR_INDEX[:64]))
    base = colour.rgb if colour.type == "rgb" else palette.get(colour.value, "000000")
    hue, light, saturation = colorsys.rgb_to_hls(*(each / 255 for each in bytes.fromhex(base[-6:])))
    light += colour.tint * (1 - light if colour.tint > 0 else light)
    return "#" + bytes(round(each * 255) for each in colorsys.hls_to_rgb(hue, light, saturation)).hex()
