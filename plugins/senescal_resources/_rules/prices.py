"""What a dot costs in experience."""

from collections.abc import Collection
from dataclasses import dataclass

from senescal_characters import Trait

_FIRST_DOT = {"ability": 3, "discipline": 10}
_TIMES_THE_RATING = {"attribute": 4, "ability": 2, "virtue": 2}
_IN_CLAN, _NO_CLAN, _OUT_OF_CLAN = 5, 6, 7


@dataclass(frozen=True)
class Price:
    points: int
    times: int = 0
    """What the present rating was multiplied by. A first dot has a flat price."""


def book_price(trait: Trait, dots: int, clan_disciplines: Collection[str]) -> Price | None:
    """The price of the dot after `dots`, or None if the book names none."""
    if not dots:
        return Price(_FIRST_DOT[trait.group]) if trait.group in _FIRST_DOT else None
    times = _multiplier(trait, clan_disciplines)
    return Price(dots * times, times) if times else None


def _multiplier(trait: Trait, clan_disciplines: Collection[str]) -> int | None:
    if trait.group != "discipline":
        return 1 if trait.key == "willpower" else _TIMES_THE_RATING.get(trait.group)
    if not clan_disciplines:
        return _NO_CLAN
    return _IN_CLAN if trait.key in clan_disciplines else _OUT_OF_CLAN
