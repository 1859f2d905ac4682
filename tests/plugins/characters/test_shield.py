import pytest

from tests.plugins.characters.sheet_files import stored


@pytest.mark.parametrize("entry", ["Escudo", "con escudo", "Escudo: sí", "shield", "Arma espada y escudo"])
def test_a_shield_is_typed_shown_and_put_down(table, entry):
    ana = table.seat("ana")
    ana.say("/ficha nueva Yodok: Fuerza 3")
    assert "Escudo" in ana.say(f"/ficha {entry}").text
    assert "Escudo: sí" in ana.say("/ficha").text
    assert not stored(table, ana.say("/ficha sin escudo")).shield


@pytest.mark.parametrize(("line", "shield"), [("Escudo", True), ("Shield: yes", True), ("Escudo: no", False)])
def test_a_pasted_sheet_may_list_one(table, line, shield):
    reply = table.seat("ana").say(f"/ficha importar\nNombre: Yodok\nFuerza 3\nDestreza 2\n{line}\nPelea 2")
    assert stored(table, reply).shield is shield
    assert "No he entendido" not in reply.text


def test_with_a_rating_it_is_a_trait_of_the_sheets_own(table):
    character = stored(table, table.seat("ana").say("/ficha nueva Yodok: Escudo 2"))
    assert (character.shield, [trait.spanish for trait in character.own]) == (False, ["Escudo"])
