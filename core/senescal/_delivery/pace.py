"""Keep to a network's limits, with rooms taking turns at those of the whole account."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cachetools import LRUCache

from senescal._protocol.adapter import Adapter, Rate
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import Rejected, Unavailable

T = TypeVar("T")
ACCOUNT = ""
TOLD_TO_WAIT = Rate(0)
LULL_SECONDS = 12
"""Long enough for Synapse's default limit to give back two sends."""
SCARCE_SECONDS = 600
"""How long sends count as scarce after the network last limited the account."""
RESERVE = 3
"""How many quick sends no extra may use, so that the next few results do not wait."""


class Pacer:
    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._full_at: LRUCache[tuple[str, Rate], float] = LRUCache(4000)
        """For each address and rate, the time at which its whole burst can be sent again."""
        self._turn = asyncio.Lock()
        self._throttled = False
        """While the network holds the whole account back, rooms send one at a time."""
        self._scarce_until = self._last_sent = 0.0
        self._limited = False
        """The server has shown that it limits the account, and has not shown otherwise since."""

    def wait_for(self, place: Place, *, spare: int = 0) -> float:
        """Seconds until this room may be sent to, and still have `spare` quick sends left."""
        return max(self._wait(place.address, rate, spare) for rate in (TOLD_TO_WAIT, *self._adapter.rates(place)))

    def wait_for_lull(self) -> float:
        """Seconds until a quiet moment, when a board can be sent without using up a send that a result needs."""
        return max(min(self._last_sent + LULL_SECONDS, self._scarce_until) - time.monotonic(), 0)

    def can_spare(self, sends: int) -> bool:
        """Whether so many sends that are not needed would delay none that is."""
        usual = self._adapter.usual_limit
        return not (usual and self._limited and self._wait(ACCOUNT, usual, RESERVE + sends - 1))

    async def call(self, place: Place, send: Callable[[], Awaitable[T]], *, extra: bool = False) -> T:
        """An `extra` that meets the account's limit is given up, with `Rejected`."""
        # Asked again, since a group's topics share its allowance and one letter may take two calls.
        while wait := self.wait_for(place):  # noqa: ASYNC110 - it waits for a time, not for an event
            await asyncio.sleep(wait)
        for rate in self._adapter.rates(place):
            self._spend(place.address, rate)
        try:
            result = await self._in_turn(send, extra=extra)
        except Unavailable as busy:
            if busy.retry_after:
                self._hold(place.address, busy.retry_after)
            raise
        finally:
            self._last_sent = time.monotonic()
        if usual := self._adapter.usual_limit:
            self._limited &= self._wait(ACCOUNT, usual) < 2 * usual.interval
            self._spend(ACCOUNT, usual)
        return result

    async def _in_turn(self, send: Callable[[], Awaitable[T]], *, extra: bool) -> T:
        while True:
            async with self._turn:
                for rate in self._adapter.account_rates:
                    if wait := self._wait(ACCOUNT, rate):
                        await asyncio.sleep(wait)
                    self._spend(ACCOUNT, rate)
                if self._throttled and extra and self._wait(ACCOUNT, TOLD_TO_WAIT):
                    raise Rejected("there is no send to spare")
                if self._throttled and not extra:
                    return await self._insist(send)
            try:
                return await send()
            except Unavailable as busy:
                self._throttle(busy)

    async def _insist(self, send: Callable[[], Awaitable[T]]) -> T:
        """Retry until the send gets through, holding the lock. Rooms get the lock in order, so none is starved."""
        self._throttled = bool(self._wait(ACCOUNT, TOLD_TO_WAIT))
        while True:
            await asyncio.sleep(self._wait(ACCOUNT, TOLD_TO_WAIT))
            try:
                return await send()
            except Unavailable as busy:
                self._throttle(busy)

    def _throttle(self, busy: Unavailable) -> None:
        if not busy.account_wide:
            raise busy
        self._throttled = True
        if busy.retry_after:
            self._scarce_until = time.monotonic() + SCARCE_SECONDS
        if busy.retry_after and (usual := self._adapter.usual_limit):
            self._limited = True
            self._full_at[ACCOUNT, usual] = time.monotonic() + busy.retry_after + (usual.burst - 1) * usual.interval
        self._hold(ACCOUNT, busy.retry_after or 1)

    def _hold(self, address: str, seconds: float) -> None:
        self._full_at[address, TOLD_TO_WAIT] = time.monotonic() + seconds

    def _wait(self, address: str, rate: Rate, spare: int = 0) -> float:
        slack = max(rate.burst - 1 - spare, 0) * rate.interval
        return max(self._full_at.get((address, rate), 0) - slack - time.monotonic(), 0)

    def _spend(self, address: str, rate: Rate) -> None:
        self._full_at[address, rate] = max(self._full_at.get((address, rate), 0), time.monotonic()) + rate.interval
