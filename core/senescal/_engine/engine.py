"""Handle an arrival until its one commit goes through."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Protocol

import structlog
from cachetools import LRUCache

from senescal._delivery.arrivals import Sender
from senescal._delivery.letters import Letter
from senescal._delivery.protocol import Unavailable
from senescal._engine.commanding import Failure
from senescal._engine.events import Refusal
from senescal._engine.work import Visit, Work
from senescal._host.declarations import Limit
from senescal._host.host import Host
from senescal._settings import Settings
from senescal._store import keys
from senescal._store.contract import Conflict, Queued, Store, StoreDown, Transaction
from senescal._store.documents import Documents
from senescal._words.text import phrase

Job = Callable[[Work, Failure | None], Awaitable[None]]
log = structlog.get_logger()


class Courier(Protocol):
    def take(self, queued: Queued, letter: Letter) -> None: ...

    def reopen(self, room_id: str) -> None: ...


class Engine:
    def __init__(self, settings: Settings, host: Host, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.settings = settings
        self.host = host
        self.store = store
        self.clock = clock
        self.documents = Documents(store)
        self.couriers: dict[str, Courier] = {}
        """For the networks whose lease this process holds."""
        self.recent_commands: LRUCache[tuple[str, str], tuple[float, int]] = LRUCache(2000)
        self.send_failures: Counter[tuple[str, str]] = Counter()
        self.observers: list[Callable[[Work, float], None]] = []
        """Each is told of every commit, and the seconds it took."""

    def limit(self, limit: Limit) -> int:
        return self.settings.limits.get(limit.name, limit.default)

    def allows(self, network: str, sender: Sender | None) -> bool:
        if network not in self.host.networks or not self.settings.allow:
            return True
        names = (sender.account, sender.handle, sender.account.partition(":")[2]) if sender else ()
        allowed = {each.casefold().removeprefix(f"{network}:").lstrip("@") for each in self.settings.allow}
        return any(name and name.casefold().lstrip("@") in allowed for name in names)

    async def commit(self, job: Job, visit: Visit, conclude: Callable[[Transaction], None]) -> list[Queued]:
        """Run `job`, again if a document changed meanwhile. A conflict on what `conclude` adds is the caller's."""
        began = time.monotonic()
        while True:
            work = await self._attempt(job, visit)
            transaction = work.close()
            conclude(transaction)
            try:
                queued = await self.store.commit(transaction)
                break
            except Conflict as conflict:
                if not work.has_read(conflict.key):
                    raise
                await self.documents.refresh(conflict)
                visit.refreshed.add(conflict.key)
        work.committed()
        if courier := self.couriers.get(visit.network):
            for room_id in work.reopened:
                courier.reopen(room_id)
        for (network, _, letter), pushed in zip(work.letters, queued, strict=False):
            if courier := self.couriers.get(network):
                courier.take(pushed, letter)
        for observer in self.observers:
            observer(work, time.monotonic() - began)
        return queued[len(work.letters) :]

    async def _attempt(self, job: Job, visit: Visit) -> Work:
        """The job or, if it fails, the job told of its failure. A failure to word a refusal is one more."""
        work, failure = Work(self, visit), None
        while True:
            try:
                await job(work, failure)
            except StoreDown:
                raise
            except (Exception, SystemExit, asyncio.CancelledError) as error:
                # A cancellation that nobody asked for came from a plugin.
                task = asyncio.current_task()
                stopped = isinstance(error, asyncio.CancelledError) and task and task.cancelling()
                if stopped or (failure and failure.error):
                    raise
                work, failure = Work(self, visit, work), self._explain(error, visit, expected=failure is None)
            else:
                work.outcome.dice_rolled = work.dice._rolled
                return work

    def _explain(self, error: BaseException, visit: Visit, *, expected: bool) -> Failure:
        if expected and isinstance(error, Refusal):
            return Failure(error.text)
        if expected and isinstance(error, Unavailable):
            return Failure(phrase("network-unavailable"))
        plugin = self.host.blame(error, visit.invoked)
        reference = keys.new_id()[:6]
        log.error("A command failed", plugin=plugin, command=visit.command, reference=reference, exc_info=error)
        return Failure(phrase("apology", reference=reference), error)
