"""Finds the room in which to write to a place."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from senescal.adapter import Place, Rejected, RoomClosed, RoomMoved, Unavailable
from senescal_matrix.errors import Refused
from senescal_matrix.events import part, sent_at, text
from senescal_matrix.homeserver import Homeserver, endpoint
from senescal_matrix.ledger import Ledger
from senescal_matrix.rooms import DIRECT_MARK, Room, Rooms

UPGRADE_PATIENCE = 300.0
"""How long mail waits for the bot to be let into a room's successor."""

_ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class Target(NamedTuple):
    room: Room
    readers: frozenset[str]


class Addressing:
    def __init__(self, server: Homeserver, rooms: Rooms, ledger: Ledger) -> None:
        self._server = server
        self._rooms = rooms
        self._ledger = ledger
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

    async def check_for_upgrade(self, room: Room) -> None:
        """An upgrade mutes the old room, and a send can meet that before a sync brings the news."""
        if not room.successor:
            with suppress(Refused):
                tombstone = await self._server.get(endpoint("rooms", room.id, "state", "m.room.tombstone", ""))
                if text(tombstone, "replacement_room"):
                    raise Unavailable("the room is being upgraded")

    def _game_room(self, place: Place) -> Target:
        room = self._rooms.joined.get(place.address)
        if room is None:
            raise RoomClosed("the bot is not in the room")
        if new := self._rooms.upgrade_of(room):
            raise RoomMoved(new.id)
        if room.successor and time.time() < sent_at(room.tombstone) + UPGRADE_PATIENCE:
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
        """Asked of the server: a secret cannot rest on a sync that may be behind."""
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
        self._ledger.direct_rooms[room_id] = person
        return self._rooms.update(room_id, [_ENCRYPTION])
