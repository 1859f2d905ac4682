"""Lay a sheet out in three columns. Each step takes the height where it starts, and returns where it ends."""

from senescal_characters._picture.content import Content, Pool, Rating
from senescal_characters._picture.page import BLOOD, FADED, FAINT, GOLD, INK, PAPER, PORTRAIT, WIDTH, Page

_MARGIN, _GUTTER = 48, 30
_INNER = WIDTH - 2 * _MARGIN
_COLUMN = (_INNER - 2 * _GUTTER) // 3
_LEFTS = [_MARGIN + number * (_COLUMN + _GUTTER) for number in range(3)]
_DOT, _DOTS_IN_A_ROW = 22, 5
_LONGEST_COLUMN = 14
_MOST_IN_ONE_ROW = 15
_BOX, _BOXES_IN_A_ROW = 32, 5


def draw_sheet(content: Content) -> tuple[bytes, int]:
    """A PNG, and its height."""
    page = Page()
    banner = _banner(page, content)
    y = _facts(page, content.facts, banner + 14)
    for title, sections in content.parts.items():
        y = _sections(page, sections, _title(page, title, y))
    y = _title(page, "", y) - 14
    pools = y
    for pool in content.pools:
        pools = _pool(page, pool, pools)
    height = max(pools, _health(page, content, y)) + 50
    return page.png(banner, height, content.portrait), height


def _banner(page: Page, content: Content) -> int:
    y = 30 + (PORTRAIT + 10 if content.portrait else 0)
    lines = (content.name, range(80, 51, -4), PAPER), (content.subtitle, range(38, 29, -2), "#e0c48a")
    for text, sizes, colour in (*lines, (content.condition.upper(), range(32, 31, -1), "#ff9d8f")):
        fitted, size = page.lettering.fit(text, _INNER, sizes, 3)
        for line in filter(None, fitted):
            page.text(WIDTH / 2, y := y + size + 4, line, size, colour, "m")
        y += 10 * bool(text)
    return y + 20


def _facts(page: Page, facts: list[tuple[str, str]], y: int) -> int:
    for start in range(0, len(facts), 3):
        row, bottom = facts[start : start + 3], y
        indent = (3 - len(row)) * (_COLUMN + _GUTTER) / 2
        for left, (label, text) in zip(_LEFTS, row, strict=False):
            middle = left + indent + _COLUMN / 2
            page.text(middle, y + 32, label.upper(), 21, FADED, "m")
            lines, size = page.lettering.fit(text, _COLUMN, range(32, 25, -2), 3)
            for number, line in enumerate(lines):
                page.text(middle, y + 66 + number * size, line, size, INK, "m")
            bottom = max(bottom, y + 76 + (len(lines) - 1) * size)
        y = bottom
    return y


def _title(page: Page, title: str, y: int) -> int:
    spaced, middle = " ".join(title.upper()), y + 38
    half = page.lettering.width(spaced, 32) / 2 + 34 if title else 0
    page.text(WIDTH / 2, middle + 11, spaced, 32, BLOOD, "m")
    for side in (-1, 1):
        page.rule((WIDTH / 2 + side * half, middle), (WIDTH / 2 + side * _INNER / 2, middle))
        page.mark(WIDTH / 2 + side * half - 9, middle + 1, "diamond", 18, GOLD, 1)
    return y + 60


def _sections(page: Page, sections: dict[str, list[Rating]], y: int) -> int:
    """Side by side, except that a long one, or one on its own, takes all three columns."""
    narrow = [name for name, ratings in sections.items() if len(ratings) <= _LONGEST_COLUMN][:3]
    narrow = narrow if len(narrow) > 1 else []
    ends = [_column(page, name, sections[name], left, y) for left, name in zip(_LEFTS, narrow, strict=False)]
    y = _divided(page, y, ends) if ends else y
    for name, ratings in sections.items():
        if name not in narrow:
            each, top = -(-len(ratings) // 3), y + 6
            thirds = [(name if not n else "", ratings[n * each : (n + 1) * each], _LEFTS[n]) for n in range(3)]
            y = _divided(page, top, [_column(page, *third, top) for third in thirds if third[1]])
    return y


def _divided(page: Page, top: int, ends: list[int]) -> int:
    """Draw thin lines between columns, so that it is clear which column a row of dots belongs to."""
    for left in _LEFTS[1 : len(ends)]:
        page.rule((left - _GUTTER / 2, top + 10), (left - _GUTTER / 2, max(ends)), FAINT)
    return max(ends)


def _column(page: Page, name: str, ratings: list[Rating], left: int, y: int) -> int:
    page.text(left, y + 28, name.upper(), 22, FADED)
    y += 36
    for rating in ratings:
        y = _rating(page, rating, left, y)
    return y


def _rating(page: Page, rating: Rating, left: int, y: int) -> int:
    dots_left = left + _COLUMN - _DOT * _DOTS_IN_A_ROW
    name = f"{rating.name} {rating.boost:+}" if rating.boost else rating.name
    lines, size = page.lettering.fit(name, dots_left - left - 8, range(32, 28, -1), 3)
    for number, line in enumerate(lines):
        page.text(left, y + 31 + number * size, line, size, BLOOD if rating.boost else INK)
    total = min(rating.dots + rating.boost, 10)
    rows = 1 if total <= _DOTS_IN_A_ROW else 2
    for place in range(rows * _DOTS_IN_A_ROW):
        row, across = divmod(place, _DOTS_IN_A_ROW)
        colour = "#a39277"
        if place < total:
            colour = INK if place < rating.dots else BLOOD
        page.mark(dots_left + across * _DOT, y + 22 + row * (_DOT + 1), "dot", _DOT - 1, colour, place < total)
    y += 42 + max((len(lines) - 1) * size, (rows - 1) * _DOT)
    if rating.specialties:
        for line in page.lettering.fit(rating.specialties, _COLUMN - 16, range(25, 24, -1))[0]:
            page.text(left + 16, y + 16, line, 25, FADED)
            y += 26
    return y


def _pool(page: Page, pool: Pool, y: int) -> int:
    width = 2 * _COLUMN - 10
    in_a_row = pool.places if pool.places <= _MOST_IN_ONE_ROW else 10
    step = width / in_a_row
    lines, name_size = page.lettering.fit(pool.name, width - 130, range(34, 23, -2), 1)
    page.text(_MARGIN, y + 38, "".join(lines), name_size, BLOOD)
    page.text(_MARGIN + width, y + 38, pool.figure, 34, INK, "r")
    size = {"drop": 46, "diamond": 40}.get(pool.shape, 34)
    full_colour = BLOOD if pool.shape == "drop" else INK
    for place in range(pool.places):
        row, across = divmod(place, in_a_row)
        colour = FAINT if place >= pool.size else full_colour
        x = _MARGIN + across * step + (step - size) / 2
        page.mark(x, y + 76 + row * 50, pool.shape, size, colour, min(max(pool.held - place, 0), 1))
    return y + 56 + 50 * -(-pool.places // in_a_row)


def _health(page: Page, content: Content, y: int) -> int:
    left, right = _LEFTS[2], _LEFTS[2] + _COLUMN
    page.text(left, y + 38, content.health_title, 34, BLOOD)
    y += 50
    for level in content.levels:
        page.text(left, y + 30, level.name, 30, INK if level.boxes[-1] else FADED)
        page.text(right - _BOX - 18, y + 30, f"−{level.penalty}" if level.penalty else "", 30, FADED, "r")
        # Extra boxes that do not fit beside the name go under it.
        y += 40 * (len(level.boxes) > 3)
        for start in range(0, len(level.boxes), _BOXES_IN_A_ROW):
            row = level.boxes[start : start + _BOXES_IN_A_ROW]
            for place, kind in enumerate(row):
                _box(page, right - (len(row) - place) * (_BOX + 4) + 4, y + 20, kind, _BOX)
            y += 40
    for kind, name in content.legend.items():
        _box(page, left, y + 24, kind, 24)
        page.text(left + 34, y + 32, name, 25, FADED)
        y += 30
    return y


def _box(page: Page, x: float, middle: float, kind: str, size: int) -> None:
    page.mark(x, middle, "box", size, INK)
    if kind:
        page.mark(x, middle, kind, size, BLOOD)
