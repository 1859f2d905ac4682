from hypothesis import given
from hypothesis import strategies as st

from senescal_characters import Character
from senescal_combat._damage import levels_taken, threshold

amounts = st.integers(0, 30)
blows = st.lists(st.tuples(st.sampled_from(["bashing", "lethal", "aggravated"]), st.integers(0, 9)), max_size=6)
kinds = st.sampled_from(["vampire", "ghoul", "mortal", "exceptional"])


@given(amounts, amounts, st.sampled_from(["none", "after"]))
def test_a_blow_hurts_exactly_when_it_passes_half_the_soak(raw, soak, halving):
    assert (levels_taken(raw, soak, halving) > 0) == (2 * raw > soak + soak % 2)
    assert threshold(soak) == (soak + 1) // 2


@given(amounts, amounts, st.sampled_from(["none", "before", "after"]))
def test_a_harder_blow_or_less_soak_never_hurts_less(raw, soak, halving):
    assert (
        levels_taken(raw, soak + 1, halving) <= levels_taken(raw, soak, halving) <= levels_taken(raw + 1, soak, halving)
    )


@given(kinds, blows)
def test_a_blow_is_the_same_as_its_levels_one_by_one(kind, taken):
    whole, slowly = (Character(id="a", name="A", kind=kind, blood=10) for _ in range(2))
    for damage, levels in taken:
        whole.wound(damage, levels)
        for _ in range(levels):
            slowly.wound(damage, 1)
    assert whole == slowly
    assert whole.wounds == min(sum(levels for _, levels in taken), 7)


@given(blows)
def test_only_aggravated_damage_destroys_a_vampire(taken):
    vampire = Character(id="a", name="A")
    for damage, levels in taken:
        vampire.wound(damage, levels)
    assert not vampire.dead or any(damage == "aggravated" for damage, _ in taken)
    assert (vampire.dead or vampire.torpor) == (sum(levels for _, levels in taken) > 7)
