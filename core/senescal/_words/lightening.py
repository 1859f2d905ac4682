"""Give up styles when keeping them would turn one message into many."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil

from senescal._slicing import give_way
from senescal._words.spans import MAX_LINK_UNITS, MAX_MARKS, MAX_UNITS, Span, marks, plain, tidy, units

EXTRA_MESSAGES = 1
"""How many messages a text may take for its styles, beyond those that its words need."""
_DECORATION = {"bold", "code", "command", "italic", "pre", "strike", "underline"}


def lightened(
    spans: Sequence[Span], lay_out: Callable[[Sequence[Span]], list[Span]] = list, *, keep_quotes: bool = True
) -> list[Span]:
    """Decoration goes first, and then whatever costs most. Spoilers are joined, and never uncovered.

    `lay_out` sees the text after each loss, so it can mark lines that a block no longer marks.
    """
    result, lost = lay_out(spans), set[str]()
    left = ["link", "mention", "spoiler"] if keep_quotes else ["quote", "link", "mention", "spoiler"]
    while left and _messages_for_styles(result) > ceil(units(plain(result)) / MAX_UNITS) + EXTRA_MESSAGES:
        if lost:
            left.remove(costliest := max(left, key=_costs(result).__getitem__))
            lost.add(costliest)
        lost |= _DECORATION
        result = lay_out(tidy(_without(span, lost) for span in spans))
        if "spoiler" in lost:
            result = _under_one_spoiler(result)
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
    styles = tuple(style for style in span.styles if style == "spoiler" or style not in lost)
    return Span(span.text, styles, "" if "link" in lost else span.link, "" if "mention" in lost else span.mention)


def _under_one_spoiler(spans: list[Span]) -> list[Span]:
    """Cover everything from the first spoiler to the last."""
    covered = [number for number, span in enumerate(spans) if "spoiler" in span.styles]
    if not covered:
        return spans
    start, end = covered[0], covered[-1] + 1
    between = [span._replace(styles=tuple(sorted({*span.styles, "spoiler"}))) for span in spans[start:end]]
    return tidy([*spans[:start], *between, *spans[end:]])
