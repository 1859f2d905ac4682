"""Invites, joins, departures and room upgrades."""

from senescal.adapter import Arrival, Joined, Left, Moved, Place
from senescal_matrix._events import Json, is_state, leaver, newcomer, part, sent_at, text
from senescal_matrix._incoming import envelope
from senescal_matrix._rooms import Room, Rooms
from senescal_matrix._saved_state import MembershipChange, SavedState


class Membership:
    def __init__(self, rooms: Rooms, saved: SavedState) -> None:
        self._rooms = rooms
        self._saved = saved

    def invited(self, room_id: str, preview: list[Json]) -> None:
        self._rooms.forget(room_id)
        room = Room(room_id)
        invite: Json = {}
        for event in preview:
            room.apply(event)
            if event.get("type") == "m.room.member" and event.get("state_key") == self._rooms.me:
                invite = event
        if not (inviter := text(invite, "sender")):
            return
        direct = part(invite, "content").get("is_direct") is True
        awaited = any(old.successor == room_id for old in self._rooms.joined.values())
        welcome = direct or awaited or self._rooms.allows(inviter)
        self._saved.pending_changes[room_id] = MembershipChange(
            join=welcome, inviter=room.sender(inviter), direct=direct
        )

    def translate(self, room: Room, event: Json) -> Arrival | None:
        if newcomer(event) == self._rooms.me:
            return self._entered(room, event)
        if account := leaver(event):
            return self._left(room, event, account)
        if is_state(event, "m.room.tombstone"):
            return self._replaced(room, event)
        return None

    def _entered(self, room: Room, event: Json) -> Arrival | None:
        change = self._saved.pending_changes.pop(room.id, None)
        if old := self._rooms.upgraded_from(room):
            return self._moved(old, room)
        if change is None:
            return None
        inviter = change.inviter
        if inviter and change.direct:
            self._saved.direct_rooms[room.id] = inviter.account
        place = self._rooms.place(room)
        if inviter and place and (place.private or self._rooms.allows(inviter.account)):
            by = room.sender(inviter.account) if inviter.account in room.names else inviter
            return Joined(**envelope(room, place, event), by=by)
        self._saved.pending_changes[room.id] = MembershipChange(join=False)
        return None

    def _left(self, room: Room, event: Json, account: str) -> Arrival | None:
        place = self._rooms.place(room)
        # Leaving a direct room does not end the private chat, and leaving an upgraded room is not leaving the table.
        if place is None or place.private or self._rooms.upgrade_of(room):
            return None
        if account == self._rooms.me:
            return Left(**envelope(room, place, event))
        return None if room.successor else Left(**envelope(room, place, event), account=account)

    def _replaced(self, room: Room, event: Json) -> Arrival | None:
        if room.successor not in self._rooms.joined and room.successor.startswith("!"):
            via = text(event, "sender").partition(":")[2]
            self._saved.pending_changes.setdefault(room.successor, MembershipChange(join=True, via=via))
        new = self._rooms.upgrade_of(room)
        # If the bot's join to the new room is still pending, it comes later in this sync and reports the move.
        return self._moved(room, new) if new and new.id not in self._saved.pending_changes else None

    def _moved(self, old: Room, new: Room) -> Arrival | None:
        if person := self._saved.direct_rooms.get(old.id):
            self._saved.direct_rooms[new.id] = person
        if self._rooms.place(old) != Place(old.id):
            return None
        return Moved(
            id=f"{old.id}/moved/{new.id}",
            place=Place(new.id),
            at=sent_at(old.tombstone),
            title=new.name,
            encrypted=new.encrypted,
            previous=old.id,
        )
