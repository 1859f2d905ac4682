"""A file waits in the store only until every room that it is for has it.

Redis serves nobody during a write, so a large file is stored in pieces. Its id then ends in `+` and their number.
"""

import base64
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from typing import NamedTuple

from senescal._model.letters import MAIL_SECONDS
from senescal._store import Conflict, Store, StoreDown, Transaction, keys

KEPT_SECONDS = MAIL_SECONDS + keys.DAY
PIECE_BYTES = 512 * 1024
UNCOMMITTED_SECONDS = 120
"""How long the pieces last if the process dies before their commit."""


class Held(NamedTuple):
    """A file in its table's list. The list is tidied when it is read, so a courier need not know of tables."""

    blob: str
    size: int
    export: bool

    @property
    def member(self) -> str:
        return f"{self.blob} {self.size} {self.export:d}"


def new_id(size: int) -> str:
    pieces = -(-size // PIECE_BYTES)
    return f"{keys.new_id()}+{pieces}" if pieces > 1 else keys.new_id()


def write(transaction: Transaction, blob: str, data: bytes) -> dict[str, memoryview]:
    """Store the first piece in the transaction. The others are returned by key, for `written_ahead`."""
    first, *others = _piece_keys(blob)
    transaction.put(first, _encode(data[:PIECE_BYTES]), KEPT_SECONDS)
    for key in others:
        transaction.expire(key, KEPT_SECONDS)
    return {key: memoryview(data)[n * PIECE_BYTES :][:PIECE_BYTES] for n, key in enumerate(others, 1)}


@asynccontextmanager
async def written_ahead(store: Store, pieces: Mapping[str, memoryview]) -> AsyncIterator[None]:
    """Store pieces one by one, for the commit that is made in this block. They go again if it is not applied."""
    try:
        for key, piece in pieces.items():
            transaction = Transaction()
            transaction.put(key, _encode(piece), UNCOMMITTED_SECONDS)
            await store.commit(transaction)
    except StoreDown:
        await _take_back(store, pieces)
        raise
    try:
        yield
    except Conflict:
        await _take_back(store, pieces)
        raise


async def _take_back(store: Store, piece_keys: Iterable[str]) -> None:
    transaction = Transaction()
    for key in piece_keys:
        transaction.delete(key)
    if transaction.steps:
        with suppress(StoreDown):
            await store.commit(transaction)


async def read(store: Store, blob: str) -> bytes | None:
    whole = BytesIO()  # Joining megabytes at the end would hold the loop.
    for key in _piece_keys(blob):
        if not (stored := await store.value(key)):
            return None
        whole.write(base64.b64decode(stored[1:]))
    return whole.getvalue()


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
    for key in (*_piece_keys(blob), _rooms_key(blob)):
        transaction.delete(key)


def _encode(data: bytes | memoryview) -> str:
    """The sign is there because a stored value may not be empty."""
    return "=" + base64.b64encode(data).decode()


def _piece_keys(blob: str) -> list[str]:
    count = int(blob.partition("+")[2] or 1)
    return [keys.blob(blob), *(keys.blob(f"{blob}:{number}") for number in range(1, count))]


def _rooms_key(blob: str) -> str:
    return keys.blob(f"{blob}:rooms")
