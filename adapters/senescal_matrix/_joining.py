"""Joins and leaves rooms in the background, since a join over federation can take minutes."""

import asyncio
import time

import structlog

from senescal.adapter import Rejected, Unavailable
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._saved_state import MembershipChange, SavedState

log = structlog.get_logger()

FIRST_WAIT = 1.0
LONGEST_WAIT = 300.0
GIVE_UP_AFTER = 24 * 3600.0


class RoomJoiner:
    def __init__(self, server: Homeserver, saved: SavedState) -> None:
        self._server = server
        self._saved = saved
        self._started: dict[str, tuple[MembershipChange, asyncio.Task[None]]] = {}

    def run(self) -> None:
        """Start the pending changes. Store the state first: after a join, only it says who invited the bot."""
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
        wait = FIRST_WAIT
        while True:
            try:
                await self._server.post(path, {})
                return
            except Unavailable as error:
                if time.time() > change.since + GIVE_UP_AFTER:
                    raise
                await asyncio.sleep(error.retry_after or wait)
                wait = min(wait * 2, LONGEST_WAIT)
