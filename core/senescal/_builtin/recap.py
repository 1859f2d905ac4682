"""`/resumen`: where the game stands, for someone who comes back."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, NamedTuple

from senescal import Context, Recap, Text, bold, command, italic, join, phrase
from senescal._builtin.history import EXCERPT_LENGTH, fullest, on_one_line
from senescal._builtin.hookspecs import senescal_recap
from senescal._engine.context import scope_of
from senescal._engine.scope import Scope
from senescal._model.journal import load_entry
from senescal._store import Store, keys
from senescal._text.layout import shortened, without_detail
from senescal._text.spans import Span
from senescal.grammar import OneOf

MOST_CHAPTERS = 4
RESULT_LINES = 7
"""No further result is told once they fill this many lines."""
MOST_LINES = 20
FARTHEST_LOOK = 200
STORY_CHAPTERS = 10
LINES_FOR_A_CHAPTER = 3
_SPANS = ("sesión", "partida", "historia", "noche")
WHOLE = (
    "todo",
    "all",
    "completo",
    "everything",
    "full",
    "session",
    "story",
    *_SPANS,
    *(f"toda la {each}" for each in _SPANS),
)


class Result(NamedTuple):
    spans: list[Span]
    is_chapter: bool
    is_own: bool


@command("resumen", "recap", examples=["/resumen", "/resumen todo", "/recap", "/recap all"], shows=True)
async def recap(ctx: Context, whole: Annotated[bool, OneOf({True: WHOLE})] = False) -> Text:
    told = Recap(overview=ctx.is_narrator and ctx.private)
    ctx.call_hook(senescal_recap, recap=told)
    latest, all_seen = await _latest(scope_of(ctx).attempt.store, scope_of(ctx))
    missed = list(takewhile(lambda each: not each.is_own, latest))
    if whole:
        story = join("\n", [phrase("recap-story"), *_story(latest)])
    elif any(not each.is_chapter for each in missed):
        story = _section(phrase("recap-news"), _news(missed, all_seen=all_seen or missed != latest))
    else:
        story = _section(phrase("recap-latest"), _news(latest, all_seen=all_seen))
    awaited = _section(phrase("recap-table-awaits" if told.overview else "recap-awaits"), told.awaited)
    no_story = phrase("recap-no-news" if all_seen else "recap-earlier")
    sections = [
        _section("", told.setting),
        _section("", told.characters),
        _section(phrase("recap-ongoing"), told.ongoing),
        story if latest else no_story,
        awaited or phrase("recap-table-awaits-nobody" if told.overview else "recap-nothing-awaits"),
    ]
    return join("\n\n", sections)


def _section(title: Text, lines: list[Text]) -> Text:
    more = phrase("recap-more", count=len(lines) - MOST_LINES) if lines[MOST_LINES:] else ""
    return join("\n", [title, *lines[:MOST_LINES], more]) if lines else ""


async def _latest(store: Store, scope: Scope) -> tuple[list[Result], bool]:
    """The results that the person may see here, newest first, and whether those are all of them."""
    told, undone, own = list[Result](), set[str](), set(scope.people.ids(scope.person.id)) - {""}
    latest = await store.entries(keys.journal(scope.table_id), FARTHEST_LOOK, newest_first=True)
    for stored in latest:
        entry = load_entry(scope.table_id, stored)
        undone.add(entry.undoes)
        if entry.undoes or stored.id in undone or not (visible := scope.visible(entry)):
            continue
        told.append(Result(fullest(visible), is_chapter=bool(entry.chapter), is_own=entry.person in own))
    return told, len(latest) < FARTHEST_LOOK


def _news(missed: list[Result], *, all_seen: bool) -> list[Text]:
    """The latest nights and scenes by their titles, with the latest results in their place among them."""
    lines, chapters, results, told = list[Text](), 0, 0, 0
    for spans, is_chapter, _ in missed:
        if is_chapter and chapters < MOST_CHAPTERS:
            lines.append(bold(outline(spans)[0]))
            chapters, told = chapters + 1, told + 1
        elif not is_chapter and results < RESULT_LINES:
            lines += reversed(short := outline(spans))
            results, told = results + len(short), told + 1
    if lines and (told < len(missed) or not all_seen):
        lines.insert(0, italic(phrase("recap-earlier")))
    return lines[::-1]


def _story(latest: list[Result]) -> list[Text]:
    """Each of the latest nights and scenes, with how it ended."""
    lines, chapters, room = list[Text](), 0, RESULT_LINES
    for spans, is_chapter, _ in latest:
        if is_chapter:
            lines.append(bold(outline(spans)[0]))
            chapters, room = chapters + 1, LINES_FOR_A_CHAPTER
        elif room > 0:
            lines += reversed(short := outline(spans))
            room -= len(short)
        if chapters == STORY_CHAPTERS:
            break
    return [*reversed(lines), italic(phrase("recap-earlier"))]


MOST_OUTCOMES = 3
_WORKING = re.compile(r" = \d[^→\n]*(?:\n\d[^→\n]*)?(?= →)|\n\d[^→\n]*(?= →)| \([^()\n]* [+−] [^()\n]*\)")
"""A sum's total and the dice, up to the arrow that gives their outcome; or a sum in brackets."""


def outline(spans: Sequence[Span]) -> list[str]:
    """The opening, and the last lines that stress something. A line that mentions someone was a prompt."""
    lines = without_detail(spans) or [[]]
    # A comment, or a heading such as a whisper's, needs the line after it.
    first = on_one_line(lines[0])
    opening = 2 if first.startswith("«") or first.endswith(":") else 1
    kept = [*lines[:opening], *filter(_is_outcome, lines[opening:])]
    short = _WORKING.sub("", "\n".join(map(on_one_line, kept))).split("\n")
    return [shortened(line, EXCERPT_LENGTH) for line in short[:opening] + short[opening:][-MOST_OUTCOMES:]]


def _is_outcome(line: list[Span]) -> bool:
    is_comment = line[0].text.startswith("«")
    return (is_comment or any("bold" in span.styles for span in line)) and not any(span.mention for span in line)
