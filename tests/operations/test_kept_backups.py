"""Every release opens the backups of all earlier ones. Never remake a file in tests/fixtures to pass these."""

from hashlib import sha256
from pathlib import Path

import pytest

from senescal._store.connection import FORMAT
from tests.fixtures.make_backup import make
from tests.operations.installation import Installation

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEPT = [FIXTURES / f"format-{number}.backup" for number in range(1, FORMAT + 1)]
HASHES = {
    "format-1.backup": "63f0d068a34ca0aeb80882a8b184cd2a9a7cade617e92ade9b0a1a74296f1878",
    "format-2.backup": "6276096e5396cc6d500a052badd34cd905e9847910dc9c9985e1e916d9606e08",
    "format-3.backup": "c7fa1c0bd9e9feebb97fe50c021991aef4a62344715532c80a0567107355f0e1",
}


def event(answer, kind):
    return next(each for each in answer["events"] if each["type"] == kind)


def text(answer):
    return "\n".join(message["text"] for message in answer["messages"])


def check_that_the_evening_goes_on(installation):
    """From where tests/fixtures/make_backup.py leaves it: Arnaut must answer an attack."""
    reminder, order, _, block, status, macro, history, npc = installation.answers(
        ":wait 1000000000",  # past the timer, whatever this machine's date
        "marta> /orden",
        ":dice 6 7 8 2",
        "beto> /bloquear",
        "ana> /estado",
        "ana> /t acechar",
        "ana@ana> /historial 30",
        "marta@marta> /ficha Sombra",
    )
    assert "Arnaut" in text(reminder)
    assert event(order, "order")["initiative"] == {"Yodok": 14, "Arnaut": 9}
    assert event(order, "order")["awaiting"] == ["Arnaut"]
    assert (event(block, "damage")["raw"], event(block, "damage")["levels"]) == (5, 1)
    assert event(status, "status")["blood"] == 7
    assert (event(macro, "roll")["pool"], event(macro, "roll")["difficulty"]) == (5, 7)
    assert "hueles a humo" in text(history)
    assert event(npc, "sheet")["traits"]["strength"] == 2
    installation.play("marta> /cronica")
    assert "Danubio" in str(installation.contents())


def test_the_kept_backups_are_the_ones_that_were_released():
    assert {path.name: sha256(path.read_bytes()).hexdigest() for path in KEPT} == HASHES


@pytest.mark.parametrize("backup", KEPT, ids=lambda path: path.stem)
def test_a_kept_backup_plays_on_and_can_be_undone(either, backup):
    either.run("restore", backup)
    check_that_the_evening_goes_on(either)
    *_, order = either.answers(*["marta> /deshacer"] * 3, "marta> /orden")
    assert (event(order, "order")["acting"], event(order, "order")["awaiting"]) == (["Yodok"], [])


def test_a_fight_of_the_first_release_takes_effects_and_manoeuvres(here):
    here.run("restore", KEPT[0])
    *_, block, _, grab, _ = here.answers(
        "marta> /efecto Arnaut Escarcha: -1 dado, 1 turno",
        ":dice 6 7 8",
        "beto> /bloquear",
        ":dice 6 7",
        "beto> /agarrar Yodok",
        "marta> /orden",
    )
    assert event(block, "roll")["pool"] == 3
    assert "Escarcha" in text(grab)
    assert event(here.answers("ana> /encajar")[0], "turn_began")["turn"] == 2


def test_what_format_2_added_comes_back(here):
    here.run("restore", KEPT[1])
    assert "Escarcha" in here.play("marta@marta> /efectos Sombra")["marta"]
    assert "cuerda ×2" in here.play("ana> /equipo")["main"]
    assert "El abad miente" in here.play("ana@ana> /notas")["ana"]


def test_an_evening_played_today_goes_to_redis_and_back_whole(here, there, tmp_path):
    make(tmp_path / "today")
    there.run("restore", "today")
    there.run("backup", "from-redis")
    here.run("restore", "from-redis")
    direct = Installation(tmp_path / "direct")
    direct.run("restore", "today")
    assert here.contents() == there.contents() == direct.contents()
    check_that_the_evening_goes_on(here)


def test_a_fight_goes_on_after_an_export_and_an_import(here, there):
    here.run("restore", KEPT[0])
    here.run("table", "export", "main", "mesa.json")
    there.run("table", "import", "mesa.json", "--yes")
    check_that_the_evening_goes_on(there)


def test_a_fight_goes_on_without_a_player_who_was_forgotten(here):
    here.run("restore", KEPT[0])
    here.run("forget", "beto", "--yes")
    assert "beto" not in str(here.contents())
    assert "Arnaut" in here.play(":wait 1000000000")["main"]
    assert "Arnaut bloquea" in here.play("marta> /como Arnaut bloquear")["main"]
