"""Finished text: runs of characters with their styles, never markup."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from senescal._slicing import give_way

Style = Literal["bold", "code", "command", "italic", "pre", "quote", "spoiler", "strike", "underline"]
"""`pre` is a block of code. `command` is code that starts with `/`, which a network may respell."""

# One size for every network, so that a post is split before anyone knows who will carry it.
# Telegram's is the tightest: 4,096 UTF-16 units and 100 entities.
MAX_UNITS = 3900
MAX_MARKS = 90
MAX_LINK_UNITS = 8000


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


def fits(spans: Sequence[Span]) -> bool:
    """Whether one message holds all this, on any network."""
    give_way()
    count, link_units = sum(map(marks, spans)), sum(len(span.link) for span in spans)
    return units(plain(spans)) <= MAX_UNITS and count <= MAX_MARKS and link_units <= MAX_LINK_UNITS


def split(spans: Sequence[Span], lead: Sequence[Span] = ()) -> list[list[Span]]:
    """Parts that each fit a message and start with `lead`, broken at a line or a word if possible."""
    parts, rest = [], list(spans)
    while not fits([*lead, *rest]):
        end = _natural_break(plain(rest)[: _longest_fit(rest, lead)])
        parts.append([*lead, *cut(rest, 0, end)])
        rest = cut(rest, end)
    return [*parts, [*lead, *rest]] if rest or not parts else parts


def marks(span: Span) -> int:
    return len(span.styles) + bool(span.link) + bool(span.mention)


def _longest_fit(spans: Sequence[Span], lead: Sequence[Span]) -> int:
    spans = cut(spans, 0, MAX_UNITS)
    low, high = 1, MAX_UNITS
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits([*lead, *cut(spans, 0, middle)]) else (low, middle - 1)
    return low


def _natural_break(text: str) -> int:
    for separator in ("\n\n", "\n", ". ", " "):
        if (position := text.rfind(separator)) > len(text) // 2:
            return position + len(separator)
    return len(text)
