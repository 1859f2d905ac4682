"""A store that an earlier release left in mid-fight goes on. tests/fixtures/make_live_game.py made each."""

import json
import re
import time

import pytest

from senescal._store import keys
from senescal._store.connection import FORMAT
from tests.fixtures.make_live_game import MAP, cast, shifted_clock
from tests.operations.test_kept_backups import FIXTURES, KEPT
from tests.support.servers.botapi import Message

MINUTES_LATER = 5


def show_again(api, shown):
    """The chats hold what they held, and the bot has heard all of it."""
    world = api._world
    world.updates.pending, world.updates.next_id = [], shown["next_update"]
    for chat_id, messages in shown["chats"].items():
        (chat := world.chats[int(chat_id)]).messages.clear()
        for sender, text, keyboard in messages:
            world.store(Message(chat, world.users[sender], text, keyboard=keyboard))


@pytest.mark.parametrize("kept", [1, 2], ids=["0.1", "0.2"])
def test_a_game_left_by_an_earlier_release_goes_on_whole(kept, either, api, telegram, tmp_path, monkeypatch):
    shown = json.loads((FIXTURES / f"live-{kept}.json").read_bytes())
    marta, ana, beto, cris, castle, abbey = cast(api)
    show_again(api, shown)
    ahead, now = shown["at"] + MINUTES_LATER * 60 - time.time(), time.time
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: now() + ahead)
        either.run("restore", FIXTURES / f"live-{kept}.backup")
        either.put(keys.RESTORED, "0")  # The store is to be as it was left, and not as one that was restored.
    assert either.value("format") == str(kept)
    attack = api.wait_for_message(abbey, "Yodok ataca a Arnaut")
    assert not re.search("El mapa|Cae la niebla|⏰", "\n".join(api.texts(abbey, after=attack)))
    last = api.say(castle, ana, "/antorcha")

    with either.bot(telegram | shifted_clock(tmp_path, ahead)) as new:
        api.wait_for_message(castle, "Antorchas: 2")
        assert api.wait_for_message(abbey, "El mapa").file.data == MAP
        assert "Arnaut" in api.wait_for_message(castle, "⏰", after=last).text
        api.ask(ana, ana, "/start", "hueles a humo")

        api.ask(castle, marta, "/deshacer", "Antorchas: 2")
        api.ask(castle, marta, "/deshacer", "gasta sangre")
        api.ask(castle, ana, "/estado", "8/11")
        api.press(attack, beto, "✊")
        assert re.search("Yodok (no )?acierta a Arnaut", api.wait_for_message(castle, "Arnaut bloquea").text)
        history = api.ask(ana, ana, "/historial 30", "Arnaut bloquea").text
        assert re.search("Antorchas: 1.*hueles a humo.*Yodok ataca.*Arnaut bloquea", history, re.DOTALL)
        api.wait_for_message(abbey, "Arnaut bloquea")
        if kept > 1:
            api.press(api.sent(cris)[-1], cris, "Brujah")
            api.ask(cris, cris, "al azar", "Sancha")
            api.ask(cris, cris, "Confirmar", "")
            api.ask(castle, cris, "/ficha texto", re.compile("Sancha.*Brujah", re.DOTALL))
        assert new.stop() == 0
    heard = "\n".join(api.texts(abbey, after=attack))
    assert re.findall("El mapa|Cae la niebla|Arnaut bloquea", heard) == ["El mapa", "Cae la niebla", "Arnaut bloquea"]
    assert heard.count("⏰") == 1
    assert sum(bool(message.file) for message in api.sent(abbey)) == 1
    assert "\n".join(api.texts(ana)).replace(history, "").count("hueles a humo") == 1
    assert "Upgraded the store" in new.log
    assert not re.search("Traceback|error", new.log), new.log
    assert either.run("aside", "list") == "Nothing is set aside.\n"


@pytest.mark.parametrize("version", [1, 2])
def test_a_table_that_an_earlier_release_exported_goes_on(here, version):
    here.run("table", "import", FIXTURES / f"table-{version}.json", "--yes")
    assert "Arnaut bloquea" in here.play("beto> /bloquear")["main"]


@pytest.mark.parametrize("writing", ["console", "forget beto --yes", "table delete main --yes"])
def test_only_a_command_that_writes_raises_the_format(here, writing):
    here.run("restore", KEPT[0])
    for reading in ("doctor", "backup saved", "table list", "table export main mesa.json", "aside list"):
        here.run(*reading.split())
    assert here.value("format") == "1"
    here.run(*writing.split())
    assert here.value("format") == str(FORMAT)


def test_the_format_is_not_raised_under_an_older_bot_that_is_running(either):
    either.run("restore", KEPT[1])
    for key in (keys.holder("telegram"), keys.lease("telegram")):
        either.put(key, "an-older-process")
    assert "An older Senescal is running" in either.refuses("console")
    assert either.value("format") == "2"
