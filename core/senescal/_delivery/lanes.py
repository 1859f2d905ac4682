"""One task for each queue that has work, so that a slow room holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import structlog

from senescal._delivery.backoff import Backoff
from senescal._delivery.lease import LeaseLost
from senescal._delivery.protocol import Unavailable
from senescal._store.contract import StoreDown

T = TypeVar("T")
log = structlog.get_logger()


@dataclass
class Lane(Generic[T]):
    key: str
    known: list[T] | None
    """The whole queue, when whoever woke the lane had it at hand. It saves a read."""
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    async def nap(self, seconds: float) -> None:
        """Sleep, but not past the next arrival."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.woken.wait()


class Lanes(Generic[T]):
    def __init__(self, step: Callable[[Lane[T]], Awaitable[bool]], on_lease_lost: Callable[[], None]) -> None:
        """`step` does some of a lane's work, and says whether any is left."""
        self._step = step
        self._on_lease_lost = on_lease_lost
        self._running: dict[str, tuple[Lane[T], asyncio.Task[None]]] = {}
        self.stopping = False

    def __contains__(self, key: str) -> bool:
        return key in self._running

    def wake(self, key: str, known: list[T] | None = None) -> None:
        if key in self._running:
            lane = self._running[key][0]
            lane.known = None
            lane.woken.set()
        elif not self.stopping:
            lane = Lane(key, known)
            self._running[key] = (lane, asyncio.create_task(self._run(lane)))

    async def _run(self, lane: Lane[T]) -> None:
        backoff, more = Backoff(), True
        try:
            while (more or lane.woken.is_set()) and not self.stopping:
                lane.woken.clear()
                try:
                    more, backoff.tries = await self._step(lane), 0
                except LeaseLost:
                    self._on_lease_lost()
                    return
                except Exception as error:
                    more = True
                    await asyncio.sleep(_complain(lane.key, error, backoff))
                lane.known = None
        finally:
            del self._running[lane.key]

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait([task for _, task in self._running.values()])

    async def stop(self, grace: float) -> None:
        """Let each lane finish the step it is in, for a while."""
        self.stopping = True
        if tasks := [task for _, task in self._running.values()]:
            for lane, _ in self._running.values():
                lane.woken.set()
            await asyncio.wait(tasks, timeout=grace)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


def _complain(key: str, error: Exception, backoff: Backoff) -> float:
    if not isinstance(error, StoreDown | Unavailable):
        log.error("A queue is stuck; trying again", queue=key, exc_info=error)
    elif not backoff.tries:
        log.warning("A queue must wait", queue=key, reason=str(error))
    return backoff.next()
