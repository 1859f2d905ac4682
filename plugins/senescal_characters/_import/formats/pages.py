"""A Word or LibreOffice document as its pages show it: formatted text, paragraphs and tables."""

import re
from collections.abc import Iterable, Iterator, Mapping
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

Look: TypeAlias = Mapping[str, str]
"""Any of `font`, `colour`, `struck`, `hidden` and `indent`. An empty value turns off one that was inherited."""
UNKNOWN = "\ufffd"
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_TICKS = str.maketrans("☒☑", "■■")
_DOTS = f"[{FILLED}{EMPTY}{UNKNOWN}]"
_ROW_OF_DOTS = re.compile(rf"{_DOTS}(?>(?: ?{_DOTS})*)")
_BLACK = ("", "auto", "000000", "#000000")


def _glyphs(filled: bytes, empty: bytes, plain: bytes = b"") -> dict[int, str]:
    return dict.fromkeys(filled, "●") | dict.fromkeys(empty, "○") | {code: chr(code) for code in plain + b" \t\n"}


# These fonts draw a picture for each letter: in Wingdings, "lllmm" is three dots out of five.
_SYMBOL_FONTS = {
    "wingdings": _glyphs(b"lnu\x9f\xa4\xa7\xab\xfd\xfe", b"mopqr\xa1\xa2\xa3\xa6\xa8"),
    "wingdings 2": _glyphs(b"QRST\x96\x97\x98\xa0\xa1\xa2", b"\x99\x9a\x9b\x9c\xa3\xa4\xa5\xa6"),
    "wingdings 3": _glyphs(b"", b""),
    "webdings": _glyphs(b"<=gn", b"c"),
    "symbol": _glyphs(b"\xb7", b"", b"0123456789()+,./:;"),
}


class Run(NamedTuple):
    text: str
    look: Look


def shown(runs: Iterable[Run]) -> str:
    """The text that the runs show. A row of dots with one in doubt becomes all `UNKNOWN`, so that it is not counted."""
    texts: list[str] = []
    last_mark = last_colour = ""
    for written, look in runs:
        if look.get("hidden") or look.get("struck"):
            continue
        text = _drawn(written, look.get("font", ""))
        colour = "" if look.get("colour", "") in _BLACK else look["colour"]
        if marks := text.strip(" "):
            # Some people grey out the dots that they lack, and others colour those that they bought.
            if marks[0] == last_mark and last_mark in FILLED and colour != last_colour:
                texts.append(UNKNOWN)
            last_mark, last_colour = marks[-1], colour
        texts.append(text)
    return _ROW_OF_DOTS.sub(lambda row: UNKNOWN * len(row[0]) if UNKNOWN in row[0] else row[0], "".join(texts))


def _drawn(text: str, font: str) -> str:
    if glyphs := _SYMBOL_FONTS.get(font.strip("'\"").lower()):
        text = "".join(_glyph(letter, glyphs) for letter in text)
    return _PRIVATE_USE.sub(UNKNOWN, text).translate(_TICKS)


def _glyph(letter: str, glyphs: dict[int, str]) -> str:
    """A symbol is saved as its code, as that code plus 0xF000, or as the Windows-1252 letter with that code."""
    if ord(letter) >> 8 in (0, 0xF0):
        return glyphs.get(ord(letter) & 0xFF, UNKNOWN)
    code = letter.encode("cp1252", "ignore")
    return glyphs.get(code[0], UNKNOWN) if code else letter


def inherited(styles: Mapping[str, tuple[str, Look]], name: str) -> Look:
    """The look of a style, given each style's parent and what it changes."""
    look: dict[str, str] = {}
    for _ in range(10):  # styles may form a loop
        if name not in styles:
            break
        name, own = styles[name]
        look = {**own, **look}
    return look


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
