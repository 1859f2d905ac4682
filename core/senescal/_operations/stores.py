"""Reach the store for maintenance, and change it as safely as a command does."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from os.path import exists
from typing import TypeVar

from senescal._delivery.protocol import SetupError
from senescal._engine.records import Draft
from senescal._settings import Settings
from senescal._store.contract import Conflict, Store, Transaction
from senescal._store.documents import Document, Documents
from senescal._store.opening import check_format, describe, is_file, open_unchecked

T = TypeVar("T")
PATIENCE = 300
"""Seconds for one answer: a snapshot or a whole table is a single call."""
TRIES = 25


@asynccontextmanager
async def existing_store(settings: Settings) -> AsyncIterator[Store]:
    """A mistyped path or tag is an error here, and not a new, empty installation."""
    location = settings.store_location
    nothing = f"There is no Senescal store at {describe(location)}"
    if is_file(location) and not exists(location):  # noqa: ASYNC240, PTH110 - Path's raises on a closed folder
        raise SetupError(f"{nothing}. Check SENESCAL_STORE and SENESCAL_DATA_DIR.")
    async with open_unchecked(location, settings.store_tag, PATIENCE) as store:
        if await check_format(store) is None:
            raise SetupError(f"{nothing}. Check SENESCAL_STORE and SENESCAL_STORE_TAG.")
        yield store


def on_store(settings: Settings, job: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        async with existing_store(settings) as store:
            return await job(store)

    return asyncio.run(run())


async def read_draft(store: Store, key: str) -> Draft:
    """A document whose core records can be read, whichever plugins are installed."""
    return Draft(Document(key, await store.fields(key)), lambda kind: kind.record_name)


class Edit:
    """One transaction, which holds only if no document that it read has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.transaction = Transaction()
        self._drafts: dict[str, Draft] = {}
        self._wiped: set[str] = set()

    async def draft(self, key: str) -> Draft:
        if key not in self._drafts:
            self._drafts[key] = await read_draft(self.store, key)
        return self._drafts[key]

    async def wipe(self, key: str) -> None:
        await self.draft(key)
        self._wiped.add(key)

    async def commit(self) -> None:
        for key, draft in self._drafts.items():
            Documents.expect(self.transaction, key, draft.version)
            if key in self._wiped:
                self.transaction.delete(key)
            elif changes := draft.changes():
                for name, value in draft.document.stamp(changes).items():
                    self.transaction.set_field(key, name, value)
        await self.store.commit(self.transaction)


async def atomically(store: Store, job: Callable[[Edit], Awaitable[T]]) -> T:
    """Run `job` and commit it, again if a running bot got there first."""
    for _ in range(TRIES):
        result = await job(edit := Edit(store))
        try:
            await edit.commit()
        except Conflict:
            continue
        return result
    raise SetupError("The table keeps changing, so nothing was done. Try again when it is quiet.")
