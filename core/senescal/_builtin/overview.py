"""`/mesa`: see the table, pick one in private, take it away or delete it."""

from io import BytesIO
from typing import Annotated, ClassVar

from senescal import Context, File, Record, Refusal, Text, command, fold, join, phrase
from senescal._builtin.arguments import ACCEPT, CONFIRM_SECONDS, EVERYWHERE, point_to_private_chat
from senescal._builtin.channels import channel_lines
from senescal._builtin.narrators import show_narrators
from senescal._builtin.switches import changed_options
from senescal._engine.context import scope_of
from senescal._engine.rooms import mail
from senescal._engine.rooms.quotas import EXPORT_BYTES, megabytes
from senescal._engine.rooms.seats import tables_of
from senescal._grammar.parameters import FreeText
from senescal._model.archive import read_table
from senescal._model.blobs import held_by
from senescal._model.deletion import delete_table
from senescal._model.tables import Account, Table, own_table
from senescal._store import keys
from senescal.grammar import DELETE, OneOf


class Deletion(Record):
    record_name: ClassVar[str] = "core.Deletion"
    person: str = ""
    expires: float = 0
    warned: bool = False
    """They were told that an export has not reached them."""


@command("mesa", "table", examples=["/mesa", "/mesa exportar", "/table", "/table export"], shows=True)
async def table(ctx: Context) -> Text:
    scope = scope_of(ctx)
    if scope.must_choose:
        return await choose_table(ctx)
    present = [each for each in scope.people.everyone() if any(member.rooms for member in scope.people.accounts(each))]
    players = [ctx.name_of(each) for each in present if each not in ctx.narrators]
    options = changed_options(ctx)
    lines = [
        channel_lines(scope.table),
        show_narrators(ctx),
        phrase("players-are", names=", ".join(sorted(players, key=fold))) if players else "",
        phrase("options-changed", options=", ".join(options)) if options else "",
        "" if scope.table.relay else phrase("relay-off"),
        phrase("chronicle-on") if scope.table.keeps_chat else "",
    ]
    return join("\n", lines)


@table.subcommand("usar", "use")
async def choose_table(ctx: Context, typed: Annotated[str, FreeText(phrase("a-name"))] = "") -> Text:
    scope = scope_of(ctx)
    if not scope.room.place.private:
        raise Refusal(phrase("only-in-private"))
    account = (await scope.attempt.draft(keys.account(scope.account_id))).get(Account)
    tables = await tables_of(scope.attempt, account)
    titles = {key: records.get(Table).title() or "?" for key, records in tables.items()}
    alone = own_table(scope.group_id)
    if not titles or (await scope.attempt.draft(keys.table(alone))).version:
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


@table.subcommand("exportar", "export")
async def export_table(ctx: Context) -> None:
    _require_chosen(ctx)
    if scope_of(ctx).secrets_from:
        raise Refusal(phrase("export-holds-secrets", table=scope_of(ctx).table_id))
    data, limit, table_id = BytesIO(), ctx.limit(EXPORT_BYTES), scope_of(ctx).table_id
    async for piece in read_table(scope_of(ctx).attempt.store, table_id, notes_of=ctx.person.id):
        if data.tell() + len(piece) > limit:
            raise Refusal(phrase("export-too-large", megabytes=megabytes(limit), table=table_id))
        data.write(piece)
    ctx.reply(
        phrase("table-exported"), private=True, file=File("senescal-table.json", data.getvalue(), "application/json")
    )
    point_to_private_chat(ctx)


def _require_chosen(ctx: Context) -> None:
    if scope_of(ctx).must_choose:
        raise Refusal(phrase("choose-a-table"))
    ctx.require_narrator()


@table.subcommand(*DELETE)
async def erase_table(
    ctx: Context, confirmed: Annotated[bool, OneOf({True: ("confirmar", "confirm", *ACCEPT)})] = False
) -> None:
    _require_chosen(ctx)
    scope, asked = scope_of(ctx), ctx.state(Deletion)
    if not (confirmed and ctx.is_me(asked.person) and asked.expires > ctx.now):
        asked.person, asked.expires = ctx.person.id, ctx.now + CONFIRM_SECONDS
        asked.warned = False
        ctx.reply(phrase("table-delete-question"))
        return
    waiting = await held_by(scope.attempt.store, scope.attempt.transaction, scope.table_id)
    if any(each.export for each in waiting) and not asked.warned:
        asked.warned = True
        ctx.reply(phrase("table-delete-export-waits"))
        return
    mail.notify(scope, await mail.destinations(scope, EVERYWHERE), phrase("table-deleted", name=ctx.person.name))
    await delete_table(scope.attempt, scope.table_id)
