"""`/cronica`: the story so far, as far as this room may see it."""

import asyncio

from senescal import Audience, Context, File, command, phrase
from senescal._builtin.arguments import EVERYWHERE, switch
from senescal._builtin.chronicle_page import Line, page
from senescal._engine.scope import Scope
from senescal._model.journal import ChatLine, label, read_journal
from senescal._store import Store, keys


@command("cronica", "chronicle", examples=["/cronica", "/cronica si", "/chronicle", "/chronicle yes"], menu=False)
async def chronicle(ctx: Context) -> None:
    scope = ctx._scope
    if ctx.text:
        ctx.require_narrator()
        scope.table.keeps_chat = switch(ctx.text, chronicle.name(ctx.language))
        ctx.say(phrase("chronicle-on" if scope.table.keeps_chat else "chronicle-off"), to=EVERYWHERE)
        return
    # A post that ends in a command has the same time as its result, so chat is listed first.
    lines = sorted([*await _chat(ctx._store, scope), *await _results(ctx._store, scope)], key=lambda line: line.at)
    words = {key: ctx.plain(phrase(f"chronicle-{key}")) for key in ("title", "contents", "private", "empty")}
    html = await asyncio.to_thread(page, lines, scope.table.title(), ctx.language, words)
    file = File(f"{chronicle.name(ctx.language)}.html", html.encode(errors="replace"), "text/html")
    ctx.reply(phrase("chronicle-sent" if scope.table.keeps_chat else "chronicle-sent-without-chat"), file=file)


async def _chat(store: Store, scope: Scope) -> list[Line]:
    stored = await store.fields(keys.chat(scope.table_id))
    chat = await asyncio.to_thread(lambda: [ChatLine.model_validate_json(each) for each in stored.values()])
    visible = {channel for channel in scope.table.channels if scope.may_see(Audience(channel=channel))}
    return [
        Line(each.at, "emote" if each.emote else "chat", each.spans, each.name, scope.table.channels[each.channel])
        for each in chat
        if each.channel in visible
    ]


async def _results(store: Store, scope: Scope) -> list[Line]:
    """The results that this room may see, without those that were undone."""
    by_entry: dict[str, list[Line]] = {}
    async for entry_id, entry in read_journal(store, scope.table_id):
        if entry.undoes:
            by_entry.pop(entry.undoes, None)
            continue
        channel, lines = scope.table.channels.get(entry.channel, ""), by_entry.setdefault(entry_id, [])
        for passage in scope.visible(entry):
            chapter = entry.chapter if passage is entry.passages[0] else 0
            kind = "result" if passage.audience.channel else "private"
            lines.append(Line(entry.at, kind, passage.spans, entry.name, channel, label(entry_id), chapter))
    return [line for lines in by_entry.values() for line in lines]
