"""Tell a letter that can never be sent from a network that is down.

Both look alike: a bad letter may be answered with a 500, or a dropped connection. So a letter is blamed only if it
keeps failing between two notices that the same room does take. In an outage no notice gets through, and mail waits.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cachetools import LRUCache

from senescal._delivery.lease import LeaseLost
from senescal._model.rows import Damaged
from senescal._protocol.errors import RoomClosed, RoomMoved, Unavailable
from senescal._store import StoreDown

TRIES_BEFORE_A_NOTICE = 8
TRIES_AFTER_A_NOTICE = 3
FAILURES = (Exception, SystemExit, asyncio.CancelledError)


def may_be_the_letter(error: BaseException) -> bool:
    if isinstance(error, Unavailable):
        return not (error.retry_after or error.account_wide)
    task = asyncio.current_task()
    if isinstance(error, asyncio.CancelledError) and task and task.cancelling():
        return False
    return not isinstance(error, StoreDown | LeaseLost | Damaged | RoomClosed | RoomMoved)


def reason_of(error: BaseException) -> str:
    """Only the core's own errors are known to hold no secret."""
    return str(error)[:200] if type(error).__module__.startswith("senescal") else type(error).__name__


@dataclass
class _Tries:
    failed: int = 0
    room_answered: bool = False


class StuckLetters:
    def __init__(self) -> None:
        self._tries: LRUCache[str, _Tries] = LRUCache(2000)

    async def is_to_blame(self, letter_id: str, notify: Callable[[bool], Awaitable[bool]]) -> bool:
        """Count a failure. `notify` sends the first notice or the last, and says whether the room took it."""
        tries = self._tries.setdefault(letter_id, _Tries())
        tries.failed += 1
        if tries.failed < (TRIES_AFTER_A_NOTICE if tries.room_answered else TRIES_BEFORE_A_NOTICE):
            return False
        last = tries.room_answered
        tries.failed, tries.room_answered = 0, await notify(last)
        return last and tries.room_answered
