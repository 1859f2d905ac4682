"""One process at a time serves a network."""

import asyncio
import time
from contextlib import suppress

from senescal._protocol.errors import SetupError
from senescal._store import Conflict, Queued, Store, StoreDown, Transaction, keys

WATCH_SECONDS = 0.1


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
        self._rival: str | None = None
        """Another process's lease, as last seen."""
        self._rival_ends_at = 0.0

    async def acquire(self) -> bool:
        self._renewed_at = time.monotonic()
        transaction = self._renewal()
        # Stores expire keys by the wall clock, which may be set back. So a standby also times the lease itself.
        transaction.expect_value(self._key, self._rival if self._renewed_at > self._rival_ends_at else None)
        transaction.expect_value(keys.IDENTITY, self._store.identity)
        transaction.put(self.holder_key, self._token)
        try:
            await self._store.commit(transaction)
        except Conflict as conflict:
            await self.check_store()
            if conflict.found != self._rival:
                seconds = float(conflict.found.split()[1]) if conflict.found else 0
                self._rival, self._rival_ends_at = conflict.found, time.monotonic() + seconds
            return (conflict.found or "").startswith(self._token)  # our own earlier try, whose answer was lost
        return True

    async def check_store(self) -> None:
        """An emptied store loses its leases too, which looks like a takeover."""
        if (found := await self._store.value(keys.IDENTITY) or "") != self._store.identity:
            raise SetupError(
                f"The store has {'been replaced by another' if found else 'lost its data'} while the bot was running, "
                "so the bot stops. Check SENESCAL_STORE, or bring the games back with `senescal restore`."
            )

    async def renew(self) -> None:
        began = time.monotonic()
        await self.commit(self._renewal())
        self._renewed_at = began

    def _renewal(self) -> Transaction:
        """The value is `TOKEN:NONCE SECONDS RENEWED_AT`. It is new each time, so a standby sees the holder alive."""
        transaction = Transaction()
        transaction.even_if_full = True
        transaction.put(self._key, f"{self._token}:{keys.new_id()} {self.seconds} {time.time()}", self.seconds)
        return transaction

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


async def is_held(store: Store, key: str) -> bool:
    """Whether a live process has this lease."""
    lease = await store.value(key) or ""
    match lease.split():
        # The lease was renewed in our future, or too long ago: a clock was changed, and its holder may be dead.
        case [_, seconds, renewed_at] if not 0 <= time.time() - float(renewed_at) <= float(seconds):
            return await _gets_renewed(store, key, lease, float(seconds))
    return bool(lease)


async def _gets_renewed(store: Store, key: str, lease: str, seconds: float) -> bool:
    ends_at = time.monotonic() + seconds
    while (latest := await store.value(key)) == lease and time.monotonic() < ends_at:  # noqa: ASYNC110 - no signal comes
        await asyncio.sleep(WATCH_SECONDS)
    return latest not in (None, lease)
