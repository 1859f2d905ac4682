"""Open the configured store, and refuse one that this version cannot read."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from senescal._delivery.protocol import SetupError
from senescal._store import keys
from senescal._store.contract import Conflict, Store, StoreDown, Transaction
from senescal._store.sqlite import SqliteStore

FORMAT = 1


def describe(location: str) -> str:
    """A store's location, without its password."""
    return re.sub(r"(?<=://).*@|\?.*", "", location) if "://" in location else location


@asynccontextmanager
async def open_store(location: str, tag: str = "senescal") -> AsyncIterator[Store]:
    """The store, checked. If it fails inside the block, that too becomes a one-line `SetupError`."""
    try:
        store = _connect(location, tag)
        try:
            await _check_format(store)
            yield store
        finally:
            await store.close()
    except StoreDown as error:
        raise unusable(location, error) from None


def unusable(location: str, error: StoreDown) -> SetupError:
    reason = str(error).rstrip(".")
    return SetupError(f"Cannot use the store at {describe(location)}: {reason}. Check SENESCAL_STORE.")


def _connect(location: str, tag: str) -> Store:
    if re.match(r"(rediss?(\+\w+)?|unix)://", location):
        from senescal._store.redis import RedisStore

        return RedisStore(location, tag)
    if "://" in location:
        raise SetupError(f"SENESCAL_STORE must be a redis:// URL, a file path or :memory:, not {describe(location)}")
    return SqliteStore(str(Path(location).expanduser()))


async def _check_format(store: Store) -> None:
    found = await store.value(keys.FORMAT)
    if found is None:
        stamp = Transaction()
        stamp.expect_value(keys.FORMAT, None)
        stamp.put(keys.FORMAT, str(FORMAT))
        with suppress(Conflict):
            await store.commit(stamp)
    elif not found.isdecimal() or int(found) > FORMAT:
        raise SetupError(f"The store has format {found} and this Senescal reads up to {FORMAT}. Upgrade Senescal.")
