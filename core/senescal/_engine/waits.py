"""Time limits for `async` code, and growing waits between tries."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from senescal._slicing import Hold, in_slices
from senescal._store import StoreDown

T = TypeVar("T")

MOST_EXTENSIONS = 60
"""Work that is reading a journal gets its time again, so many times at most."""


async def within(seconds: int, answer: Awaitable[T], hold: Hold, is_foreign: Callable[[str], bool]) -> T:
    async def contained() -> T:
        try:
            return await answer
        except SystemExit as error:  # in a task, it would stop the event loop
            raise RuntimeError("the plugin called exit") from error

    async def sliced() -> T:
        return await in_slices(contained(), hold, is_foreign)

    # It runs as a separate task, so that a handler that ignores cancellation can be abandoned.
    task = asyncio.create_task(sliced())
    try:
        for _ in range(MOST_EXTENSIONS):
            read = hold.read
            await asyncio.wait([task], timeout=seconds)
            if task.done() or hold.read == read:
                break
        if not task.done() or task.cancelled():
            raise TimeoutError(f"the plugin did not finish in {seconds} s")
        return task.result()
    finally:
        task.cancel()


log = structlog.get_logger()


class Backoff:
    def __init__(self, longest: float = 8) -> None:
        self._longest = longest
        self._failing_since = 0.0
        self.tries = 0

    def next(self) -> float:
        if not self.tries:
            self._failing_since = time.monotonic()
        self.tries += 1
        return float(min(0.1 * 2 ** min(self.tries, 16), self._longest)) * random.uniform(0.7, 1)

    def succeeded(self, message: str, **details: str) -> None:
        """Log the end of the failures, if there were any. It is a warning so that it shows wherever their start did."""
        if self.tries:
            log.warning(message, **details, after_seconds=round(time.monotonic() - self._failing_since, 1))
        self.tries = 0


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Wait out a store that is down. The call must be safe to repeat."""
    backoff = Backoff(longest=2)
    while True:
        try:
            result = await call()
        except StoreDown as error:
            if not backoff.tries:
                log.warning("The store does not answer, or is full; waiting for it", reason=str(error))
            await asyncio.sleep(backoff.next())
        else:
            backoff.succeeded("The store works again")
            return result
