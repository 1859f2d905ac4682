"""A bot of its own, on Telegram alone: Telegram's limits enforced, and a plugin that ends the process."""

import pytest

from tests.support.seats import TelegramSeat, link
from tests.support.servers.bot import Bot
from tests.support.servers.botapi import BotApi
from tests.support.servers.waiting import wait_until

FATAL_PLUGIN = '''
import os

from senescal import command


@command("veneno")
def poison(ctx):
    """Ends the process."""
    os._exit(70)
'''


@pytest.fixture
def api():
    with BotApi() as api:
        yield api


@pytest.fixture
def bot(api, tmp_path, on_redis):
    (tmp_path / "fatal.py").write_text(FATAL_PLUGIN)
    own = {"SENESCAL_PLUGIN_DIR": str(tmp_path), "SENESCAL_LEASE_SECONDS": "0.5", "SENESCAL_TELEGRAM__PACE": "false"}
    with Bot(tmp_path / "bot", api.env | on_redis | own) as bot:
        yield bot


def seat_in_a_new_group(api, name):
    user = api.user(name)
    return TelegramSeat(api, api.group(f"Casa de {name}", user), user)


def test_two_hundred_lines_fit_in_a_minutes_twenty_messages(api, bot):
    marta, cris = seat_in_a_new_group(api, "Marta"), seat_in_a_new_group(api, "Cris")
    marta.ask("/narrador", "narra en esta mesa")
    link(marta, cris)
    bot.stop()
    cris.forget()
    bot.settings["SENESCAL_TELEGRAM__PACE"], api.limits.enabled = "true", True
    bot.start()
    for number in range(200):
        marta.say(f"línea {number}")
    cris.sees("línea 199")
    assert cris.lines() == [f"💬 Marta: línea {number}" for number in range(200)]
    assert len(cris.shown()) <= 20


def test_a_command_that_has_ended_the_process_three_times_is_set_aside(api, bot, redis_server):
    marta = seat_in_a_new_group(api, "Marta")
    marta.sees("Soy Senescal")
    marta.say("/veneno")
    marta.say("/puente")
    for _ in range(3):
        assert wait_until(bot.process.poll, lambda: bot.log) == 70
        bot.launch()
    marta.sees("La charla pasa")
    assert "set aside" in bot.log
    [kept_in] = redis_server.client.keys(f"*{bot.settings['SENESCAL_STORE_TAG']}*set-aside:telegram")
    [(_, entry)] = redis_server.client.xrange(kept_in)
    assert "/veneno" in entry["v"]
