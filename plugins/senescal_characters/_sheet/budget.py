"""What a new character may have, and how a sheet compares with that."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from senescal_characters._character import USUAL_GENERATION, Character
from senescal_characters._lore import TRAITS

ATTRIBUTE_SECTIONS = ("physical", "social", "mental")
ABILITY_SECTIONS = ("talents", "skills", "knowledges")
ATTRIBUTE_SHARES = (7, 5, 3)
ABILITY_SHARES = (13, 9, 5)
HIGHEST_ABILITY = 3
DISCIPLINE_DOTS = 4
BACKGROUND_DOTS = 5
VIRTUE_DOTS = 7
FREEBIES = 15
MOST_FROM_FLAWS = 7
PRICES = {"attribute": 5, "ability": 2, "discipline": 7, "background": 1, "virtue": 2, "willpower": 1, "merit": 1}
"""Free points for a dot."""


class Share(NamedTuple):
    """One part of the budget. `part` is a section of the sheet, `high-abilities`, `willpower` or `merits`."""

    part: str
    dots: int
    allowed: int
    price: int

    @property
    def freebies(self) -> int:
        return max(self.dots - self.allowed, 0) * self.price

    @property
    def unspent(self) -> int:
        return max(self.allowed - self.dots, 0)


@dataclass(frozen=True)
class Budget:
    shares: tuple[Share, ...]
    from_flaws: int

    @property
    def freebies(self) -> int:
        """Free points spent, before Flaws."""
        return sum(share.freebies for share in self.shares)

    @property
    def unspent(self) -> int:
        """Starting dots not used."""
        return sum(share.unspent for share in self.shares)

    @property
    def freebies_left(self) -> int:
        """Negative if the sheet passes the budget."""
        return FREEBIES + self.from_flaws - self.freebies


def budget_of(character: Character) -> Budget:
    bought: Counter[str] = Counter()
    for trait in (*TRAITS.values(), *character.own):
        dots = character.dots(trait.key)
        if trait.group == "ability":
            bought["high-abilities"] += max(dots - HIGHEST_ABILITY, 0)
            dots = min(dots, HIGHEST_ABILITY)
        bought[trait.section] += max(dots - 1, 0) if trait.group in ("attribute", "virtue") else dots
    bought["backgrounds"] += max(USUAL_GENERATION - character.generation, 0) if character.kind == "vampire" else 0
    abilities = _ranked(bought, ABILITY_SECTIONS, ABILITY_SHARES, PRICES["ability"])
    shares = (
        *_ranked(bought, ATTRIBUTE_SECTIONS, ATTRIBUTE_SHARES, PRICES["attribute"]),
        *_with_own_abilities(abilities, bought["other"]),
        Share("high-abilities", bought["high-abilities"], 0, PRICES["ability"]),
        Share("disciplines", bought["disciplines"], DISCIPLINE_DOTS, PRICES["discipline"]),
        Share("backgrounds", bought["backgrounds"], BACKGROUND_DOTS, PRICES["background"]),
        Share("virtues", bought["virtues"], VIRTUE_DOTS, PRICES["virtue"]),
        Share("willpower", max(character.dots("willpower") - character.dots("courage"), 0), 0, PRICES["willpower"]),
        Share("merits", sum(character.merits.values()), 0, PRICES["merit"]),
    )
    return Budget(shares, min(sum(character.flaws.values()), MOST_FROM_FLAWS))


def _ranked(bought: Counter[str], sections: tuple[str, ...], shares: tuple[int, ...], price: int) -> list[Share]:
    """The largest group takes the largest share."""
    allowed = dict(zip(sorted(sections, key=lambda section: -bought[section]), shares, strict=True))
    return [Share(section, bought[section], allowed[section], price) for section in sections]


def _with_own_abilities(groups: list[Share], dots: int) -> list[Share]:
    """A sheet's own Abilities belong to no group, so they take whatever the groups left."""
    shares = []
    for group in groups:
        taken = min(dots, group.unspent)
        shares.append(group._replace(dots=group.dots + taken))
        dots -= taken
    return [*shares, Share("other", dots, 0, PRICES["ability"])]
