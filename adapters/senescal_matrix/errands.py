"""Joins and leaves rooms in the background, since a join over federation can take minutes."""

import asyncio
import time

import structlog

from senescal.adapter import Rejected, Unavailable
from senescal_matrix.homeserver import Homeserver, endpoint
from senescal_matrix.ledger import Errand, Ledger

log = structlog.get_logger()

FIRST_WAIT = 1.0
LONGEST_WAIT = 300.0
GIVE_UP_AFTER = 24 * 3600.0


class ErrandRunner:
    def __init__(self, server: Homeserver, ledger: Ledger) -> None:
        self._server = server
        self._ledger = ledger
        self._started: dict[str, tuple[Errand, asyncio.Task[None]]] = {}

    def run(self) -> None:
        """Call once the ledger is stored: after the join, nothing else says who invited us."""
        for room_id, (errand, task) in list(self._started.items()):
            if self._ledger.errands.get(room_id) is not errand:
                task.cancel()
                del self._started[room_id]
        for room_id, errand in self._ledger.errands.items():
            if room_id not in self._started:
                self._started[room_id] = errand, asyncio.create_task(self._carry_out(room_id, errand))

    async def close(self) -> None:
        tasks = [task for _, task in self._started.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _carry_out(self, room_id: str, errand: Errand) -> None:
        try:
            await self._insist(room_id, errand)
            if errand.join:
                return  # It stays in the ledger until a sync shows the join.
        except (Rejected, Unavailable) as error:
            log.info("matrix room given up", room=room_id, joining=errand.join, reason=str(error))
        if self._ledger.errands.get(room_id) is errand:
            del self._ledger.errands[room_id]

    async def _insist(self, room_id: str, errand: Errand) -> None:
        if not errand.join:
            path = endpoint("rooms", room_id, "leave")
        elif errand.via:
            path = endpoint("join", room_id, via=errand.via, server_name=errand.via)
        else:
            path = endpoint("join", room_id)
        wait = FIRST_WAIT
        while True:
            try:
                await self._server.post(path, {})
                return
            except Unavailable as error:
                if time.time() > errand.since + GIVE_UP_AFTER:
                    raise
                await asyncio.sleep(error.retry_after or wait)
                wait = min(wait * 2, LONGEST_WAIT)
