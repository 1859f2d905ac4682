"""A result as it is read: its working out of the way at the end, and its gist without that."""

from collections.abc import Sequence
from itertools import groupby

from senescal._text.spans import Span, cut, lines_of, plain, styled, tidy

_DETAIL = {"die", "success", "failure", "working"}
LONGEST_UNFOLDED = 64
"""In characters. It is two lines on a phone."""


def with_working_last(spans: Sequence[Span], title: Sequence[Span]) -> list[Span]:
    """The title goes above a working of several lines."""
    result: list[Span] = []
    workings: list[Span] = []
    for is_working, run in groupby(spans, lambda span: "working" in span.styles):
        if not is_working:
            result += run
            continue
        workings += [Span("\n"), *run]
        if result:
            result[-1] = result[-1]._replace(text=result[-1].text.removesuffix("\n"))
    if not workings:
        return result
    is_long = plain(workings).count("\n") > 1 or len(plain(workings)) > LONGEST_UNFOLDED
    folded = [*title, *workings] if is_long else workings[1:]
    whole = tidy([*result, Span("\n"), *styled(folded, "working")])
    return cut(whole, len(plain(whole)) - len(plain(whole).lstrip("\n")))


def without_detail(spans: Sequence[Span]) -> list[list[Span]]:
    """The lines that open with neither dice nor a working."""
    return [line for line in lines_of(spans) if line and _DETAIL.isdisjoint(line[0].styles)]


def shortened(text: str, length: int) -> str:
    """Cut between two words, if it has any."""
    if len(text) <= length:
        return text
    return text[:length].rsplit(" ", 1)[0][: length - 1].rstrip(" ,;:·") + "…"


def on_one_line(spans: Sequence[Span]) -> str:
    """With no mentions, and with spoilers blanked."""
    return "".join("▒▒▒" if "spoiler" in span.styles else span.text for span in spans).replace("\n", " · ")
