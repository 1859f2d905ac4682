"""A file waits in the store only until every room that it is for has it."""

from collections.abc import Iterable

from senescal._model.letters import MAIL_SECONDS
from senescal._store import Store, Transaction, keys


def address(transaction: Transaction, blob: str, room_ids: Iterable[str]) -> None:
    transaction.put(_rooms_key(blob), " ".join(room_ids), MAIL_SECONDS + keys.DAY)


async def release(store: Store, blob: str, message: str) -> None:
    """Delete the file if every room has it. Call this after storing the room's copy. Otherwise it just expires."""
    room_ids = (await store.value(_rooms_key(blob)) or "").split()
    if room_ids and all(await store.values([keys.copy(room_id, message, 0) for room_id in room_ids])):
        transaction = Transaction()
        transaction.delete(keys.blob(blob))
        transaction.delete(_rooms_key(blob))
        await store.commit(transaction)


def _rooms_key(blob: str) -> str:
    return keys.blob(f"{blob}:rooms")
