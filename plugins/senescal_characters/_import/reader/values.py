"""Values as people write them: ratings (`3`, `11ª`, `3/5`, `●●●○○`), and items with their points."""

import re
from typing import NamedTuple

from senescal import fold
from senescal_characters._sheet.draft import LISTED
from senescal_characters._sheet.edits import LONGEST_DETAIL

FILLED = "●•⚫⬤◉⦿■◼▪★✦◆♦🔴*"
EMPTY = "○◦⚪◯〇□◻▫☐☆✧◇"
_GLYPH = f"[{FILLED}{EMPTY}]"
LETTER_DOTS = r"[xXoO]{2,20}+(?!\w)"
# A space may part dots, but not a bullet from the entry that it opens.
_DOTS = rf"{_GLYPH}(?>(?:{_GLYPH}| (?![•*] ?[^\W\d]{{2}}){_GLYPH}){{0,60}})(?>(?:[oO0]{{1,10}}+(?!\w))?)|{LETTER_DOTS}"
_ORDINAL = r"(?:\.?[ªº°]|(?:th|va|na|ma|a)\b)"
_RANGE = r" ?(?:[-+–—~→]|-?>) ?\d| (?:o|ó|or|a|to) \d\d?(?!\S{0,3} [gG]en)"
_QUARTERS = r"\d{0,3}+[¼½¾](?!\w)"
_NUMBER = rf"\d{{1,9}}+(?>(?:[.,]\d{{1,9}}+)?)(?>(?: ?/ ?\d{{1,3}}+)?)(?>{_ORDINAL}?)(?![\w/%]|{_RANGE})"
VALUE = rf"(?:{_QUARTERS}|{_NUMBER}(?: +(?={_GLYPH}{{2}})(?:{_DOTS})|○++)?|(?:{_DOTS})(?: +{_NUMBER})?)"
_VALUE = re.compile(VALUE)
_WHOLE = re.compile(rf"(\d{{1,9}})(?:[.,]0+)?{_ORDINAL}?")
_PAIR = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3})")
_BOTH = re.compile(r"(\d+) +(\D+)|(\D+?) +(\d+)")
_BLANK = re.compile(r"[\s._\-–—…]*|n/?a", re.IGNORECASE)


def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text))


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def is_ordinal(text: str) -> bool:
    return bool(re.search(rf"\d{_ORDINAL}", text))


def whole(text: str) -> int | None:
    """A number, a row of dots, or both if they agree."""
    if not is_value(text):
        return None
    if number := _WHOLE.fullmatch(text.rstrip("○")):
        return int(number[1])
    if both := _BOTH.fullmatch(text):
        count = int(both[1] or both[4])
        return count if count == _dots(both[2] or both[3]) else None
    return _dots(text)


def pair(text: str) -> tuple[int, int] | None:
    found = _PAIR.fullmatch(text)
    return (int(found[1]), int(found[2])) if found else None


def _dots(text: str) -> int | None:
    marks = text.replace(" ", "")
    # Some people fill a dot with an "o", so "ooo" and "OOOoo" could be 3 or 0.
    if set(marks) <= {"o", "O"} and (len(marks) < 5 or len(set(marks)) > 1):
        return None
    empty = marks.lstrip(FILLED + "xX")
    return None if empty.strip(EMPTY + "oO0") else len(marks) - len(empty)


# A Merit, a Flaw, a path or a piece of gear: `Ambidextrous (1 pt)`, `Pesadillas -1`, `2 estacas`.

_MOST_WORDS = 8
_MOST_GEAR_WORDS = 5
_NAME = r"(?P<name>[^\W\d_](?>(?:[^\W\d_]|[ .'’/]|-(?=[^\W\d])|\([^()\d●•*]{1,80}+\))*))"
_POINTS = re.compile(
    rf"{_NAME}[ :=–—]*+(?:- )?[(\[]?(?P<sign>[-+−])?(?P<points>\d{{1,4}}+|[{FILLED}]++[{EMPTY}o]*+)"
    r"(?:[ -]?(?:pts?|ptos?|points?|puntos?|pg)\b\.?)?(?:,? (?:de )?(?P<sort>m[eé]rito?|flaw|defecto)\b)?[)\]]?"
    r"(?: ?(?P<detail>\([^()\d]{1,80}+\)))?(?:\.|(?: ?[:.–—]| -) ?(?P<remark>[^\W\d].*))?",
    re.IGNORECASE,
)
_COUNT_FIRST = re.compile(rf"(?P<points>\d{{1,4}}+) ?[x×]? {_NAME}")
_LEVEL_FIRST = re.compile(rf"(?:nivel|level) (?P<points>\d\d?+)[ :.–—-]++{_NAME}", re.IGNORECASE)
_LEVEL = re.compile(r"(?<=[ (])(?:nivel|level) (?=\d)", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[ (])[x×] ?(?=\d)")


class Item(NamedTuple):
    field: str
    """One of a draft's lists, or `gear`."""
    name: str
    points: int
    remark: str = ""


def item_of(section: str, text: str) -> Item | None:
    """None if the text lacks its points, or does not say whether it is a Merit or a Flaw."""
    text = _TIMES.sub("", " ".join(text.split()).lstrip("-•*· "))
    text = _LEVEL.sub("", text)
    if (first := {"gear": _COUNT_FIRST, "rituals": _LEVEL_FIRST}.get(section)) and (counted := first.fullmatch(text)):
        return _item(section, counted["name"], int(counted["points"]))
    if not (found := _POINTS.fullmatch(text)):
        return _item(section, text, 1) if section == "gear" and re.fullmatch(_NAME, text) else None
    points, field = whole(found["points"]), LISTED.get(fold(found["sort"] or ""), section)
    # Sheets disagree on which of the two takes the minus sign.
    if points is None or field == "merits or flaws" or (found["sign"] and field not in LISTED.values()):
        return None
    name = f"{found['name'].strip(' .')} {found['detail'] or ''}"
    return _item(field, name, points, found["remark"] or "")


def is_prose(section: str, text: str) -> bool:
    return len(text.partition("(")[0].split()) > (_MOST_GEAR_WORDS if section == "gear" else _MOST_WORDS)


def _item(field: str, name: str, points: int, remark: str = "") -> Item | None:
    name = name.strip(" .")
    if len(name) > LONGEST_DETAIL or is_prose(field, name):
        return None
    return Item(field, name[0].upper() + name[1:], points, remark)
