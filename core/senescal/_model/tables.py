"""The core's records of tables, rooms and people. Undo never touches these."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from senescal._model.records import Draft, Record
from senescal._protocol.arrivals import Place, Sender
from senescal._store.keys import id_of
from senescal._text.typed import display_name, fold, person_name

MAIN_CHANNEL = "main"
ROOMS_FOR_AN_ACCOUNT = 100


def place_id(network: str, place: Place) -> str:
    return id_of("private" if place.private else "room", network, place.address, place.topic)


def account_id(network: str, account: str) -> str:
    """Also the id of its person at every table, until they join it to another account."""
    return id_of("account", network, account)


def own_table(room_id: str) -> str:
    return id_of("table", room_id)


class Room(Record):
    """The one record of a room's document. A room's id is that of the first place it had."""

    record_name: ClassVar[str] = "core.Room"
    place: Place = Place("")
    alias_of: str = ""
    """Set when this is only a later address of that room."""
    linked_to: str = ""
    told_closed_at: float = 0
    """When the table last heard that this room takes no mail."""
    told_late_at: float = 0
    warned_of_secrets_at: float = 0
    expired: int = 0
    """How many messages it never took, and has not been told of."""
    open_secrets: dict[str, tuple[str, float]] = {}
    """By account id, the series and time of a secret post that may still have pieces on their way."""


class Account(Record):
    """The one record of an account's document: what leads from a private chat to a table."""

    record_name: ClassVar[str] = "core.Account"
    rooms: list[str] = []
    left: dict[str, float] = {}
    """When they left each room, so that an older message which comes late does not seat them again."""
    chosen_table: str = ""


class Seat(Record):
    """A room's place at a table."""

    network: str
    channel: str = MAIN_CHANNEL
    title: str = ""
    encrypted: bool = False
    group: str = ""
    """For a topic, the room that it belongs to."""
    quiet: bool = False
    """A forum that was linked from one of its topics. It is treated like a topic with no channel."""


class Table(Record):
    record_name: ClassVar[str] = "core.Table"
    first_room: str = ""
    rooms: dict[str, Seat] = {}
    away: dict[str, Seat] = {}
    """The seats of the first room and its topics, while it is linked to another table."""
    channels: dict[str, str] = {MAIN_CHANNEL: ""}
    former_channels: dict[str, str] = {}
    """The names of those that were deleted, for the chronicle."""
    narrators: list[str] = []
    secrets_from: dict[str, float] = {}
    """By person: when they took the role with no Narrador's consent. Earlier secrets are not theirs to read."""
    last_narrator: str = ""
    relay: bool = True
    keeps_chat: bool = False
    plugins_off: list[str] = []
    plugins_on: list[str] = []
    """This matters only for a plugin that is off by default."""

    def with_topics(self, room_id: str) -> list[str]:
        return [key for key, seat in self.rooms.items() if room_id in (key, seat.group)]

    def room_title(self, room_id: str) -> str:
        seat = self.rooms[room_id]
        return seat.title or seat.network.capitalize()

    def title(self) -> str:
        return next((seat.title for seat in self.rooms.values() if seat.title), "")


class Rules(Record):
    record_name: ClassVar[str] = "core.Rules"
    language: str = ""
    time_zone: str = ""
    options: dict[str, str] = {}


class Member(Record):
    """One account at one table."""

    record_name: ClassVar[str] = "core.Member"
    network: str = ""
    account: str = ""
    name: str = ""
    handle: str = ""
    rooms: list[str] = []
    same_person: list[str] = []
    """Every account of this person, if there are several. The first one's id is the person's."""
    last_account: str = ""
    """This and `last_channel` are kept only on the person's first account."""
    last_channel: str = ""
    since: int = 0
    """No journal entry with a lower number refers to them."""


class Handle(Record):
    """Keyed by network and folded handle."""

    record_name: ClassVar[str] = "core.Handle"
    member: str = ""


@dataclass(frozen=True, slots=True)
class Person:
    """Someone at the table. An anonymous sender's `id` is empty."""

    id: str
    name: str


class People:
    def __init__(self, records: Draft) -> None:
        self._records = records

    def member(self, member_id: str) -> Member | None:
        return self._records.find(Member, member_id)

    def enrol(self, network: str, sender: Sender) -> Member:
        member_id = account_id(network, sender.account)
        member = self._records.get(Member, member_id)
        if (member.account, member.name, member.handle) != (sender.account, sender.name, sender.handle):
            member.network, member.account = network, sender.account
            member.name, member.handle = sender.name, sender.handle
            if sender.handle:
                self._records.get(Handle, _handle_key(network, sender.handle)).member = member_id
        return member

    def ids(self, person: str) -> list[str]:
        """Every id that this person has had, the current one first."""
        member = self.member(person)
        return (member and member.same_person) or [person]

    def accounts(self, person: str) -> list[Member]:
        return [member for member_id in self.ids(person) if (member := self.member(member_id))]

    def reachable(self, person: str) -> Member | None:
        """The account they last spoke from."""
        main = self.member(self.ids(person)[0])
        return self.member(main.last_account) if main and main.last_account else main

    def name(self, person: str) -> str:
        member = self.member(person)
        return person_name(member.name) if member else "?"

    def account_on(self, network: str, person: str) -> str:
        return next((member.account for member in self.accounts(person) if member.network == network), "")

    def mentioned(self, network: str, mention: str) -> str:
        """The id of the person with this account or handle, if they sit here."""
        member_id = account_id(network, mention)
        if not self.member(member_id):
            handle = self._records.find(Handle, _handle_key(network, mention))
            member_id = handle.member if handle else ""
        return self.ids(member_id)[0] if member_id and self.member(member_id) else ""

    def everyone(self) -> list[str]:
        return [key for key in self._records.every(Member) if self.ids(key)[0] == key]

    def called(self, name: str) -> list[str]:
        """With `@`, only a handle fits: unlike a display name, nobody else can take it."""
        wanted, members = fold(name), self._records.every(Member).items()
        found = [key for key, each in members if fold(each.handle) in (wanted, f"@{wanted}")]
        found += [key for key, each in members if wanted[:1] != "@" and wanted in _spellings(each.name)]
        return list(dict.fromkeys(self.ids(key)[0] for key in found)) if wanted else []


@lru_cache(4096)
def _spellings(name: str) -> tuple[str, str]:
    """As their network shows it, and as the bot does."""
    return fold(display_name(name)), fold(person_name(name))


def _handle_key(network: str, handle: str) -> str:
    return account_id(network, handle.casefold())
