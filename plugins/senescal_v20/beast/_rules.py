"""The numbers of the Beast, with no chat and no store."""

from typing import Literal, NamedTuple

Urge = Literal["frenzy", "rotschreck"]
Outcome = Literal["held", "mastered", "loose"]

TO_MASTER = 5
EASIEST_HUNT = 3
FULL_BOND = 3


class Cause(NamedTuple):
    difficulty: int
    names: tuple[str, ...]
    """Spanish, English and any others."""


CAUSES: dict[Urge, tuple[Cause, ...]] = {
    "frenzy": (
        Cause(4, ("burla", "taunt")),
        Cause(4, ("sangre", "blood")),
        Cause(6, ("golpe", "blow")),
        Cause(7, ("ser querido", "loved one")),
        Cause(8, ("humillación", "humiliation")),
    ),
    "rotschreck": (
        Cause(5, ("antorcha", "torch")),
        Cause(6, ("hoguera", "bonfire")),
        Cause(7, ("quemadura", "burn")),
        Cause(8, ("sol", "sun", "sunlight")),
        Cause(9, ("incendio", "inferno", "blaze")),
    ),
}


def outcome_of(successes: int, total: int) -> Outcome:
    """What a roll does. `total` includes its `successes`."""
    if not successes:
        return "loose"
    return "mastered" if total >= TO_MASTER else "held"


def eased_by_domain(difficulty: int, domain: int) -> int:
    """How many steps a Domain takes off a hunt's difficulty."""
    return max(min(domain, difficulty - EASIEST_HUNT), 0)
