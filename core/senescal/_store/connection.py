"""Open the configured store, and refuse one that this version cannot read."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from os.path import abspath, exists
from urllib.parse import unquote

import structlog

from senescal._protocol.errors import SetupError
from senescal._store import keys
from senescal._store.contract import Conflict, Store, StoreDown, Transaction
from senescal._store.sqlite import MEMORY, SqliteStore

FORMAT = 3
"""Older stored data must open. Each format only adds to the one before, so an older store needs just a new stamp."""
RESTORING = "restoring:"
"""Starts the format stamp until a restore has written everything."""
ANSWER_SECONDS = 5
UNLESS_LOSS_IS_FINE = "If losing every game is fine, set SENESCAL_ALLOW_DATA_LOSS=true instead."
_BROKEN_URL = re.compile(r".*://|rediss?(\+\w+)?(:|//)|[\w.-]+:\d+(/\d+)?$")
# These are valid paths too: redis.example/0, :password@host:6379, 10.0.0.5.
_LIKE_AN_ADDRESS = re.compile(
    r"(localhost|redis|[\w-]+(\.[\w-]+)+)/\d{1,2}|[^/]*:[^/]*@[\w.-]+(:\d+)?(/\d+)?|localhost|\d+(\.\d+){3}"
)
log = structlog.get_logger()


def describe(location: str) -> str:
    """A store's location, without its password."""
    return re.sub(r"(?<=://).*@|\?.*", "", location) if "://" in location else location


def passwords(location: str) -> list[str]:
    found = re.findall(r"://[^:@]*:(.*)@", location) + re.findall(r"[?&]\w*password=([^&]*)", location)
    return [form for each in found for form in (each, unquote(each))]


def is_file(location: str) -> bool:
    """A mistyped URL must not become a file, and the bot start on an empty store. A file that exists is no mistake."""
    if location == MEMORY or _BROKEN_URL.match(location):
        return False
    return not _LIKE_AN_ADDRESS.fullmatch(location) or exists(location)  # noqa: PTH110 - Path's may raise


@asynccontextmanager
async def open_store(
    location: str, tag: str = "senescal", patience: float = ANSWER_SECONDS, *, may_lose_data: bool = False
) -> AsyncIterator[Store]:
    """The store, checked, and stamped for writing."""
    async with open_unchecked(location, tag, patience) as store:
        if not may_lose_data and (unsafe := [each for each in await store.durability() if each.fatal]):
            raise SetupError(" ".join([*(f"{each.text} {each.remedy}" for each in unsafe), UNLESS_LOSS_IS_FINE]))
        if "://" in location and await check_format(store) is None:
            log.info("Created a new, empty store in Redis", store=describe(location), tag=tag)
        await stamp_format(store)
        store.identity = await _identity_of(store)
        yield store


async def _identity_of(store: Store) -> str:
    while not (identity := await store.value(keys.IDENTITY)):
        naming = Transaction()
        naming.expect_value(keys.IDENTITY, None)
        naming.put(keys.IDENTITY, keys.new_id())
        with suppress(Conflict):
            await store.commit(naming)
    return identity


@asynccontextmanager
async def open_unchecked(location: str, tag: str, patience: float = ANSWER_SECONDS) -> AsyncIterator[Store]:
    """If the store fails, even inside the block, that becomes a one-line `SetupError`."""
    try:
        store = _connect(location, tag, patience)
        try:
            await store.check_version()
            yield store
        finally:
            await store.close()
    except StoreDown as error:
        raise unusable(location, error) from None


async def check_format(store: Store) -> str | None:
    """Refuse a store that is newer or half restored. It returns the format stamp, or None for an unused store."""
    found = await store.value(keys.FORMAT)
    if found and found.startswith(RESTORING):
        raise SetupError("A restore into this store has not finished. If it was cut off, run `senescal restore` again.")
    if found and not (found.isdecimal() and int(found) <= FORMAT):
        raise SetupError(f"The store has format {found} and this Senescal reads up to {FORMAT}. Upgrade Senescal.")
    return found


async def stamp_format(store: Store) -> None:
    """Call this before writing: from then on, older versions refuse the store.

    They read the stamp only when they start, so this refuses to raise it while one of them holds a lease.
    """
    while (found := await check_format(store)) != str(FORMAT):
        stamp = Transaction()
        stamp.expect_value(keys.FORMAT, found)
        for holder in await store.keys(keys.holder("")) if found else []:
            stamp.expect_value(keys.lease(holder.removeprefix(keys.holder(""))), None)
        stamp.put(keys.FORMAT, str(FORMAT))
        try:
            await store.commit(stamp)
        except Conflict as conflict:
            if conflict.key != keys.FORMAT:
                raise SetupError(
                    "An older Senescal is running on this store, or crashed seconds ago. "
                    "Stop all its processes, standbys too, and run this again."
                ) from None
        else:
            if found:
                log.info("Upgraded the store, which older versions now refuse", before=found, format=FORMAT)


def unusable(location: str, error: StoreDown) -> SetupError:
    reason = " ".join(str(error).split()).rstrip(".")
    return SetupError(f"Cannot use the store at {describe(location)}: {reason}. Check SENESCAL_STORE.")


def _connect(location: str, tag: str, patience: float) -> Store:
    if re.match(r"(rediss?(\+\w+)?|unix)://", location):
        from senescal._store.redis import RedisStore

        return RedisStore(location, tag, patience)
    if location == MEMORY:
        return SqliteStore(location)
    if not is_file(location):
        raise SetupError(
            "SENESCAL_STORE must be a URL such as redis://localhost:6379, a file path or :memory:. "
            "If a file is meant, start its path with ./"
        )
    new, store = not exists(location), SqliteStore(location)  # noqa: PTH110
    if new:
        log.warning("Created a new, empty SQLite store", path=abspath(location))  # noqa: PTH100
    return store
