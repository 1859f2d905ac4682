"""Store an exported table, whole or not at all."""

from collections.abc import Iterator
from typing import NoReturn

from senescal._model.edit import Edit
from senescal._model.tables import (
    ROOMS_FOR_AN_ACCOUNT,
    Account,
    Member,
    Room,
    Seat,
    Table,
    own_table,
    place_id,
)
from senescal._model.timers import Timer
from senescal._operations.backup import in_commits
from senescal._operations.stores import Track, atomically, untracked
from senescal._operations.table_files import Archive, Head
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import SetupError
from senescal._store import Conflict, Item, Store, Transaction, keys
from senescal._store.documents import Documents

_LOGS = {"journal": keys.journal, "chat": keys.chat}


async def import_table(store: Store, archive: Archive, track: Track = untracked) -> None:
    """The journal and the chat take many commits, so they wait under other keys until the last one."""
    table_id, token = archive.head.table, keys.new_id()
    claim, waiting = keys.importing(table_id), {log: keys.importing(table_id, log) for log in _LOGS}

    async def seat_in_one_commit(edit: Edit) -> None:
        await _seat(edit, archive.head)
        edit.transaction.expect_value(claim, token)
        edit.transaction.delete(claim)
        for log, key_of in _LOGS.items():
            edit.transaction.move(waiting[log], key_of(table_id))

    async def start_afresh(token: str | None) -> None:
        fresh = Transaction()
        for key in (claim, *waiting.values()):
            fresh.delete(key)
        if token:
            fresh.put(claim, token)
        await store.commit(fresh)

    # A trial, so that a table that cannot be seated is refused before anything is written.
    await _seat(Edit(store, Documents(store), lambda kind: kind.record_name), archive.head)
    await start_afresh(token)
    try:
        advance = track("Importing", archive.length)
        for transaction, count in in_commits(_items(archive, waiting)):
            transaction.expect_value(claim, token)
            await store.commit(transaction)
            advance(count)
        await atomically(store, seat_in_one_commit)
    except Conflict:
        raise SetupError("Another import of this table has started, so this one has stopped.") from None
    finally:
        if await store.value(claim) == token:
            await start_afresh(None)


def _items(archive: Archive, waiting: dict[str, str]) -> Iterator[Item]:
    for log, key in waiting.items():
        for row in archive.log(log):
            yield Item("entries" if log == "journal" else "fields", key, [row])


async def _seat(edit: Edit, archive: Head) -> None:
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
