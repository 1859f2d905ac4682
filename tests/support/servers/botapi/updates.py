"""The queue behind getUpdates."""

import asyncio
from contextlib import suppress

from tests.support.servers.botapi.model import ApiError

_WEBHOOK = "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete it"
_SECOND_POLLER = "Conflict: terminated by other getUpdates request; make sure that only one bot is running"
# Telegram ignores an offset that is further than this past its newest update.
_OFFSET_SLACK = 10
_PRESS_SECONDS = 150
_UPDATE_SECONDS = 24 * 60 * 60


class Updates:
    def __init__(self, changed):
        self._changed = changed
        self._poller = None
        self._wake = None
        self._repeats = []
        self.next_id = 700_000_001
        self.pending = []
        self.allowed = []
        self.webhook = ""

    @property
    def polling(self):
        return self._poller is not None

    @property
    def drained(self):
        return not (self.pending or self._repeats)

    def push(self, kind, content):
        """Like Telegram, filters by the `allowed_updates` in force when the update is made."""
        wanted = kind in self.allowed if self.allowed else kind != "chat_member"
        if not wanted:
            return None
        update = {"update_id": self.next_id, kind: content}
        self.next_id += 1
        self.pending.append(update)
        self.wake()
        return update

    def age(self, seconds):
        """As if what waits had waited so long."""
        self.pending = [
            update
            for update in self.pending
            if seconds < (_PRESS_SECONDS if "callback_query" in update else _UPDATE_SECONDS)
        ]

    def repeat(self, update):
        self._repeats.append(update)
        self.wake()

    def wake(self):
        if self._wake:
            self._wake()

    async def poll(self, offset, limit, wait, allowed):
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        with self._changed:
            self.wake()
            self._poller, self._wake = woken, lambda: loop.call_soon_threadsafe(woken.set)
            if allowed is not None:
                self.allowed = allowed
            if not self.webhook:
                self._confirm(offset)
            self._changed.notify_all()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    while not (batch := self._batch(woken, limit)):
                        await woken.wait()
                        woken.clear()
                    return batch
            return []
        finally:
            with self._changed:
                if self._poller is woken:
                    self._poller = self._wake = None

    def _confirm(self, offset):
        if offset < 0:
            self.pending = self.pending[offset:]
        elif offset <= self.next_id + _OFFSET_SLACK:
            self.pending = [update for update in self.pending if update["update_id"] >= offset]

    def _batch(self, poller, limit):
        with self._changed:
            if self.webhook:
                raise ApiError(409, _WEBHOOK)
            if self._poller is not poller:
                raise ApiError(409, _SECOND_POLLER)
            repeats, self._repeats = self._repeats, []
            return self.pending[:limit] + repeats
