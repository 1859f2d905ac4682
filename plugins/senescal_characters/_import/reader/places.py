"""Bring each value next to the name that it belongs to, where a sheet's layout has set them apart.

It works on the cells of a grid and on the columns of a text alike.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from senescal_characters._import.reader.labels import CURRENT, PERMANENT, label_of
from senescal_characters._import.reader.looks import UNKNOWN
from senescal_characters._import.reader.values import EMPTY, FILLED, VALUE, is_value
from senescal_characters._lore import squeeze
from senescal_characters._sheet.draft import LISTED

_SHORTEST_ROW_OF_DOTS = 5
_BOXES = "□☐◻▫■◼▪"
_COLUMN = re.compile(r"\S(?>(?:\S| (?=\S))*)")
_RATED = re.compile(rf"(?<![^\W\d]){VALUE}\)?$")
_COST_TITLES = {"coste", "cost"}
_ITEM_TITLES = {"nombre", "name", "tipo", "type", *_COST_TITLES}


class Spot(NamedTuple):
    """Some text, and the columns that it covers."""

    start: int
    end: int
    text: str

    def meets(self, other: "Spot") -> bool:
        return self.start < other.end and other.start < self.end


Row: TypeAlias = list[Spot]


def in_place(rows: list[Row]) -> list[Row]:
    """There are as many rows as before, though some may be empty."""
    rows = [_with_kinds_joined(_with_dots_joined(row)) for row in rows]
    for upper, lower, lowest in zip(rows, rows[1:], [*rows[2:], []], strict=False):
        if len(upper) + len(lower) > 2:  # The readers know what to make of one thing over another.
            _join_pairs(upper, lower)
            _lower_titles(upper, lower, lowest)
    titles: Row = []
    for row in rows:
        row[:] = [spot for left, spot in pairwise([None, *row]) if spot and not _is_a_spare_row(spot, left)]
        words = [squeeze(spot.text) for spot in row]
        if {*words} & {*CURRENT} and {*words} & {*PERMANENT}:
            titles = [spot for spot, word in zip(row, words, strict=True) if word in CURRENT + PERMANENT]
            row[:] = [spot for spot in row if spot not in titles]
        elif titles and not _qualify(row, titles):
            titles = []
    return rows


def text_in_place(text: str) -> str:
    lines = text.expandtabs().split("\n")
    rows = {
        at: [Spot(*each.span(), each[0]) for each in _COLUMN.finditer(line)]
        for at, line in enumerate(lines)
        if line.strip()
    }
    for (at, before), row in zip(rows.items(), in_place(list(rows.values())), strict=True):
        if row != before:
            lines[at] = ""
            for spot in row:
                lines[at] = f"{lines[at].ljust(spot.start)}{spot.text}   "
    return "\n".join(lines)


def _with_dots_joined(row: Row) -> Row:
    """Some sheets give each dot a cell."""
    joined: Row = []
    for are_dots, group in groupby(row, lambda spot: len(spot.text) == 1 and spot.text in FILLED + EMPTY + UNKNOWN):
        run = list(group)
        is_a_row = are_dots and len(run) >= _SHORTEST_ROW_OF_DOTS
        joined += [Spot(run[0].start, run[-1].end, "".join(each.text for each in run))] if is_a_row else run
    return joined


def _with_kinds_joined(row: Row) -> Row:
    """`Voz dulce | Mérito | 2` is one item."""
    words = {squeeze(spot.text) for spot in row}
    if words & _COST_TITLES and words <= _ITEM_TITLES:
        return []
    for at, (name, *others) in enumerate(zip(row, row[1:], row[2:], strict=False)):
        cost, kind = sorted((each.text for each in others), key=lambda text: squeeze(text) in LISTED)
        if (
            squeeze(kind) in LISTED
            and not kind.lower().endswith("s")
            and is_value(cost.lstrip("+-"))
            and _stands_free(row, at)
            and not _RATED.search(name.text)
        ):
            return [*row[:at], name._replace(text=f"{name.text} ({cost} {kind})"), *row[at + 3 :]]
    return row


def _join_pairs(upper: Row, lower: Row) -> None:
    """`Conciencia/` stands over `Convicción`, and their dots are beside either."""
    for first in [spot for spot in upper if spot.text.endswith("/")]:
        second = next(filter(first.meets, lower), None)
        if second and label_of(first.text + _RATED.sub("", second.text).strip(" :")):
            (kept, here), (gone, there) = [(first, upper), (second, lower)][:: 1 if _has_a_value(first, upper) else -1]
            here[here.index(kept)] = kept._replace(text=first.text + second.text)
            there.remove(gone)


def _lower_titles(upper: Row, lower: Row, lowest: Row) -> None:
    """A value with no name beside it belongs to a name right above it that has no value."""
    if len(upper) == len(lower) and all(map(_is_rated, upper)) and all(is_value(spot.text) for spot in lower):
        lower[:] = [
            title._replace(text=spot.text) for title, spot in zip(upper, lower, strict=True)
        ]  # However aligned.
    for title in [spot for spot in upper if _is_rated(spot) and not _has_a_value(spot, upper)]:
        if not (under := next(filter(title.meets, lower), None)) or not is_value(under.text):
            continue
        at = lower.index(under)
        # Values that are stacked may belong to names that are stacked, but boxes under dots only count points.
        is_stacked = any(under.meets(each) and is_value(each.text) and each.text[0] not in _BOXES for each in lowest)
        if _stands_free(lower, at) and sum(map(under.meets, upper)) == 1 and not is_stacked:
            lower.insert(at, under._replace(text=title.text))
            upper.remove(title)


def _qualify(row: Row, titles: Row) -> bool:
    """Under `Máximo | Actual`, each of a row's values takes its column's title. It returns whether any did."""
    for at, name in enumerate(row):
        values = row[at + 1 : at + 1 + len(titles)]
        if (
            (label := label_of(name.text))
            and label.group == "resource"
            and [each.text.isdecimal() for each in values] == [True, True]
        ):
            row[at + 1 : at + 3] = [values[0]._replace(text=f"{values[0].text}/{values[1].text}")]
            return True
        if not (_is_rated(name) and label_of(f"{name.text} {titles[0].text}")):
            continue
        if len(values) < len(titles) or not all(is_value(each.text) for each in values):
            titles = [title for title in titles if values and title.meets(values[0])][:1]
        if titles:
            named = [
                (value._replace(text=f"{name.text} {title.text}"), value)
                for title, value in zip(titles, values, strict=False)
            ]
            row[at : at + 1 + len(titles)] = [spot for pair in named for spot in pair]
        return True
    return False


def _is_a_spare_row(spot: Spot, left: Spot | None) -> bool:
    """Nobody has ticked these boxes, and they rate nothing."""
    return len(spot.text) >= _SHORTEST_ROW_OF_DOTS and not spot.text.strip("□☐") and not (left and _is_rated(left))


def _stands_free(row: Row, at: int) -> bool:
    """Whether what is to its left, if anything, has its own value."""
    return not at or bool(_RATED.search(row[at - 1].text))


def _is_rated(spot: Spot) -> bool:
    label = not _RATED.search(spot.text) and label_of(spot.text.strip(" :"))
    return bool(label and label.rated)


def _has_a_value(spot: Spot, row: Row) -> bool:
    return any(is_value(each.text) for each in row[row.index(spot) + 1 :][:1])
