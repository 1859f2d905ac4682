from pathlib import Path

import pytest

from senescal.testing import Table


@pytest.fixture
def table():
    with Table(plugin_dir=Path(__file__).parents[1] / "plugins", plugins=["werewolf"]) as table:
        yield table


@pytest.fixture
def marta(table):
    marta = table.seat("marta", narrator=True)
    marta.say("/plugins werewolf sí")
    marta.say("/pnj nuevo Garra: mortal, Fuerza 3, Resistencia 3, Rabia 2")
    return marta


def test_it_is_off_until_a_table_wants_it(table):
    ana = table.seat("ana")
    ana.say("/ficha nueva Yodok: Fuerza 3")
    assert "aúlla" not in ana.say("/aullar").text


def test_rage_is_spent_shown_and_regained(marta):
    marta.say("/como Garra rabia")
    assert "Rabia 1/2" in marta.say("/estado Garra", room="marta").text
    assert marta.say("/como Garra t fuerza").event("roll")["pool"] == 5
    assert [marta.say("/como Garra rabia").ok for _ in range(2)] == [True, False]
    marta.say("/como Garra aullar")
    assert "Rabia 2/2" in marta.say("/estado Garra", room="marta").text


def test_rage_is_rolled_and_copied(marta):
    marta.say("/pnj copiar Garra como Colmillo")
    assert marta.say("/como Colmillo t rage").event("roll")["pool"] == 2


def test_a_werewolf_soaks_aggravated_damage(marta):
    marta.say("/pnj nuevo Pastor: mortal, Resistencia 3")
    soaks = [marta.say(f"/daño {name} 4 agravado").event("damage")["soak"] for name in ("Garra", "Pastor")]
    assert soaks == [3, 0]
