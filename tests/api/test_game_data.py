"""A plugin's traits, clans, Roads, resources and ways of counting work wherever the built-in ones do."""

import json

import pytest

from senescal import File
from senescal.testing import Table
from senescal_characters import Character
from tests.support.dropins import drop_in

LORE = """
from senescal_characters import Clan, Road, Trait
from senescal_characters.parameters import Actor
from senescal_rolling import build_pool


@hookimpl
def senescal_lore(lore):
    lore.traits += [
        Trait(("Cetrería", "Falconry"), "ability", section="skills"),
        Trait(("Espejismo", "Mirage"), "discipline"),
        Trait(("Rabia", "Rage"), "resource"),
    ]
    lore.clans.append(Clan(("Azogados", "Quicksilvered"), ("Espejismo", "auspex", "Obfuscate")))
    lore.roads.append(Road(("Camino del Espejo", "Road of the Mirror"), ("conviction", "instinct")))


@command("contar")
def count(ctx, who: Actor):
    return f"{who.dots('Fuerza')} {build_pool(ctx, who, traits=['Fuerza', 'Cetrería']).size}"


@command("morir")
def live_again(ctx, who: Actor):
    who.kind = "mortal"
    return "Late."
"""


@pytest.fixture
def table(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, lore=LORE)) as table:
        yield table


@pytest.fixture
def ana(table):
    ana = table.seat("ana")
    assert ana.say("/ficha nueva Yodok: Generación 8, Fuerza 3, Falconry 2, Espejismo 1, Rabia 4, Clan Azogados").ok
    return ana


def sheet(table, player):
    return table.find(Character, player.say("/ficha texto").event("sheet")["character_id"])


def test_a_trait_has_a_name_in_each_language(ana, marta):
    assert [ana.say(f"/t fuerza+{name}").event("roll")["pool"] for name in ("cetreria", "falconry")] == [5, 5]
    assert "Cetrería" in ana.say("/ficha texto").text
    marta.say("/idioma en")
    assert "Falconry" in ana.say("/sheet text").text


def test_a_spanish_name_works_where_a_key_does(ana):
    assert ana.say("/contar").text == "3 5"


def test_an_imported_sheet_knows_them(table):
    beto = table.seat("beto")
    text = "Nombre: Arnaut\nFuerza 2\nDestreza 2\nAstucia 3\nFalconry ●●●○○\nMirage ●●○○○\nRage 5"
    beto.say("/ficha importar", file=File("arnaut.txt", text.encode()))
    assert {"falconry": 3, "mirage": 2, "rage": 5}.items() <= sheet(table, beto).traits.items()


def test_experience_prices_the_clans_own_discipline(table, ana, marta):
    marta.say("/px Yodok +20")
    ana.say("/subir espejismo")
    assert sheet(table, ana).experience == 15


def test_creation_offers_the_clan(table):
    beto = table.seat("beto")
    beto.say("/crear")
    asked = beto.say("Arnaut", room="beto").messages[-1]
    for _ in range(4):
        if any("Azogados" in label for label in asked.buttons.values()):
            return
        asked = beto.press(next(iter(asked.buttons)), room="beto").messages[-1]
    pytest.fail(asked.text)


def test_a_road_names_the_rating(ana, marta):
    ana.say("/ficha Camino del Espejo 6")
    marta.say("/idioma en")
    assert "Road of the Mirror" in ana.say("/sheet text").text


def test_the_picture_changes_with_a_resource_and_a_trait(ana):
    pictures = {ana.say("/ficha imagen").messages[-1].file.data}
    for change in ("Rabia 6", "Cetrería 3"):
        ana.say(f"/ficha {change}")
        pictures.add(ana.say("/ficha imagen").messages[-1].file.data)
    assert len(pictures) == 3


def test_an_export_opens_at_a_table_without_the_plugin(ana):
    exported = ana.say("/ficha exportar").messages[-1].file
    assert "Cetrería" in json.dumps(json.loads(exported.data), ensure_ascii=False)
    with Table() as other:
        beto = other.seat("beto")
        beto.say("/ficha importar", file=exported)
        assert beto.say("/t cetreria").event("roll")["pool"] == 2


def test_the_dots_outlast_the_plugin(ana, marta):
    marta.say("/plugins lore no")
    assert ana.say("/t cetreria").event("roll")["pool"] == 2


def test_a_change_of_kind_fits_the_pools(table, ana, marta):
    marta.say("/sangre Yodok 15")
    assert sheet(table, ana).blood == 15
    assert ana.say("/morir").ok
    assert (sheet(table, ana).kind, sheet(table, ana).blood) == ("mortal", 10)


def test_a_way_of_counting_reaches_the_roll_the_odds_and_a_correction(tmp_path):
    source = "@hookimpl\ndef senescal_pool(pool):\n    pool.ones_cancel = False"
    with Table(plugin_dir=drop_in(tmp_path, kind=source)) as table:
        marta = table.seat("marta", narrator=True)
        table.dice(8, 6, 1)
        assert marta.say("/t 3").event("roll")["successes"] == 2
        assert marta.say("/corregir d7").event("roll")["successes"] == 1
        assert marta.say("/prob 3").event("odds")["success"] == pytest.approx(0.875)


def test_a_hook_sets_the_levels(tmp_path):
    source = "@hookimpl\ndef senescal_damage(blow):\n    blow.levels = blow.raw - blow.soak.total + 1"
    with Table(plugin_dir=drop_in(tmp_path, cruel=source)) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/pnj nuevo Guardia: Resistencia 3")
        assert marta.say("/daño Guardia 5 letal").event("damage")["levels"] == 3


def test_a_sheet_works_whole_while_the_plugin_is_off(table, ana, marta):
    marta.say("/px Yodok +20")
    assert "Rabia 1/4" in marta.say("/ficha Yodok Rabia 1/4").text
    exported = ana.say("/ficha exportar").messages[-1].file
    marta.say("/plugins lore no")
    for line in (
        "/ficha Fuerza 2",
        "/ficha Cetrería 3",
        "/subir cetreria",
        "/t espejismo",
        "/ficha imagen",
        "/ficha revisar",
    ):
        assert ana.say(line).ok, line
    assert ana.say("/ficha importar", file=exported).ok
    marta.say("/plugins lore sí")
    assert ana.say("/estado").text.count("Rabia") == 1
    assert {"falconry": 2, "mirage": 1, "rage": 4}.items() <= sheet(table, ana).traits.items()


def test_a_sheets_own_trait_becomes_the_plugins(table, marta):
    marta.say("/plugins lore no")
    marta.say("/ficha nueva Sancha: Cetrería 2 (azores)")
    marta.say("/plugins lore sí")
    assert marta.say("/t falconry").event("roll")["pool"] == 2
    marta.say("/ficha Falconry 3")
    assert marta.say("/ficha texto").text.count("Cetrería") == 1
    assert (sheet(table, marta).traits, sheet(table, marta).specialties) == ({"falconry": 3}, {"falconry": ["azores"]})


def test_a_resource_has_a_maximum_and_a_current_column(table):
    beto = table.seat("beto")
    beto.say("/ficha importar", file=File("a.csv", b"Name,Arnaut\nWits,2\n,Max,Current\nWillpower,6,4\nRage,5,2"))
    assert "Rabia 2/5" in beto.say("/estado").text
