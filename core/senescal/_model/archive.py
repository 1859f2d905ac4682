"""One whole table, read out of the store as JSON."""

from collections.abc import AsyncIterator, Iterable
from typing import Any

from pydantic_core import from_json, to_json

from senescal._model.notes import is_anothers_note
from senescal._model.records import Damaged, Row
from senescal._model.timers import is_job
from senescal._store import Store, keys

ARCHIVE_FORMAT = "senescal-table"
ARCHIVE_VERSION = 3
"""Every version has the same layout, and records that an earlier release would misread."""


async def read_table(store: Store, table_id: str, *, notes_of: str | None) -> AsyncIterator[bytes]:
    """The JSON, piece by piece. Records keep their stored text, so that those of any plugin come back whole.

    It holds the notes of the person `notes_of`: nobody's if that is empty, and everyone's if it is None.
    Only then does it hold the jobs under way, whose arguments may be the operator's secrets.
    """
    fields = await store.fields(keys.table(table_id))
    if notes_of is not None:
        fields = {name: stored for name, stored in fields.items() if not is_anothers_note(name, notes_of)}
        fields = {name: stored for name, stored in fields.items() if not is_job(name, stored)}
    seats = _content(fields.get("core.Table:"))
    head = {
        "format": ARCHIVE_FORMAT,
        "version": ARCHIVE_VERSION,
        "table": table_id,
        "places": await _places(store, [*seats.get("rooms", ()), *seats.get("away", ())]),
        "records": {name: fields[name] for name in sorted(fields) if not name.startswith("@")},
    }
    yield to_json(head).removesuffix(b"}")
    journal, chat = Row("entry", keys.journal(table_id)), Row("field", keys.chat(table_id))
    logs = {"journal": (journal, store.walk(journal.key)), "chat": (chat, store.walk_fields(chat.key))}
    for log, (row, rows) in logs.items():
        yield b",%b:{" % to_json(log)
        comma = b""
        async for name, stored in rows:
            yield b"%b%b:%b" % (comma, to_json(name), to_json(_json(stored, row._replace(name=name))))
            comma = b","
        yield b"}"
    yield b"}"


async def _places(store: Store, room_ids: Iterable[str]) -> dict[str, Any]:
    """Each room's address. Another installation needs it, since a room's id is only a hash."""
    rooms = {each: _content((await store.fields(keys.room(each))).get("core.Room:")) for each in room_ids}
    return {room_id: room["place"] for room_id, room in rooms.items() if room}


def _json(text: str, row: Row) -> Any:
    try:
        return from_json(text)
    except ValueError:
        raise Damaged(row, text) from None


def _content(record: str | None) -> Any:
    return from_json(record.partition(":")[2]) if record else {}
