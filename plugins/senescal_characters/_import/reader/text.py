"""Read a forum post, a stat block or a typed sheet: give each piece of a line the meaning of its place."""

import re
from collections.abc import Iterator

from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.labels import HUMANITY, ITEMS, NOTES, is_a_title
from senescal_characters._import.reader.lines import Cutter, Piece, heads_a_column, unwrapped
from senescal_characters._import.reader.places import text_in_place
from senescal_characters._import.reader.refusals import MOST_CHARACTERS, too_much
from senescal_characters._import.reader.sections import Sections, vouching
from senescal_characters._import.reader.values import is_value
from senescal_characters._sheet.draft import OWN_GROUPS

_RUNS_ON = re.compile(r" (?!y |e |and )[a-záéíóúñ]")
_INDENT = re.compile(r"[\W_]*+")


def read_text(text: str, findings: Findings) -> None:
    if len("".join(text.split())) > MOST_CHARACTERS:
        raise too_much()
    sections = Sections()
    for line in unwrapped(text_in_place(text)):
        read_line(line, findings, sections)


def read_line(line: str, findings: Findings, sections: Sections) -> None:
    for piece in placed(line, findings, sections):
        take(piece, line, findings)


def placed(line: str, findings: Findings, sections: Sections) -> Iterator[Piece]:
    """The pieces of a line, each with the section that it stands in."""
    depth = indent.end() if (indent := _INDENT.match(line)) else 0
    sections.indent(depth)
    pieces = list(Cutter(line, findings.label_of, strict=findings.strict).pieces(sections))
    if not pieces:
        sections.interrupt()
        return
    if not findings.strict:
        prose = any(_is_text(piece) and len(line[piece.start : piece.end].split()) > 3 for piece in pieces)
        if (sections.only_notes and not _ends_the_notes(pieces, findings, prose=prose)) or is_a_title(line):
            yield Piece(0, len(line), section="notes" if sections.only_notes else "")
            return
        pieces = _without_doubts(line, pieces, prose=prose)
    _open_headings(line, pieces, sections, strict=findings.strict)
    group = _only_group(pieces)
    inline = False
    for piece in pieces:
        section, inline = piece.section, inline or piece.is_heading
        if section is None:
            section = sections.meet(piece.label, piece.start) if piece.name else sections.at(piece.start)
        elif section in ITEMS and not (piece.name or inline):
            section = sections.meet(None, piece.start)
        yield piece._replace(section=section or ("" if piece.label or findings.strict else group))
    if last := next((piece for piece in reversed(pieces) if piece.label), None):
        sections.stand_over(last.label, depth, powers=not findings.strict)


def take(piece: Piece, line: str, findings: Findings) -> None:
    text, label, section = line[piece.start : piece.end].strip(), piece.label, piece.section or ""
    if piece.is_heading and label:
        findings.heading(label, piece.name, text if piece.specialties else "")
    elif label == NOTES and (findings.strict or not is_value(piece.value)):
        findings.note("" if piece.value == "-" else piece.value, piece.name)
    elif section == "notes" and not label:
        findings.note(text)
    elif section == "level" and label:
        findings.level(label.key, piece.value, text, rates=True)
    elif section in ITEMS and not piece.name:
        findings.item(section, text)
    elif not piece.name and section == "background" and _is_a_story(text) and not findings.strict:
        findings.note(text, "Trasfondo" if findings.language == "es" else "Background")  # It also means a backstory.
    elif not piece.name:
        findings.pass_over(text)
    elif label and label.role == "hint" and (findings.strict or not section):
        findings.hint(label.key, piece.value)
    elif (label and label.role == "hint") or (
        label and label.role == "trait" and label != HUMANITY and not (piece.value or piece.specialties)
    ):
        findings.skip(text)
    else:
        section = section if label or findings.strict else vouching(section, piece.name)
        findings.entry(piece.name, piece.value, section=section, specialties=piece.specialties)


def _is_a_story(text: str) -> bool:
    return len(text.split()) > 5 and not is_value(text.split()[-1])


def _is_text(piece: Piece) -> bool:
    return not piece.name and piece.section not in ITEMS


def _without_doubts(line: str, pieces: list[Piece], *, prose: bool) -> list[Piece]:
    """Turn into plain text what only looks like an entry, such as a number in a story, and join each run of text."""
    if _is_text(pieces[0]) and is_value(line[: pieces[0].end].strip()) and not pieces[-1].value:
        return [Piece(0, len(line))]  # in "●●● Fuerza ●● Destreza" each would get the other's dots
    kept: list[Piece] = []
    for piece in pieces:
        # In "Enemies: Tremere, Ventrue" the clan is someone else's.
        stray = piece.label and piece.label.role == "hint" and (prose or (kept and not _is_whole(kept[-1])))
        if not (_is_text(piece) or stray or (prose and piece.name and _reads_as_prose(line, piece))):
            kept.append(piece)
        elif kept and _is_text(kept[-1]):
            kept[-1] = kept[-1]._replace(end=piece.end)
        else:
            kept.append(Piece(piece.start, piece.end, section=piece.section))
    return kept


def _is_whole(piece: Piece) -> bool:
    return bool(piece.name) and not (piece.label and piece.label.rated and not is_value(piece.value))


def _reads_as_prose(line: str, piece: Piece) -> bool:
    """In a story, neither "…, tuvo 3" nor "…, fuerza 3 veces mayor" is a rating."""
    return not piece.label or (piece.label.rated and bool(_RUNS_ON.match(line, piece.end)))


def _open_headings(line: str, pieces: list[Piece], sections: Sections, *, strict: bool) -> None:
    headings = {
        each.start: each.label.key
        for each in pieces
        if each.label and (each.is_heading or (each.label == NOTES and not (strict or is_value(each.value))))
    }
    others = [each for each in pieces if each.start not in headings]
    filled = any(each.value.strip("-") if each.name else each.section in ITEMS for each in others)
    if headings and not filled:
        sections.open({piece.start: headings.get(piece.start, "") for piece in pieces if piece.label})
    elif any(heads_a_column(piece, line, sections) for piece in pieces):
        for column, section in headings.items():
            sections.open_beside(column, section)
    elif headings or sections.only_notes:
        sections.open({})
    elif len(pieces) == 1 and _is_text(pieces[0]):
        sections.interrupt()  # it may be a heading that nobody knows


def _only_group(pieces: list[Piece]) -> str:
    """The group of a line that holds mostly well-known traits, all of one group."""
    groups = [piece.label.group for piece in pieces if piece.label]
    return groups[0] if len(groups) * 2 >= len(pieces) and len(set(groups)) == 1 and groups[0] in OWN_GROUPS else ""


def _ends_the_notes(pieces: list[Piece], findings: Findings, *, prose: bool) -> bool:
    if not pieces or not (label := pieces[0].label) or (prose and label.role != "heading"):
        return False
    if label.role == "hint" or label.key == "ratings":
        return False
    if label.rated:
        return is_value(pieces[0].value) or (len(pieces) == 1 and not pieces[0].value) or label.key == "humanity"
    # A story may give the name and the clan of someone else.
    return not (label.key in findings.draft.details or (label.key == "name" and findings.draft.name))
