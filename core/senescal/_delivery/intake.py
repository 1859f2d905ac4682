"""Fill one network's inboxes, and empty them into the engine."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import structlog
from pydantic import TypeAdapter, ValidationError

from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.lease import Lease, LeaseLost
from senescal._delivery.notices import tell
from senescal._delivery.posts import Progress, further_pieces
from senescal._delivery.workers import Worker, Workers
from senescal._engine.arrivals import route
from senescal._engine.attempt import Attempt, Request
from senescal._engine.engine import Handling
from senescal._engine.rooms.seats import find_room
from senescal._engine.timers.jobs import Due
from senescal._engine.waits import patiently
from senescal._host.help import menu
from senescal._model.aside import SetAside, past_damage, set_message_aside
from senescal._model.records import NewerRecord, Row
from senescal._model.tables import place_id
from senescal._protocol.adapter import Adapter
from senescal._protocol.arrivals import Arrival, Place, Pressed, Said, Sender, bounded
from senescal._store import Conflict, Entry, Queued, StoreDown, Transaction, keys
from senescal._text.text import phrase

SEEN_SECONDS = 8 * keys.DAY
CRASHES_ALLOWED = 3
ARRIVAL: TypeAdapter[Arrival] = TypeAdapter(Arrival)
log = structlog.get_logger()


class Intake:
    """An adapter's `Port`."""

    def __init__(
        self, dispatcher: Dispatcher, network: str, adapter: Adapter, lease: Lease, lost: Callable[[], None]
    ) -> None:
        self.workers: Workers[Entry] = Workers(self._step, lost)
        self.timers: Workers[None] = Workers(self._fire, lost)
        self.script: Sequence[int] = ()
        self.listening_since = 0.0
        """When the adapter last began to poll without fail. It is infinite while the network is down."""
        self._dispatcher, self._engine = dispatcher, dispatcher.engine
        self._network = network
        self._adapter = adapter
        self._lease = lease
        self._handling = False
        """False until the first sweep, so that `recover` counts crashes before anything new is handled."""
        self._crashes: dict[str, int] = {}

    @property
    def data_dir(self) -> Path:
        return self._engine.settings.data_dir

    def allows(self, account: str, handle: str = "") -> bool:
        return self._engine.settings.allows(self._network, Sender(account, "", handle))

    async def knows(self, place: Place) -> bool:
        async def look() -> bool:
            attempt = Attempt(self._engine, Request(self._network, self._adapter))
            _, room = await find_room(attempt, place_id(self._network, place))
            return bool(room.place.address)

        return await patiently(lambda: past_damage(self._engine.store, self._engine.documents, look))

    def menu(self, language: str, *, narrator: bool = True) -> list[tuple[str, str]]:
        return menu(self._engine.host, language, narrator=narrator)

    def is_secret(self, command: str) -> bool:
        known = self._engine.host.commands_for("person").get(command)
        return bool(known and known.secret)

    async def recall(self, note: str) -> str | None:
        return (await patiently(lambda: self._engine.store.fields(keys.notes(self._network), [note]))).get(note)

    async def restored_at(self) -> float:
        stored = await patiently(lambda: self._engine.store.value(keys.RESTORED))
        return float(stored or 0)

    async def receive(self, arrivals: Sequence[Arrival], notes: dict[str, str | None] | None = None) -> None:
        fresh: dict[str, tuple[str, str]] = {}
        for arrival in map(bounded, arrivals):
            # Topics share their group's inbox, so that a move or a kick is in order with all of them.
            inbox = keys.inbox(self._network, place_id(self._network, arrival.place._replace(topic="")))
            fresh.setdefault(keys.seen(self._network, arrival.id), (inbox, arrival.model_dump_json()))
        await patiently(lambda: self._store(fresh, notes or {}))

    async def _store(self, fresh: dict[str, tuple[str, str]], notes: dict[str, str | None]) -> None:
        while fresh or notes:
            transaction = Transaction()
            for seen, (inbox, stored) in fresh.items():
                transaction.expect_value(seen, None)
                transaction.put(seen, "1", SEEN_SECONDS)
                transaction.push(inbox, stored, keys.inboxes(self._network))
            for name, value in notes.items():
                transaction.set_field(keys.notes(self._network), name, value)
            try:
                pushed = await self._lease.commit(transaction)
            except Conflict:
                # A repeat from the network, or our own success whose answer was lost.
                for seen, mark in zip(list(fresh), await self._engine.store.values(list(fresh)), strict=True):
                    if mark:
                        self._wake(fresh.pop(seen)[0])
            else:
                for queued, (_, stored) in zip(pushed, fresh.values(), strict=True):
                    self._wake(queued.key, [Entry(queued.id, stored)] if queued.length == 1 else None)
                return

    def _wake(self, key: str, known: list[Entry] | None = None) -> None:
        if self._handling:
            self.workers.wake(key, known)

    async def sweep(self) -> None:
        store, self._handling = self._engine.store, True
        for key in await store.members(keys.inboxes(self._network)):
            if key not in self.workers:
                self.workers.wake(key)
        for member in await store.members(keys.timers(self._network), self._engine.clock()):
            if member not in self.timers:
                self.timers.wake(member)

    async def recover(self) -> None:
        """Count a crash against the first entry of each inbox, since any of them may have killed the last process.

        At its second crash an entry is handled alone, so that only the guilty one reaches a third and is set aside.
        """
        store = self._engine.store
        for key in await store.members(keys.inboxes(self._network)):
            for entry in await store.entries(key, 1):
                counter = keys.crashes(key, entry.id)
                # Counted once, however often a store that is down makes this start over.
                crashes = self._crashes.setdefault(counter, int(await store.value(counter) or 0) + 1)
                if crashes >= CRASHES_ALLOWED:
                    await self._set_aside(key, entry, f"it was being handled at {crashes} crashes")
                    continue
                mark = Transaction()
                mark.put(counter, str(crashes), keys.DAY)
                await self._lease.commit(mark)
                if crashes > 1:
                    await self._handle(key, entry)

    async def _step(self, worker: Worker[Entry]) -> bool:
        more = False
        for entry in worker.known or await self._engine.store.entries(worker.key, 50):
            if not self.workers.stopping:
                if (left := await self._handle(worker.key, entry)) is None:
                    return True
                more = left > 0
        return more

    async def _handle(self, key: str, entry: Entry) -> int | None:
        """It returns how many entries the inbox still holds, or None if the inbox must be read again."""
        pieces: list[tuple[Entry, Said]] = []
        try:
            # Older stored data: an inbox from an earlier release may hold strings that were never bounded.
            arrival = bounded(ARRIVAL.validate_json(entry.value))
            progress = Progress(self._network, key, entry, arrival)
            await progress.read(self._engine.store)
            if isinstance(arrival, Said) and not progress.move:
                pieces = await further_pieces(self._engine.store, key, entry, arrival, lambda: self.listening_since)
            queued = await self._commit_each_command(arrival, progress, pieces)
        except Conflict as conflict:
            if conflict.key == self._lease.holder_key:
                raise LeaseLost from None
            return None
        except (StoreDown, NewerRecord):  # it waits for the store, or for this process to be upgraded
            raise
        except Exception as error:
            for each in [entry, *(piece for piece, _ in pieces)]:
                await self._set_aside(key, each, f"handling it raised {type(error).__name__}", error)
            return None
        return None if pieces else queued[-1].length

    async def _commit_each_command(
        self, arrival: Arrival, progress: Progress, pieces: list[tuple[Entry, Said]]
    ) -> list[Queued]:
        def conclude(transaction: Transaction) -> None:
            progress.write(transaction, request.left, [entry for entry, _ in pieces])
            self._lease.guard(transaction)

        while True:
            further = [said for _, said in pieces]
            request = Request(self._network, self._adapter, self.script, further, progress.move)
            queued = await self._commit(partial(route, arrival), request, conclude)
            if not request.left:
                return queued
            progress.advance(request.left)
            pieces = []

    async def _fire(self, worker: Worker[None]) -> bool:
        due, request = Due(worker.key), Request(self._network, self._adapter)
        # The store is waited for here. Starting over would use up a job's try, or run it again.
        try:
            await patiently(lambda: self._commit(due.begin, request, self._lease.guard))
            if due.job:
                request = Request(self._network, self._adapter)
                await due.run(self._engine, request.hold)
                await patiently(lambda: self._commit(due.end, request, self._lease.guard))
        except Conflict:
            raise LeaseLost from None
        return False

    async def _commit(self, handle: Handling, request: Request, guard: Callable[[Transaction], None]) -> list[Queued]:
        queued = await self._dispatcher.commit(handle, request, guard)
        for member in request.jobs:
            self.timers.wake(member)
        return queued

    async def _set_aside(self, key: str, entry: Entry, reason: str, error: Exception | None = None) -> None:
        if error:
            log.error("An incoming message could not be handled", exc_info=error)
        transaction, row = Transaction(), Row("queued", key, entry.id)
        item = SetAside(what="incoming", row=row, text=entry.value, reason=reason, at=self._engine.clock())
        set_message_aside(transaction, self._network, item)
        transaction.remove(key, [entry.id], keys.inboxes(self._network))
        await self._tell_sender(transaction, key, entry)
        await self._lease.commit(transaction)

    async def _tell_sender(self, transaction: Transaction, key: str, entry: Entry) -> None:
        room_id, native = key.rpartition(":")[2], ""
        with suppress(ValidationError):
            arrival = ARRIVAL.validate_json(entry.value)
            if not isinstance(arrival, Said | Pressed):
                return
            room_id, native = place_id(self._network, arrival.place), arrival.message_id
        with suppress(ValueError):
            room_id, _ = await find_room(Attempt(self._engine, Request(self._network, self._adapter)), room_id)
        await tell(self._engine, transaction, f"{self._network}:{room_id}", phrase("incoming-set-aside"), native=native)
