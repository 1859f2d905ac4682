"""`/cronica`: the story so far, as far as this room may see it."""

import asyncio

from senescal._delivery.protocol import File
from senescal._engine.context import Context
from senescal._engine.events import Audience
from senescal._engine.journal import label, read_journal
from senescal._engine.relay import ChatLine
from senescal._engine.stage import Stage
from senescal._host.declarations import command
from senescal._store import keys
from senescal._table.asking import EVERYWHERE, switch
from senescal._table.chronicle_page import Line, page
from senescal._words.text import phrase


@command("cronica", "chronicle", examples=["/cronica", "/cronica si", "/chronicle", "/chronicle yes"])
async def chronicle(ctx: Context) -> None:
    stage = ctx._stage
    if ctx.text:
        ctx.require_narrator()
        stage.table.keeps_chat = switch(ctx.text, chronicle.name(ctx.language))
        ctx.say(phrase("chronicle-on" if stage.table.keeps_chat else "chronicle-off"), to=EVERYWHERE)
        return
    # Chat first: prose that ends in a command has the same time as its result.
    lines = sorted([*await _chat(stage), *await _results(stage)], key=lambda line: line.at)
    words = {key: ctx.plain(phrase(f"chronicle-{key}")) for key in ("title", "contents", "private", "empty")}
    html = await asyncio.to_thread(page, lines, stage.table.title(), ctx.language, words)
    file = File(f"{chronicle.name(ctx.language)}.html", html.encode(errors="replace"), "text/html")
    ctx.reply(phrase("chronicle-sent" if stage.table.keeps_chat else "chronicle-sent-without-chat"), file=file)


async def _chat(stage: Stage) -> list[Line]:
    stored = await stage.work.engine.store.fields(keys.chat(stage.table_id))
    chat = await asyncio.to_thread(lambda: [ChatLine.model_validate_json(each) for each in stored.values()])
    visible = {channel for channel in stage.table.channels if stage.may_see(Audience(channel=channel))}
    return [
        Line(each.at, "emote" if each.emote else "chat", each.spans, each.name, stage.table.channels[each.channel])
        for each in chat
        if each.channel in visible
    ]


async def _results(stage: Stage) -> list[Line]:
    """What was undone is no part of the story."""
    by_entry: dict[str, list[Line]] = {}
    async for entry_id, entry in read_journal(stage):
        if entry.undoes:
            by_entry.pop(entry.undoes, None)
            continue
        channel, lines = stage.table.channels.get(entry.channel, ""), by_entry.setdefault(entry_id, [])
        for passage in entry.visible(stage):
            chapter = entry.chapter if passage is entry.passages[0] else 0
            kind = "result" if passage.audience.channel else "private"
            lines.append(Line(entry.at, kind, passage.spans, entry.name, channel, label(entry_id), chapter))
    return [line for lines in by_entry.values() for line in lines]
