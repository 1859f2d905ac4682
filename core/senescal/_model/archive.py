"""One whole table in the store: read it out, or erase it."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from senescal._model.edit import Edit
from senescal._model.journal import PRIVATE_STACK
from senescal._model.tables import Table
from senescal._model.timers import Timer
from senescal._store import Store, keys

ARCHIVE_FORMAT = "senescal-table"
ARCHIVE_VERSION = 1


async def read_table(store: Store, table_id: str) -> dict[str, Any]:
    """The table as JSON. Records keep their stored text, so that those of any plugin come back whole."""
    fields = await store.fields(keys.table(table_id))
    chat = await store.fields(keys.chat(table_id))
    seats = _content(fields.get("core.Table:"))
    return {
        "format": ARCHIVE_FORMAT,
        "version": ARCHIVE_VERSION,
        "table": table_id,
        "places": await _places(store, [*seats.get("rooms", ()), *seats.get("away", ())]),
        "records": {name: fields[name] for name in sorted(fields) if not name.startswith("@")},
        "journal": {entry.id: from_json(entry.value) async for entry in store.walk(keys.journal(table_id))},
        "chat": {message: from_json(chat[message]) for message in sorted(chat)},
    }


async def _places(store: Store, room_ids: Iterable[str]) -> dict[str, Any]:
    """Each room's address. Another installation needs it, since a room's id is only a hash."""
    rooms = {each: _content((await store.fields(keys.room(each))).get("core.Room:")) for each in room_ids}
    return {room_id: room["place"] for room_id, room in rooms.items() if room}


def _content(record: str | None) -> Any:
    return from_json(record.partition(":")[2]) if record else {}


async def delete_table(edit: Edit, table_id: str) -> None:
    """Its rooms are not changed here. Each starts a new table with its next message."""
    records = await edit.draft(keys.table(table_id))
    for key, timer in records.every(Timer).items():
        edit.transaction.score(keys.timers(timer.network), f"{table_id}:{key}", None)
    stacks = [keys.undo(table_id, each) for each in (*records.get(Table).channels, PRIVATE_STACK)]
    for key in (keys.journal(table_id), keys.chat(table_id), *stacks):
        edit.transaction.delete(key)
    await edit.wipe(keys.table(table_id))
