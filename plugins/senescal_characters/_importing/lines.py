"""Cut one line of free text into entries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from senescal import fold
from senescal_characters._importing.labels import HUMANITY, NOTES, Label, label_of
from senescal_characters._importing.values import FILLED, LETTER_DOTS, VALUE, is_value
from senescal_characters._sheets.draft import KINDS
from senescal_characters._sheets.keywords import OWN, bears_shield

_LETTERS = r"[^\W\d_ªº]{1,30}+"
NAME = rf"{_LETTERS}(?:(?:\. ?| ?/ ?|[ '’-])(?!{LETTER_DOTS}){_LETTERS}){{0,7}}+"
_BRACKETS = r"[(\[](?P<{}>[^()\[\]]{{0,300}}+)[)\]]"
# A dash before a digit is a minus sign, unless it is glued to the name too.
_LEADER = r"(?:[\s._…:=>→–—]|-(?!\d)|(?<=[^\W\d])-)*+"
_ENTRY = re.compile(
    rf"(?P<name>{NAME})(?:\.?\s*+{_BRACKETS.format('before')})?(?P<colon>\s*+[:=])?+"
    rf"(?:{_LEADER}(?P<value>{VALUE})(?: ?{_BRACKETS.format('after')})?)?"
)
_GENERATION_FIRST = re.compile(r"(\d{1,2}(?:\.?[ªº°]|th|a)?) *+(?:generaci[oó]n|generation|gen)\b", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:^\d{1,2}[.)] )?[\W_]*+(?:(?:y|e|and) )?")
_STRAY_DOTS = re.compile(f"[{FILLED.replace('*', '')}]{{2}}")
_CELL = re.compile(r"(?:\([^()]{0,300}+\)|(?<=\d),(?=\d)|[^,;|\s]| (?! ))*+")
_WORD_START = re.compile(r"\([^()]{0,300}+\)|(?P<gap>[\s,;|]++)")
_SPACE = re.compile(r"[\s:=]*+(?:[-–—] )?")


class Piece(NamedTuple):
    """A stretch of a line. With a name it is an entry, and without one it is other text."""

    start: int
    end: int
    name: str = ""
    value: str = ""
    specialties: str = ""
    label: Label | None = None


def pieces_of(line: str) -> Iterator[Piece]:
    position = 0
    while True:
        start = _end_of(_BETWEEN, line, position)
        if _STRAY_DOTS.search(line, position, start):
            yield Piece(position, start)
        if start == len(line):
            return
        piece = _piece_at(line, start)
        yield piece
        position = max(piece.end, start + 1)


def _piece_at(line: str, start: int) -> Piece:
    if first := _GENERATION_FIRST.match(line, start):
        return Piece(start, first.end(), "Generación", first[1], label=Label("number", "generation"))
    if not (entry := _ENTRY.match(line, start)):
        return Piece(start, _end_of(_CELL, line, start))
    name, value, label = entry["name"], entry["value"] or "", label_of(entry["name"])
    brackets = [each.strip() for each in (entry["before"], entry["after"]) if each]
    if not value and brackets and is_value(brackets[0]):
        value = brackets.pop()
    if not label and not entry["colon"] and (opening := _opening_label(line, start, name, rated=bool(value))):
        return opening
    if label and (label.worded or (label == NOTES and not value)):
        return _worded(line, start, name, label)
    if label and label.role == "heading" and label != NOTES:
        return Piece(start, entry.end(), name, label=label)
    if value and not (label and label.role == "health"):
        return Piece(start, entry.end(), name, value, ", ".join(brackets), label)
    return _unrated(line, entry, label, ", ".join(brackets))


def _unrated(line: str, entry: re.Match[str], label: Label | None, specialties: str) -> Piece:
    start, name = entry.start(), entry["name"]
    if label == HUMANITY and entry["colon"]:
        return _worded(line, start, name, HUMANITY)
    end = _end_of(_CELL, line, entry.end())
    if label:
        rest = line[entry.end("name") if label.role == "health" else entry.end() : end]
        return Piece(start, end, name, rest.strip(), specialties, label)
    if (shield := bears_shield(line[start:end])) is not None:
        return Piece(start, end, "Shield", "yes" if shield else "no", label=Label("text", "shield"))
    if KINDS.get(fold(line[start:end].strip(" ."))) not in (None, "vampire"):
        return Piece(start, end, "Tipo", name, label=Label("text", "kind"))
    return Piece(start, end)


def _opening_label(line: str, start: int, name: str, *, rated: bool) -> Piece | None:
    """`Clan Brujah` and `Disciplinas Auspex 2`, which lack the colon."""
    first, _, rest = name.partition(" ")
    label = label_of(first)
    if not label or not rest or fold(first) in OWN or fold(rest).startswith(("de ", "del ", "of ")):
        return None
    if label.role == "text" or (label == NOTES and not rated):
        return _worded(line, start, first, label)
    return Piece(start, start + len(first), first, label=label) if label.role == "heading" and label != NOTES else None


def _worded(line: str, start: int, name: str, label: Label) -> Piece:
    """A label and its text, which runs up to the next entry."""
    begins = start + len(name)
    if label == NOTES and not line.startswith(("  ", "\t", " |"), begins):
        return Piece(start, len(line), name, line[_end_of(_SPACE, line, begins) :], label=label)
    gaps = (gap for gap in _WORD_START.finditer(line, _end_of(re.compile("[:=]?"), line, begins)) if gap["gap"])
    end = next(
        (gap.start() for gap in gaps if _opens_an_entry(line, gap, label, first=gap.start() <= begins + 1)), None
    )
    text = line[begins:end]
    return Piece(start, begins + len(text), name, text[_end_of(_SPACE, text, 0) :].strip(" \t,;_"), label=label)


def _opens_an_entry(line: str, gap: re.Match[str], within: Label, *, first: bool) -> bool:
    parted = gap[0] != " "
    if not first and (len(gap[0]) > 2 or gap[0].strip(", ")):
        return True
    if _GENERATION_FIRST.match(line, gap.end()):
        return within.key != "sire"
    if not (entry := _ENTRY.match(line, gap.end())):
        return False
    label = label_of(entry["name"])
    if label and (entry["colon"] or (entry["value"] and not (first and within == HUMANITY))):
        return True
    if first:
        return parted and within == NOTES
    opening = label_of(entry["name"].partition(" ")[0])
    return parted and bool(entry["value"] or (opening and opening.role == "text") or fold(entry["name"]) in KINDS)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
