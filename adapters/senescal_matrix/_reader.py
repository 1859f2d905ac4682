"""Turns the events of one sync into arrivals. Nothing here is async, so cancelling never leaves a sync half read."""

import json
import time

import structlog

from senescal.adapter import Arrival, Deleted, Said, Unreadable
from senescal_matrix import _incoming
from senescal_matrix._encryption import Encryption
from senescal_matrix._events import SENT_BY, Json, newcomer, part, text
from senescal_matrix._membership import Membership
from senescal_matrix._rooms import Room, Rooms
from senescal_matrix._saved_state import SavedState, Undecrypted

log = structlog.get_logger()

KEY_WAIT_SECONDS = 30.0
MOST_UNDECRYPTED = 100

RoomArrivals = list[tuple[str, Arrival]]
"""Arrivals, each with the id of its room."""


class Reader:
    def __init__(self, rooms: Rooms, saved: SavedState, encryption: Encryption) -> None:
        self._rooms = rooms
        self._saved = saved
        self._encryption = encryption
        self._membership = Membership(rooms, saved)

    def read(
        self, sync: Json, events_by_room: dict[str, list[Json]], before_joining: dict[str, list[Json]]
    ) -> RoomArrivals:
        """`events_by_room` holds the events to deliver. Those `before_joining` count only in a private chat."""
        self._encryption.save_keys(sync)
        left, joined = part(sync, "rooms", "leave"), part(sync, "rooms", "join")
        rooms = [
            self._rooms.update(room_id, [*_events(info, "state"), *_events(info, "timeline")])
            for room_id, info in (left | joined).items()
        ]
        arrivals = self._retry_undecrypted()
        # Oldest first, so that an upgraded room's last messages come before the move to its successor.
        for room in sorted(rooms, key=lambda room: room.created_at):
            for event in events_by_room.get(room.id, []):
                arrivals += self._read_event(room, event, time.time() + KEY_WAIT_SECONDS)
                # A client makes a direct chat on its first message, which is sent before the bot can join.
                if newcomer(event) == self._rooms.me and (place := self._rooms.place(room)) and place.private:
                    for earlier in before_joining.get(room.id, []):
                        arrivals += self._read_event(room, earlier, time.time() + KEY_WAIT_SECONDS)
        for room_id in left.keys() - joined.keys():
            self._rooms.forget(room_id)
            self._saved.pending_changes.pop(room_id, None)
        for room_id, info in part(sync, "rooms", "invite").items():
            self._membership.invited(room_id, _events(info, "invite_state"))
        return arrivals

    def _retry_undecrypted(self) -> RoomArrivals:
        waiting, self._saved.undecrypted = self._saved.undecrypted, []
        arrivals: RoomArrivals = []
        for pending in waiting:
            if room := self._rooms.joined.get(pending.room_id):
                arrivals += self._read_event(room, json.loads(pending.event), pending.deadline)
        return arrivals

    def _read_event(self, room: Room, event: Json, deadline: float) -> RoomArrivals:
        try:
            if "state_key" in event:
                arrival = self._membership.translate(room, event)
            else:
                arrival = self._translate(room, event, deadline)
        except Exception as error:
            # The error's text could quote an encrypted message.
            log.warning("matrix event skipped", room=room.id, id=event.get("event_id"), error=type(error).__name__)
            return []
        return [(room.id, arrival)] if arrival else []

    def _translate(self, room: Room, event: Json, deadline: float) -> Arrival | None:
        me, sender, place = self._rooms.me, text(event, "sender"), self._rooms.place(room)
        if sender == me or place is None or (place.private and sender != place.address):
            return None
        if text(part(event, "content"), SENT_BY) == sender:
            return None
        if event["type"] == "m.room.redaction":
            return self._redacted(_incoming.redaction(room, place, event))
        if event["type"] == "m.room.encrypted" and event["content"]:
            opened = self._encryption.decrypt(room.id, event)
            if opened is None:
                if self._keep_undecrypted(room, event, deadline):
                    return None
                return Unreadable(**_incoming.envelope(room, place, event), sender=room.sender(sender))
            event = opened
        arrival = _incoming.translate(room, place, event, me)
        if place.private and isinstance(arrival, Said):
            self._saved.last_spoke_in[sender] = room.id
        return arrival

    def _keep_undecrypted(self, room: Room, event: Json, deadline: float) -> bool:
        if time.time() >= deadline or len(self._saved.undecrypted) >= MOST_UNDECRYPTED:
            return False
        pending = Undecrypted(room_id=room.id, event_id=event["event_id"], event=json.dumps(event), deadline=deadline)
        self._saved.undecrypted.append(pending)
        return True

    def _redacted(self, deleted: Deleted) -> Deleted:
        waiting = self._saved.undecrypted
        self._saved.undecrypted = [pending for pending in waiting if pending.event_id != deleted.message_id]
        return deleted


def _events(room_info: Json, section: str) -> list[Json]:
    return [event for event in part(room_info, section).get("events", []) if isinstance(event, dict)]
