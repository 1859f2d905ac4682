"""One task for each queue that has work, so that a slow room holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import structlog

from senescal._delivery.lease import LeaseLost
from senescal._engine.waits import Backoff
from senescal._protocol.errors import Unavailable
from senescal._store import StoreDown

T = TypeVar("T")
log = structlog.get_logger()


@dataclass
class Worker(Generic[T]):
    key: str
    known: list[T] | None
    """The whole queue, when the caller of `wake` already had it. It saves a read."""
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    async def sleep(self, seconds: float) -> None:
        """Sleep, but not past the next arrival."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.woken.wait()


class Workers(Generic[T]):
    def __init__(self, step: Callable[[Worker[T]], Awaitable[bool]], on_lease_lost: Callable[[], None]) -> None:
        """`step` does some of a queue's work, and says whether any is left."""
        self._step = step
        self._on_lease_lost = on_lease_lost
        self._running: dict[str, tuple[Worker[T], asyncio.Task[None]]] = {}
        self.stopping = False

    def __contains__(self, key: str) -> bool:
        return key in self._running

    def wake(self, key: str, known: list[T] | None = None) -> None:
        if key in self._running:
            worker = self._running[key][0]
            worker.known = None
            worker.woken.set()
        elif not self.stopping:
            worker = Worker(key, known)
            self._running[key] = (worker, asyncio.create_task(self._run(worker)))

    async def _run(self, worker: Worker[T]) -> None:
        backoff, more = Backoff(), True
        try:
            while (more or worker.woken.is_set()) and not self.stopping:
                worker.woken.clear()
                try:
                    more = await self._step(worker)
                    backoff.succeeded("A queue moves again", queue=worker.key)
                except LeaseLost:
                    self._on_lease_lost()
                    return
                except Exception as error:
                    more = True
                    await asyncio.sleep(_log_and_back_off(worker.key, error, backoff))
                worker.known = None
        finally:
            del self._running[worker.key]

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait([task for _, task in self._running.values()])

    async def stop(self, grace: float) -> None:
        """Let each worker finish the step it is in, for a while."""
        self.stopping = True
        if tasks := [task for _, task in self._running.values()]:
            for worker, _ in self._running.values():
                worker.woken.set()
            await asyncio.wait(tasks, timeout=grace)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


def _log_and_back_off(key: str, error: Exception, backoff: Backoff) -> float:
    if not isinstance(error, StoreDown | Unavailable):
        log.error("A queue is stuck; trying again", queue=key, exc_info=error)
    elif not backoff.tries:
        log.warning("A queue must wait", queue=key, reason=str(error))
    return backoff.next()
