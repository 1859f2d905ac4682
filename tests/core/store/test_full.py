"""A store with no room, and a clock that is set back."""

import asyncio
import time

import pytest

from senescal._delivery.lease import Lease, LeaseLost
from senescal._store import StoreDown, Transaction
from senescal._store.connection import open_store
from tests.support.servers.redis_server import RedisServer


def writing(**values):
    transaction = Transaction()
    for key, value in values.items():
        transaction.put(key, value)
    return transaction


async def test_redis_applies_all_of_a_commit_that_fills_it_and_none_of_the_next(tmp_path):
    large = {f"key{number}": "x" * 100_000 for number in range(40)}
    with RedisServer(tmp_path) as redis:
        async with open_store(redis.url) as store:
            # There is room for the request, but not for its values as well.
            limit = redis.client.info("memory")["used_memory"] + 7_000_000
            redis.client.config_set("maxmemory", limit)
            await store.commit(writing(**large))
            assert redis.client.info("memory")["used_memory_peak"] > limit
            assert len(await store.keys("key")) == len(large)

            redis.client.config_set("maxmemory", 1)
            with pytest.raises(StoreDown, match="maxmemory"):
                await store.commit(writing(a="1", b="2"))
            with pytest.raises(StoreDown, match="maxmemory"):
                await store.try_writing()
            assert await store.values(["a", "b"]) == [None, None]

            needed = writing(a="1", b="2")
            needed.even_if_full = True
            await store.commit(needed)
            assert await store.values(["a", "b"]) == ["1", "2"]


async def test_sqlite_is_unwritable_until_what_it_refused_would_fit(tmp_path):
    async with open_store(str(tmp_path / "store.db")) as store:
        await store._rows("PRAGMA max_page_count = 40")
        await store.try_writing()
        with pytest.raises(StoreDown, match="full"):
            await store.commit(large := writing(a="1", b="x" * 500_000))
        await store.commit(writing(small="fits"))
        with pytest.raises(StoreDown, match="full"):
            await store.try_writing()

        await store._rows("PRAGMA max_page_count = 1000")
        await store.try_writing()
        assert await store.keys() == ["format", "identity", "small"]
        await store.commit(large)


async def test_a_lease_passes_on_after_the_clock_is_set_back_but_only_once_it_is_not_renewed(monkeypatch):
    async with open_store(":memory:") as store:
        holder, standby = Lease(store, "telegram", 0.1), Lease(store, "telegram", 3600)
        assert await holder.acquire()
        await holder.renew()
        yesterday = time.time() - 24 * 3600
        monkeypatch.setattr(time, "time", lambda: yesterday)
        assert not await standby.acquire()
        await asyncio.sleep(0.15)
        monkeypatch.undo()
        await holder.renew()
        monkeypatch.setattr(time, "time", lambda: yesterday)
        assert not await standby.acquire()
        await asyncio.sleep(0.15)
        assert await standby.acquire()
        with pytest.raises(LeaseLost):
            await holder.renew()
