import random

import pytest

from senescal_characters import Character, clan_disciplines
from senescal_characters._lore import BUILT_IN, TRAITS
from senescal_characters._sheet.budget import budget_of


def character(**fields):
    return Character(id="1", name="Inés", **fields)


@pytest.mark.parametrize(
    ("fields", "freebies", "unspent"),
    [
        ({}, 0, 58),
        ({"traits": {"brawl": 5}}, 4, 55),
        ({"traits": {"perception": 5, "intelligence": 5}}, 5, 51),
        ({"generation": 8, "traits": {"herd": 2}}, 1, 53),
        ({"traits": {"potence": 5, "courage": 3, "willpower": 5, "humanity": 10}}, 9, 52),
        ({"traits": {"arte": 2}, "own_traits": {"arte": {"name": "Arte"}}}, 0, 56),
        ({"merits": {"Ambidiestro": 1}, "flaws": {"Cojo": 3}}, 1, 58),
    ],
)
def test_worked_budgets(fields, freebies, unspent):
    budget = budget_of(character(**fields))
    assert (budget.freebies, budget.unspent) == (freebies, unspent)


def test_each_dot_is_a_starting_one_or_is_paid_for():
    chance = random.Random(1)
    prices = {"attribute": 5, "ability": 2, "discipline": 7, "background": 1}
    sheet = character()
    for trait in chance.choices([each for each in TRAITS.values() if each.group in prices], k=150):
        before = budget_of(sheet)
        sheet.traits[trait.key] = sheet.dots(trait.key) + 1
        now = budget_of(sheet)
        assert (now.freebies - before.freebies, before.unspent - now.unspent) in ((prices[trait.group], 0), (0, 1))


def test_a_clan_is_found_in_what_the_sheet_says():
    assert {TRAITS[key].group for clan in BUILT_IN.clans for key in clan.disciplines} == {"discipline"}
    assert "serpentis" in clan_disciplines(character(details={"clan": "seguidores de Set"}))
    assert "potence" in clan_disciplines(character(details={"clan": "BRUJAH antitribu"}))
    assert clan_disciplines(character(details={"clan": "Caitiff"})) == clan_disciplines(character()) == ()
