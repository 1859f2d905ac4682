"""Empty one network's outboxes, each in order."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import structlog
from cachetools import LRUCache

from senescal._delivery.batches import (
    REWRITES,
    URGENT,
    Shipment,
    Waiting,
    joined,
    needless,
    next_batch,
    reactions_of,
    without_boards,
)
from senescal._delivery.lease import Lease, LeaseLost
from senescal._delivery.notices import tell, tell_of_dropped, worded
from senescal._delivery.pace import Pacer
from senescal._delivery.workers import Worker, Workers
from senescal._engine.engine import Engine
from senescal._engine.waits import patiently
from senescal._model.aside import SetAside, past_damage, set_message_aside
from senescal._model.blobs import release
from senescal._model.letters import MAIL_SECONDS, MAP_SECONDS, RECEIPTS, Letter
from senescal._model.records import Damaged, Draft, Row
from senescal._model.tables import Room
from senescal._protocol.adapter import Adapter, Port
from senescal._protocol.arrivals import Bounced, Moved, Place
from senescal._protocol.errors import Rejected, RoomClosed, RoomMoved, Unavailable
from senescal._store import Conflict, Entry, Queued, StoreDown, Transaction, keys
from senescal._text.text import Text, phrase

TRIES_BEFORE_A_NOTICE = 8
TRIES_AFTER_A_NOTICE = 3
FAILURES = (Exception, SystemExit, asyncio.CancelledError)

LOOK_AHEAD = 300
BACKLOG = 5
"""More posts than this are merged, whatever the server allows."""
PAUSE_SECONDS = 600
MOVING_SECONDS = 2
NEXT_RESULT_SECONDS = 2
"""How long the results of a post wait for that of its next command, to be sent as one message."""

log = structlog.get_logger()


class Courier:
    def __init__(
        self, engine: Engine, network: str, adapter: Adapter, lease: Lease, port: Port, lost: Callable[[], None]
    ) -> None:
        self.workers: Workers[Waiting] = Workers(self._step, lost)
        self.failures: Counter[str] = Counter()
        self._engine = engine
        self._network = network
        self._adapter = adapter
        self._longest = engine.host.longest_message([network])
        self._lease = lease
        self._port = port
        self._pacer = Pacer(adapter)
        self._paused: dict[str, float] = {}
        """Outboxes of closed rooms, and when to try each again."""
        self._heard_from: LRUCache[str, float] = LRUCache(2000)
        self._untried: LRUCache[str, bool] = LRUCache(2000)
        """Outboxes with no send in doubt. Only their letters may be merged, since a retry must not change a message."""
        self._done: LRUCache[str, bool] = LRUCache(2000)
        self._alone: LRUCache[str, bool] = LRUCache(2000)
        """Letters to send one by one, because the message that merged them failed."""
        self._stuck = StuckLetters()

    def take(self, queued: Queued, letter: Letter) -> None:
        """A letter that this process has just committed."""
        if letter.asked_in:
            self._paused.pop(queued.key, None)
        if queued.key not in self._paused:
            # A sweep may have sent this letter before the commit returned.
            alone = queued.length == 1 and queued.key not in self.workers and letter.id not in self._done
            if alone:
                self._untried[queued.key] = True
            self.workers.wake(queued.key, [Waiting(queued.id, letter)] if alone else None)

    def reopen(self, room_id: str) -> None:
        key = keys.outbox(self._network, room_id)
        self._heard_from[key] = time.monotonic()
        if self._paused.pop(key, None):
            self.workers.wake(key)

    async def sweep(self) -> None:
        """Start on the outboxes that another process, or an earlier one, filled."""
        now = time.monotonic()
        self._paused = {key: until for key, until in self._paused.items() if until > now}
        for key in await self._engine.store.members(keys.outboxes(self._network)):
            if key not in self._paused:
                self.workers.wake(key)

    async def _step(self, worker: Worker[Waiting]) -> bool:
        return await past_damage(self._engine.store, self._engine.documents, partial(self._send_next, worker))

    async def _send_next(self, worker: Worker[Waiting]) -> bool:
        store, room_id = self._engine.store, worker.key.split(":")[2]
        entries = [] if worker.known else await store.entries(worker.key, LOOK_AHEAD)
        try:
            queue = worker.known or [
                Waiting(each.id, Letter.load(each.value, Row("queued", worker.key, each.id))) for each in entries
            ]
        except Damaged as damage:
            return await self._set_damaged_aside(worker.key, room_id, Entry(damage.row.name, damage.text))
        if not queue or worker.key in self._paused:
            return False
        place, now = await self._place(room_id), self._engine.clock()
        if expired := [each for each in queue if now - each.letter.at > MAIL_SECONDS]:
            return await self._expire(worker.key, room_id, place, expired)
        if stale := needless(queue, self._adapter):
            return await self._remove(worker.key, stale, Transaction())
        latest = queue[-1].letter
        if latest.more and self._adapter.merges_posts and 0 <= (waited := now - latest.at) < NEXT_RESULT_SECONDS:
            await worker.sleep(NEXT_RESULT_SECONDS - waited)
            return True
        batch = await self._choose(worker.key, room_id, place, queue, now)
        if not batch:
            await worker.sleep(self._pacer.wait_for_lull())
            return True
        kind = batch[0].letter.kind
        if kind != "receipt" and (wait := self._pacer.wait_for(place, spare=kind not in URGENT)):
            await worker.sleep(wait)
            return True
        return await self._ship(worker.key, room_id, place, queue, batch)

    async def _ship(self, key: str, room_id: str, place: Place, queue: list[Waiting], batch: list[Waiting]) -> bool:
        store = self._engine.store
        if strangers := [each for each in batch if not await self._is_at_the_table(place, each.letter)]:
            return await self._withhold(key, strangers)
        await self._lease.confirm()
        shipment = Shipment(store, self._adapter, self._pacer, self._network, room_id, place, self._longest)
        began = time.monotonic()
        try:
            if not await self._send(key, batch, shipment):
                return True
        except (RoomClosed, RoomMoved) as refusal:
            if self._heard_from.get(key, 0) > began:
                return True  # someone spoke there during the send, so it may be open again
            await self._pause(key, place, queue, refusal)
            return False
        more = await self._remove(key, batch, shipment.notes)
        self._untried[key] = True
        if file := batch[0].letter.file:
            await release(store, file.blob, batch[0].letter.message)
        return more

    async def _is_at_the_table(self, place: Place, letter: Letter) -> bool:
        for address in letter.member_of:
            with suppress(Rejected, RoomClosed):
                try:
                    if await self._adapter.is_member(Place(address), place.address):
                        return True
                except RoomMoved as moved:
                    if await self._adapter.is_member(Place(moved.address), place.address):
                        return True
        return not letter.member_of

    async def _withhold(self, key: str, batch: list[Waiting]) -> bool:
        """The journal keeps a result, so a reader who is confirmed later can look it up."""
        notes = Transaction()
        for origin in {each.letter.origin for each in batch if not each.letter.part}:
            await tell(self._engine, notes, origin, phrase("sent-to-a-stranger"))
        return await self._remove(key, batch, notes)

    async def _place(self, room_id: str) -> Place:
        documents, key = self._engine.documents, keys.room(room_id.removesuffix(RECEIPTS))
        place = Draft(await documents.get(key), self._engine.host.record_name).get(Room).place
        if not place.address:
            await documents.refresh(Conflict(key, "newer"))
            raise Unavailable("its room is not known here yet")
        return place

    async def _choose(self, key: str, room_id: str, place: Place, queue: list[Waiting], now: float) -> list[Waiting]:
        """A retry must be the very message that was tried: the claimed batch, or else the first post alone."""
        untried = key in self._untried
        claim = None if untried else await self._engine.store.value(keys.claim(room_id))
        claimed = [each for each in queue if each.entry_id in claim.split()] if claim else []
        if self._pacer.wait_for_lull() and len(queue) < LOOK_AHEAD:
            queue = without_boards(queue, now)
        may_merge = untried and self._adapter.merges_posts and not any(each.letter.id in self._alone for each in queue)
        is_apart = partial(self._is_apart, place, sum(each.letter.kind == "post" for each in queue))
        return claimed or (
            queue and next_batch(queue, now, may_merge=may_merge, is_apart=is_apart, longest=self._longest)
        )

    def _is_apart(self, place: Place, waiting: int, letter: Letter) -> bool:
        """Whether a letter is worth a message of its own, with so many posts waiting."""
        if letter.speaker and self._adapter.has_voices(place):
            return True
        is_wanted = self._adapter.parts_messages and bool(letter.speaker or letter.call) and waiting <= BACKLOG
        return is_wanted and self._pacer.can_spare(waiting + reactions_of(letter))

    async def _send(self, key: str, batch: list[Waiting], shipment: Shipment) -> bool:
        """Whether the batch may leave the outbox."""
        letters = [each.letter for each in batch]
        self._untried.pop(key, None)
        if len(batch) > 1 or letters[0].kind in REWRITES:
            claim = Transaction()
            claim.even_if_full = True
            claim.put(keys.claim(shipment.room_id), " ".join(each.entry_id for each in batch), MAP_SECONDS)
            await self._lease.commit(claim)
            shipment.notes.delete(keys.claim(shipment.room_id))
        try:
            await shipment.deliver(letters)
        except FAILURES as error:
            self.failures[type(error).__name__] += 1
            return await self._after_failure(key, batch, shipment, error)
        if shipment.lost_file:
            await self._tell_sender(shipment, letters[0], phrase("sent-without-file"))
        return True

    async def _after_failure(self, key: str, batch: list[Waiting], shipment: Shipment, error: BaseException) -> bool:
        """Raises if the same batch must be tried again. Otherwise it says whether the batch is done with."""
        letter, reason = batch[0].letter, _reason_of(error)
        if letter.kind != "post" and isinstance(error, Rejected | RoomClosed):
            log.debug("The network refused a message for good", network=self._network, kind=letter.kind, reason=reason)
            return True
        if not _may_be_the_letter(error):
            raise error
        notify = partial(self._room_takes_a_notice, shipment, batch)
        if not (isinstance(error, Rejected) or await self._stuck.is_to_blame(letter.id, notify)):
            raise error if isinstance(error, Exception) else RuntimeError(f"the adapter raised {reason}")
        if letter.kind != "post":
            log.warning("A letter that always fails is dropped", network=self._network, kind=letter.kind, reason=reason)
        elif len(batch) > 1:
            # Any one of them may be at fault, so each gets a try of its own.
            self._alone.update(dict.fromkeys([each.letter.id for each in batch], True))
            await self._lease.commit(shipment.notes)
            return False
        else:
            self._set_aside(shipment.notes, key, Entry(batch[0].entry_id, letter.dump()), reason)
            await self._tell_sender(shipment, letter, phrase("sent-set-aside"))
            if isinstance(error, Rejected) and letter.origin == (here := f"{self._network}:{shipment.room_id}"):
                await tell(self._engine, shipment.notes, here, phrase("mail-set-aside"))
        return True

    async def _room_takes_a_notice(self, shipment: Shipment, batch: list[Waiting], last: bool) -> bool:
        letter = batch[0].letter
        if letter.kind == "receipt":  # by now nobody waits for it
            return True
        final = last and len(batch) == 1 and letter.kind == "post"
        notice = await worded(self._engine, shipment.room_id, phrase("mail-set-aside" if final else "mail-delayed"))
        # The file is the likely cause, so its caption may still get through.
        for spans in [joined([letter.spans, notice]), notice] if final and letter.file else [notice]:
            try:
                await shipment.notify(spans, letter.thread)
            except FAILURES as error:
                if not _may_be_the_letter(error):
                    raise
            else:
                return True
        return False

    async def _tell_sender(self, shipment: Shipment, letter: Letter, text: Text) -> None:
        if letter.origin != f"{self._network}:{shipment.room_id}":
            await patiently(lambda: tell(self._engine, shipment.notes, letter.origin, text, reply_to=letter.message))

    def _set_aside(self, transaction: Transaction, key: str, entry: Entry, reason: str) -> None:
        row = Row("queued", key, entry.id)
        item = SetAside(what="outgoing", row=row, text=entry.value, reason=reason, at=self._engine.clock())
        set_message_aside(transaction, self._network, item)

    async def _set_damaged_aside(self, key: str, room_id: str, entry: Entry) -> bool:
        transaction = Transaction()
        transaction.expect_entry(key, entry.id)
        self._set_aside(transaction, key, entry, "it cannot be read")
        await tell(self._engine, transaction, f"{self._network}:{room_id}", phrase("mail-set-aside"))
        transaction.remove(key, [entry.id], keys.outboxes(self._network))
        await self._lease.commit(transaction)
        return True

    async def _remove(self, key: str, batch: list[Waiting], notes: Transaction) -> bool:
        notes.even_if_full = True
        notes.expect_entry(key, batch[0].entry_id)
        notes.remove(key, [each.entry_id for each in batch], keys.outboxes(self._network))
        self._done.update(dict.fromkeys([each.letter.id for each in batch], True))
        try:
            # The batch was sent, so wait for the store. Starting the step again would send it twice.
            left = (await patiently(lambda: self._lease.commit(notes)))[-1].length
        except Conflict:
            left = 1
        return left > 0

    async def _pause(self, key: str, place: Place, queue: list[Waiting], refusal: RoomClosed | RoomMoved) -> None:
        now, last = self._engine.clock(), queue[-1].letter
        if isinstance(refusal, RoomMoved):
            moved = Moved(id=f"moved:{last.id}", place=Place(refusal.address), at=now, previous=place.address)
            self._paused[key] = time.monotonic() + MOVING_SECONDS
            await self._port.receive([moved])
        else:
            self._paused[key] = time.monotonic() + PAUSE_SECONDS
            log.info("A room is closed to the bot; its mail waits", network=self._network, reason=str(refusal))
            await self._port.receive([Bounced(id=f"bounced:{last.id}", place=place, at=now, asked_in=last.asked_in)])

    async def _expire(self, key: str, room_id: str, place: Place, expired: list[Waiting]) -> bool:
        """Drop old mail. The room is told how much was lost when someone next speaks there."""
        if lost := sum(each.letter.kind == "post" for each in expired):
            log.warning("Mail expired", network=self._network, messages=lost)
            name = f"expired:{expired[0].letter.id}"
            await self._port.receive([Bounced(id=name, place=place, at=self._engine.clock(), expired=lost)])
        transaction = Transaction()
        transaction.delete(keys.claim(room_id))
        letters = [each.letter for each in expired]
        await tell_of_dropped(self._engine, transaction, f"{self._network}:{room_id}", letters)
        return await self._remove(key, expired, transaction)


def _may_be_the_letter(error: BaseException) -> bool:
    if isinstance(error, Unavailable):
        return not (error.retry_after or error.account_wide)
    task = asyncio.current_task()
    if isinstance(error, asyncio.CancelledError) and task and task.cancelling():
        return False
    return not isinstance(error, StoreDown | LeaseLost | Damaged | RoomClosed | RoomMoved)


def _reason_of(error: BaseException) -> str:
    """Only the core's own errors are known to hold no secret."""
    return str(error)[:200] if type(error).__module__.startswith("senescal") else type(error).__name__


@dataclass
class _Tries:
    failed: int = 0
    room_answered: bool = False


class StuckLetters:
    """Tells a letter that can never be sent from a network that is down.

    Both look alike: a bad letter may be answered with a 500, or a dropped connection. So a letter is blamed only if it
    keeps failing between two notices that the same room does take. In an outage no notice gets through, and mail waits.
    """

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
