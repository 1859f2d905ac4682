"""Put an exported table into a store, with all that leads to it from outside: rooms, accounts and timers."""

from typing import NoReturn

from pydantic_core import to_json

from senescal._model.edit import Edit
from senescal._model.journal import position
from senescal._model.tables import ROOMS_FOR_AN_ACCOUNT, Account, Member, Room, Seat, Table, own_table, place_id
from senescal._model.timers import Timer
from senescal._operations.table_file import Archive
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import SetupError
from senescal._store import keys


async def import_table(edit: Edit, archive: Archive) -> None:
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
    """A room that moved has the id of its first address, so its present one must lead there."""
    present_id = place_id(seat.network, place)
    room = (await edit.draft(keys.room(room_id))).get(Room)
    present = (await edit.draft(keys.room(present_id))).get(Room)
    for known_as in {present_id, present.alias_of, room.alias_of} - {room_id, ""}:
        known = (await edit.draft(keys.room(known_as))).get(Room)
        for table_id in filter(None, (known.linked_to, own_table(known_as))):
            if known_as in (await edit.draft(keys.table(table_id))).get(Table).rooms:
                _refuse(f"The room {seat.title or place.address} sits at another table", table_id)
    # An address that this installation has followed since the export is the newer one.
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
