"""Find the table of an arrival, and seat its room and its sender."""

from collections.abc import Collection

from senescal._engine.attempt import Attempt
from senescal._engine.scope import Scope
from senescal._model.edit import Edit
from senescal._model.journal import Count
from senescal._model.records import Draft
from senescal._model.tables import (
    MAIN_CHANNEL,
    ROOMS_FOR_AN_ACCOUNT,
    Account,
    Member,
    Person,
    Room,
    Seat,
    Table,
    account_id,
    own_table,
    place_id,
)
from senescal._protocol.arrivals import Arrival, Place, Sender
from senescal._store import keys
from senescal._text.typed import display_name, person_name


async def find_room(attempt: Edit, room_id: str) -> tuple[str, Room]:
    room = (await attempt.draft(keys.room(room_id))).get(Room)
    return await find_room(attempt, room.alias_of) if room.alias_of else (room_id, room)


async def table_of(attempt: Edit, room_id: str, room: Room) -> tuple[str, Draft]:
    if room.linked_to:
        records = await attempt.draft(keys.table(room.linked_to))
        if room_id in records.get(Table).rooms:
            return room.linked_to, records
        room.linked_to = ""  # it was unlinked from another room, or that table was deleted
    return own_table(room_id), await attempt.draft(keys.table(own_table(room_id)))


async def tables_of(attempt: Attempt, account: Account) -> dict[str, Draft]:
    return dict([await table_of(attempt, *await find_room(attempt, room_id)) for room_id in account.rooms])


async def open_scope(
    attempt: Attempt, arrival: Arrival, sender: Sender | None = None, unconfirmed: Collection[str] = ()
) -> Scope | None:
    """Seat the room and the sender if they are new. None if the operator does not let them in."""
    network, place = attempt.request.network, arrival.place
    group_id, room = await find_room(attempt, place_id(network, Place(place.address, private=place.private)))
    tables: dict[str, Draft] = {}
    chosen = ""
    if place.private:
        account = (await attempt.draft(keys.account(account_id(network, place.address)))).get(Account)
        tables, chosen = await tables_of(attempt, account), account.chosen_table
    if not room.place.address:
        restricted = network in attempt.host.networks  # the terminal is open to anyone
        if restricted and not (tables or attempt.settings.allows(network, sender)):
            return None
        room.place = Place(place.address, private=place.private)

    if tables and chosen != own_table(group_id):
        table_id = chosen if chosen in tables else next(iter(tables))
        scope = Scope(attempt, table_id, tables[table_id], network, private=True, unconfirmed=unconfirmed)
        scope.must_choose = len(tables) > 1 and chosen not in tables
    else:
        scope = Scope(attempt, *await table_of(attempt, group_id, room), network)
    scope.place, scope.group_id, scope.room, scope.room_id = place, group_id, room, group_id
    if place.topic:
        scope.room_id, topic = await find_room(attempt, place_id(network, place))
        topic.place = place
    if not scope.private:
        _seat_room(scope, arrival)
    if sender:
        await _seat_person(scope, sender, arrival.at)
    return scope


def _seat_room(scope: Scope, arrival: Arrival) -> None:
    table = scope.table
    table.first_room = table.first_room or scope.group_id
    if scope.group_id not in table.rooms:
        table.rooms |= table.away or {scope.group_id: Seat(network=scope.network)}
        table.away = {}
    seat = table.rooms[scope.group_id]
    if arrival.title:
        seat.title = display_name(arrival.title)
    seat.encrypted = seat.encrypted or arrival.encrypted
    scope.channel = table.rooms.get(scope.room_id, seat).channel


async def _seat_person(scope: Scope, sender: Sender, at: float) -> None:
    if not sender.account:
        scope.person = Person("", person_name(sender.name))
        return
    scope.account_id = account_id(scope.network, sender.account)
    known = scope.people.member(scope.account_id)
    member = scope.people.enrol(scope.network, sender)
    if not known:
        member.since = scope.records.get(Count).public
    scope.person = Person(member.same_person[0] if member.same_person else scope.account_id, person_name(sender.name))
    main = scope.records.get(Member, scope.person.id)
    if member.same_person:
        main.last_account = scope.account_id
    if scope.private:
        own = scope.own_channels = await scope.channels_of(scope.person.id)
        scope.channel = main.last_channel if main.last_channel in own else next(iter(own), MAIN_CHANNEL)
        scope.must_choose |= scope.is_unconfirmed
        return
    account = (await scope.attempt.draft(keys.account(scope.account_id))).get(Account)
    if at < account.left.get(scope.group_id, 0):
        return
    if scope.group_id not in account.rooms and not scope.room.place.private:
        account.rooms = [*account.rooms, scope.group_id][-ROOMS_FOR_AN_ACCOUNT:]
    main.last_channel = scope.channel
    seat_id = scope.room_id if scope.seated else scope.group_id
    if seat_id not in member.rooms:
        member.rooms.append(seat_id)
