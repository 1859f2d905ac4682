import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from senescal._engine.dice import Dice
from senescal_rolling._dice import Counting, throw
from senescal_rolling._odds import odds

difficulties = st.integers(2, 10)
faces = st.lists(st.integers(1, 10), min_size=1, max_size=12)


def thrown(dice, difficulty, tens="single", willpower=False, size=None):
    return throw(Dice(dice).roll, size or len(dice), difficulty, Counting(tens), added=willpower)


@given(faces, difficulties)
def test_a_botch_is_a_one_and_no_die_at_the_difficulty(dice, difficulty):
    result = thrown(dice, difficulty)
    assert result.botch == (1 in dice and max(dice) < difficulty)
    assert 0 <= result.successes <= len(dice)


@given(faces, difficulties)
def test_willpower_adds_one_success_that_nothing_cancels(dice, difficulty):
    result = thrown(dice, difficulty, willpower=True)
    assert (result.successes, result.botch) == (thrown(dice, difficulty).successes + 1, False)


@given(faces, difficulties)
def test_a_double_ten_is_worth_one_more_ten(dice, difficulty):
    assert thrown(dice, difficulty, "double").successes == thrown(dice + [10] * dice.count(10), difficulty).successes


@pytest.mark.parametrize("willpower", [False, True])
@pytest.mark.parametrize("tens", ["single", "double"])
@pytest.mark.parametrize("difficulty", [2, 6, 9, 10])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_odds_agree_with_every_way_the_dice_can_fall(size, difficulty, tens, willpower):
    results = [thrown(dice, difficulty, tens, willpower) for dice in itertools.product(range(1, 11), repeat=size)]
    counts, exact = Counter(each.successes for each in results), odds(size, difficulty, Counting(tens), added=willpower)
    assert exact.chances == pytest.approx([counts[number] / len(results) for number in range(len(exact.chances))])
    assert exact.botch == pytest.approx(sum(each.botch for each in results) / len(results))
    assert exact.mean == pytest.approx(sum(each.successes for each in results) / len(results))


@pytest.mark.parametrize("difficulty", [2, 7, 10])
def test_odds_of_rerolled_tens_agree_with_following_every_chain(difficulty):
    chances, unfinished = Counter(), list(itertools.product(range(1, 11), repeat=2))
    while unfinished:
        dice = unfinished.pop()
        if len(dice) == 2 + dice.count(10):
            chances[thrown(dice, difficulty, "again", size=2).successes] += 0.1 ** len(dice)
        elif len(dice) < 12:
            unfinished += [(*dice, face) for face in range(1, 11)]
    exact = odds(2, difficulty, Counting("again"))
    assert exact.chances[:8] == pytest.approx([chances[number] for number in range(8)], abs=1e-9)
    assert exact.mean == pytest.approx(sum(number * chance for number, chance in chances.items()), abs=1e-7)


@pytest.mark.parametrize(("size", "difficulty", "tens"), [(8, 7, "single"), (5, 8, "again"), (100, 9, "double")])
def test_odds_agree_with_the_real_roller(monkeypatch, size, difficulty, tens):
    monkeypatch.setattr("senescal._engine.dice.randbelow", random.Random(size).randrange)
    dice, rolls = Dice(), 20_000
    results = [throw(dice.roll, size, difficulty, Counting(tens)) for _ in range(rolls)]
    counts, exact = Counter(each.successes for each in results), odds(size, difficulty, Counting(tens))
    assert sum(exact.chances) == pytest.approx(1)
    assert exact.chances == pytest.approx([counts[number] / rolls for number in range(len(exact.chances))], abs=0.01)
    assert exact.botch == pytest.approx(sum(each.botch for each in results) / rolls, abs=0.005)


@pytest.mark.parametrize("sides", [1, 10, 256])
def test_a_die_shows_every_face_and_no_other(sides):
    assert set(Dice().roll(20_000, sides)) == set(range(1, sides + 1))
