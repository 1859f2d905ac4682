"""Where an arrival happens: its room, table, channel and person."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from senescal._delivery.arrivals import Arrival, Place, Sender
from senescal._delivery.protocol import Rejected, RoomClosed, RoomMoved
from senescal._engine.events import EVERY_CHANNEL, Audience
from senescal._engine.people import People, Person
from senescal._engine.records import Draft
from senescal._engine.seating import (
    MAIN_CHANNEL,
    Account,
    Member,
    Room,
    Rules,
    Seat,
    Table,
    account_id,
    own_table,
    place_id,
)
from senescal._engine.work import Work
from senescal._store import keys
from senescal._words.render import Renderer
from senescal._words.typed import display_name

NOBODY = Person("", "")
ROOMS_FOR_AN_ACCOUNT = 100


@dataclass
class Stage:
    work: Work
    table_id: str
    records: Draft
    network: str
    channel: str = MAIN_CHANNEL
    place: Place | None = None
    """None for a timer."""
    room_id: str = ""
    group_id: str = ""
    """The room itself, or the group that this topic belongs to."""
    room: Room = field(default_factory=Room)
    """The group's record."""
    person: Person = NOBODY
    account_id: str = ""
    private: bool = False
    """A private chat that acts at a table elsewhere."""
    must_choose: bool = False
    """A private chat of someone with several tables, who has picked none."""
    own_channels: Sequence[str] = ()
    """In a private chat, the channels that the person reads."""

    def __post_init__(self) -> None:
        self.table = self.records.get(Table)
        self.people = People(self.records)

    @property
    def language(self) -> str:
        rules = self.records.find(Rules)
        return (rules and rules.language) or self.work.engine.settings.language

    @property
    def is_narrator(self) -> bool:
        return self.person.id in self.table.narrators

    @property
    def seated(self) -> bool:
        """False in a private chat, and in a topic that was never given a channel."""
        return self.room_id in self.table.rooms and not self.table.rooms[self.room_id].quiet

    def renderer(self, *, secrets: bool = False) -> Renderer:
        return Renderer(self.work.engine.host.catalogues, self.language, self.people.name, secrets=secrets)

    def may_see(self, audience: Audience) -> bool:
        """Whether something meant for `audience` may be shown in this room."""
        if not self.private:
            return audience.channel in (EVERY_CHANNEL, self.channel)
        if self.is_narrator or not set(audience.people).isdisjoint(self.people.ids(self.person.id)):
            return True
        return audience.channel in (EVERY_CHANNEL, *self.own_channels)

    async def channels_of(self, person: str) -> list[str]:
        """Those of the rooms that they are in now. Whoever is in a forum reads all its topics."""
        rooms: set[str] = set()
        for member_id in self.people.ids(person):
            rooms.update((await self.work.draft(keys.account(member_id))).get(Account).rooms)
        rooms.update(place_id(each.network, Place(each.account, private=True)) for each in self.people.accounts(person))
        seats = self.table.rooms.items()
        return [seat.channel for room_id, seat in seats if (seat.group or room_id) in rooms and not seat.quiet]

    async def is_admin(self) -> bool:
        member = self.people.member(self.account_id)
        if not (self.place and member) or self.private:
            return False
        try:
            return self.place.private or await self.work.visit.adapter.is_admin(self.place, member.account)
        except (Rejected, RoomClosed, RoomMoved):
            return False


async def find_room(work: Work, room_id: str) -> tuple[str, Room]:
    room = (await work.draft(keys.room(room_id))).get(Room)
    return await find_room(work, room.alias_of) if room.alias_of else (room_id, room)


async def table_of(work: Work, room_id: str, room: Room) -> tuple[str, Draft]:
    if room.linked_to:
        records = await work.draft(keys.table(room.linked_to))
        if room_id in records.get(Table).rooms:
            return room.linked_to, records
        room.linked_to = ""  # it was unlinked from another room, or that table was deleted
    return own_table(room_id), await work.draft(keys.table(own_table(room_id)))


async def tables_of(work: Work, account: Account) -> dict[str, Draft]:
    return dict([await table_of(work, *await find_room(work, room_id)) for room_id in account.rooms])


async def open_stage(work: Work, arrival: Arrival, sender: Sender | None = None) -> Stage | None:
    """Seat the room and the sender if they are new. None if the operator does not let them in."""
    network, place = work.visit.network, arrival.place
    group_id, room = await find_room(work, place_id(network, Place(place.address, private=place.private)))
    tables: dict[str, Draft] = {}
    chosen = ""
    if place.private:
        account = (await work.draft(keys.account(account_id(network, place.address)))).get(Account)
        tables, chosen = await tables_of(work, account), account.chosen_table
    if not room.place.address:
        if not (tables or work.engine.allows(network, sender)):
            return None
        room.place = Place(place.address, private=place.private)

    if tables and chosen != own_table(group_id):
        table_id = chosen if chosen in tables else next(iter(tables))
        stage = Stage(work, table_id, tables[table_id], network, private=True)
        stage.must_choose = len(tables) > 1 and chosen not in tables
    else:
        stage = Stage(work, *await table_of(work, group_id, room), network)
    stage.place, stage.group_id, stage.room, stage.room_id = place, group_id, room, group_id
    if place.topic:
        stage.room_id, topic = await find_room(work, place_id(network, place))
        topic.place = place
    if not stage.private:
        _seat_room(stage, arrival)
    if sender:
        await _seat_person(stage, sender, arrival.at)
    return stage


def _seat_room(stage: Stage, arrival: Arrival) -> None:
    table = stage.table
    table.first_room = table.first_room or stage.group_id
    if stage.group_id not in table.rooms:
        table.rooms |= table.away or {stage.group_id: Seat(network=stage.network)}
        table.away = {}
    seat = table.rooms[stage.group_id]
    if arrival.title:
        seat.title = display_name(arrival.title)
    seat.encrypted = seat.encrypted or arrival.encrypted
    stage.channel = table.rooms.get(stage.room_id, seat).channel


async def _seat_person(stage: Stage, sender: Sender, at: float) -> None:
    if not sender.account:
        stage.person = Person("", display_name(sender.name))
        return
    member = stage.people.enrol(stage.network, sender)
    stage.account_id = account_id(stage.network, sender.account)
    stage.person = Person(member.same_person[0] if member.same_person else stage.account_id, display_name(sender.name))
    main = stage.records.get(Member, stage.person.id)
    if member.same_person:
        main.last_account = stage.account_id
    if stage.private:
        own = stage.own_channels = await stage.channels_of(stage.person.id)
        stage.channel = main.last_channel if main.last_channel in own else next(iter(own), MAIN_CHANNEL)
        return
    account = (await stage.work.draft(keys.account(stage.account_id))).get(Account)
    if at < account.left.get(stage.group_id, 0):
        return
    if stage.group_id not in account.rooms and not stage.room.place.private:
        account.rooms = [*account.rooms, stage.group_id][-ROOMS_FOR_AN_ACCOUNT:]
    main.last_channel = stage.channel
    seat_id = stage.room_id if stage.seated else stage.group_id
    if seat_id not in member.rooms:
        member.rooms.append(seat_id)
