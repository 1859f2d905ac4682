"""Fetches syncs and stores their arrivals. The cursor is saved in the same commit, so nothing is skipped."""

import secrets
import time
from typing import NamedTuple

import structlog

from senescal.adapter import Port, Rejected, Said, Unavailable
from senescal_matrix._encryption import Encryption
from senescal_matrix._errors import Refused
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import TIMEOUT, Homeserver, endpoint
from senescal_matrix._joining import RoomJoiner
from senescal_matrix._reader import Reader, RoomArrivals
from senescal_matrix._rooms import Rooms
from senescal_matrix._saved_state import SavedState, note_name
from senescal_matrix._timeline import new_events, while_invited

log = structlog.get_logger()

LONG_POLL = 30.0
_FULL_STATE_TIMEOUT = 600.0
_AUTHOR_TIMEOUT = 2.0
_NOTHING = {"not_types": ["*"]}
_FILTER = {
    "presence": _NOTHING,
    "account_data": _NOTHING,
    "room": {"timeline": {"limit": 50}, "ephemeral": _NOTHING, "account_data": _NOTHING},
}


class _Batch(NamedTuple):
    arrivals: RoomArrivals
    cursor: str
    state_json: str


class Poller:
    def __init__(self, server: Homeserver, port: Port, rooms: Rooms, saved: SavedState, encryption: Encryption) -> None:
        self._server = server
        self._port = port
        self._rooms = rooms
        self._saved = saved
        self._encryption = encryption
        self._reader = Reader(rooms, saved, encryption)
        self._joiner = RoomJoiner(server, saved)
        self._filter = ""
        self._cursor = ""
        self._stored_json = ""
        self._unstored: _Batch | None = None

    async def start(self) -> None:
        """Load every room's state, and store what was said since the cursor."""
        me = self._rooms.me
        self._filter = text(await self._server.post(endpoint("user", me, "filter"), _FILTER), "filter_id")
        self._cursor = await self._port.recall(f"cursor {me}") or ""
        try:
            sync = await self._sync_full_state()
        except Refused as error:
            if error.status != 400 or not self._cursor:
                raise
            log.warning("matrix does not know our cursor; starting from now")
            self._cursor = ""
            sync = await self._sync_full_state()
        await self._store(await self._read(sync))

    async def poll(self) -> None:
        if self._unstored:
            await self._store(self._unstored)
            return
        await self._encryption.maintain_keys()
        wait = min([LONG_POLL, *[max(pending.deadline - time.time(), 0) for pending in self._saved.undecrypted]])
        sync = await self._sync(wait + TIMEOUT / 2, timeout=round(wait * 1000))
        await self._store(await self._read(sync))

    async def close(self) -> None:
        await self._joiner.close()

    async def _sync_full_state(self) -> Json:
        # The time-out is ignored. It varies because Synapse answers a repeated request from a stale cache.
        return await self._sync(_FULL_STATE_TIMEOUT, full_state="true", timeout=secrets.randbelow(30_000))

    async def _sync(self, time_limit: float, **query: str | int) -> Json:
        if self._cursor:
            query["since"] = self._cursor
        path = endpoint("sync", api="client/v3", filter=self._filter, **query)
        sync = await self._server.get(path, time_limit=time_limit)
        if not text(sync, "next_batch"):
            raise Unavailable("the homeserver's sync has no cursor")
        return sync

    async def _read(self, sync: Json) -> _Batch:
        events_by_room: dict[str, list[Json]] = {}
        before_joining: dict[str, list[Json]] = {}
        if self._cursor:
            for room_id, info in (part(sync, "rooms", "leave") | part(sync, "rooms", "join")).items():
                timeline = part(info, "timeline")
                events_by_room[room_id] = await new_events(
                    self._server, self._rooms.me, room_id, timeline, self._cursor
                )
                if (change := self._saved.pending_changes.get(room_id)) and change.direct:
                    before_joining[room_id] = await while_invited(self._server, self._rooms.me, room_id, timeline)
        arrivals = self._reader.read(sync, events_by_room, before_joining)
        return _Batch(arrivals, sync["next_batch"], self._saved.model_dump_json())

    async def _store(self, batch: _Batch) -> None:
        # A sync can be read only once. If this poll is cancelled, the next one stores the same batch.
        self._unstored = batch
        await self._name_replied_authors(batch.arrivals)
        notes: dict[str, str | None] = {}
        if batch.cursor != self._cursor:
            notes[f"cursor {self._rooms.me}"] = batch.cursor
        if batch.state_json != self._stored_json:
            notes[note_name(self._rooms.me)] = batch.state_json
        if batch.arrivals or notes:
            await self._port.receive([arrival for _, arrival in batch.arrivals], notes)
        self._cursor, self._stored_json, self._unstored = batch.cursor, batch.state_json, None
        self._joiner.run()

    async def _name_replied_authors(self, arrivals: RoomArrivals) -> None:
        for room_id, said in arrivals:
            if isinstance(said, Said) and said.reply_to and (room := self._rooms.joined.get(room_id)):
                path = endpoint("rooms", room_id, "event", said.reply_to)
                try:
                    author = text(await self._server.get(path, time_limit=_AUTHOR_TIMEOUT), "sender")
                except Rejected:
                    continue
                except Unavailable:
                    return
                if author and author != self._rooms.me:
                    said.reply_sender = room.sender(author)
