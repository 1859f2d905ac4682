"""The sync loop: fetch each room's new events, store their arrivals, and join or leave the rooms that they call for."""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import NamedTuple

import structlog

from senescal.adapter import Port, Rejected, Said, Unavailable
from senescal_matrix._arrivals import RoomArrivals, SyncReader, events_in, without_answered
from senescal_matrix._encryption import Encryption
from senescal_matrix._events import Json, is_state, leaver, newcomer, part, sent_at, text
from senescal_matrix._homeserver import TIMEOUT, Homeserver, Refused, endpoint
from senescal_matrix._rooms import MembershipChange, Rooms, SavedState, note_name

PAGE = 100

FIRST_JOIN_WAIT = 1.0
LONGEST_JOIN_WAIT = 300.0
GIVE_UP_AFTER = 24 * 3600.0

LONG_POLL = 30.0
_FULL_STATE_TIMEOUT = 600.0
_AUTHOR_TIMEOUT = 2.0
_NOTHING = {"not_types": ["*"]}
_FILTER = {
    "presence": _NOTHING,
    "account_data": _NOTHING,
    "room": {"timeline": {"limit": 50}, "ephemeral": _NOTHING, "account_data": _NOTHING},
}

log = structlog.get_logger()


class _Batch(NamedTuple):
    arrivals: RoomArrivals
    cursor: str
    state_json: str


class Poller:
    """Saves the cursor in the same commit as the arrivals, so that nothing is skipped."""

    def __init__(self, server: Homeserver, port: Port, rooms: Rooms, saved: SavedState, encryption: Encryption) -> None:
        self._server = server
        self._port = port
        self._rooms = rooms
        self._saved = saved
        self._encryption = encryption
        self._reader = SyncReader(rooms, saved, encryption)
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
        # Some servers leave a quiet room out of that sync.
        for room_id in (await self._server.get(endpoint("joined_rooms"))).get("joined_rooms", []):
            self._rooms.update(room_id, [])
        await self._store(await self._read(sync, restored_at=await self._port.restored_at()))

    async def poll(self) -> None:
        if self._unstored:
            await self._store(self._unstored)
            return
        await self._encryption.maintain_keys()
        due = [pending.tell_at or pending.deadline for pending in self._saved.undecrypted]
        wait = min([LONG_POLL, *[max(each - time.time(), 0) for each in due]])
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

    async def _load_unknown_rooms(self, sync: Json) -> None:
        """A room's state is known once its creation has been seen. Nothing is sent to it before."""
        in_sync = part(sync, "rooms", "join")
        for room_id in in_sync.keys() | self._rooms.joined.keys():
            known, info = self._rooms.joined.get(room_id), part(in_sync, room_id)
            events = [*events_in(info, "state"), *events_in(info, "timeline")]
            if not ((known and known.creation) or any(is_state(each, "m.room.create") for each in events)):
                with suppress(Rejected):
                    self._rooms.update(room_id, await self._server.get_list(endpoint("rooms", room_id, "state")))

    async def _read(self, sync: Json, restored_at: float = 0) -> _Batch:
        await self._load_unknown_rooms(sync)
        events_by_room: dict[str, list[Json]] = {}
        before_joining: dict[str, list[Json]] = {}
        if self._cursor:
            for room_id, info in (part(sync, "rooms", "leave") | part(sync, "rooms", "join")).items():
                timeline = part(info, "timeline")
                events_by_room[room_id] = await _new_events(
                    self._server, self._rooms.me, room_id, timeline, self._cursor
                )
                if (change := self._saved.pending_changes.get(room_id)) and change.direct:
                    before_joining[room_id] = await _while_invited(self._server, self._rooms.me, room_id, timeline)
        arrivals = self._reader.read(sync, events_by_room, before_joining)
        sent = [
            sent_at(each)
            for events in events_by_room.values()
            for each in events
            if each.get("sender") == self._rooms.me
        ]
        arrivals = without_answered(arrivals, max((each for each in sent if each < restored_at), default=0))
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


async def _new_events(server: Homeserver, me: str, room_id: str, timeline: Json, cursor: str) -> list[Json]:
    """All of a room's events since the cursor, in order, from the bot's latest join until it left."""
    events: list[Json] = timeline.get("events", [])
    if timeline.get("limited") and "prev_batch" in timeline and me not in map(newcomer, events):
        shown = {event.get("event_id") for event in events}
        missed = await _between(server, room_id, cursor, timeline["prev_batch"])
        events = [event for event in missed if event.get("event_id") not in shown] + events
    start = max([index for index, event in enumerate(events) if newcomer(event) == me], default=0)
    end = next((index for index in range(start, len(events)) if leaver(events[index]) == me), len(events))
    return events[start : end + 1]


async def _while_invited(server: Homeserver, me: str, room_id: str, timeline: Json) -> list[Json]:
    """The messages between the bot's invite and its join, if the timeline holds that join."""
    events: list[Json] = timeline.get("events", [])
    joins = [index for index, event in enumerate(events) if newcomer(event) == me]
    if not joins:
        return []
    latest_first = events[: joins[-1]][::-1]
    if not any(_is_membership_of(me, event) for event in latest_first) and "prev_batch" in timeline:
        # After a join over federation, the server fetches earlier events only when it is asked for them.
        with suppress(Rejected):
            path = endpoint("rooms", room_id, "messages", dir="b", limit=PAGE, **{"from": timeline["prev_batch"]})
            latest_first += (await server.get(path)).get("chunk", [])
    invite = next((index for index, event in enumerate(latest_first) if _is_membership_of(me, event)), 0)
    return [event for event in reversed(latest_first[:invite]) if "state_key" not in event]


def _is_membership_of(account: str, event: Json) -> bool:
    return event.get("type") == "m.room.member" and event.get("state_key") == account


async def _between(server: Homeserver, room_id: str, start: str, end: str) -> list[Json]:
    events: list[Json] = []
    while True:
        path = endpoint("rooms", room_id, "messages", dir="f", limit=PAGE, to=end, **{"from": start})
        try:
            page = await server.get(path)
        except Rejected as error:
            log.warning("matrix history not readable", room=room_id, reason=str(error))
            return events
        events += page.get("chunk", [])
        if page.get("end", start) == start:
            return events
        start = page["end"]


class RoomJoiner:
    """Joins and leaves rooms in the background, since a join over federation can take minutes."""

    def __init__(self, server: Homeserver, saved: SavedState) -> None:
        self._server = server
        self._saved = saved
        self._started: dict[str, tuple[MembershipChange, asyncio.Task[None]]] = {}

    def run(self) -> None:
        """Start the pending joins and leaves. Save the state first: after a join, nothing else names the inviter."""
        for room_id, (change, task) in list(self._started.items()):
            if self._saved.pending_changes.get(room_id) is not change:
                task.cancel()
                del self._started[room_id]
        for room_id, change in self._saved.pending_changes.items():
            if room_id not in self._started:
                self._started[room_id] = change, asyncio.create_task(self._carry_out(room_id, change))

    async def close(self) -> None:
        tasks = [task for _, task in self._started.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _carry_out(self, room_id: str, change: MembershipChange) -> None:
        try:
            await self._request_with_retries(room_id, change)
            if change.join:
                return  # The change stays pending until a sync shows the join.
        except (Rejected, Unavailable) as error:
            log.info("matrix room given up", room=room_id, joining=change.join, reason=str(error))
        if self._saved.pending_changes.get(room_id) is change:
            del self._saved.pending_changes[room_id]

    async def _request_with_retries(self, room_id: str, change: MembershipChange) -> None:
        if not change.join:
            path = endpoint("rooms", room_id, "leave")
        elif change.via:
            path = endpoint("join", room_id, via=change.via, server_name=change.via)
        else:
            path = endpoint("join", room_id)
        wait = FIRST_JOIN_WAIT
        while True:
            try:
                await self._server.post(path, {})
                return
            except Unavailable as error:
                if time.time() > change.since + GIVE_UP_AFTER:
                    raise
                await asyncio.sleep(error.retry_after or wait)
                wait = min(wait * 2, LONGEST_JOIN_WAIT)
