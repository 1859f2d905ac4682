"""The buttons of manoeuvres, and an operator's own."""

import re
from pathlib import Path

import pytest

from senescal.testing import Table
from tests.support.dropins import drop_in
from tests.support.replies import buttons

MANUAL = (Path(__file__).parents[2] / "docs/manoeuvres.md").read_text("utf-8")


def start_fight(table):
    """Yodok has the floor, and each attack has one success."""
    marta, ana, beto = table.seat("marta", narrator=True), table.seat("ana"), table.seat("beto")
    ana.say("/ficha nueva Yodok: Fuerza 3, Destreza 3, Pelea 1")
    beto.say("/ficha nueva Arnaut: Resistencia 3, Arma espada")
    table.dice(9, 1)
    marta.say("/combate Yodok, Arnaut")
    table.dice(9, *[2] * 20)
    return marta, ana, beto


def test_a_hold_is_played_with_buttons(table):
    _, ana, beto = start_fight(table)
    assert buttons(ana.say("/agarrar")) == ["/agarrar Arnaut"]
    ana.press("/agarrar Arnaut")
    assert buttons(beto.press("Encajar")) == ["Zafarse", "Pasar"]
    assert buttons(beto.press("Zafarse")) == ["Atacar a Arnaut", "Morder", "Soltar", "Pasar"]
    assert buttons(ana.press("Soltar")) == ["Atacar a Arnaut", "Pasar"]
    assert ana.press("Pasar").ok


@pytest.mark.parametrize(
    ("state", "offered"),
    [("derribado", ["Levantarse", "Pasar"]), ("desarmado", ["Atacar a Arnaut", "Recoger el arma", "Pasar"])],
)
def test_a_state_changes_the_buttons_of_whoever_has_the_floor(table, state, offered):
    marta, ana, _ = start_fight(table)
    assert buttons(marta.say(f"/efecto Yodok {state}")) == offered
    assert ana.press(offered[-2]).event("effect")["active"] is False


@pytest.mark.parametrize("line", ["/maniobra cegar Arnaut a la pierna", "/manoeuvre blind Arnaut at the leg"])
def test_the_manuals_plugin_adds_a_manoeuvre_and_an_aim(tmp_path, line):
    with Table(plugin_dir=drop_in(tmp_path, sand=re.search(r"(?s)```python\n(.*?)```", MANUAL)[1])) as table:
        _, ana, beto = start_fight(table)
        assert "cegar: Destreza + Atletismo, d7" in ana.say("/maniobra").text
        assert ana.say(line).event("roll")["difficulty"] == 8
        hit = beto.say("/encajar")
        assert hit.event("effect")["name"] == "blinded"
        assert "damage" not in [event["type"] for event in hit.events]


@pytest.mark.parametrize(
    ("line", "pool", "difficulty"),
    [
        ("/atacar Arnaut a la cabeza", 4, 8),
        ("/atacar a Arnaut a un hueco +1", 5, 8),
        ("/atacar Arnaut a la cabeza con daga", 3, 8),
        ("/atacar con la daga a Arnaut por detrás", 5, 6),
        ("/cargar Arnaut al corazón", 4, 9),
        ("/morder Arnaut Flanco", 6, 6),
        ("/attack Arnaut at a gap", 4, 8),
        ("/attack Arnaut with a dagger in the back d7", 5, 7),
    ],
)
def test_an_aim_is_read_wherever_it_is_typed(table, line, pool, difficulty):
    roll = start_fight(table)[1].say(line).event("roll")
    assert (roll["pool"], roll["difficulty"]) == (pool, difficulty)
