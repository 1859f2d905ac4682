"""Finds the room in which to write to a place."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from senescal.adapter import Place, Rejected, RoomClosed, RoomMoved, Unavailable
from senescal_matrix._errors import Refused
from senescal_matrix._events import part, sent_at, text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._power import may_write
from senescal_matrix._rooms import DIRECT_MARK, Room, Rooms
from senescal_matrix._saved_state import SavedState

UPGRADE_WAIT_SECONDS = 300.0
"""How long outgoing messages wait for the bot to be let into the room that replaces an upgraded one."""

_ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class Target(NamedTuple):
    room: Room
    readers: frozenset[str]


class Addressing:
    def __init__(self, server: Homeserver, rooms: Rooms, saved: SavedState) -> None:
        self._server = server
        self._rooms = rooms
        self._saved = saved
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def for_new_message(self, place: Place) -> Target:
        if not place.private:
            return self._game_room(place)
        async with self._opening[place.address]:
            room = await self._direct_room(place.address) or await self._open_direct_room(place.address)
        return Target(room, frozenset({self._rooms.me, place.address}))

    async def of_message(self, place: Place, message_id: str) -> Target:
        if not place.private:
            return self._game_room(place)
        pair = frozenset({self._rooms.me, place.address})
        for room in self._rooms.direct_with(place.address):
            with suppress(Refused):
                await self._server.get(endpoint("rooms", room.id, "event", message_id))
                if await self._members_now(room) <= pair:
                    return Target(room, pair)
        raise Rejected("the message is in no private room")

    async def explain_refusal(self, room: Room, refusal: Refused) -> None:
        """Raises a truer error if a refused send does not mean that the room is closed."""
        # An upgrade mutes the old room, so a send may be refused before a sync reports the upgrade.
        if not room.successor:
            with suppress(Refused):
                tombstone = await self._server.get(endpoint("rooms", room.id, "state", "m.room.tombstone", ""))
                if text(tombstone, "replacement_room"):
                    raise Unavailable("the room is being upgraded")
        if refusal.may_be_about_the_content and await may_write(self._server, room, self._rooms.me):
            raise Rejected(f"{refusal}, for this message alone")

    def _game_room(self, place: Place) -> Target:
        room = self._rooms.joined.get(place.address)
        if room is None:
            raise RoomClosed("the bot is not in the room")
        if new := self._rooms.upgrade_of(room):
            raise RoomMoved(new.id)
        if room.successor and time.time() < sent_at(room.tombstone) + UPGRADE_WAIT_SECONDS:
            raise Unavailable("the room is being upgraded")
        return Target(room, frozenset(room.members))

    async def _direct_room(self, person: str) -> Room | None:
        me = self._rooms.me
        abandoned = None
        for room in self._rooms.direct_with(person):
            members = set() if room.successor else await self._members_now(room)
            if members == {me, person}:
                return room
            if members == {me} and room.creation.get("sender") == me:
                abandoned = room
        if abandoned:
            invite = {"membership": "invite", "is_direct": True}
            await self._server.put(endpoint("rooms", abandoned.id, "state", "m.room.member", person), invite)
        return abandoned

    async def _members_now(self, room: Room) -> set[str]:
        """Asks the server, because the last sync may miss a new member who must not read a private message."""
        try:
            answer = await self._server.get(endpoint("rooms", room.id, "members"))
        except Refused:
            return set()
        events = answer.get("chunk", [])
        return {each["state_key"] for each in events if part(each, "content")["membership"] in ("join", "invite")}

    async def _open_direct_room(self, person: str) -> Room:
        request = {
            "preset": "private_chat",
            "is_direct": True,
            "invite": [person],
            "creation_content": {DIRECT_MARK: person},
            "initial_state": [_ENCRYPTION],
        }
        room_id = text(await self._server.post(endpoint("createRoom"), request), "room_id")
        self._saved.direct_rooms[room_id] = person
        return self._rooms.update(room_id, [_ENCRYPTION])
