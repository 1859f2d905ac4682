"""`senescal table`, `forget` and `aside`: look into the store, and change what it holds."""

import asyncio
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click

from senescal._cli.startup import load, store_option
from senescal._cli.terminal import counted, progress_bars, yes_option
from senescal._model.deletion import delete_table
from senescal._model.tables import Table
from senescal._operations.aside import discard, find_kept, list_kept, retry
from senescal._operations.erasure import find_subject, forget
from senescal._operations.files import STREAM, name_of
from senescal._operations.stores import PATIENCE, Track, atomically, change_store, on_store
from senescal._operations.table_files import Archive, Head, read_archive
from senescal._operations.table_imports import import_table
from senescal._operations.tables import Summary, export_table, find_table, list_tables, summarise
from senescal._settings import BotSettings
from senescal._store.connection import open_store
from senescal._text.typed import display_name

WHAT_FORGETTING_DOES = """\
Removed:
  their accounts, names, handles and Narrador roles
  their private chats, the mail waiting there, and any table they played alone there
  their lines in chronicles, their whispers, and who wrote their relayed messages
  their name in their own journal entries, and wherever it stands alone in the others
  the undo history of their tables
Kept:
  their characters, macros and other plugin records, under an id derived from the account
  the results of their commands, with their comments, and whatever others wrote about them
  undelivered mail and files in rooms, for 8 days at most
  messages and rows set aside, and the adapters' notes, such as a Matrix direct room
  logs, backups, exports, and everything on the networks themselves"""

ids_argument = click.argument("ids", nargs=-1, required=True)


@click.group("table")
def table_command() -> None:
    """List, export, import or delete tables. TABLE is an id, the start of one, or a title."""


@table_command.command("list")
@store_option
def list_tables_command(store: str | None) -> None:
    """Show each table's id, last play, people and rooms."""
    settings = load(store).settings
    with progress_bars() as track:
        tables = on_store(settings, partial(list_tables, track=track))
    click.echo(f"{'ID':<20}  {'PLAYED':<10}  PEOPLE  ROOMS" if tables else "There are no tables yet.")
    for table in tables:
        played = time.strftime("%Y-%m-%d", time.localtime(table.last_played)) if table.last_played else "never"
        click.echo(f"{table.id:<20}  {played:<10}  {table.people:>6}  {_rooms(table)}")


@table_command.command("export")
@click.argument("table")
@click.argument("file", type=Path)
@click.option("--notes", is_flag=True, help="Include everyone's private notes, to move the table.")
@store_option
def export_command(table: str, file: Path, store: str | None, *, notes: bool) -> None:
    """Write TABLE to FILE, as /table export does."""
    settings = load(store).settings
    found = on_store(settings, partial(find_table, typed=table))
    with progress_bars() as track:
        on_store(settings, partial(export_table, table_id=found.id, path=file, track=track, with_notes=notes))
    click.echo(f"Exported {_named(found)} to {name_of(file, 'the output')}.", err=file == STREAM)
    if not notes:
        click.echo("People's private notes are left out. To move the table with them, add --notes.", err=file == STREAM)


@table_command.command("import")
@click.argument("file", type=Path)
@yes_option
@store_option
def import_command(file: Path, yes: bool, store: str | None) -> None:
    """Add the table in FILE, seated in the rooms that it had. It lists them, and asks first."""
    if file == STREAM and not yes:
        raise click.ClickException("The file takes up the standard input, so I cannot ask. Add --yes.")
    settings = load(store).settings
    with ExitStack() as held:
        with progress_bars() as track:
            archive = held.enter_context(read_archive(file, track))
        _list_rooms(archive.head)
        if not yes:
            click.confirm("Import it?", abort=True)
        with progress_bars() as track:
            imported = asyncio.run(_import(settings, archive, track))
    click.echo(f"Imported {_named(imported)}.")


def _list_rooms(head: Head) -> None:
    table = head.draft().get(Table)
    click.echo("The file claims these rooms, and whoever it names as Narrador will run them:")
    for room_id, seat in (table.away | table.rooms).items():
        place = head.places[room_id]
        words = (
            seat.network,
            place.address,
            place.topic and f"topic {place.topic}",
            place.private and "(private)",
            seat.title,
        )
        click.echo("  " + " ".join(display_name(each) for each in words if each))


@table_command.command("delete")
@click.argument("table")
@yes_option
@store_option
def delete_command(table: str, yes: bool, store: str | None) -> None:
    """Delete TABLE with its characters, journal and chronicle."""
    settings = load(store).settings
    found = on_store(settings, partial(find_table, typed=table))
    if not yes:
        click.confirm(f"Delete {_named(found)} for good?", abort=True)
    change_store(settings, partial(atomically, job=partial(delete_table, table_id=found.id)))
    click.echo(f"Deleted {_named(found)}.")


async def _import(settings: BotSettings, archive: Archive, track: Track) -> Summary:
    async with open_store(
        settings.store_location, settings.store_tag, PATIENCE, may_lose_data=settings.allow_data_loss
    ) as store:
        await import_table(store, archive, track)
        return await summarise(store, archive.head.table)


def _rooms(table: Summary) -> str:
    return ", ".join(table.rooms) or f"none: {table.title or 'its room'} is linked to another table"


def _named(table: Summary) -> str:
    return f"the table {table.id} (rooms: {_rooms(table)})"


@click.command("forget")
@click.argument("account")
@yes_option
@store_option
def forget_command(account: str, yes: bool, store: str | None) -> None:
    """Remove one person from every table. ACCOUNT is a Matrix id, a Telegram @username or its number."""
    settings = (setup := load(store)).settings
    with progress_bars() as track:
        subject = on_store(settings, partial(find_subject, typed=account, track=track))
    accounts = ", ".join(f"{each.network}:{each.account}" for each in subject.accounts.values())
    click.echo(f"{' / '.join(sorted(subject.names))} ({accounts}) is at {counted(len(subject.tables), 'table')}.")
    click.echo(WHAT_FORGETTING_DOES)
    if not yes:
        click.confirm("Forget them for good?", abort=True)
    with progress_bars() as track:
        change_store(settings, partial(forget, subject=subject, host=setup.host, track=track))
    click.echo("Forgotten.")


@click.group("aside")
def aside_command() -> None:
    """See and retry the messages and damaged rows that were set aside."""


@aside_command.command("list")
@store_option
def list_aside_command(store: str | None) -> None:
    """List them, without their text."""
    found = on_store(load(store).settings, list_kept)
    for kept in found:
        item = kept.item
        when = f"{datetime.fromtimestamp(item.at, UTC):%Y-%m-%d %H:%M}Z" if item.at else "-"
        where = f"{item.row.key} {item.row.name}".strip() if item.what == "damaged" else kept.network
        click.echo(f"{kept.id}  {when:17}  {item.what:8}  {where}: {item.reason or 'no reason was kept'}")
    if not found:
        click.echo("Nothing is set aside.")


@aside_command.command("show")
@ids_argument
@store_option
def show_command(ids: tuple[str, ...], store: str | None) -> None:
    """Print their stored text, which may be private."""
    for kept in on_store(load(store).settings, partial(find_kept, ids=ids)):
        click.echo(kept.item.text)


@aside_command.command("retry")
@ids_argument
@store_option
def retry_command(ids: tuple[str, ...], store: str | None) -> None:
    """Queue messages again, or put records back. The bot may be running."""
    settings = load(store).settings
    for kept in on_store(settings, partial(find_kept, ids=ids)):
        change_store(settings, partial(retry, kept=kept))
        click.echo(f"{kept.id} is put back.")


@aside_command.command("discard")
@ids_argument
@yes_option
@store_option
def discard_command(ids: tuple[str, ...], yes: bool, store: str | None) -> None:
    """Delete them for good."""
    settings = load(store).settings
    found = on_store(settings, partial(find_kept, ids=ids))
    if not yes:
        click.confirm(f"Delete {counted(len(found), 'item')} for good?", abort=True)
    for kept in found:
        change_store(settings, partial(discard, kept=kept))
        click.echo(f"{kept.id} is deleted.")
