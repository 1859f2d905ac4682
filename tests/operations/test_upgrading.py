"""The first release, as it was installed, hands its store to this version."""

import json
import random
import re
from functools import partial

import pytest

from tests.operations.test_kept_backups import KEPT
from tests.support import release
from tests.support.servers.bot import Bot, senescal
from tests.support.servers.botapi import Upload

# Today's version stores a file of this size in pieces, and the first release stored it whole.
MAP = random.Random(0).randbytes(700_000)
# To the first release it is five minutes earlier, so its one-minute timer falls due just as today's version starts.
EARLIER = """
import time
now = time.time
time.time = lambda: now() - 300
"""
# Loaded dice, so that the attack always hits and waits for a defence. Only the dice ask for 256 bytes.
EIGHTS = """
import os
urandom = os.urandom
os.urandom = lambda size: bytes([7]) * size if size == 256 else urandom(size)
"""


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    return release.install(release.FIRST_RELEASE, tmp_path_factory.mktemp("release"))


def run_old(program, installation, *arguments, settings=None):
    return senescal(installation.folder, *arguments, settings=installation.settings | (settings or {}), program=program)


def complaint(result):
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result
    return result.stderr


def seat_two_groups(api, marta, ana, beto):
    castle, abbey = api.group("Castillo", marta, ana), api.group("Abadía", beto)
    api.ask(castle, marta, "/narrador", "narra en esta mesa")
    code = re.search(r"[A-Z0-9]{8,}", api.ask(castle, marta, "/vincular", re.compile(r"[A-Z0-9]{8,}")).text)[0]
    api.say(abbey, beto, f"/vincular {code}")
    api.wait_for_message(castle, "/vincular aceptar")
    api.say(castle, marta, "/vincular aceptar")
    api.wait_for_message(abbey, "se sienta a la mesa")
    return castle, abbey


def test_a_game_left_by_the_first_release_goes_on_whole(first_release, either, api, telegram, tmp_path):
    marta, ana, beto = api.user("Marta"), api.user("Ana", "ana"), api.user("Beto")
    (tmp_path / "sitecustomize.py").write_text(EARLIER + EIGHTS)
    settings = telegram | {"SENESCAL_LEASE_SECONDS": "3600"}
    old_settings = either.settings | settings | {"PYTHONPATH": str(tmp_path)}

    with Bot(either.folder / "old", old_settings, program=first_release) as old:
        castle, abbey = seat_two_groups(api, marta, ana, beto)
        api.ask(castle, ana, "/ficha nueva Yodok: Fuerza 3, Destreza 3, Pelea 3, Sangre 8", "Yodok")
        api.ask(abbey, beto, "/ficha nueva Arnaut: Destreza 2, Pelea 2", "Arnaut")
        api.ask(castle, ana, "/antorcha", "Antorchas: 1")
        api.ask(castle, marta, "/susurrar @ana hueles a humo", "mensaje privado")
        api.ask(castle, marta, "/aviso 1m", "1 min")
        api.ask(castle, marta, "/combate Yodok, Arnaut", "Le toca a Yodok")
        api.ask(castle, ana, "/atacar Arnaut", "Yodok ataca a Arnaut")
        attack = api.wait_for_message(abbey, "Yodok ataca a Arnaut")

        api.fail_next(502, 1000, method="sendDocument")
        api.say(castle, marta, "El mapa", file=Upload("document", MAP, "mapa.bin", "application/octet-stream"))
        api.say(castle, ana, "Cae la niebla.")
        api.ask(castle, ana, "/sangre -1", "7/11")
        api.wait_for(lambda: api.calls["sendDocument"], "a try at the file")

        assert "An older Senescal is running" in either.refuses("console")
        either.run("backup", "before")
        assert old.stop() == 0
    assert either.value("format") == "1"
    assert not re.search("El mapa|Cae la niebla|⏰", "\n".join(api.texts(abbey, after=attack)))
    api.heal()
    last = api.say(castle, ana, "/antorcha")

    with either.bot(settings) as new:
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
        assert new.stop() == 0
    heard = "\n".join(api.texts(abbey, after=attack))
    assert re.findall("El mapa|Cae la niebla|Arnaut bloquea", heard) == ["El mapa", "Cae la niebla", "Arnaut bloquea"]
    assert heard.count("⏰") == 1
    assert sum(bool(message.file) for message in api.sent(abbey)) == 1
    assert "\n".join(api.texts(ana)).replace(history, "").count("hueles a humo") == 1
    assert "Upgraded the store" in new.log
    assert not re.search("Traceback|error", new.log), new.log
    assert either.run("aside", "list") == "Nothing is set aside.\n"

    before = either.contents()
    assert "The store has format 2" in complaint(run_old(first_release, either, "run", settings=telegram))
    assert either.contents() == before


def test_the_first_release_refuses_todays_files_and_takes_the_backup_from_before(first_release, here, there, tmp_path):
    old = partial(run_old, first_release, there)
    here.run("restore", KEPT[0])
    here.run("backup", before := tmp_path / "before")
    here.play("marta> /efecto Yodok Escarcha: -1 dado")
    here.run("backup", after := tmp_path / "after")
    here.run("table", "export", "main", export := tmp_path / "mesa.json")

    assert "from a newer Senescal" in complaint(old("restore", after))
    assert "A newer Senescal may read it" in complaint(old("table", "import", export))
    assert old("restore", before).returncode == 0

    old("table", "export", "main", old_export := tmp_path / "old.json")
    assert json.loads(old_export.read_text())["version"] == 1
    here.run("table", "delete", "main", "--yes")
    here.run("table", "import", old_export, "--yes")
    assert "Arnaut bloquea" in here.play("beto> /bloquear")["main"]


@pytest.mark.parametrize("writing", ["console", "forget beto --yes", "table delete main --yes"])
def test_only_a_command_that_writes_raises_the_format(here, writing):
    here.run("restore", KEPT[0])
    for reading in ("doctor", "backup saved", "table list", "table export main mesa.json", "aside list"):
        here.run(*reading.split())
    assert here.value("format") == "1"
    here.run(*writing.split())
    assert here.value("format") == "2"
