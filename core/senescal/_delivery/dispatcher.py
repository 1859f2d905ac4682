"""Pass what the engine commits to the couriers, here or in another process, and keep each outbox under its quota."""

import time
from collections.abc import Callable
from contextlib import suppress

import structlog
from pydantic import ValidationError

from senescal._delivery.courier import Courier
from senescal._delivery.notices import tell_of_dropped
from senescal._engine.attempt import Attempt, Request, Services
from senescal._engine.engine import Engine, Handling
from senescal._engine.rooms.quotas import WAITING_MESSAGES
from senescal._model.aside import past_damage
from senescal._model.edit import Edit
from senescal._model.letters import Letter
from senescal._model.tables import Room, place_id
from senescal._slicing import in_slices
from senescal._store import Conflict, Queued, StoreDown, Transaction, keys

MOST_DROPPED_AT_ONCE = 500

LONG_HOLD_SECONDS = 0.1

log = structlog.get_logger()


def held_too_long(request: Request) -> bool:
    return request.hold.seconds > LONG_HOLD_SECONDS


class Dispatcher:
    def __init__(self, engine: Engine, *, shared: bool = True) -> None:
        self.engine = engine
        self._shared = shared
        """Whether other tables may be waiting for the event loop."""
        self.couriers: dict[str, Courier] = {}
        """For the networks whose lease this process holds."""
        self.observers: list[Callable[[Attempt, float], None]] = []
        """Each is told of every commit, and the seconds it took."""

    async def commit(self, handle: Handling, request: Request, guard: Callable[[Transaction], None]) -> list[Queued]:
        """Returns the queues that `guard` changed."""

        def conclude(attempt: Attempt) -> None:
            for network in {network for network, _, _ in attempt.letters} - self.couriers.keys():
                attempt.transaction.ring(keys.bell(network))
            guard(attempt.transaction)

        began = time.monotonic()
        committing = self.engine.commit(handle, request, conclude)
        attempt, queued = await in_slices(committing, request.hold, self.engine.host.is_operators)
        if self._shared and held_too_long(request):
            ms, cpu_ms = round(request.hold.seconds * 1000), round(request.hold.cpu_seconds * 1000)
            ran = [command.names[0] for command in request.invoked]
            log.warning("Every table had to wait", command=request.command, ran=sorted({*ran}), ms=ms, cpu_ms=cpu_ms)
        if courier := self.couriers.get(request.network):
            for room_id in attempt.reopened:
                courier.reopen(room_id)
        for (network, _, letter), pushed in zip(attempt.letters, queued, strict=False):
            if courier := self.couriers.get(network):
                courier.take(pushed, letter)
        for observer in self.observers:
            observer(attempt, time.monotonic() - began)
        attempt.release()
        for outbox in {each.key: each for each in queued[: len(attempt.letters)]}.values():
            await _trim(self.engine, outbox)
        return [each for each in queued if not each.key.startswith(keys.OUTBOX)]


async def _trim(services: Services, outbox: Queued) -> None:
    """Drop the oldest mail of a full outbox, and count it for the room. If this fails, the next letter tries again."""
    limit = services.limit(WAITING_MESSAGES)
    if outbox.length <= limit:
        return
    with suppress(StoreDown):
        try:
            keep = limit - min(limit // 10, MOST_DROPPED_AT_ONCE // 2)
            await past_damage(services.store, services.documents, lambda: _drop_oldest(services, outbox.key, keep))
        except Conflict as conflict:
            await services.documents.refresh(conflict)


async def _drop_oldest(services: Services, key: str, keep: int) -> None:
    store, (_, network, room_id) = services.store, key.split(":")
    excess = min(await store.length(key) - keep, MOST_DROPPED_AT_ONCE)
    if excess <= 0 or not (entries := await store.entries(key, excess)):
        return
    letters = []
    for entry in entries:
        with suppress(ValidationError):
            letters.append(Letter.model_validate_json(entry.value))
    lost = sum(each.kind == "post" for each in letters)
    edit = Edit(store, services.documents, services.host.record_name)
    room = (await edit.draft(keys.room(room_id))).get(Room)
    if room.place.topic:
        group = (await edit.draft(keys.room(place_id(network, room.place._replace(topic=""))))).get(Room)
        room = (await edit.draft(keys.room(group.alias_of))).get(Room) if group.alias_of else group
    room.expired += lost
    edit.transaction.expect_entry(key, entries[0].id)
    edit.transaction.remove(key, [entry.id for entry in entries], keys.outboxes(network))
    await tell_of_dropped(services, edit.transaction, f"{network}:{room_id}", letters)
    edit.close()
    await store.commit(edit.transaction)
    edit.committed()
    log.warning("A room has too much mail waiting, so the oldest is dropped", network=network, messages=lost)
