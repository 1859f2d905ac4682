"""Under the application service, Telegram's players and the characters are Matrix users."""

import pytest
import yaml

from tests.support.installation import Installation
from tests.support.seats import link
from tests.support.servers.bot import senescal
from tests.support.servers.botapi import Upload
from tests.support.servers.synapse import Synapse


@pytest.fixture(scope="module")
def site(tmp_path_factory, redis_server):
    folder = tmp_path_factory.mktemp("voices")
    with Synapse(folder / "synapse") as synapse:
        installation = Installation(folder / "bot", synapse, redis_server)
        installation.register_appservice()
        with installation:
            yield installation
        assert "Traceback" not in installation.bot.log


def heard(seat, text):
    return seat.player.wait_for(seat.room, text)


def profiles(seat):
    return seat.player.call("GET", f"rooms/{seat.room}/joined_members")["joined"]


def test_lines_replies_edits_and_files_come_from_their_speakers_across_a_restart(site):
    marta, beto = site.group(), site.room(encrypted=False)
    marta.ask("/narrador", "narra en esta mesa")
    link(marta, beto)
    typed = marta.say("Llueve.\nHuele a cera.")
    line = heard(beto, "Llueve")
    assert (line.body, line.msgtype) == ("Llueve.\nHuele a cera.", "m.text")
    assert profiles(beto)[line.sender]["display_name"] == "Marta (Telegram)"
    assert profiles(beto)[line.sender]["avatar_url"].startswith("mxc://")

    beto.say("Paso", reply_to=line.id)
    answer = marta.sees("Paso")
    assert answer.reply_to is typed
    site.restart()
    marta.edit(typed, "Nieva.")
    beto.until(lambda: beto.now(line).body == "Nieva.")
    marta.say("El mapa", file=Upload("document", b"mapa", "mapa.txt"), reply_to=answer)
    file = heard(beto, "El mapa")
    assert (file.sender, file.filename, bool(file.reply_to)) == (line.sender, "mapa.txt", True)
    marta.say("/retractar", reply_to=typed)
    beto.until(lambda: beto.now(line) is None)

    marta.ask("/pnj Anselmo: mortal", "Anselmo")
    marta.say("/como Anselmo dice: ¿Quién va?")
    speaker = heard(beto, "¿Quién va?").sender
    assert profiles(beto)[speaker]["display_name"] == "Anselmo"
    marta.catch_up(beto)
    assert [text for text in marta.lines() if text.startswith("💬")] == ["💬 Beto: Paso", "💬 Anselmo: ¿Quién va?"]
    assert "Telegram)" not in marta.ask("/mesa", "Narra").text.partition("Narra")[2]


def test_a_hidden_character_gets_no_user(site):
    marta, beto = site.group(), site.room(encrypted=False)
    marta.ask("/narrador", "narra en esta mesa")
    link(marta, beto)
    beto.ask("!ficha nueva Arnaut: Fuerza 2", "entra en juego")
    desk = marta.in_private()
    desk.ask("/pnj Matarreyes: mortal", "Matarreyes")
    desk.ask("/como Matarreyes dice: Aún no.", "Aún no")
    desk.say("/como Matarreyes dice: Os veo. en público")
    marta.say("Silencio")
    heard(beto, "Silencio")
    assert "Matarreyes" not in str([profiles(beto), beto.player.events(beto.room)])


def test_in_an_encrypted_room_the_bot_speaks_for_them(site):
    table = site.table()
    table.marta.say("Llueve")
    line = table.beto.sees("Llueve")
    assert (line.body, line.encrypted) == ("Marta: Llueve", True)
    profile = line.content["com.beeper.per_message_profile"]
    assert (profile["displayname"], profile["has_fallback"]) == ("Marta", True)
    assert "<strong data-mx-profile-fallback>Marta: </strong>" in line.html
    assert len(profiles(table.beto)) == 2


def test_the_bot_speaks_for_them_where_it_may_not_invite(site):
    marta, beto = site.group(), site.room(encrypted=False)
    path = f"rooms/{beto.room}/state/m.room.power_levels/"
    beto.player.call("PUT", path, beto.player.call("GET", path) | {"invite": 50})
    marta.ask("/narrador", "narra en esta mesa")
    link(marta, beto)
    marta.say("Llueve")
    assert beto.sees("Llueve").body == "Marta: Llueve"


def test_the_registration_needs_no_server_and_is_never_overwritten(site, tmp_path):
    settings = site.bot.settings | {"SENESCAL_MATRIX__HOMESERVER": "http://127.0.0.1:9"}
    assert senescal(tmp_path, "appservice", "as.yaml", settings=settings).returncode == 0
    written = (file := tmp_path / "as.yaml").read_text()
    assert (yaml.safe_load(written)["url"], file.stat().st_mode & 0o777) == (None, 0o600)
    assert "was not written" in senescal(tmp_path, "appservice", "as.yaml", settings=settings).stderr
    assert file.read_text() == written
    unknown = site.bot.settings | {"SENESCAL_MATRIX__APPSERVICE": str(file)}
    assert "does not know the application service" in senescal(site.bot.folder, "doctor", settings=unknown).stdout
