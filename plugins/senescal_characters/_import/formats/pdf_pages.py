"""Take the lines and the ruled tables out of a PDF's pages."""

import io
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any, TypeAlias

import pdfplumber
from pdfplumber.page import Page
from pdfplumber.utils import cluster_objects, extract_words  # type: ignore[attr-defined]

from senescal_characters._import.formats.pages import Block, PageTable
from senescal_characters._import.reader.labels import label_of
from senescal_characters._import.reader.looks import UNKNOWN, Look, Run, each_as_seen, with_doubts_spread
from senescal_characters._import.reader.values import is_value

Shape: TypeAlias = dict[str, Any]
"""A letter, a word, a line or a rectangle, as pdfplumber gives it."""
_FONT = re.compile(r"(?:\w{6}\+)?([a-zA-Z]*?)(?:MT)?(\d?)(?:[-,].*)?")
_THIN_POINTS = 2
_WIDEST_LINE = 2000
# These are in units of the text's height.
_WORD_GAP, _COLUMN_GAP, _PLACE, _PARAGRAPH_GAP = 0.15, 0.9, 0.3, 2.2


def pdf_blocks(data: bytes) -> list[Block]:
    with pdfplumber.open(io.BytesIO(data)) as document:
        return [block for page in document.pages for block in _blocks(page)]


def _blocks(page: Page) -> Iterator[Block]:
    letters = _seen_letters(page)
    tables: dict[float, PageTable] = {}
    for table in page.find_tables() if letters else ():
        lefts, rows = sorted({cell[0] for cell in table.cells}), []
        for row in table.rows:
            boxes = {lefts.index(box[0]): box for box in row.cells if box}
            rows.append({column: _lines(_take(letters, box), right=box[2]) for column, box in boxes.items()})
        tables[table.bbox[1] + table.bbox[0] / page.width] = PageTable(rows)
    for top, found in sorted(tables.items()):
        yield from _lines(_take(letters, (*page.bbox[:3], top)))
        yield found
    yield from _lines(letters)
    page.close()


def _seen_letters(page: Page) -> list[Shape]:
    rules = [each for each in (*page.lines, *page.rects) if each["height"] < _THIN_POINTS]
    shades = [each for each in reversed(page.rects) if each["fill"] and each["height"] >= _THIN_POINTS]
    runs = (
        Run(UNKNOWN if each["text"].startswith("(cid:") else each["text"], _look(each, rules, shades))
        for each in page.chars
    )
    letters = [letter | {"text": text} for letter, text in zip(page.chars, each_as_seen(runs), strict=True) if text]
    # On a page that writes its spaces, a gap with none in it is between two cells, however narrow it is.
    if any(letter["text"] == " " for letter in letters):
        for letter, following in pairwise(letters):
            letter["ends_cell"] = following["text"] != " "
    return letters


def _look(letter: Shape, rules: list[Shape], shades: list[Shape]) -> Look:
    (x, y), baseline, height = _middle(letter), letter["matrix"][5], letter["height"]
    struck = any(each["x0"] < x < each["x1"] and height / 10 < each["y0"] - baseline < height / 2 for each in rules)
    behind = next((each for each in shades if each["x0"] < x < each["x1"] and each["top"] < y < each["bottom"]), None)
    font = _FONT.fullmatch(str(letter["fontname"]))
    return {
        "font": " ".join(font.groups()).strip() if font else "",
        "colour": _colour(letter["non_stroking_color"] or (0,)),
        "paper": _colour(behind["non_stroking_color"] or (0,)) if behind else "",
        "struck": "yes" if struck else "",
    }


def _colour(parts: tuple[Any, ...]) -> str:
    """It is given as grey, as red, green and blue, as the four inks of a printer, or as a pattern's name."""
    if not all(isinstance(each, int | float) for each in parts):
        return UNKNOWN
    channels = [(1 - ink) * (1 - parts[3]) for ink in parts[:3]] if len(parts) == 4 else (parts * 3)[:3]
    return f"rgb({','.join(str(round(each * 255)) for each in channels)})"


def _take(letters: list[Shape], box: tuple[float, ...]) -> list[Shape]:
    """Remove the letters that are in a box, and return them."""
    inside: list[Shape] = []
    outside: list[Shape] = []
    for letter in letters:
        x, y = _middle(letter)
        (inside if box[0] <= x < box[2] and box[1] <= y < box[3] else outside).append(letter)
    letters[:] = outside
    return inside


def _middle(shape: Shape) -> tuple[float, float]:
    return (shape["x0"] + shape["x1"]) / 2, (shape["top"] + shape["bottom"]) / 2


def _lines(letters: list[Shape], right: float = math.inf) -> list[Block]:
    """Each column stays under the one above, in whatever order the page draws them."""
    if not (words := extract_words(letters, x_tolerance_ratio=_WORD_GAP, return_chars=True)):
        return []
    size, left = max(median(each["height"] for each in words), 1), min(each["x0"] for each in words)
    lines: list[str] = []
    above, end = words[0]["top"], left
    for level in cluster_objects(words, lambda word: _middle(word)[1], size / 3):
        level.sort(key=lambda word: word["x0"])
        # In a cell, a line goes on from the one above if its first word had no room there.
        wraps = (
            lines
            and end + level[0]["x1"] - level[0]["x0"] + size > right
            and not _is_whole(lines[-1], level[0]["text"])
        )
        line, end = (f"{lines.pop()} ", level[0]["x0"]) if wraps else ("", left)
        for before, word in zip([None, *level], level, strict=False):
            if word["x0"] - end > size * _COLUMN_GAP or (before and before["chars"][-1].get("ends_cell")):
                line = (line + "  ").ljust(min(round((word["x0"] - left) / size / _PLACE), _WIDEST_LINE))
            line, end = f"{line}{word['text']} ", word["x1"]
        lines += [""] * (level[0]["top"] - above > size * _PARAGRAPH_GAP) + [with_doubts_spread(line.rstrip())]
        above = level[0]["top"]
    return [*lines]


def _is_whole(line: str, following: str) -> bool:
    """Whether a line is an entry or a trait's name, which may fill a narrow cell by chance."""
    if (is_value(following) and not following.isdecimal()) or label_of(f"{line} {following}"):
        return False
    return bool((label := label_of(line)) and not label.worded) or is_value(line.rpartition(" ")[2])
