"""The hooks that this plugin adds."""

from dataclasses import dataclass

from senescal import Context, hookspec
from senescal_characters import Character


@dataclass
class BloodCost:
    """Blood about to be spent, in quarter points.

    `purpose` is `wake`, `heal`, `boost`, `discipline`, `masquerade`, `feed`, `embrace`, `other` or a plugin's own.
    """

    character: Character
    amount: float
    purpose: str


@dataclass
class Drink:
    """A drink about to be taken, before the pool and the vessel bound it. `chosen` if the player named the amount."""

    character: Character
    amount: float
    chosen: bool


@hookspec
def senescal_blood_cost(ctx: Context, cost: BloodCost) -> None:
    """Changes what something costs in blood, or refuses it. It may yet go unpaid: `BloodSpent` tells when it is."""


@hookspec
def senescal_drink(ctx: Context, drink: Drink) -> None:
    """Changes how much is drunk, or refuses it."""
