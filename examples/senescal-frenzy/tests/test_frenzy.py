import pytest

from senescal.testing import examples
from senescal_frenzy.beast import Beast


@pytest.fixture
def marta(table):
    return table.seat("marta", narrator=True)


@pytest.fixture
def ana(table, marta):
    ana = table.seat("ana")
    ana.say("/ficha nueva Yodok: Fuerza 3, Autocontrol 3, Coraje 2, Sangre 8")
    return ana


def fail(table, player, line="/frenesi"):
    table.dice(2, 2, 2)
    return player.say(line)


def test_successes_add_up_to_five(table, ana):
    table.dice(7, 8, 9, 6, 6, 2)
    assert "(3/5)" in ana.say("/frenesi").text
    assert "Conteniendo a la Bestia: 3/5" in ana.say("/estado").text
    assert "Yodok domina a la Bestia" in ana.say("/frenesi").text
    assert "Bestia" not in ana.say("/estado").text


@pytest.mark.parametrize(("line", "dice"), [("/frenesi", 1), ("/rotschreck", 2)])
def test_blood_caps_self_control_and_not_courage(ana, line, dice):
    ana.say("/sangre -7")
    assert ana.say(line).event("roll")["pool"] == dice


def test_with_no_blood_there_is_no_roll(ana):
    ana.say("/sangre -8")
    assert ana.say("/frenesi").text == "🐺 ¡Yodok entra en frenesí!"


@pytest.mark.parametrize("ending", ["/escena fin", "/noche", "/calmar Yodok"])
def test_wounds_cost_no_dice_until_it_ends(table, marta, ana, ending):
    marta.say("/salud Yodok +4 letal")
    fail(table, ana)
    assert ana.say("/tirar fuerza").event("roll")["pool"] == 3
    assert "(−2)" not in ana.say("/estado").text
    assert not ana.say("/frenesi").ok
    assert "Yodok recobra la calma" in marta.say(ending).text
    assert ana.say("/tirar fuerza").event("roll")["pool"] == 1
    assert "(−2)" in ana.say("/estado").text


def test_an_npc_keeps_its_numbers(table, marta):
    marta.say("/pnj Lupo: Instinto 4, Sangre 2")
    table.dice(7, 8)
    shown = marta.say("/como Lupo frenesi").text_in("main")
    assert shown.endswith("Lupo contiene a la Bestia, por ahora.")
    assert "Instinto" not in shown
    assert "Instinto 4 − hambre 2" in marta.say("/detalle").text_in("marta")


def test_it_goes_with_its_character(table, ana):
    key = fail(table, ana).event("roll")["character_id"]
    assert table.find(Beast, key).loose
    ana.say("/ficha borrar Yodok")
    assert table.find(Beast, key) is None


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("example", examples("frenzy"))
def test_the_examples_work(table, marta, ana, example, language):
    marta.say(f"/idioma {language}")
    marta.say("/ficha nueva Arnaut: Autocontrol 2, FdV 3")
    fail(table, ana)
    assert marta.say(example).ok
