"""What a long downtime and a big fight cost, and what older tables get."""

import pytest

from senescal._engine.dice import Dice
from senescal.testing import Table
from senescal_characters import Character
from senescal_combat._fight import Fight
from tests.support.dropins import drop_in
from tests.support.loaded_dice import seeded_roll

HARDY = "Destreza 3, Atletismo 3, Resistencia 5, Fortaleza 5, Salud 30, Humanidad 5"
AS_OLDER_RELEASES_STORED = """
from senescal_v20.beast._ghouls import Thirst

@command("older")
def keep_only_the_bond(ctx):
    ctx.delete(Thirst, ctx.text)
"""


@pytest.mark.parametrize(("length", "nights", "heard"), [("1 semana", 7, 7), ("100 años", 36_500, 100)])
def test_plugins_hear_up_to_a_hundred_nights_and_the_span(table, length, nights, heard):
    marta = table.seat("marta", narrator=True)
    table.seat("ana").say("/ficha nueva Yodok")
    reply = marta.say(f"/interludio {length}")
    began = [each["number"] for each in reply.events if each["type"] == "night_began"]
    assert began == list(range(nights - heard + 1, nights + 1))
    assert [each["nights"] for each in reply.events if each["type"] == "time_passed"] == [nights]
    assert len(reply.messages) == 1


def test_an_older_ghouls_count_starts_at_the_upgrade(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, older=AS_OLDER_RELEASES_STORED)) as table:
        marta, ana = table.seat("marta", narrator=True), table.seat("ana")
        ana.say("/ficha nueva Yodok")
        marta.say("/pnj Wat: mortal")
        wat = ana.say("/alimentar Wat 1").event("blood_passed")["character_id"]
        for line in ("/interludio 1 año", f"/older {wat}", "/noche +30"):
            assert marta.say(line).ok
        assert table.state(Character, wat).kind == "ghoul"
        marta.say("/noche")
        assert table.state(Character, wat).kind == "mortal"


def test_two_turns_of_an_ambush_by_eight(table, monkeypatch):
    monkeypatch.setattr(Dice, "roll", seeded_roll)
    marta, players = table.seat("marta", narrator=True), [table.seat("ana"), table.seat("beto")]
    for player, name in zip(players, ("Yodok", "Arnaut"), strict=True):
        player.say(f"/ficha nueva {name}: {HARDY}")
    volley = ["/como los arqueros atacar Yodok", "/como los bandidos atacar Arnaut"]
    opening = [
        "/pnj 4 Arquero: mortal, Destreza 3, Tiro con Arco 3, Arma arco",
        "/pnj 4 Bandido: mortal, Destreza 2, Pelea con Armas 2, Arma espada",
        "/combate todos, los arqueros, los bandidos",
        "/efecto todos sorprendido",
    ]
    replies = [marta.say(line) for line in opening]
    for turn in (1, 2):
        replies += [marta.say(line) for line in volley]
        for _ in range(10):
            for player in players:
                if table.state(Fight, "main").turn == turn:
                    replies += [each for line in ("/esquivar todo", "/pasar") if (each := player.say(line)).ok][:1]
    assert all(each.ok for each in replies)
    assert table.state(Fight, "main").turn == 3
    assert sum(each.get("purpose") == "attack" for reply in replies for each in reply.events) == 16
