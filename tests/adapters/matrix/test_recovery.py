import asyncio
import json

import pytest

from senescal.adapter import Place, Unavailable, Unreadable
from senescal_matrix import _arrivals, _sync
from senescal_matrix._encryption import Encryption
from senescal_matrix._homeserver import Homeserver
from tests.adapters.matrix.harness import Bot, build, post, until
from tests.support.servers.matrix_player import Player
from tests.support.servers.synapse import Synapse


async def test_a_long_backlog_comes_whole_and_in_order(bot, ana, monkeypatch):
    monkeypatch.setattr(_sync, "PAGE", 4)
    room = await bot.enter(ana, encrypted=True)
    await bot.stop()
    lines = [str(number) for number in range(60)]
    for line in lines:
        ana.say(room, line)
    await bot.start()
    await bot.hears(id=ana.say(room, "end"))
    assert bot.texts() == [*lines, "end"]


async def test_a_first_start_brings_no_history(bot, ana):
    room = await bot.enter(ana)
    await bot.stop()
    ana.say(room, "!t 5")
    bot.port.notes.clear()
    await bot.start()
    await bot.hears(id=ana.say(room, "now"))
    assert bot.texts() == ["now"]


@pytest.mark.parametrize("restart", [False, True], ids=["cancelled", "died"])
async def test_a_batch_that_was_never_stored_comes_again(bot, ana, restart):
    room = await bot.enter(ana, encrypted=True)
    await bot.pause()
    sent = ana.say(room, "key and message in one batch")
    bot.port.stalled = True
    bot.resume()
    await until(lambda: bot.port.stalled_batches)
    await bot.pause()
    bot.port.stalled = False
    if restart:
        await bot.stop()
        await bot.start()
    else:
        bot.resume()
    await bot.hears(id=sent)
    assert bot.texts() == ["key and message in one batch"]


async def test_a_late_key_opens_a_message_even_after_a_restart(bot, ana, monkeypatch):
    room = await bot.enter(ana, encrypted=True)
    held = []
    with monkeypatch.context() as patch:
        patch.setattr(Encryption, "_open_device_message", lambda _, message: held.append(message))
        sent = ana.say(room, "patience")
        await until(lambda: sent in json.dumps(bot.port.notes))
    await bot.stop()
    await bot.start()
    assert not bot.texts()
    ana.call("PUT", "sendToDevice/m.room.encrypted/late", {"messages": {bot.id: {"*": held[0]["content"]}}})
    await bot.hears(id=sent)
    assert bot.texts() == ["patience"]


async def test_a_key_that_never_comes_is_reported(bot, ana, monkeypatch):
    monkeypatch.setattr(_arrivals, "KEY_WAIT_SECONDS", 0.2)
    room = await bot.enter(ana, encrypted=True)
    sealed = dict.fromkeys(["ciphertext", "sender_key", "session_id", "device_id"], "AAAA")
    sent = ana.call("PUT", f"rooms/{room}/send/m.room.encrypted/1", sealed | {"algorithm": "m.megolm.v1.aes-sha2"})
    assert (await bot.hears(Unreadable, id=sent["event_id"])).sender.account == ana.id
    assert sent["event_id"] not in json.dumps(bot.port.notes)


async def test_a_room_key_that_failed_to_go_out_is_shared_again(bot, ana, monkeypatch):
    room, result = await bot.enter(ana, encrypted=True), post("readable")

    async def fail(*_):
        raise Unavailable("busy")

    with monkeypatch.context() as patch:
        patch.setattr(Homeserver, "put", fail)
        with pytest.raises(Unavailable):
            await bot.adapter.send(Place(room), result)
    await bot.adapter.send(Place(room), result)
    assert ana.wait_for(room, "readable").encrypted


async def test_an_outage_and_the_default_rate_limit(tmp_path):
    with Synapse(tmp_path / "synapse", rate_limited=True) as server, Player(server, "ana") as ana:
        bot = Bot(server, tmp_path / "data")
        try:
            await bot.start()
            room = await bot.enter(ana, encrypted=True)
            await asyncio.to_thread(server.stop)
            with pytest.raises(Unavailable):
                await bot.say(room, "nobody home")
            with pytest.raises(Unavailable):
                await build(**bot.settings).connect(bot.port)
            await asyncio.to_thread(server.start)
            await bot.hears(id=ana.say(room, "back"))
            await bot.say(room, "so am I")
            ana.wait_for(room, "so am I")

            with pytest.raises(Unavailable) as caught:
                await flood(bot, room)
            assert caught.value.account_wide
            assert caught.value.retry_after > 0
        finally:
            await bot.stop()


async def flood(bot, room):
    for _ in range(50):
        await bot.say(room, "more")
