"""Check what a plugin adds to the lore, as it loads."""

from collections.abc import Iterable
from functools import partial

from senescal import Context, Refusal, check_data, hookimpl
from senescal_characters._lineage import VIRTUE_PAIRS
from senescal_characters._lore import BUILT_IN, TRAITS, added_lore, exact_trait, near_trait, squeeze
from senescal_characters._traits import SECTIONS, Trait

GROUPS = ("ability", "discipline", "background", "resource")
CLAN_DISCIPLINES = 3


@hookimpl(tryfirst=True)
def senescal_check(ctx: Context) -> None:
    lore = added_lore(ctx)
    taken = {squeeze(name) for trait in BUILT_IN.traits for name in trait.names}
    for trait in lore.traits:
        group, section = partial(_check_among, GROUPS), partial(_check_among, SECTIONS)
        check_data(ctx, trait, names=partial(_check_new, taken), group=group, section=section)
        taken.update(map(squeeze, trait.names))
    for clan in lore.clans:
        check_data(ctx, clan, disciplines=_check_disciplines, lacks=partial(_check_among, TRAITS))
    for road in lore.roads:
        check_data(ctx, road, virtues=lambda virtues: list(map(_check_among, VIRTUE_PAIRS, virtues)))


def check_trait(name: str) -> Trait:
    """For `check_data`. It refuses, in English, a name that is no trait's."""
    if trait := exact_trait(name):
        return trait
    advice = (
        f"Did you mean {near.key}?"
        if (near := near_trait(name))
        else "Mend its spelling, or add it in `senescal_lore`."
    )
    raise Refusal(f"There is no trait called {name!r}. {advice}")


def _check_new(taken: set[str], names: Iterable[str]) -> None:
    if clash := next((name for name in names if squeeze(name) in taken), None):
        raise Refusal(f"Another trait is already called {clash!r}.")


def _check_among(allowed: Iterable[str], value: str) -> None:
    if value not in allowed:
        raise Refusal(f"{value!r} is not one of {', '.join(allowed)}.")


def _check_disciplines(names: tuple[str, ...]) -> None:
    if len({each for each in map(check_trait, names) if each.group == "discipline"}) < max(
        len(names), CLAN_DISCIPLINES
    ):
        raise Refusal(f"A clan needs {CLAN_DISCIPLINES} or more different Disciplines, and nothing else.")
