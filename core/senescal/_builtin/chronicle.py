"""`/cronica`: gather the story so far, as far as this chat may see it."""

import heapq
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import Annotated

from senescal._builtin.arguments import EVERYWHERE
from senescal._builtin.book import Kind, Line, Paragraph, bind, lay_out
from senescal._builtin.hookspecs import senescal_book
from senescal._engine.context import Context, scope_of
from senescal._engine.reader import Result, read_chat, read_results
from senescal._engine.rooms.quotas import EXPORT_BYTES
from senescal._grammar.commands import command
from senescal._grammar.parameters import Parameter, Reading
from senescal._grammar.words import Words
from senescal._model.declarations import Book
from senescal._model.events import Refusal
from senescal._model.journal import Passage
from senescal._protocol.posts import File
from senescal._text.speech import MARK
from senescal._text.text import code, join, phrase

_MOMENT = "%Y-%m-%d %H:%M:%S"
_AT = re.compile(r'"at":([\d.e+]+)')


class Since(Parameter[float]):
    """`desde 2026-03-04`, with or without a time of day."""

    label, after, only_after = phrase("a-day"), ("desde", "since"), True

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[float]]:
        if found := re.match(r"\d{4}-\d\d-\d\d(?: \d\d:\d\d(?::\d\d)?)?", words.text()):
            try:
                moment = datetime.fromisoformat(found[0]).replace(tzinfo=scope_of(ctx).time_zone)
            except ValueError:
                raise Refusal(phrase("no-such-day", typed=found[0])) from None
            yield Reading(moment.timestamp(), len(Words(found[0])))


class Volume:
    """The earliest paragraphs from a moment on that fit in one file. Memory holds no more than those."""

    def __init__(self, since: float, most_bytes: int) -> None:
        self._since, self._left = since, most_bytes
        self._latest_first: list[tuple[float, int, Paragraph]] = []
        self._serial, self._first = count(), float("inf")
        self.until = float("inf")
        """The whole second at which the next volume begins."""

    def may_hold(self, stored: str) -> bool:
        at = _AT.search(stored)
        return not at or self._since <= float(at[1]) < self.until

    def add(self, paragraph: Paragraph) -> None:
        heapq.heappush(self._latest_first, (-paragraph.at, -next(self._serial), paragraph))
        self._left -= len(paragraph.html) + len(paragraph.in_contents)
        self._first = min(self._first, int(paragraph.at))
        while (last := self._latest_first[0][2]).at >= self.until or (self._left < 0 and int(last.at) > self._first):
            heapq.heappop(self._latest_first)
            self._left += len(last.html) + len(last.in_contents)
            self.until = min(self.until, int(last.at))

    def paragraphs(self) -> list[Paragraph]:
        return [heapq.heappop(self._latest_first)[2] for _ in range(len(self._latest_first))][::-1]


@command(
    "cronica", "chronicle", examples=["/cronica", "/cronica si", "/chronicle", "/chronicle yes"], menu=False, shows=True
)
async def chronicle(ctx: Context, since: Annotated[float, Since()] = 0) -> None:
    scope, book = scope_of(ctx), Book()
    ctx.call_hook(senescal_book, book=book)
    renderer, channels = scope.renderer(), scope.table.former_channels | scope.table.channels
    volume = Volume(since, ctx.limit(EXPORT_BYTES))
    # A post that ends in a command has the same time as its result, so chat is added first.
    async for said in read_chat(scope, volume.may_hold):
        kind: Kind = "emote" if said.emote else "chat"
        volume.add(lay_out(Line(said.at, kind, said.spans, said.name, channels.get(said.channel, ""))))
    async for result in read_results(scope, newest_first=False, may_matter=volume.may_hold):
        for passage in result._passages:
            line = Line(result.at, _kind_of(result, passage, book), passage.spans, "", channels.get(result.channel, ""))
            volume.add(lay_out(line._replace(number=result.number, is_private=not passage.audience.channel)))
    title = scope.table.title()
    name, html = chronicle.name(ctx.language), bind(volume.paragraphs(), title, book, renderer, ctx.language)
    lines = [phrase("chronicle-sent" if scope.table.keeps_chat else "chronicle-sent-without-chat")]
    if volume.until < float("inf"):
        moment = datetime.fromtimestamp(volume.until, scope.time_zone).strftime(_MOMENT)
        lines = [phrase("chronicle-goes-on", line=code(f"/{name} {Since.after[ctx.language == 'en']} {moment}"))]
    ctx.reply(join("\n", lines), file=File(f"{name}.html", html, "text/html"))


@chronicle.subcommand(narrator=True)
def keep_chat(ctx: Context, keeps: bool) -> None:
    scope_of(ctx).table.keeps_chat = keeps
    ctx.say(phrase("chronicle-on" if keeps else "chronicle-off"), to=EVERYWHERE)


def _kind_of(result: Result, passage: Passage, book: Book) -> Kind:
    if result.chapter and passage is result._passages[0]:
        return "part" if result.chapter == 1 else "section"
    if passage.spans and passage.spans[0].text.startswith(MARK):
        return "speech"
    if result.command == "susurrar":
        return "whisper"
    is_told = any("die" in span.styles or "success" in span.styles for span in passage.spans)
    return "result" if is_told or any(each["type"] in book.told for each in result.events) else "note"
