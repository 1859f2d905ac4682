"""`/resumen`: the story so far, for someone who joins or comes back."""

from collections.abc import Collection
from typing import Annotated, ClassVar, Literal

from senescal import (
    Audience,
    Choice,
    Context,
    Event,
    Recap,
    Record,
    Refusal,
    Result,
    Text,
    bold,
    command,
    hookimpl,
    italic,
    join,
    phrase,
    spoilers,
)
from senescal.grammar import DELETE, FreeText, OneOf
from senescal_characters import Character, named
from senescal_v20.story._debts import debt_lines
from senescal_v20.story._entries import ENTRIES, Line, new_line
from senescal_v20.story._plots import open_plots
from senescal_v20.story._reminders import waits

NIGHTS = 10
FARTHEST_LOOK = 2000
"""How many results a short recap looks through, so that it is as quick in a long game."""
LATEST_LOOK = 200
PLAYS_FOR_A_CHAPTER = 2
MOST_SUMMARIES, MOST_FATES, MOST_LATEST, MOST_LINES = 2, 8, 5, 20
TOLD = ("roll", "fate", "plot", "power", "contest")
"""The events that make a result part of the story. The rest is bookkeeping."""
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

What = Literal["died", "torpor", "rose", "embraced", "revived"]


class Fate(Event):
    """Something befell a character that a story would tell. It is for whoever saw it happen."""

    type: str = "fate"
    character: str
    character_id: str
    what: What


class Summary(Record):
    """A Narrador's own account. Keyed by its number, in six figures."""

    record_name: ClassVar[str] = "v20.story.Summary"

    line: Line

    def forget(self, people: Collection[str]) -> bool:
        self.line.author = "" if self.line.author in people else self.line.author
        return True


@hookimpl(trylast=True)
def senescal_finish(ctx: Context) -> None:
    for before, now in ctx.changes(Character).values():
        if before and now and (what := _fate_of(ctx, before, now)):
            audience = Audience(narrators=True) if now.hidden else None
            ctx.emit(Fate(character=now.name, character_id=now.id, what=what, audience=audience))


def _fate_of(ctx: Context, before: Character, now: Character) -> What | None:
    if before.kind != "vampire" == now.kind and ctx.is_running("/abrazar"):
        return "embraced"
    if before.dead != now.dead:
        return "died" if now.dead else "revived"
    if before.torpor != now.torpor:
        return "torpor" if now.torpor else "rose"
    return None


@command("resumen", "recap", examples=["/resumen", "/resumen todo", "/recap", "/recap all"], shows=True, takes="lines")
async def recap(ctx: Context, whole: Annotated[bool, OneOf({True: WHOLE})] = False) -> Text:
    told = Recap(overview=ctx.is_narrator and ctx.private)
    ctx.call_hook("senescal_recap", recap=told)
    for wait in waits(ctx).values():
        is_here = ctx.private if wait.private else wait.channel == ctx.channel
        if told.overview or (is_here and any(map(ctx.is_me, wait.people))):
            told.awaited.append(wait.text)
    own = [each.name for each in ctx.states(Character).values() if ctx.is_me(each.owner)]
    debts = debt_lines(ctx, *own) if own or told.overview else []
    nothing = phrase("recap-table-awaits-nobody" if told.overview else "recap-nothing-awaits")
    story = [
        join("\n", [phrase("recap-story"), *written])
        if (written := summaries(ctx, NIGHTS if whole else MOST_SUMMARIES))
        else "",
        _section(phrase("story-open-plots"), open_plots(ctx)),
        await _nights(ctx, whole=whole),
        "" if whole else await _latest(ctx),
    ]
    sections = [
        _section("", told.setting),
        join("\n\n", story) or phrase("recap-no-news"),
        _section("", told.characters),
        _section(phrase("recap-ongoing"), told.ongoing),
        _section(phrase("story-debts"), debts),
        _section(phrase("recap-table-awaits" if told.overview else "recap-awaits"), told.awaited) or nothing,
    ]
    return join("\n\n", sections)


def summaries(ctx: Context, most: int) -> list[Text]:
    lines = [ctx.state(Summary, key).line for key in ctx.keys(Summary)[-most:]]
    return [[spoilers(each.text), each.when] for each in lines]


def _section(title: Text, lines: list[Text]) -> Text:
    more = phrase("recap-more", count=len(lines) - MOST_LINES) if lines[MOST_LINES:] else ""
    return join("\n", [title, *lines[:MOST_LINES], more]) if lines else ""


async def _nights(ctx: Context, *, whole: bool) -> Text:
    """What befell whom in the last ten nights. The whole recap has their titles and scenes too, and how each ended."""
    lines: list[Text] = []
    nights = plays = 0
    async for result in ctx.journal() if whole else ctx.journal("fate", "plot", most=FARTHEST_LOOK):
        lines += [_befell(ctx, each) for each in reversed(result.events) if each["type"] == "fate"]
        closed = [each["name"] for each in result.events if each["type"] == "plot" and each["closed"]]
        lines += [phrase("story-plot-closed", name=bold(name)) for name in closed]
        if whole and result.chapter:
            lines, plays = [*lines, *map(bold, result.lines[:1])], 0
        elif whole and plays < PLAYS_FOR_A_CHAPTER and _is_play(result):
            lines, plays = [*lines, *reversed(_outline(result))], plays + 1
        nights += result.chapter == 1
        if nights == NIGHTS or (not whole and lines[MOST_FATES:]):
            break
    return join("\n", [phrase("story-what-befell"), *reversed(lines if whole else lines[:MOST_FATES])]) if lines else ""


def _befell(ctx: Context, event: dict[str, str]) -> Text:
    character = ctx.find(Character, event["character_id"])
    return phrase(f"story-{event['what']}", name=named(character) if character else bold(event["character"]))


async def _latest(ctx: Context) -> Text:
    """The last few things that were said and rolled: since the reader's last move, if any came after it."""
    told = [each async for each in ctx.journal(most=LATEST_LOOK) if _is_play(each)]
    own = next((place for place, each in enumerate(told) if ctx.is_me(each.person)), len(told))
    shown = (told[:own] or told)[:MOST_LATEST]
    lines = [line for each in reversed(shown) for line in _outline(each)]
    more = italic(phrase("recap-earlier")) if len(told[:own] or told) > MOST_LATEST else ""
    return join("\n", [phrase("recap-news" if 0 < own < len(told) else "recap-latest"), *lines, more]) if lines else ""


def _is_play(result: Result) -> bool:
    is_rolled = any(each["type"] in ("roll", "power", "contest") for each in result.events)
    return (is_rolled or result.is_speech or result.command in ("daño", "encajar", "susurrar")) and bool(result.lines)


def _outline(result: Result) -> list[str]:
    """Its outcome, any other wounds of a volley, and the comment or the whispered words that go with it."""
    first, *others = result.lines
    if first.endswith(":"):
        return [first, *others[:1]]
    return [first, *[each for each in others if each.startswith(("«", "💥"))][:MOST_LATEST]]


@recap.subcommand("escribir", "write", narrator=True)
def write_summary(ctx: Context, text: Annotated[str, FreeText()]) -> None:
    if not ctx.audience.channel:
        publish = Choice("📣", phrase("story-publish"), f"/publish_summary {new_line(ctx, text).text}", ctx.narrators)
        ctx.ask_to_choose(phrase("story-summary-is-public"), [publish], built_in=True)
    keys = ctx.keys(Summary)
    if len(keys) >= ctx.limit(ENTRIES):
        raise Refusal(phrase("story-too-many-summaries", limit=ctx.limit(ENTRIES)))
    ctx.put(Summary(line=(line := new_line(ctx, text))), f"{int(keys[-1]) + 1 if keys else 1:06}")
    ctx.say([phrase("recap-story"), "\n", spoilers(line.text)])


@command("publish_summary", hidden=True, narrator=True, takes="prose")
def publish_summary(ctx: Context) -> None:
    ctx.audience = Audience(channel=ctx.channel)
    write_summary(ctx, ctx.text)


@recap.subcommand(*DELETE, narrator=True)
def erase_summary(ctx: Context) -> None:
    if not (keys := ctx.keys(Summary)):
        raise Refusal(phrase("story-no-summary"))
    ctx.delete(Summary, keys[-1])
    ctx.say(phrase("story-summary-erased"))
