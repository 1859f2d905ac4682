"""A file waits in the store only until every room that it is for has it."""

from collections.abc import Iterable
from typing import NamedTuple

from senescal._model.letters import MAIL_SECONDS
from senescal._store import Store, Transaction, keys

KEPT_SECONDS = MAIL_SECONDS + keys.DAY


class Held(NamedTuple):
    """A file in its table's list. The list is tidied when it is read, so a courier need not know of tables."""

    blob: str
    size: int
    export: bool

    @property
    def member(self) -> str:
        return f"{self.blob} {self.size} {self.export:d}"


def address(transaction: Transaction, blob: str, room_ids: Iterable[str]) -> None:
    transaction.put(_rooms_key(blob), " ".join(room_ids), KEPT_SECONDS)


async def held_by(store: Store, transaction: Transaction, table_id: str) -> list[Held]:
    """The table's files that still wait. The transaction takes the others off its list."""
    rows = map(str.split, await store.members(keys.files(table_id)))
    listed = [Held(blob, int(size), export == "1") for blob, size, export in rows]
    waiting = []
    for held, rooms in zip(listed, await store.values([_rooms_key(each.blob) for each in listed]), strict=True):
        if rooms:
            waiting.append(held)
        else:
            transaction.score(keys.files(table_id), held.member, None)
    return waiting


async def release(store: Store, blob: str, message: str) -> None:
    """Delete the file if every room has it. Call this after storing the room's copy. Otherwise it just expires."""
    room_ids = (await store.value(_rooms_key(blob)) or "").split()
    if room_ids and all(await store.values([keys.copy(room_id, message, 0) for room_id in room_ids])):
        transaction = Transaction()
        discard(transaction, blob)
        await store.commit(transaction)


def discard(transaction: Transaction, blob: str) -> None:
    transaction.delete(keys.blob(blob))
    transaction.delete(_rooms_key(blob))


def _rooms_key(blob: str) -> str:
    return keys.blob(f"{blob}:rooms")
