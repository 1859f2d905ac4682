"""No update is confirmed before it is stored, and none blocks the rest."""

import asyncio
import time

import pytest
from structlog.testing import capture_logs

from senescal.adapter import Unavailable, plain
from senescal_telegram import _poller
from tests.support.servers.botapi import BotApi


def texts(arrivals):
    return [plain(arrival.spans) for arrival in arrivals]


async def start_polling(api, adapter):
    polling = asyncio.create_task(adapter.poll())
    await asyncio.to_thread(api.wait_until_polled)
    return polling


async def test_a_batch_and_its_cursor_are_stored_together(api, poll, port, ana, group):
    api.say(group, ana, "uno")
    api.say(group, ana, "dos")
    assert texts(await poll()) == ["uno", "dos"]
    assert (port.batches, list(port.notes)) == (1, [f"cursor:{api.bot.id}"])
    api.say(group, ana, "tres")
    assert texts(await poll()) == ["tres"]
    assert api.calls["getUpdates"] == 2


async def test_a_batch_that_was_not_stored_comes_again(api, poll, port, ana, group):
    api.say(group, ana, "uno")
    port.failure = ConnectionError()
    with pytest.raises(ConnectionError):
        await poll()
    port.failure = None
    assert texts(await poll()) == ["uno"]


async def test_a_restart_resumes_from_the_stored_cursor(api, adapter, poll, port, ana, group):
    api.say(group, ana, "uno")
    await poll()
    await adapter.close()
    api.say(group, ana, "dos")
    await adapter.connect(port)
    assert texts(await poll()) == ["dos"]


async def test_a_long_poll_waits_and_survives_being_cancelled(api, adapter, port, ana, group):
    polling = await start_polling(api, adapter)
    polling.cancel()
    await asyncio.wait([polling])
    polling = await start_polling(api, adapter)
    api.say(group, ana, "uno")
    await polling
    assert texts(port.arrivals) == ["uno"]


async def test_an_empty_poll_writes_nothing(poll, port, monkeypatch):
    monkeypatch.setattr(_poller, "_LONG_POLL_SECONDS", 0)
    assert (await poll(), port.batches) == ([], 0)


async def test_a_repeated_update_keeps_its_id(api, poll, ana, group):
    message = api.say(group, ana, "/t 5")
    first = await poll()
    api.repeat(message)
    assert await poll() == first


async def test_another_bot_shares_neither_cursor_nor_ids(api, build, poll, port, ana, group):
    api.say(group, ana, "uno")
    (first,) = await poll()
    with BotApi(bot_id=7) as other:
        beto = other.user("Beto")
        other.say(beto, beto, "dos")
        successor = build(token=other.token, api_url=other.url)
        await successor.connect(port)
        await successor.poll()
    assert texts(port.arrivals) == ["uno", "dos"]
    assert port.arrivals[1].id != first.id


@pytest.mark.parametrize("jump", [-500_000, -3, 500_000])
async def test_numbering_may_restart_after_a_quiet_week(api, poll, ana, group, monkeypatch, jump):
    before = api.say(group, ana, "antes").update["update_id"]
    await poll()
    next_week = time.time() + 8 * 86_400
    monkeypatch.setattr(time, "time", lambda: next_week)
    api.renumber_updates(before + jump)
    for text in ("uno", "dos"):
        api.say(group, ana, text)
        assert texts(await poll()) == [text]


async def test_an_unreadable_update_is_logged_and_skipped(api, poll, ana, group):
    api.say(group, ana, "uno")
    broken = api.say(group, ana, poll={"question": "lacks every other field"})
    api.say(group, ana, "dos")
    with capture_logs() as logs:
        assert texts(await poll()) == ["uno", "dos"]
    assert [entry["update_id"] for entry in logs] == [broken.update["update_id"]]


async def test_a_batch_of_no_interest_still_moves_the_cursor(api, poll, ana, group):
    api.say(group, ana, new_chat_title="Otra mesa")
    assert await poll() == []
    wanted = api.say(group, ana, "uno")
    await poll()
    assert api.unconfirmed == [wanted.update]


async def test_only_the_kinds_we_read_are_asked_for(api, poll, ana, group):
    api.say(group, ana, "uno")
    await poll()
    assert api.push_update("channel_post", {}) is None


async def test_a_second_poller_is_named(api, adapter, build, port, ana, group):
    polling = await start_polling(api, adapter)
    rival = build()
    await rival.connect(port)
    rival_polling = asyncio.create_task(rival.poll())
    with pytest.raises(Unavailable, match="second poller"):
        await polling
    api.say(group, ana, "uno")
    await rival_polling


async def test_a_webhook_is_named(api, poll):
    api.set_webhook(f"{api.url}/hook")
    with pytest.raises(Unavailable, match="webhook"):
        await poll()


@pytest.mark.parametrize("fault", [429, 502, "drop"])
async def test_a_failed_poll_loses_nothing(api, poll, ana, group, fault):
    api.say(group, ana, "uno")
    api.fail_next(fault, method="getUpdates")
    with pytest.raises(Unavailable):
        await poll()
    assert texts(await poll()) == ["uno"]


async def test_polling_resumes_after_an_outage(api, adapter, poll, ana, group):
    polling = await start_polling(api, adapter)
    await asyncio.to_thread(api.stop)
    with pytest.raises(Unavailable):
        await polling
    api.say(group, ana, "uno")
    api.start()
    assert texts(await poll()) == ["uno"]
