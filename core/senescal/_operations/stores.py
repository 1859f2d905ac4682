"""Run a maintenance job on the store, as safely as a command, and report its progress."""

import asyncio
from collections.abc import Awaitable, Callable
from os.path import exists
from typing import TypeVar

from senescal._model.aside import past_damage
from senescal._model.edit import Edit
from senescal._model.records import Draft
from senescal._protocol.errors import SetupError
from senescal._settings import BotSettings
from senescal._store import Conflict, Store
from senescal._store.connection import check_format, describe, is_file, open_unchecked, stamp_format
from senescal._store.documents import Document, Documents

T = TypeVar("T")

Advance = Callable[[int], None]
Track = Callable[[str, int | None], Advance]
"""Starts a stage, given its name and, if it is known, its size."""
PATIENCE = 300
"""Seconds for one answer: a snapshot or a whole table is a single call."""
TRIES = 25


def untracked(name: str, total: int | None) -> Advance:
    return lambda steps: None


def on_store(settings: BotSettings, job: Callable[[Store], Awaitable[T]]) -> T:
    """A mistyped path or tag is an error here, and not a new, empty installation."""
    location = settings.store_location
    nothing = f"There is no Senescal store at {describe(location)}"
    if is_file(location) and not exists(location):  # noqa: PTH110 - Path's raises on a closed folder
        raise SetupError(f"{nothing}. Check SENESCAL_STORE and SENESCAL_DATA_DIR.")

    async def run() -> T:
        async with open_unchecked(location, settings.store_tag, PATIENCE) as store:
            if await check_format(store) is None:
                raise SetupError(f"{nothing}. Check SENESCAL_STORE and SENESCAL_STORE_TAG.")
            return await past_damage(store, Documents(store), lambda: job(store))

    return asyncio.run(run())


def change_store(settings: BotSettings, job: Callable[[Store], Awaitable[T]]) -> T:
    """For a job that writes, which may leave what an older version cannot read."""

    async def stamped(store: Store) -> T:
        await stamp_format(store)
        return await job(store)

    return on_store(settings, stamped)


async def read_draft(store: Store, key: str) -> Draft:
    """A document whose core records can be read, whichever plugins are installed."""
    return Draft(Document(key, await store.fields(key)), lambda kind: kind.record_name)


async def atomically(store: Store, job: Callable[[Edit], Awaitable[T]]) -> T:
    """Run `job` and commit it, again if a running bot got there first."""
    for _ in range(TRIES):
        result = await job(edit := Edit(store, Documents(store), lambda kind: kind.record_name))
        edit.close()
        try:
            await store.commit(edit.transaction)
        except Conflict:
            continue
        return result
    raise SetupError("The table keeps changing, so nothing was done. Try again when it is quiet.")
