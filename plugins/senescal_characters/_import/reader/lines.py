"""Lines of text: cut each into entries, and make whole those that were broken in mid-entry."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from senescal import fold
from senescal_characters._import.reader.labels import (
    CLAN_HINT,
    HUMANITY,
    ITEMS,
    JUST_NOTES,
    KIND_HINT,
    NOTES,
    SHIELD,
    Label,
    is_a_title,
    label_of,
    names_a_road,
)
from senescal_characters._import.reader.sections import Sections, ends, is_an_item, label_under
from senescal_characters._import.reader.values import FILLED, LETTER_DOTS, VALUE, is_prose, is_value
from senescal_characters._lore import exact_clan
from senescal_characters._sheet.draft import KINDS, LISTED, OWN, bears_shield

_LETTERS = r"[^\W\d_ªº¼½¾]{1,40}+"
NAME = rf"{_LETTERS}(?>(?:(?:\. ?| ?[/&] ?|[ '’_-])(?!{LETTER_DOTS}){_LETTERS}){{0,7}})"
_BRACKETS = r"[(\[](?P<{}>[^()\[\]]{{0,300}}+)[)\]]"
# A dash before a digit is a minus sign, unless it is glued to the name too.
_LEADER = r"(?>(?:[\s._…:=>→–—]|-(?!\d)|(?<=[^\W\d])-)*)"
# In a table's row, the rating is the whole of the next cell.
_NEXT_CELL = rf"(?:\| *+(?={VALUE} *+(?:\||$)))?"
_ENTRY = re.compile(
    rf"(?P<name>{NAME})(?:\.?\s*+{_BRACKETS.format('before')})?(?>(?P<colon>\s*+[:=])?)"
    rf"(?:{_LEADER}{_NEXT_CELL}(?P<open>[(\[] ?)?(?P<value>{VALUE})(?(open) ?[)\]])(?: ?{_BRACKETS.format('after')})?)?"
)
_GENERATION_FIRST = re.compile(r"(\d{1,2}(?:\.?[ªº°]|th|[vnm]?a)?) *+(?:generaci[oó]n|generation|gen)\b", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:^\d{1,2}[.)] )?[\W_]*+(?:(?:y|e|and) |(?:de(?: la)?|of(?: the)?) (?=\d\d?\S{0,3} [gG]en))?")
_STRAY_DOTS = re.compile(f"[{FILLED.replace('*', '')}]{{2}}")
_CELL = re.compile(r"(?>(?:\([^()]{0,300}+\)|(?<=\d),(?=\d)|(?!(?<=\w{4})\. )[^,;|{}\s]| (?! ))*)")
_UNRATED_WORDS = rf"[^\W\d][^\d{FILLED}:,;|]{{0,120}}+(?:[,;|]|$)"
# In a list with commas, two spaces between words are justified text, and no column.
_LISTED_CELL = re.compile(rf"{_CELL.pattern}(?>(?:(?<=[^\W\d])  (?={_UNRATED_WORDS}){_CELL.pattern}){{0,8}})")
_COLUMN = re.compile(r"(?>(?:[^|\s]| (?! ))*)")
_WORD_START = re.compile(r"\([^()]{0,300}+\)|(?P<gap>(?:\.(?= ))?[\s,;|]++)")
_SPACE = re.compile(r"\s*+(?:[:=]++\s*+|[-–—] )?")
_WITHOUT = re.compile(r"(?:sin|without|no) (arma|armadura|weapon|armou?r)(?= *+(?:[,;.]|$))", re.IGNORECASE)
_AND_SHIELD = re.compile(r"(?:y escudo|and shield)(?= *+(?:[,;.]|$))", re.IGNORECASE)
_ENDS = re.compile(r"[ .]{0,3}+(?:[,;|]|$)|\. |  ")
_OF = re.compile(r" (?:(?:y|e|and|de|of)(?: la| the)? )?")
_DESCRIBED = re.compile(r"(?:: | [-–—] )[^\W\d]")
_POWER = re.compile(r"(?::| [-–—]) (?=[^\W\d])")


class Piece(NamedTuple):
    """A stretch of a line. With a name it is an entry, and without one it is an item or other text."""

    start: int
    end: int
    name: str = ""
    value: str = ""
    specialties: str = ""
    """What was in brackets. Empty brackets give "-", to tell them from none."""
    label: Label | None = None
    section: str | None = None
    """Set if the line has a heading of its own, as in `Disciplinas: Auspex 2`."""

    @property
    def is_heading(self) -> bool:
        return bool(self.label and self.label.role == "heading" and self.label != NOTES)


def heads_a_column(piece: Piece, line: str, sections: Sections) -> bool:
    """On a sheet that is set in columns, a heading with no colon is for what is under it, and not beside it."""
    return piece.is_heading and sections.in_columns and line.startswith("   ", piece.end)


def _hinted(name: str) -> Label | None:
    bare = fold(name).removesuffix(" antitribu")
    if bare in KINDS:
        return KIND_HINT
    return CLAN_HINT if bare == "caitiff" or exact_clan(bare) else None


class Cutter:
    """`strict` is for typed text, where a comma always ends an entry."""

    def __init__(self, line: str, label_of: Callable[[str], Label | None], *, strict: bool = False) -> None:
        self._line, self._label_of, self._strict = line, label_of, strict
        self._has_commas = ", " in line

    def pieces(self, sections: Sections) -> Iterator[Piece]:
        line, position, inline = self._line, 0, None
        once = False
        while True:
            start = self._end_of(_BETWEEN, position)
            if _STRAY_DOTS.search(line, position, start):
                yield Piece(position, start)
            if start == len(line):
                return
            section = sections.at(start) if inline is None else inline
            piece = self._piece_at(start, section)
            if self._is_an_item(piece, section, indented=sections.indented):
                piece = self._item(piece, section, in_a_list=self._has_commas and not sections.in_columns)
            elif inline and ends(inline, piece.label):
                inline = ""
            yield piece if piece.section else piece._replace(section=inline)
            if piece.is_heading and piece.label and not heads_a_column(piece, line, sections):
                # In typed text, `Disciplina: Valeren 2` covers one entry, and `Disciplinas:` the rest of the line.
                inline, once = piece.label.key, self._strict and not piece.name.lower().endswith("s")
            elif once:
                inline, once = "", False
            position = max(piece.end, start + 1)

    def _is_an_item(self, piece: Piece, section: str, *, indented: bool) -> bool:
        if section not in ITEMS or (piece.label and piece.label.role == "health"):
            return False
        if self._strict and not (piece.label and piece.label.role == "number"):
            return not piece.label and fold(piece.name).partition(" ")[0] not in (*OWN, *LISTED)
        if piece.label and piece.label != SHIELD and piece.label.role not in ("trait", "number", "hint"):
            # "Clan Enmity 4" is a Flaw, and "Level 1: Blood Walk" a ritual.
            after = self._line[piece.start + len(piece.name) :][:2]
            if piece.is_heading or piece.label == NOTES:
                return piece.label.key == "ratings" or (after[:1] == " " and after[1:].isalpha())
            return after[:1] != ":" and after != " :"
        if piece.label == HUMANITY and names_a_road(piece.name) and section != "sums":
            return False
        return is_an_item(section, piece.label, piece.name, piece.value, indented=indented)

    def _item(self, piece: Piece, section: str, *, in_a_list: bool) -> Piece:
        start = piece.start
        if self._strict and is_value(piece.value):
            return Piece(start, piece.end, section=section)
        end = self._end_of(_LISTED_CELL if in_a_list else _CELL, start)
        cell = self._line[start:end]
        if not self._strict and (section == "powers" or _DESCRIBED.search(cell) or is_prose(section, cell)):
            end = self._end_of(_COLUMN, start)
        elif not self._strict and is_value(piece.value) and self._line.startswith("  ", end):
            end = max(end, piece.end)  # Its points are in a column of their own.
        return Piece(start, end, section=section)

    def _entry_at(self, start: int) -> re.Match[str] | None:
        """Match an entry. A full stop ends its name, unless it may be an abbreviation's, as in `Con. del Clan 2`."""
        entry = _ENTRY.match(self._line, start)
        if not entry or ". " not in (name := entry["name"]) or self._label_of(name):
            return entry
        left, _, right = name.partition(". ")
        words = (left, right, right.partition(" ")[0], right.rpartition(". ")[2])
        if " " in left or any(self._label_of(each) or _hinted(each) for each in words):
            return _ENTRY.match(self._line, start, start + len(left))
        return entry

    def _piece_at(self, start: int, section: str) -> Piece:
        line = self._line
        if first := _GENERATION_FIRST.match(line, start):
            return Piece(start, first.end(), "Generación", first[1], label=Label("number", "generation"))
        if without := _WITHOUT.match(line, start):
            return Piece(start, without.end(), without[1], "no", label=self._label_of(without[1]))
        if not (entry := self._entry_at(start)):
            return Piece(start, self._end_of(_CELL, start))
        name, value = entry["name"], entry["value"] or ""
        label = label_under(section, self._label_of(name), value)
        brackets = [each.strip() or "-" for each in (entry["before"], entry["after"]) if each is not None]
        if not value and brackets and is_value(brackets[0]):
            value = brackets.pop()
        if not label and (opening := self._hint(start, name) or self._opening_label(entry)):
            return opening
        if label and label.key == "armour" and self._strict and value.isdecimal():
            return Piece(start, entry.end("value"), name, value, label=label)
        if label and (label.worded or (label == NOTES and (not value or fold(name) in JUST_NOTES))):
            return self._worded(start, name, label)
        if label and label.role == "heading" and label != NOTES:
            if label.key in ITEMS and entry["colon"]:
                return Piece(start, entry.end("colon"), name, specialties=entry["before"] or "", label=label)
            if not (value and self._strict):
                return Piece(start, entry.end(), name, specialties=", ".join([*brackets, value]).strip(), label=label)
            label = None
        if value and not (label and label.role == "health"):
            piece = Piece(start, entry.end(), name, value, ", ".join(brackets), label)
            return self._with_its_power(piece) if label and label.group == "discipline" else piece
        return self._unrated(entry, label, ", ".join(brackets))

    def _with_its_power(self, piece: Piece) -> Piece:
        """In `Obfuscate 1: Cloak of Shadows` the 1 is the power's level, and the character's rating may be higher."""
        power = None if self._strict else _POWER.match(self._line, piece.end)
        after = power and self._entry_at(power.end())
        if not after or after["value"] or self._label_of(after["name"]):
            return piece
        return piece._replace(end=self._end_of(_CELL, after.end()), section="level")

    def _unrated(self, entry: re.Match[str], label: Label | None, specialties: str) -> Piece:
        line, start, name = self._line, entry.start(), entry["name"]
        if label == HUMANITY and entry["colon"]:
            return self._worded(start, name, HUMANITY)
        end = entry.end() if specialties and self._strict else self._end_of(_CELL, entry.end())
        rest = line[entry.end("name") if label and label.role == "health" else entry.end() : end].strip()
        if label or (specialties and not rest and self._strict):
            return Piece(start, end, name, rest or (entry["colon"] and "-") or "", specialties, label)
        if (shield := bears_shield(line[start:end])) is not None:
            return Piece(start, end, "Shield", "yes" if shield else "no", label=SHIELD)
        return Piece(start, end)

    def _hint(self, start: int, name: str) -> Piece | None:
        """A clan or a kind, named alone. In `Tremere Lore 2` it is part of a trait's name."""
        words = name.split(" ")
        for count in range(min(len(words), 3), 0, -1):
            opening = " ".join(words[:count])
            if not (label := _hinted(opening)):
                continue
            end = start + len(opening)
            gap = _OF.match(self._line, end)
            alone = _ENDS.match(self._line, end)
            led = gap and (self._opens(gap.end()) or (label == KIND_HINT and self._strict and count < len(words)))
            if alone or led:
                return Piece(start, end, opening, opening[0].upper() + opening[1:], label=label)
        return None

    def _opens(self, position: int) -> bool:
        """Whether an entry that the game knows starts here."""
        if _GENERATION_FIRST.match(self._line, position) or _WITHOUT.match(self._line, position):
            return True
        if not (entry := self._entry_at(position)):
            return False
        first, _, rest = fold(entry["name"]).partition(" ")
        label, opening = self._label_of(entry["name"]), self._label_of(first)
        if label:
            return bool(entry["colon"] or entry["value"] or entry["before"])
        if bears_shield(entry[0]) is not None or fold(entry[0]) in KINDS:
            return True
        return bool(rest and (first in OWN or first in LISTED or (opening and opening.role == "text")))

    def _opening_label(self, entry: re.Match[str]) -> Piece | None:
        """Read a label that has no colon after it, as in `Clan Brujah` or `Disciplinas Auspex 2`."""
        start, (first, _, rest) = entry.start(), entry["name"].partition(" ")
        label = self._label_of(first)
        if not label or not rest or fold(first) in (*OWN, "merito", "merit", "defecto", "flaw"):
            return None
        if label.key == "ability" and not first.lower().endswith("s"):  # as in `Conocimiento Experto`
            return None
        part_of_a_name = entry["colon"] or fold(rest).startswith(("de ", "del ", "of ")) or is_a_title(entry["name"])
        part_of_a_name = part_of_a_name or fold(first) in ("character", "personaje")
        if part_of_a_name and not (self._strict and (label.worded or label == NOTES)):
            return None
        if label.role == "text" or (label == NOTES and (self._strict or not entry["value"])):
            return self._worded(start, first, label)
        if label == HUMANITY and self._label_of(rest) == HUMANITY:
            return self._worded(start, first, label)
        heading = Piece(start, start + len(first), first, label=label)
        return heading if heading.is_heading else None

    def _worded(self, start: int, name: str, label: Label) -> Piece:
        """A label and its text, which runs up to the next entry."""
        line, begins = self._line, start + len(name)
        if label == NOTES and not line.startswith(("  ", "\t", " |"), begins):
            return Piece(start, len(line), name, line[self._end_of(_SPACE, begins) :], label=label)
        gaps = (gap for gap in _WORD_START.finditer(line, begins + line.startswith((":", "="), begins)) if gap["gap"])
        end = next((gap.start() for gap in gaps if self._ends_text(gap, label, first=gap.start() <= begins + 1)), None)
        text = line[begins:end]
        value = line[self._end_of(_SPACE, begins) : begins + len(text)].strip(" \t,;_.")
        return Piece(start, begins + len(text), name, value or "-", label=label)

    def _ends_text(self, gap: re.Match[str], within: Label, *, first: bool) -> bool:
        line, parted, stop = self._line, gap[0] != " ", gap[0] == ". "
        if self._strict and gap[0].strip(". "):
            return True
        if not first and not stop and (len(gap[0]) > 2 or gap[0].strip(", ")):
            return True
        if within.key in ("weapon", "armour") and _AND_SHIELD.match(line, gap.end()):
            return True
        lead = _OF.match(line, gap.end() - 1)
        after = lead.end() if lead else gap.end()
        if _GENERATION_FIRST.match(line, after):
            return within.key != "sire" and not (self._strict and within.key == "concept" and not parted)
        if not (entry := self._entry_at(after if lead and lead[0] in (" y ", " and ") else gap.end())):
            return False
        label = self._label_of(entry["name"])
        if label and (entry["colon"] or (entry["value"] and not (first and within == HUMANITY))):
            return True
        if first or (stop and line[gap.start() - 2] == " "):  # "D. Nuño" has an initial
            return parted and within == NOTES
        return parted and bool(
            entry["value"] or entry["colon"] or self._opens(gap.end()) or (stop and _hinted(entry["name"]))
        )

    def _end_of(self, pattern: re.Pattern[str], position: int) -> int:
        found = pattern.match(self._line, position)
        return found.end() if found else position


# Joining lines that were broken in mid-entry, as in text copied from a PDF.

_TAIL = re.compile(rf"(?:^|(?P<listed>[\d)][,;] )|[,;:] ?)(?P<name>{NAME}):?$")
_HEAD = re.compile(NAME)
_OPENS_WITH_A_VALUE = re.compile(rf"{VALUE}(?:\.?$|[,;]| ?\()")
_HYPHENATED = re.compile(r"(?<=[^\W\d_]{2})[-‐] *+\n\s*+(?=([^\W\d_]{2}))")
_NAME_COMMA_VALUE = re.compile(rf"(\W*+({NAME})),( ?{VALUE}[. ]*+)")
_BARE_NAME = re.compile(rf"\W*+({NAME})[: ]*+")
# In the letters of `_shape`: names over their ratings, ratings over their names, and labels over their texts.
_STACKED = re.compile("(?<![rn])[rn]{2,}+v{2,}|(?<![rnt])(?>(?:v[rn]){2,})(?![vrn])|(?<!t)t{2,}+n[nv]")
_LOOK_BACK = 120


def unwrapped(text: str) -> Iterator[str]:
    """The lines. An empty one stands for a gap that is wider than the text's usual spacing."""
    lines = _HYPHENATED.sub(lambda cut: "-" if cut[1].istitle() else "", text).split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    spacing = min((below - above for above, below in pairwise(filled)), default=1)
    shapes = "".join(_shape(lines[number].strip()[:_LOOK_BACK]) for number in filled)
    # A table that was copied cell by cell: a value may not belong to the name right above it.
    apart = {number for run in _STACKED.finditer(shapes) for number in filled[run.start() : run.end()]}
    parts: list[str] = []
    for above, number in pairwise([0, *filled]):
        line = _without_its_comma(lines[number])
        if parts and number not in apart and _continues(" ".join(parts[-2:])[-_LOOK_BACK:], line.strip()[:_LOOK_BACK]):
            parts.append(line.strip())
            continue
        if parts:
            yield " ".join(parts)
        if number - above > spacing:
            yield ""
        parts = [line.rstrip()]
    if parts:
        yield " ".join(parts)


def _shape(line: str) -> str:
    """A letter for a line that holds one thing: `v` for `3`, `r` for `Fuerza`, `t` for `Clan`, `n` for another name.

    Any other line is a dash.
    """
    if is_value(line.rstrip(".")):
        return "v"
    if not (name := _BARE_NAME.fullmatch(line)):
        return "-"
    if not (label := label_of(name[1])):
        return "n"
    if label.rated:
        return "r"
    return "t" if label.worded else "-"


def _without_its_comma(line: str) -> str:
    """`Blood Pool, 10` is one entry, if the line has no other."""
    found = _NAME_COMMA_VALUE.fullmatch(line)
    label = found and label_of(found[2])
    return f"{found[1]}:{found[3]}" if found and label and label.rated else line


def _continues(above: str, below: str) -> bool:
    head = _HEAD.match(below)
    known_head = head and label_of(head[0])
    if above.rfind("(") > above.rfind(")"):
        return ")" in below.partition("(")[0]
    if (above.endswith("/") and known_head) or (below.startswith("/") and above[-1].isalpha()):
        return True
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
