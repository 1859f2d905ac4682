"""The sync loop's one round. The cursor moves only in the commit that stores what it covers."""

import secrets
import time
from typing import NamedTuple

import structlog

from senescal.adapter import Port, Rejected, Said, Unavailable
from senescal_matrix.encryption import Encryption
from senescal_matrix.errands import ErrandRunner
from senescal_matrix.errors import Refused
from senescal_matrix.events import Json, part, text
from senescal_matrix.homeserver import TIMEOUT, Homeserver, endpoint
from senescal_matrix.ledger import Ledger
from senescal_matrix.reader import Heard, Reader
from senescal_matrix.rooms import Rooms
from senescal_matrix.timeline import new_events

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
    heard: Heard
    cursor: str
    ledger: str


async def recall_ledger(port: Port, me: str) -> Ledger:
    return Ledger.model_validate_json(await port.recall(f"ledger {me}") or "{}")


class Listener:
    def __init__(self, server: Homeserver, port: Port, rooms: Rooms, ledger: Ledger, encryption: Encryption) -> None:
        self._server = server
        self._port = port
        self._rooms = rooms
        self._ledger = ledger
        self._encryption = encryption
        self._reader = Reader(rooms, ledger, encryption)
        self._errands = ErrandRunner(server, ledger)
        self._filter = ""
        self._cursor = ""
        self._stored_ledger = ""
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
        await self._encryption.upkeep()
        wait = min([LONG_POLL, *[max(sealed.deadline - time.time(), 0) for sealed in self._ledger.sealed]])
        sync = await self._sync(wait + TIMEOUT / 2, timeout=round(wait * 1000))
        await self._store(await self._read(sync))

    async def close(self) -> None:
        await self._errands.close()

    async def _sync_full_state(self) -> Json:
        # The time-out is ignored. It varies because Synapse answers a repeated request from a stale cache.
        return await self._sync(_FULL_STATE_TIMEOUT, full_state="true", timeout=secrets.randbelow(30_000))

    async def _sync(self, patience: float, **query: str | int) -> Json:
        if self._cursor:
            query["since"] = self._cursor
        path = endpoint("sync", api="client/v3", filter=self._filter, **query)
        sync = await self._server.get(path, patience=patience)
        if not text(sync, "next_batch"):
            raise Unavailable("the homeserver's sync has no cursor")
        return sync

    async def _read(self, sync: Json) -> _Batch:
        news: dict[str, list[Json]] = {}
        if self._cursor:
            for room_id, info in (part(sync, "rooms", "leave") | part(sync, "rooms", "join")).items():
                timeline = part(info, "timeline")
                news[room_id] = await new_events(self._server, self._rooms.me, room_id, timeline, self._cursor)
        heard = self._reader.read(sync, news)
        return _Batch(heard, sync["next_batch"], self._ledger.model_dump_json())

    async def _store(self, batch: _Batch) -> None:
        # Reading changed the ledger and cannot be repeated, so a cancelled poll leaves its batch to the next.
        self._unstored = batch
        await self._name_replied_authors(batch.heard)
        notes: dict[str, str | None] = {}
        if batch.cursor != self._cursor:
            notes[f"cursor {self._rooms.me}"] = batch.cursor
        if batch.ledger != self._stored_ledger:
            notes[f"ledger {self._rooms.me}"] = batch.ledger
        if batch.heard or notes:
            await self._port.receive([arrival for _, arrival in batch.heard], notes)
        self._cursor, self._stored_ledger, self._unstored = batch.cursor, batch.ledger, None
        self._errands.run()

    async def _name_replied_authors(self, heard: Heard) -> None:
        for room_id, said in heard:
            if isinstance(said, Said) and said.reply_to and (room := self._rooms.joined.get(room_id)):
                path = endpoint("rooms", room_id, "event", said.reply_to)
                try:
                    author = text(await self._server.get(path, patience=_AUTHOR_TIMEOUT), "sender")
                except Rejected:
                    continue
                except Unavailable:
                    return
                if author and author != self._rooms.me:
                    said.reply_sender = room.sender(author)
