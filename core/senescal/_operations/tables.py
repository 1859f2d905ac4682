"""List, find, export and import tables."""

import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple, NoReturn

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json, to_json

from senescal._model.archive import ARCHIVE_FORMAT, ARCHIVE_VERSION, read_table
from senescal._model.edit import Edit
from senescal._model.journal import ChatLine, Count, JournalEntry, load_entry, position
from senescal._model.notes import Note
from senescal._model.prompts import Board, Offer, Question
from senescal._model.records import Draft
from senescal._model.tables import (
    ROOMS_FOR_AN_ACCOUNT,
    Account,
    Handle,
    Member,
    People,
    Room,
    Rules,
    Seat,
    Table,
    own_table,
    place_id,
)
from senescal._model.timers import Timer
from senescal._operations.backup import is_backup
from senescal._operations.files import first_bytes, private_file, readable_file
from senescal._operations.stores import TRIES, Track, read_draft, untracked
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import SetupError
from senescal._store import Store, keys
from senescal._store.documents import VERSION, Document
from senescal._text.typed import fold

SHORTEST_ID = 4

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]
EntryId = Annotated[str, Field(pattern=r"^(0|[1-9][0-9]{0,17})-(0|[1-9][0-9]{0,17})$")]
FieldName = Annotated[str, Field(pattern=r"^[^@\t\n][^\t\n]*$")]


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


class Archive(BaseModel):
    """The file that `/mesa exportar` makes."""

    table: Id
    places: dict[Id, Place]
    records: dict[FieldName, str]
    journal: dict[EntryId, dict[str, Any]]
    chat: dict[str, dict[str, Any]]

    def draft(self) -> Draft:
        return Draft(Document(keys.table(self.table), self.records), lambda kind: kind.record_name)


async def export_table(store: Store, table_id: str, path: Path, *, with_notes: bool = False) -> None:
    beginning = first_bytes(path)
    if beginning is not None and f'"{ARCHIVE_FORMAT}"'.encode() not in beginning[:100]:
        raise SetupError(f"{path} exists and is not an exported table, so it is not replaced. Choose another name.")
    for _ in range(TRIES):
        # It takes several reads, which agree only if no command came between them.
        version = await store.fields(keys.table(table_id), [VERSION])
        pieces = [piece async for piece in read_table(store, table_id, notes_of=None if with_notes else "")]
        if version and version == await store.fields(keys.table(table_id), [VERSION]):
            with private_file(path) as file:
                file.writelines(pieces)
            return
    raise SetupError("The table keeps changing, so nothing was written. Try again when it is quiet.")


def read_archive(path: Path) -> Archive:
    document = _read_json(path)
    if not isinstance(document, dict) or document.get("format") != ARCHIVE_FORMAT:
        raise SetupError(f"{path} is not a table from `/mesa exportar` or `senescal table export`.")
    # Older stored data: people keep exports, so every earlier version must open.
    if document.get("version") not in range(1, ARCHIVE_VERSION + 1):
        raise SetupError(f"{path} is not in a version from 1 to {ARCHIVE_VERSION}. A newer Senescal may read it.")
    try:
        archive = Archive.model_validate(document)
        _check(archive)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = f"{error.title} {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
    except ValueError as error:
        reason = str(error)
    else:
        return archive
    raise SetupError(f"{path} cannot be imported ({' '.join(reason.split())[:200]}). Export the table again.")


def _read_json(path: Path) -> object:
    try:
        with readable_file(path) as file:
            data = file.read()
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if is_backup(data[:4096]):
        raise SetupError(f"{path} is a backup of a whole store. Use `senescal restore`.")
    try:
        return json.loads(data)  # it knows UTF-16 and byte order marks
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text, as an exported table is.") from None
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{path} is not an exported table, or it is damaged: {error}.") from None


def _check(archive: Archive) -> None:
    """Check all that the core will rely on, since anyone may have edited the file."""
    to_json(archive.model_dump())  # half a surrogate pair is valid JSON that no store takes
    for name, stored in archive.records.items():
        if not _is_a_record(stored):
            raise ValueError(f"the record {name} is damaged")
    records = archive.draft()
    for kind in (Member, Handle, Note, Rules, Timer, Offer, Board, Question):
        records.every(kind)
    if not (table := records.find(Table)):
        raise ValueError("the table's own record is missing")
    if not {*table.rooms, *table.away} <= archive.places.keys():
        raise ValueError("a room has no address")
    count = records.get(Count)
    for entry_id, entry in archive.journal.items():
        JournalEntry.model_validate(entry)
        if not (0, 0) < position(entry_id) <= (count.public, count.private):
            raise ValueError(f"journal entry {entry_id} is outside the table's count")
    for line in archive.chat.values():
        ChatLine.model_validate(line)


def _is_a_record(stored: str) -> bool:
    """Only the version and the JSON are checked, since the record's plugin may not be installed."""
    version, _, body = stored.partition(":")
    try:
        return version.isdecimal() and isinstance(from_json(body), dict)
    except ValueError:
        return False


async def import_table(edit: Edit, archive: Archive) -> None:
    """Store an exported table, with all that leads to it from outside: rooms, accounts and timers."""
    table_id, source = archive.table, archive.draft()
    table, records = source.get(Table), await edit.draft(keys.table(table_id))
    if records.version:
        _refuse("This table is here already, or its room has started a new one", table_id)
    for room_id, seat in (table.away | table.rooms).items():
        room = await _place_room(edit, room_id, seat, archive.places[room_id])
        if room_id in table.rooms and not seat.group:
            await _link(edit, room_id, room, table_id)
    for member_id, member in source.every(Member).items():
        groups = [table.rooms[each].group or each for each in member.rooms if each in table.rooms]
        if groups := [each for each in groups if not archive.places.get(each, Place("")).private]:
            account = (await edit.draft(keys.account(member_id))).get(Account)
            account.rooms = list(dict.fromkeys([*account.rooms, *groups]))[-ROOMS_FOR_AN_ACCOUNT:]
    for name, stored in archive.records.items():
        records.overwrite(name, stored)
    for key, timer in source.every(Timer).items():
        edit.transaction.score(keys.timers(timer.network), f"{table_id}:{key}", timer.due)
    for entry_id in sorted(archive.journal, key=position):
        edit.transaction.append(keys.journal(table_id), to_json(archive.journal[entry_id]).decode(), entry_id)
    for message, line in archive.chat.items():
        edit.transaction.set_field(keys.chat(table_id), message, to_json(line).decode())


async def _place_room(edit: Edit, room_id: str, seat: Seat, place: Place) -> Room:
    """Record a room's address. A room that moved keeps the id of its first one, so the present one becomes an alias."""
    present_id = place_id(seat.network, place)
    room = (await edit.draft(keys.room(room_id))).get(Room)
    present = (await edit.draft(keys.room(present_id))).get(Room)
    for known_as in {present_id, present.alias_of, room.alias_of} - {room_id, ""}:
        known = (await edit.draft(keys.room(known_as))).get(Room)
        for table_id in filter(None, (known.linked_to, own_table(known_as))):
            if known_as in (await edit.draft(keys.table(table_id))).get(Table).rooms:
                _refuse(f"The room {seat.title or place.address} sits at another table", table_id)
    # If the room has moved again since the export, the address that this store already has is the right one.
    moved_on = present.alias_of == room_id or (present is room and not room.alias_of)
    if not (room.place.address and moved_on):
        room.place = place
    present.alias_of = room_id
    room.alias_of = ""
    return room


async def _link(edit: Edit, room_id: str, room: Room, table_id: str) -> None:
    if room.linked_to not in ("", table_id):
        other = (await edit.draft(keys.table(room.linked_to))).get(Table)
        if room_id in other.rooms:
            _refuse(f"The room {other.room_title(room_id)} sits at another table", room.linked_to)
    room.linked_to = "" if own_table(room_id) == table_id else table_id
    if room.linked_to:
        # As with /vincular, the room's own table is kept for when it leaves.
        former = (await edit.draft(keys.table(own_table(room_id)))).find(Table)
        if former and room_id in former.rooms:
            former.away = {key: former.rooms.pop(key) for key in former.with_topics(room_id)}


def _refuse(reason: str, table_id: str) -> NoReturn:
    raise SetupError(f"{reason}. To replace that table, first run `senescal table delete {table_id}`.")
