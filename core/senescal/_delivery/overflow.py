"""Keep an outbox under its quota, whether its room is closed or its network is down."""

from contextlib import suppress

import structlog
from pydantic import ValidationError

from senescal._delivery.notices import tell_of_dropped
from senescal._engine.attempt import Services
from senescal._engine.quotas import WAITING_MESSAGES
from senescal._model.aside import past_damage
from senescal._model.edit import Edit
from senescal._model.letters import Letter
from senescal._model.tables import Room, place_id
from senescal._store import Conflict, Queued, StoreDown, keys

MOST_AT_ONCE = 500
log = structlog.get_logger()


async def trim(services: Services, outbox: Queued) -> None:
    """Drop the oldest mail, and leave a count that the room is told. If this fails, the next letter tries again."""
    limit = services.limit(WAITING_MESSAGES)
    if outbox.length <= limit:
        return
    with suppress(StoreDown):
        try:
            keep = limit - min(limit // 10, MOST_AT_ONCE // 2)
            await past_damage(services.store, services.documents, lambda: _drop_oldest(services, outbox.key, keep))
        except Conflict as conflict:
            await services.documents.refresh(conflict)


async def _drop_oldest(services: Services, key: str, keep: int) -> None:
    store, (_, network, room_id) = services.store, key.split(":")
    excess = min(await store.length(key) - keep, MOST_AT_ONCE)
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
