"""`/interludio`: weeks, months or years of fed nights."""

from calendar import monthrange
from collections.abc import Iterator
from typing import Annotated

from senescal import Context, Refusal, command, phrase
from senescal.grammar import Parameter, Reading, Words
from senescal_resources._dates import LAST_YEAR, today
from senescal_resources._nights import Sated, Title, night

LONGEST_MONTHS = 12_000
_LENGTHS = {
    ("noche", "noches", "dia", "dias", "night", "nights", "day", "days"): (0, 1),
    ("semana", "semanas", "week", "weeks"): (0, 7),
    ("mes", "meses", "month", "months"): (1, 0),
    ("ano", "anos", "year", "years"): (12, 0),
    ("decada", "decadas", "decade", "decades"): (120, 0),
    ("siglo", "siglos", "century", "centuries"): (1200, 0),
}
"""In months, and in nights."""


class Span(Parameter[int]):
    """Nights, from `3 meses` or `un año y dos semanas`."""

    label = phrase("a-length-of-time")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        months = nights = end = 0
        while True:
            start = end + (words.after(end).starts("y", "and", ",") if end else 0)
            count = 1 if words[start] == "a" else words.after(start).number()
            unit = next((each for names, each in _LENGTHS.items() if words[start + 1] in names), None)
            if not (count and count > 0 and unit):
                break
            months, nights, end = months + count * unit[0], nights + count * unit[1], start + 2
        if end:
            yield Reading(_nights_in(ctx, months) + nights, end)

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return ctx.plain(phrase("usual-downtimes")).split(", ")


def _nights_in(ctx: Context, months: int) -> int:
    """By the calendar or, with no date, 365 for a year and 30 for a month."""
    start = today(ctx)
    if months > LONGEST_MONTHS or (start and start.year + months // 12 > LAST_YEAR):
        raise Refusal(phrase("downtime-too-long"))
    if not start:
        return months // 12 * 365 + months % 12 * 30
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return (start.replace(year, month + 1, min(start.day, monthrange(year, month + 1)[1])) - start).days


@command(
    "interludio",
    "downtime",
    examples=["/interludio 3 meses", "/interludio un año: El largo invierno", "/downtime 3 months"],
    narrator=True,
    menu=False,
)
def downtime(
    ctx: Context, nights: Annotated[int, Span()], sated: Sated = True, title: Annotated[str, Title()] = ""
) -> None:
    night.handler(ctx, nights, sated, title)
