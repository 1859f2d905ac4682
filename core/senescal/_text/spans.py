"""Finished text: runs of characters with their styles, never markup."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Literal, NamedTuple

from senescal._slicing import give_way

Style = Literal[
    "bold", "code", "command", "italic", "pre", "quote", "spoiler", "strike", "underline",
    "die", "success", "failure", "working", "heading", "lead",
]  # fmt: skip
"""The first row says how text looks. `pre` is a block of code, and `command` is code that a network may respell.

The second row says what text is, and only the bot's own text has these. A `die`, a `success` or a `failure` is faces
with spaces between them. A `working` of several lines has its title as the first. A `lead` names who says what
follows, in bold.
"""
_UNMARKED = ("die", "lead")

# A post is split before anyone knows who will carry it. Telegram takes 4,096 UTF-16 units and 100 entities.
MAX_UNITS = 3900
MAX_MARKS = 90
MAX_LINK_UNITS = 8000
CAPTION_UNITS = 1000


class Span(NamedTuple):
    """A run of text. `styles` is sorted. `mention` is an account of the network at hand."""

    text: str
    styles: tuple[Style, ...] = ()
    link: str = ""
    mention: str = ""


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def units(text: str) -> int:
    """Length in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def tidy(spans: Iterable[Span]) -> list[Span]:
    """Drop empty spans and join neighbours that look the same."""
    result: list[Span] = []
    for span in spans:
        if result and result[-1][1:] == span[1:]:
            result[-1] = Span(result[-1].text + span.text, *span[1:])
        elif span.text:
            result.append(span)
    return result


def cut(spans: Iterable[Span], start: int, end: int | None = None) -> list[Span]:
    """The spans of `plain(spans)[start:end]`."""
    result, offset = [], 0
    for span in spans:
        if end is not None and offset >= end:
            break
        text = span.text[max(start - offset, 0) : None if end is None else max(end - offset, 0)]
        offset += len(span.text)
        if text:
            result.append(span._replace(text=text))
    return result


def lines_of(spans: Iterable[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.text.split("\n")
        lines[-1] += [span._replace(text=first)] if first else []
        lines += [[span._replace(text=text)] if text else [] for text in others]
    return lines


def styled(spans: Iterable[Span], style: Style) -> list[Span]:
    return [span._replace(styles=tuple(sorted({*span.styles, style}))) for span in spans]


def fits(spans: Sequence[Span], longest: int = MAX_UNITS) -> bool:
    """Whether one message holds all this."""
    give_way()
    count, link_units = sum(map(marks, spans)), sum(len(span.link) for span in spans)
    return units(plain(spans)) <= longest and count <= MAX_MARKS and link_units <= MAX_LINK_UNITS


def split(spans: Sequence[Span], lead: Sequence[Span] = (), *, longest: int = MAX_UNITS) -> list[list[Span]]:
    """Parts that each fit a message and start with `lead`, broken at a line or a word if possible."""
    parts, rest = [], list(spans)
    while not fits([*lead, *rest], longest):
        end = _natural_break(plain(rest)[: _longest_fit(rest, lead, longest)])
        parts.append([*lead, *cut(rest, 0, end)])
        rest = cut(rest, end)
    return [*parts, [*lead, *rest]] if rest or not parts else parts


def in_parts(
    spans: Sequence[Span], lead: Sequence[Span] = (), *, with_file: bool = False, longest: int = MAX_UNITS
) -> list[list[Span]]:
    """With a file, the first part is its caption."""
    parts = split(lightened(spans), lead, longest=longest)
    if with_file and (len(parts) > 1 or units(plain(parts[0])) > CAPTION_UNITS):
        return [cut(lead, 0, CAPTION_UNITS // 2), *parts]
    return parts


def marks(span: Span) -> int:
    return sum(style not in _UNMARKED for style in span.styles) + bool(span.link) + bool(span.mention)


def _longest_fit(spans: Sequence[Span], lead: Sequence[Span], longest: int) -> int:
    spans = cut(spans, 0, longest)
    low, high = 1, longest
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits([*lead, *cut(spans, 0, middle)], longest) else (low, middle - 1)
    return low


def _natural_break(text: str) -> int:
    for separator in ("\n\n", "\n", ". ", " "):
        if (position := text.rfind(separator)) > len(text) // 2:
            return position + len(separator)
    return len(text)


EXTRA_MESSAGES = 1
"""How many messages a text may take for its styles, beyond those that its words need."""
_DECORATION = {"bold", "code", "command", "italic", "pre", "strike", "underline", "success", "failure", "heading"}


def lightened(spans: Sequence[Span], lay_out: Callable[[Sequence[Span]], list[Span]] = list) -> list[Span]:
    """Decoration goes first, and then whatever costs most.

    Spoilers and quotes are joined and never dropped: they hide words, or mark them as someone else's.
    `lay_out` sees the text after each loss, so it can mark lines that a block no longer marks.
    """
    result, lost = lay_out(spans), set[str]()
    left = ["quote", "link", "mention", "spoiler"]
    while left and _messages_for_styles(result) > ceil(units(plain(result)) / MAX_UNITS) + EXTRA_MESSAGES:
        if lost:
            left.remove(costliest := max(left, key=_costs(result).__getitem__))
            lost.add(costliest)
        lost |= _DECORATION
        result = tidy(_without(span, lost) for span in spans)
        result = lay_out(_under_one("quote", result) if "quote" in lost else result)
        if "spoiler" in lost:
            result = _under_one("spoiler", result)
    return result


def _messages_for_styles(spans: Sequence[Span]) -> float:
    return max(sum(map(marks, spans)) / MAX_MARKS, sum(len(span.link) for span in spans) / MAX_LINK_UNITS)


def _costs(spans: Sequence[Span]) -> Counter[str]:
    """In marks. A long link counts as several."""
    costs = Counter[str](style for span in spans for style in span.styles)
    costs["mention"] = sum(bool(span.mention) for span in spans)
    costs["link"] = sum(ceil(len(span.link) * MAX_MARKS / MAX_LINK_UNITS) for span in spans)
    return costs


def _without(span: Span, lost: set[str]) -> Span:
    give_way()
    styles = tuple(style for style in span.styles if style not in _DECORATION)
    return Span(span.text, styles, "" if "link" in lost else span.link, "" if "mention" in lost else span.mention)


def _under_one(style: Style, spans: list[Span]) -> list[Span]:
    """Give the style to everything from the first span that has it to the last."""
    covered = [number for number, span in enumerate(spans) if style in span.styles]
    if not covered:
        return spans
    start, end = covered[0], covered[-1] + 1
    return tidy([*spans[:start], *styled(spans[start:end], style), *spans[end:]])
