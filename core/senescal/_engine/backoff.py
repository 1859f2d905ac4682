"""Growing waits between tries."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from senescal._store import StoreDown

T = TypeVar("T")
log = structlog.get_logger()


class Backoff:
    def __init__(self, longest: float = 8) -> None:
        self._longest = longest
        self.tries = 0

    def next(self) -> float:
        self.tries += 1
        return float(min(0.1 * 2 ** min(self.tries, 16), self._longest)) * random.uniform(0.7, 1)


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Wait out a store that is down. The call must be safe to repeat."""
    backoff = Backoff(longest=2)
    while True:
        try:
            return await call()
        except StoreDown as error:
            if not backoff.tries:
                log.warning("The store does not answer, or is full; waiting for it", reason=str(error))
            await asyncio.sleep(backoff.next())
