from pathlib import Path

import pytest

from senescal.testing import Table


@pytest.fixture
def table():
    with Table(plugin_dir=Path(__file__).parents[1] / "plugins", plugins=["salubri"]) as table:
        yield table


@pytest.fixture
def ana(table):
    ana = table.seat("ana")
    ana.say("/ficha nueva Rafaela: Clan Salubri, Percepción 3, Empatía 2, Valeren 2, Fuerza de Voluntad 4")
    return ana


def test_a_power_rolls_its_pool(ana):
    roll = ana.say("/poder Leer el Pulso").event("roll")
    assert (roll["pool"], roll["difficulty"]) == (5, 7)


def test_a_power_sets_its_effect(table, ana):
    beto = table.seat("beto")
    beto.say("/ficha nueva Yodok: Resistencia 2")
    table.dice(8, 8, 2, 2)
    ana.say("/poder Calm Hand sobre Yodok")
    assert beto.say("/t resistencia").event("roll")["pool"] == 4


def test_a_power_needs_its_level(ana):
    assert not ana.say("/poder Velar").ok
    ana.say("/ficha Valeren 3")
    assert ana.say("/poder Velar").ok


def test_the_discipline_costs_what_a_clans_own_does(table, ana):
    table.seat("marta", narrator=True).say("/px Rafaela +10")
    assert ana.say("/subir valeren").ok
    assert ana.say("/t valeren").event("roll")["pool"] == 3
