"""Turns the events of one sync into arrivals. Nothing here waits, so a batch is never half read."""

import json
import time

import structlog

from senescal.adapter import Arrival, Deleted, Said, Unreadable
from senescal_matrix import incoming
from senescal_matrix.encryption import Encryption
from senescal_matrix.events import Json, part, text
from senescal_matrix.ledger import Ledger, Sealed
from senescal_matrix.membership import Membership
from senescal_matrix.rooms import Room, Rooms

log = structlog.get_logger()

KEY_PATIENCE = 30.0
MOST_SEALED = 100

Heard = list[tuple[str, Arrival]]
"""Arrivals, each with the id of its room."""


class Reader:
    def __init__(self, rooms: Rooms, ledger: Ledger, encryption: Encryption) -> None:
        self._rooms = rooms
        self._ledger = ledger
        self._encryption = encryption
        self._membership = Membership(rooms, ledger)

    def read(self, sync: Json, news: dict[str, list[Json]]) -> Heard:
        """`news` holds the events to deliver, by room."""
        self._encryption.absorb(sync)
        left, joined = part(sync, "rooms", "leave"), part(sync, "rooms", "join")
        rooms = [
            self._rooms.update(room_id, [*_events(info, "state"), *_events(info, "timeline")])
            for room_id, info in (left | joined).items()
        ]
        heard = self._retry_sealed()
        # Oldest first, so that an upgraded room's last words come before the move.
        for room in sorted(rooms, key=lambda room: room.created_at):
            for event in news.get(room.id, []):
                heard += self._hear(room, event, time.time() + KEY_PATIENCE)
        for room_id in left.keys() - joined.keys():
            self._rooms.forget(room_id)
            self._ledger.errands.pop(room_id, None)
        for room_id, info in part(sync, "rooms", "invite").items():
            self._membership.invited(room_id, _events(info, "invite_state"))
        return heard

    def _retry_sealed(self) -> Heard:
        waiting, self._ledger.sealed = self._ledger.sealed, []
        heard: Heard = []
        for sealed in waiting:
            if room := self._rooms.joined.get(sealed.room_id):
                heard += self._hear(room, json.loads(sealed.event), sealed.deadline)
        return heard

    def _hear(self, room: Room, event: Json, deadline: float) -> Heard:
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
        if event["type"] == "m.room.redaction":
            return self._redacted(incoming.redaction(room, place, event))
        if event["type"] == "m.room.encrypted" and event["content"]:
            opened = self._encryption.decrypt(room.id, event)
            if opened is None:
                if self._keep_sealed(room, event, deadline):
                    return None
                return Unreadable(**incoming.envelope(room, place, event), sender=room.sender(sender))
            event = opened
        arrival = incoming.translate(room, place, event, me)
        if place.private and isinstance(arrival, Said):
            self._ledger.last_spoke_in[sender] = room.id
        return arrival

    def _keep_sealed(self, room: Room, event: Json, deadline: float) -> bool:
        if time.time() >= deadline or len(self._ledger.sealed) >= MOST_SEALED:
            return False
        sealed = Sealed(room_id=room.id, event_id=event["event_id"], event=json.dumps(event), deadline=deadline)
        self._ledger.sealed.append(sealed)
        return True

    def _redacted(self, deleted: Deleted) -> Deleted:
        waiting = self._ledger.sealed
        self._ledger.sealed = [sealed for sealed in waiting if sealed.event_id != deleted.message_id]
        return deleted


def _events(room_info: Json, section: str) -> list[Json]:
    return [event for event in part(room_info, section).get("events", []) if isinstance(event, dict)]
