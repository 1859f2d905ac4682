"""Read a forum post or a stat block."""

import re
from collections.abc import Iterator
from itertools import groupby

from senescal_characters._importing.findings import Findings
from senescal_characters._importing.labels import NOTES, is_a_title, label_of
from senescal_characters._importing.lines import NAME, Piece, pieces_of
from senescal_characters._importing.refusals import MOST_CHARACTERS, too_much
from senescal_characters._importing.sections import Sections
from senescal_characters._importing.values import VALUE, is_value

_TAIL = re.compile(rf"(?:^|(?P<listed>[\d)][,;] )|[,;:] ?)(?P<name>{NAME}):?$")
_HEAD = re.compile(NAME)
_OPENS_WITH_A_VALUE = re.compile(rf"{VALUE}(?:$|[,;]| ?\()")
_RUNS_ON = re.compile(r" (?!y |e |and )[a-záéíóúñ]")
_LOOK_BACK = 120


def read_text(text: str, findings: Findings) -> None:
    if len("".join(text.split())) > MOST_CHARACTERS:
        raise too_much()
    sections = Sections()
    for line in _unwrapped(text):
        read_line(line.expandtabs(), findings, sections)


def read_line(line: str, findings: Findings, sections: Sections) -> None:
    pieces = list(pieces_of(line))
    prose = any(not piece.name and len(line[piece.start : piece.end].split()) > 3 for piece in pieces)
    if sections.only_notes and not _ends_the_notes(pieces, findings, prose=prose):
        findings.note(line if pieces else "")
        return
    if prose:
        pieces = [Piece(each.start, each.end) if _reads_as_prose(line, each) else each for each in pieces]
    if pieces and not pieces[0].name and is_value(line[: pieces[0].end].strip()) and not pieces[-1].value:
        pieces = [Piece(0, len(line))]  # in "●●● Fuerza ●● Destreza" each would get the other's dots
    headings = {each.start: each.label.key for each in pieces if each.label and each.label.role == "heading"}
    if headings and not any(piece.value for piece in pieces if piece.label != NOTES):
        sections.open({piece.start: headings.get(piece.start, "") for piece in pieces if piece.label})
    elif headings or sections.only_notes:
        sections.open({})
    inline = None
    for understood, run in groupby(pieces, lambda piece: bool(piece.name)):
        if not understood:
            stretch = list(run)
            _pass_over(line[stretch[0].start : stretch[-1].end], findings, sections.at(stretch[0].start))
            continue
        for piece in run:
            if piece.label and piece.label.role == "heading" and piece.label != NOTES:
                inline = piece.label.key
            else:
                _take(piece, line, findings, sections.meet(piece.label, piece.start) if inline is None else inline)


def _reads_as_prose(line: str, piece: Piece) -> bool:
    """In a story, neither "…, tuvo 3" nor "…, fuerza 3 veces mayor" is a rating."""
    return not piece.label or (piece.label.rated and bool(_RUNS_ON.match(line, piece.end)))


def _take(piece: Piece, line: str, findings: Findings, section: str) -> None:
    if piece.label == NOTES and not is_value(piece.value):
        findings.note(piece.value, piece.name)
    elif section == "notes" and not piece.label:
        findings.note(line[piece.start : piece.end])
    else:
        findings.entry(piece.name, piece.value, section=section, specialties=piece.specialties)


def _pass_over(stretch: str, findings: Findings, section: str) -> None:
    if section == "notes":
        findings.note(stretch)
    elif findings.draft.ratings or not is_a_title(stretch):
        findings.skip(stretch)


def _ends_the_notes(pieces: list[Piece], findings: Findings, *, prose: bool) -> bool:
    if not pieces or not (label := pieces[0].label) or (prose and label.role != "heading"):
        return False
    if label.rated:
        return is_value(pieces[0].value) or (len(pieces) == 1 and not pieces[0].value) or label.key == "humanity"
    # A story may give the name and the clan of someone else.
    return not (label.key in findings.draft.details or (label.key == "name" and findings.draft.name))


def _unwrapped(text: str) -> Iterator[str]:
    """The lines, with those that were broken in mid-entry made whole."""
    parts: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        if parts and _continues(" ".join(parts[-2:])[-_LOOK_BACK:], line.strip()[:_LOOK_BACK]):
            parts.append(line.strip())
            continue
        if parts:
            yield " ".join(parts)
        parts = [line.rstrip()]
    if parts:
        yield " ".join(parts)


def _continues(above: str, below: str) -> bool:
    head = _HEAD.match(below)
    known_head = head and label_of(head[0])
    if above.rfind("(") > above.rfind(")"):
        return ")" in below.partition("(")[0]
    if above.endswith(","):
        return not (known_head and known_head.role == "heading")
    if not (tail := _TAIL.search(above)):
        return below.startswith("(") and above[-1].isdigit()
    known_tail = label_of(tail["name"])
    if known_tail and known_tail.worded and not tail.start():
        return not known_head and ":" not in below and not re.search(VALUE, below)
    if _OPENS_WITH_A_VALUE.match(below):
        return bool(tail["listed"] or not tail.start() or (known_tail and known_tail.rated))
    if head and not above.endswith(":") and label_of(f"{tail['name']} {head[0]}"):
        return not (known_tail and known_head)
    return bool(head and tail["listed"] and not known_tail and not known_head)
