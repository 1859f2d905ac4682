"""What the bot knows of its rooms: their state, the place that each is to the core, and who has power there."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from senescal.adapter import Place, Port, Sender
from senescal_matrix._events import Json, is_state, part, sent_at, text
from senescal_matrix._homeserver import Homeserver, Refused, endpoint
from senescal_matrix._settings import localpart

DIRECT_MARK = "senescal.direct_with"
"""A key in the creation event of the direct rooms that the bot opens. It tells them from game rooms after a crash."""

MODERATOR = 50
_VERSIONS_THAT_LIST_CREATORS = {str(version) for version in range(1, 12)}


class MembershipChange(BaseModel):
    """A room that the bot has yet to join, or with `join` off, to decline or leave."""

    join: bool
    inviter: Sender | None = None
    direct: bool = False
    via: str = ""
    """A server that is in the room, for a join with no invite."""
    since: float = Field(default_factory=time.time)


class Undecrypted(BaseModel):
    """An encrypted event that waits for its key."""

    room_id: str
    event_id: str
    event: str
    """JSON, left as text because its sender may nest it deeper than pydantic can parse."""
    sender: str = ""
    deadline: float
    tell_at: float = 0
    """When its sender is told that it is late. Zero once they have been."""


class SavedState(BaseModel):
    """What a restart must remember besides the cursor. The note's name and the JSON's keys are a stored format."""

    model_config = ConfigDict(serialize_by_alias=True)

    pending_changes: dict[str, MembershipChange] = Field(default={}, alias="errands")
    """By room id."""
    direct_rooms: dict[str, str] = {}
    """The other person in each direct room, by room id."""
    last_spoke_in: dict[str, str] = {}
    """The direct room in which each person last wrote, by account."""
    undecrypted: list[Undecrypted] = Field(default=[], alias="sealed")
    encrypted_rooms: list[str] = []
    """Encryption is never turned off, whatever a server says later."""
    told_of_unsigned: list[str] = []
    """The accounts that have been told of a device that they have not signed."""
    faces: dict[str, str] = {}
    """The address of each picture that has been uploaded, by its initial and colour."""


def note_name(account: str) -> str:
    return f"ledger {account}"


async def load_saved_state(port: Port, account: str) -> SavedState:
    return SavedState.model_validate_json(await port.recall(note_name(account)) or "{}")


@dataclass
class Room:
    id: str
    name: str = ""
    encrypted: bool = False
    creation: Json = field(default_factory=dict)
    tombstone: Json = field(default_factory=dict)
    members: set[str] = field(default_factory=set)
    """Joined or invited."""
    names: dict[str, str] = field(default_factory=dict)

    @property
    def successor(self) -> str:
        return text(part(self.tombstone, "content"), "replacement_room")

    @property
    def predecessor(self) -> str:
        return text(part(self.creation, "content", "predecessor"), "room_id")

    @property
    def is_space(self) -> bool:
        return text(part(self.creation, "content"), "type") == "m.space"

    @property
    def created_at(self) -> float:
        return sent_at(self.creation) if self.creation else 0

    def sender(self, account: str) -> Sender:
        return Sender(account, self.names.get(account) or localpart(account), account)

    def apply(self, event: Json) -> None:
        content = part(event, "content")
        if event.get("type") == "m.room.member" and (account := text(event, "state_key")):
            if content.get("membership") in ("join", "invite"):
                self.members.add(account)
                self.names[account] = text(content, "displayname")
            else:
                self.members.discard(account)
        elif is_state(event, "m.room.name"):
            self.name = text(content, "name")
        elif is_state(event, "m.room.encryption"):
            self.encrypted = True
        elif is_state(event, "m.room.create"):
            self.creation = event
        elif is_state(event, "m.room.tombstone"):
            self.tombstone = event


class Rooms:
    def __init__(
        self, me: str, saved: SavedState, allows: Callable[[str, str], bool], is_voice: Callable[[str], bool]
    ) -> None:
        self.me = me
        self.is_voice = is_voice
        """Whether an account is one of the application service's, which count as nobody."""
        self.joined: dict[str, Room] = {}
        self._saved = saved
        self._allows = allows

    def allows(self, account: str) -> bool:
        return self._allows(account, account)

    def update(self, room_id: str, events: list[Json]) -> Room:
        room = self.joined.get(room_id) or self.joined.setdefault(room_id, Room(room_id))
        for event in events:
            if "state_key" in event:
                room.apply(event)
                if self.is_voice(account := text(event, "state_key")):
                    room.members.discard(account)
                if person := self._opened_with(event):
                    self._saved.direct_rooms.setdefault(room_id, person)
        if room.encrypted and room_id not in self._saved.encrypted_rooms:
            self._saved.encrypted_rooms.append(room_id)
        room.encrypted = room_id in self._saved.encrypted_rooms
        return room

    def forget(self, room_id: str) -> None:
        self.joined.pop(room_id, None)
        person = self._saved.direct_rooms.pop(room_id, "")
        if self._saved.last_spoke_in.get(person) == room_id:
            del self._saved.last_spoke_in[person]

    def place(self, room: Room) -> Place | None:
        """None for a Space, and for a room that the bot is in without permission."""
        if room.is_space or ((change := self._saved.pending_changes.get(room.id)) and not change.join):
            return None
        person = self._saved.direct_rooms.get(room.id)
        if person is None:
            return Place(room.id)
        if room.members <= {self.me, person}:
            return Place(person, private=True)
        # Anybody may open a direct chat, which must not be a way to bring the bot into a group.
        return Place(room.id) if self.allows(person) else None

    def direct_with(self, person: str) -> list[Room]:
        """The rooms opened as direct chats with this person, the best first."""
        ids = [room_id for room_id, owner in self._saved.direct_rooms.items() if owner == person]
        rooms = [self.joined[room_id] for room_id in ids if room_id in self.joined]
        chosen = self._saved.last_spoke_in.get(person)
        return sorted(rooms, key=lambda room: (bool(room.successor), room.id != chosen, -room.created_at))

    def upgrade_of(self, old: Room) -> Room | None:
        """Each room must name the other, or anyone could point a room of theirs at someone else's table."""
        new = self.joined.get(old.successor)
        return new if new and new.predecessor == old.id else None

    def upgraded_from(self, new: Room) -> Room | None:
        old = self.joined.get(new.predecessor)
        return old if old and old.successor == new.id else None

    def _opened_with(self, event: Json) -> str:
        """The other person, if this state event shows a direct room. The saved state may not list the room yet."""
        if event.get("sender") != self.me:
            return ""
        if is_state(event, "m.room.create"):
            return text(part(event, "content"), DIRECT_MARK)
        if event.get("state_key") == self.me and part(event, "unsigned", "prev_content").get("is_direct"):
            return text(part(event, "unsigned"), "prev_sender")
        return ""


async def is_admin(server: Homeserver, room: Room, account: str) -> bool:
    if _outranks_all(room, account):
        return True
    try:
        levels = await server.get(endpoint("rooms", room.id, "state", "m.room.power_levels", ""))
    except Refused as error:
        return account == room.creation.get("sender") and error.status == 404
    return _reaches(levels, account, MODERATOR)


async def may_write(server: Homeserver, room: Room, account: str) -> bool:
    """Asks the server, since a kick or a mute may be newer than the last sync."""
    try:
        member = await server.get(endpoint("rooms", room.id, "state", "m.room.member", account))
        levels = await server.get(endpoint("rooms", room.id, "state", "m.room.power_levels", ""))
    except Refused:
        return False
    kind = "m.room.encrypted" if room.encrypted else "m.room.message"
    needed = part(levels, "events").get(kind, levels.get("events_default", 0))
    return member.get("membership") == "join" and (_outranks_all(room, account) or _reaches(levels, account, needed))


def _outranks_all(room: Room, account: str) -> bool:
    """From version 12 a room's creators outrank everyone, and the power levels leave them out."""
    creation = part(room.creation, "content")
    if (text(creation, "room_version") or "1") in _VERSIONS_THAT_LIST_CREATORS:
        return False
    return account == room.creation.get("sender") or account in creation.get("additional_creators", [])


def _reaches(levels: Json, account: str, needed: Any) -> bool:
    level: Any = part(levels, "users").get(account, levels.get("users_default", 0))
    try:
        return int(level) >= int(needed)  # Old rooms may hold levels as strings.
    except (TypeError, ValueError):
        return False
