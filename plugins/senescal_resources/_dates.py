"""`/fecha`: the date in the story, which the nights move on."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Annotated

from senescal import Context, Recap, Refusal, Text, bold, command, fold, hookimpl, join, phrase
from senescal.grammar import Parameter, Reading, Unclear, Words
from senescal_resources._records import Calendar

LAST_YEAR = 8999
_MONTHS = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "january february march april may june july august september october november december",
)
_MONTH_CALLED = {
    name[:length]: number for names in _MONTHS for number, name in enumerate(names.split(), 1) for length in (3, 4, 10)
} | {"setiembre": 9}
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.?º)?", r"(?P<month>[a-z]+)\.?", r"(?P<year>\d{1,4})"
_THEN_A_YEAR = rf"(?:,? (?:del? |of )?(?:ano )?{_YEAR})?"
_WRITTEN = (
    rf"{_DAY} (?:de |of )?{_MONTH}{_THEN_A_YEAR}",
    rf"{_MONTH} (?:the )?{_DAY}{_THEN_A_YEAR}",
    r"(?P<year>\d{3,4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{3,4})",
)


def today(ctx: Context) -> date | None:
    """The date in the story, if a Narrador has given one."""
    calendar = ctx.state(Calendar)
    return None if calendar.day_zero is None else date.fromordinal(calendar.day_zero + calendar.night)


def date_text(day: date) -> Text:
    """As in `23 de junio de 1242`."""
    return phrase("date", day=str(day.day), month=day.month, year=str(day.year))


class WrittenDate(Parameter[date]):
    label = phrase("a-date")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[date]]:
        typed = fold(words.text())
        for found in filter(None, (re.match(rf"{each}(?!\w)", typed) for each in _WRITTEN)):
            if month := int(found["month"]) if found["month"].isdecimal() else _MONTH_CALLED.get(found["month"]):
                length = len(Words(found[0]))
                yield Reading(_date(ctx, found, month, words.text(length)), length)
                return


def _date(ctx: Context, found: re.Match[str], month: int, typed: str) -> date:
    day, now = int(found["day"]), today(ctx)
    if not (year := int(found["year"] or (now.year if now else 0))):
        raise Refusal(phrase("date-needs-year"))
    # English speakers write both the day first and the month first.
    if ctx.language == "en" and found.re.pattern.startswith(_WRITTEN[-1]) and day != month and day <= 12:
        if month <= 12:
            both = [ctx.plain(date_text(date(year, *each))) for each in ((month, day), (day, month))]
            raise Unclear(phrase("date-two-ways"), typed, both)
        day, month = month, day
    try:
        return date(year if year <= LAST_YEAR else 0, month, day)
    except ValueError:
        raise Refusal(phrase("no-such-day", typed=typed)) from None


@command(
    "fecha", "date", examples=["/fecha 23 de junio de 1242", "/fecha", "/date June 23, 1242"], narrator=True, menu=False
)
def set_date(ctx: Context, day: Annotated[date, WrittenDate()]) -> None:
    calendar = ctx.state(Calendar)
    calendar.day_zero = day.toordinal() - calendar.night
    ctx.say(["📅 ", bold(date_text(day))])


@set_date.show(narrator=False)
def show_date(ctx: Context) -> Text:
    return ["📅 ", bold(date_text(day))] if (day := today(ctx)) else phrase("date-unset")


def night_title(ctx: Context) -> Text:
    """The night's number and its date, as far as there are any."""
    night, day = ctx.state(Calendar).night, today(ctx)
    return join(" · ", [phrase("night-title", number=night) if night else "", bold(date_text(day)) if day else ""])


@hookimpl(tryfirst=True)
def senescal_recap(ctx: Context, recap: Recap) -> None:
    if title := night_title(ctx):
        recap.setting.insert(0, title)
