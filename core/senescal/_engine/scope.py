"""Where an arrival happens: its room, table, channel and person."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from zoneinfo import ZoneInfo

import structlog
from structlog.typing import FilteringBoundLogger

from senescal._engine.attempt import Attempt
from senescal._grammar.commands import Command
from senescal._grammar.wordings import Vocabulary
from senescal._model.declarations import Source
from senescal._model.events import EVERY_CHANNEL, Audience, Refusal
from senescal._model.journal import JournalEntry, Passage
from senescal._model.letters import Shown, shown_id
from senescal._model.records import Draft
from senescal._model.tables import MAIN_CHANNEL, Account, People, Person, Room, Rules, Table, place_id
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import Rejected, RoomClosed, RoomMoved
from senescal._store import keys
from senescal._text.render import Renderer
from senescal._text.text import phrase

NOBODY = Person("", "")


@dataclass
class Scope:
    attempt: Attempt
    table_id: str
    records: Draft
    network: str
    channel: str = MAIN_CHANNEL
    place: Place | None = None
    """None for a timer."""
    room_id: str = ""
    group_id: str = ""
    """The room itself, or the group that this topic belongs to."""
    thread: str = ""
    """The room's thread that it happens in, and is answered in."""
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
    unconfirmed: Collection[str] = ()
    """In a private chat, the rooms that the sender may have left. They count for nothing."""

    def __post_init__(self) -> None:
        self.table = self.records.get(Table)
        self.people = People(self.records)

    @property
    def language(self) -> str:
        rules = self.records.find(Rules)
        return (rules and rules.language) or self.attempt.settings.language

    @property
    def time_zone(self) -> ZoneInfo:
        rules = self.records.find(Rules)
        return ZoneInfo((rules and rules.time_zone) or self.attempt.settings.time_zone)

    @property
    def is_narrator(self) -> bool:
        return self.person.id in self.table.narrators

    @property
    def is_unconfirmed(self) -> bool:
        return bool(self.unconfirmed) and not self.own_channels

    def require_narrator(self) -> None:
        if not self.is_narrator:
            raise Refusal(phrase("only-narrator" if self.table.narrators else "no-narrator-yet"))

    def log_for(self, module: str) -> FilteringBoundLogger:
        """A logger that names the module's plugin, this table and the command."""
        plugin = self.attempt.host.plugin_of(module)
        names = {"plugin": plugin.name if plugin else module, "table": self.table_id}
        log: FilteringBoundLogger = structlog.get_logger(**names, command=self.attempt.request.command)
        return log

    @property
    def seated(self) -> bool:
        """False in a private chat, and in a topic that was never given a channel."""
        return self.room_id in self.table.rooms and not self.table.rooms[self.room_id].quiet

    @property
    def plugins_off(self) -> list[str]:
        return self.attempt.host.off_at(self.table)

    @property
    def longest_message(self) -> int:
        return self.attempt.host.longest_message({self.network, *(seat.network for seat in self.table.rooms.values())})

    def commands(self, source: Source = "person") -> Mapping[str, Command]:
        return self.attempt.host.commands_for(source, *self.plugins_off)

    def vocabulary(self, source: Source = "person") -> Vocabulary:
        return self.attempt.host.vocabulary(source, *self.plugins_off)

    def renderer(self, *, secrets: bool = False) -> Renderer:
        return Renderer(self.attempt.host.catalogues, self.language, self.people.name, secrets=secrets)

    @property
    def secrets_from(self) -> float:
        """The time from which this Narrador reads what others were told in private."""
        return max(self.table.secrets_from.get(each, 0) for each in self.people.ids(self.person.id))

    def may_see(self, audience: Audience, at: float = inf) -> bool:
        """Whether something that was meant for `audience` at that time may be shown in this room."""
        if not self.private:
            return audience.channel in (EVERY_CHANNEL, self.channel)
        if self.is_narrator and (audience.channel or at >= self.secrets_from):
            return True
        is_theirs = not set(audience.people).isdisjoint(self.people.ids(self.person.id))
        return is_theirs or audience.channel in (EVERY_CHANNEL, *self.own_channels)

    def visible(self, entry: JournalEntry) -> list[Passage]:
        return [passage for passage in entry.passages if self.may_see(passage.audience, entry.at)]

    async def shown(self, native: str) -> Shown | None:
        """What a message in this room holds, by the network's id for it."""
        assert self.place is not None
        return await Shown.read(self.attempt.store, keys.shown(shown_id(self.network, self.place.address, native)))

    async def channels_of(self, person: str) -> list[str]:
        """The channels of the rooms that this person is in now. A forum's members read all its topics."""
        rooms: set[str] = set()
        for member_id in self.people.ids(person):
            rooms.update((await self.attempt.draft(keys.account(member_id))).get(Account).rooms)
        rooms.update(place_id(each.network, Place(each.account, private=True)) for each in self.people.accounts(person))
        if person == self.person.id:
            rooms.difference_update(self.unconfirmed)
        seats = self.table.rooms.items()
        return [seat.channel for room_id, seat in seats if (seat.group or room_id) in rooms and not seat.quiet]

    async def is_admin(self) -> bool:
        member = self.people.member(self.account_id)
        if not (self.place and member) or self.private:
            return False
        try:
            return self.place.private or await self.attempt.request.adapter.is_admin(self.place, member.account)
        except (Rejected, RoomClosed, RoomMoved):
            return False
