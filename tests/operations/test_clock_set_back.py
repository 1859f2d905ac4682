"""A clock that was set back keeps a dead bot's lease in the store."""

import asyncio
import time

import pytest

from senescal._delivery.lease import Lease
from senescal._operations.backup import Claim
from senescal._operations.doctor import _traffic
from senescal._store.connection import open_store
from senescal.adapter import SetupError


@pytest.fixture
async def store():
    async with open_store(":memory:") as store:
        yield store


async def lease_from_the_future(store, monkeypatch, seconds):
    lease, later = Lease(store, "telegram", seconds), time.time() + 3600
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        assert await lease.acquire()
    assert await store.value("lease:telegram")
    return lease


async def test_a_dead_bot_is_not_taken_for_a_running_one(store, monkeypatch):
    await lease_from_the_future(store, monkeypatch, 0.05)
    assert (await _traffic(store, "telegram"))[0].text == "No process is serving telegram."
    await Claim(store, "here", ["telegram"]).take()
    assert await store.keys() == ["format"]


async def test_a_bot_that_renews_its_lease_is_running(store, monkeypatch):
    lease = await lease_from_the_future(store, monkeypatch, 60)
    doctor = asyncio.create_task(_traffic(store, "telegram"))
    restore = asyncio.create_task(Claim(store, "here", ["telegram"]).take())
    await asyncio.sleep(0.05)
    await lease.renew()
    assert (await doctor)[0].text == "A process is serving telegram."
    with pytest.raises(SetupError, match="A bot is running"):
        await restore
