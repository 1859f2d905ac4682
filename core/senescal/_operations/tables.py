"""List, find and export tables."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from senescal._model.archive import ARCHIVE_FORMAT, read_table
from senescal._model.journal import load_entry
from senescal._model.tables import (
    People,
    Table,
)
from senescal._operations.files import first_bytes, private_file
from senescal._operations.stores import TRIES, Track, read_draft, untracked
from senescal._protocol.errors import SetupError
from senescal._store import Store, keys
from senescal._store.documents import VERSION
from senescal._text.typed import fold

SHORTEST_ID = 4


class Summary(NamedTuple):
    id: str
    title: str
    rooms: list[str]
    people: int
    last_played: float | None


async def table_ids(store: Store) -> list[str]:
    return [key.removeprefix(keys.table("")) for key in await store.keys(keys.table(""))]


async def summarise(store: Store, table_id: str) -> Summary:
    records = await read_draft(store, keys.table(table_id))
    table = records.get(Table)
    rooms = [f"{table.room_title(key)} ({seat.network})" for key, seat in table.rooms.items() if not seat.group]
    title = table.title() or next((seat.title for seat in table.away.values()), "")
    latest = await store.entries(keys.journal(table_id), 1, newest_first=True)
    played = load_entry(table_id, latest[0]).at if latest else None
    return Summary(table_id, title, rooms, len(People(records).everyone()), played)


async def list_tables(store: Store, track: Track = untracked) -> list[Summary]:
    """The most recently played first."""
    ids, tables = await table_ids(store), []
    advance = track("Reading tables", len(ids))
    for table_id in ids:
        tables.append(await summarise(store, table_id))
        advance(1)
    return sorted(tables, key=lambda each: (-(each.last_played or 0), each.id))


async def find_table(store: Store, typed: str) -> Summary:
    """By its id, the start of its id, or its whole title."""
    wanted = fold(typed)
    ids = [each for each in await table_ids(store) if len(wanted) >= SHORTEST_ID and each.startswith(wanted)]
    found = [await summarise(store, each) for each in ids]
    found = found or [each for each in await list_tables(store) if wanted and fold(each.title) == wanted]
    if not found:
        raise SetupError(f"There is no table {typed!r}. `senescal table list` shows them.")
    if len(found) > 1:
        raise SetupError(f"Several tables answer to {typed!r}. Give one id: {', '.join(each.id for each in found)}.")
    return found[0]


async def export_table(
    store: Store, table_id: str, path: Path, track: Track = untracked, *, with_notes: bool = False
) -> None:
    beginning = first_bytes(path)
    if beginning is not None and f'"{ARCHIVE_FORMAT}"'.encode() not in beginning[:100]:
        raise SetupError(f"{path} exists and is not an exported table, so it is not replaced. Choose another name.")
    for _ in range(TRIES):
        # It takes several reads, which agree only if no command came between them.
        version, advance = await store.fields(keys.table(table_id), [VERSION]), track("Exporting", None)
        with TemporaryFile() as spool:
            async for piece in read_table(store, table_id, notes_of=None if with_notes else ""):
                spool.write(piece)
                advance(1)
            if version and version == await store.fields(keys.table(table_id), [VERSION]):
                spool.seek(0)
                with private_file(path) as file:
                    shutil.copyfileobj(spool, file)
                return
    raise SetupError("The table keeps changing, so nothing was written. Try again when it is quiet.")
