"""A homeserver that filters spam, limits new rooms and lets tokens expire."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from senescal._delivery.pace import Pacer
from senescal.adapter import Place, Rejected, RoomClosed, Unavailable
from senescal_matrix._keystore import Device
from tests.adapters.matrix.harness import Bot, unique
from tests.support.servers.matrix_player import Player
from tests.support.servers.synapse import Synapse

SPAM_FILTER = """
from synapse.module_api import NOT_SPAM, errors

class Filter:
    def __init__(self, config, api):
        api.register_spam_checker_callbacks(check_event_for_spam=self.check)

    async def check(self, event):
        codes = {"spam": errors.Codes.FORBIDDEN, "suspended": errors.Codes.USER_ACCOUNT_SUSPENDED}
        return codes.get(event.content.get("body"), NOT_SPAM)
"""


class StrictSynapse(Synapse):
    def _config(self):
        (self.folder / "spam_filter.py").write_text(SPAM_FILTER)
        return super()._config() | {
            "modules": [{"module": "spam_filter.Filter"}],
            "rc_room_creation": {"per_second": 0.001, "burst_count": 2},
        }

    def expire_tokens(self, account):
        self.stop()
        with closing(sqlite3.connect(self.folder / "homeserver.db")) as database, database:
            database.execute("UPDATE access_tokens SET valid_until_ms = 1 WHERE user_id = ?", [account])
        self.start()


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with StrictSynapse(tmp_path_factory.mktemp("strict")) as server:
        yield server


@pytest.fixture
def idle_bot(strict, tmp_path):
    return Bot(strict, tmp_path / "data")


@pytest.fixture
async def bot(idle_bot):
    await idle_bot.start()
    yield idle_bot
    await idle_bot.stop()


@pytest.fixture
def ana(strict):
    with Player(strict, unique("ana")) as player:
        yield player


async def test_a_403_closes_a_room_only_if_the_bot_may_not_write_there(bot, ana):
    room = await bot.enter(ana)
    await bot.pause()
    with pytest.raises(Rejected):
        await bot.say(room, "spam")
    await bot.say(room, "ham")
    ana.wait_for(room, "ham")
    with pytest.raises(RoomClosed):
        await bot.say(room, "suspended")
    ana.kick(room, bot.id)
    with pytest.raises(RoomClosed):
        await bot.say(room, "kicked, and no sync has said so")


async def test_the_limit_on_new_rooms_holds_up_no_other_room(strict, bot, ana):
    room, pacer = await bot.enter(ana), Pacer(bot.adapter)
    *lucky, late = [strict.register(unique("player")) for _ in range(3)]
    for person in lucky:
        with pytest.raises(Unavailable, match="no device"):  # Its chat is opened all the same.
            await bot.whisper(person, "a secret")
    async with asyncio.timeout(20):
        with pytest.raises(Unavailable, match="429"):
            await pacer.call(Place(late.id, private=True), lambda: bot.whisper(late, "a secret"))
        await pacer.call(Place(room), lambda: bot.say(room, "play goes on"))
    ana.wait_for(room, "play goes on")
    assert pacer.wait_for(Place(late.id, private=True)) > 60


async def test_an_expired_token_is_renewed_for_the_same_device(strict, bot, ana):
    room, file = await bot.enter(ana, encrypted=True), bot.port.data_dir / "matrix" / "device.json"
    await bot.hears(id=ana.say(room, "before"))
    await bot.pause()
    before = Device.model_validate_json(file.read_text())
    await asyncio.to_thread(strict.expire_tokens, bot.id)
    sent = ana.say(room, "meanwhile")
    bot.resume()
    await bot.hears(id=sent)
    assert bot.texts() == ["before", "meanwhile"]
    after = Device.model_validate_json(file.read_text())
    assert after.token != before.token
    assert [each["device_id"] for each in strict.call("GET", "devices", token=after.token)["devices"]] == [before.id]
