"""One process at a time serves a network."""

import time
from contextlib import suppress

from senescal._store import Conflict, Queued, Store, StoreDown, Transaction, keys


class LeaseLost(Exception):
    """Another process has taken the network over."""


class Lease:
    """The lease expires, so that a standby can take it. Until one does, its last holder may carry on."""

    def __init__(self, store: Store, network: str, seconds: float) -> None:
        self.seconds = seconds
        self.holder_key = keys.holder(network)
        self._store = store
        self._key = keys.lease(network)
        self._token = keys.new_id()
        self._renewed_at = 0.0

    async def acquire(self) -> bool:
        transaction = Transaction()
        transaction.expect_value(self._key, None)
        transaction.put(self.holder_key, self._token)
        transaction.put(self._key, self._token, self.seconds)
        self._renewed_at = time.monotonic()
        try:
            await self._store.commit(transaction)
        except Conflict as conflict:
            return conflict.found == self._token  # our own earlier try, whose answer was lost
        return True

    async def renew(self) -> None:
        began = time.monotonic()
        transaction = Transaction()
        transaction.put(self._key, self._token, self.seconds)
        await self.commit(transaction)
        self._renewed_at = began

    async def confirm(self) -> None:
        """Check the lease before a send. No transaction guards a send, and a paused process may have lost it."""
        if time.monotonic() - self._renewed_at > self.seconds * 2 / 3:
            await self.renew()

    async def release(self) -> None:
        transaction = Transaction()
        transaction.delete(self._key)
        with suppress(LeaseLost, StoreDown):
            await self.commit(transaction)

    def guard(self, transaction: Transaction) -> None:
        transaction.expectations.insert(0, ("value", self.holder_key, self._token))

    async def commit(self, transaction: Transaction) -> list[Queued]:
        self.guard(transaction)
        try:
            return await self._store.commit(transaction)
        except Conflict as conflict:
            if conflict.key == self.holder_key:
                raise LeaseLost from None
            raise
