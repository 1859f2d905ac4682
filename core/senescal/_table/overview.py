"""`/mesa`: see the table, pick one in private, take it away or delete it."""

import asyncio
from typing import ClassVar

from pydantic_core import to_json

from senescal._delivery.protocol import File
from senescal._engine import mail
from senescal._engine.context import Context
from senescal._engine.events import Refusal
from senescal._engine.journal import PRIVATE_STACK
from senescal._engine.records import Record
from senescal._engine.seating import Account, Table, own_table
from senescal._engine.stage import tables_of
from senescal._host.declarations import command
from senescal._store import keys
from senescal._store.tables import erase_logs, read_table
from senescal._table.asking import ACCEPT, CONFIRM_SECONDS, EVERYWHERE, first_word
from senescal._table.narrators import narrator_names
from senescal._table.seats import channel_lines
from senescal._table.switches import changed_options
from senescal._words.text import Text, join, phrase
from senescal._words.typed import fold


class Deletion(Record):
    record_name: ClassVar[str] = "core.Deletion"
    person: str = ""
    expires: float = 0


@command("mesa", "table", examples=["/mesa", "/mesa exportar", "/table", "/table export"])
async def table(ctx: Context) -> Text | None:
    word, rest = first_word(ctx.text)
    if word in ("usar", "use"):
        return await _choose(ctx, rest)
    if ctx._stage.must_choose:
        return await _choose(ctx, "")
    if word in ("exportar", "export"):
        await _export(ctx)
    elif word in ("borrar", "delete"):
        await _delete(ctx, confirmed=fold(rest) in ACCEPT)
    elif word:
        raise Refusal(phrase("table-usage"))
    else:
        return _summary(ctx)
    return None


def _summary(ctx: Context) -> Text:
    stage = ctx._stage
    present = [each for each in stage.people.everyone() if any(member.rooms for member in stage.people.accounts(each))]
    players = [ctx.name_of(each) for each in present if each not in ctx.narrators]
    count, options = len(ctx.narrators), changed_options(ctx)
    lines = [
        channel_lines(stage.table),
        phrase("narrators-are", names=narrator_names(ctx), count=count) if count else phrase("no-narrator-yet"),
        phrase("players-are", names=", ".join(sorted(players, key=fold))) if players else "",
        phrase("options-changed", options=", ".join(options)) if options else "",
        "" if stage.table.relay else phrase("relay-off"),
        phrase("chronicle-on") if stage.table.keeps_chat else "",
    ]
    return join("\n", lines)


async def _choose(ctx: Context, typed: str) -> Text:
    stage = ctx._stage
    if not stage.room.place.private:
        raise Refusal(phrase("only-in-private"))
    account = (await stage.work.draft(keys.account(stage.account_id))).get(Account)
    tables = await tables_of(stage.work, account)
    titles = {key: records.get(Table).title() or "?" for key, records in tables.items()}
    alone = own_table(stage.group_id)
    if not titles or (await stage.work.draft(keys.table(alone))).version:
        titles[alone] = ctx.plain(phrase("table-alone"))
    numbered, wanted = list(enumerate(titles, 1)), fold(typed)
    found = [key for number, key in numbered if wanted in (str(number), fold(titles[key]))]
    found = found or [key for key, title in titles.items() if wanted and fold(title).startswith(wanted)]
    if len(found) == 1:
        account.chosen_table = found[0]
        return phrase("table-chosen", name=titles[found[0]])
    listing = join("\n", [phrase("your-tables"), *(f"{number}. {titles[key]}" for number, key in numbered)])
    if wanted:
        raise Refusal(listing)
    return listing


async def _export(ctx: Context) -> None:
    ctx.require_narrator()
    archive = await read_table(ctx._stage.work.engine.store, ctx._stage.table_id)
    data = await asyncio.to_thread(to_json, archive)
    ctx.reply(phrase("table-exported"), private=True, file=File("senescal-table.json", data, "application/json"))
    if not ctx._stage.room.place.private:
        ctx.reply(phrase("sent-in-private"))


async def _delete(ctx: Context, *, confirmed: bool) -> None:
    ctx.require_narrator()
    stage, asked = ctx._stage, ctx.state(Deletion)
    if not (confirmed and ctx.is_me(asked.person) and asked.expires > ctx.now):
        asked.person, asked.expires = ctx.person.id, ctx.now + CONFIRM_SECONDS
        ctx.reply(phrase("table-delete-question"))
        return
    mail.notify(stage, await mail.destinations(stage, EVERYWHERE), phrase("table-deleted", name=ctx.person.name))
    erase_logs(stage.work.transaction, stage.table_id, [*stage.table.channels, PRIVATE_STACK])
    stage.work.wipe(stage.records)
