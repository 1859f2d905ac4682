"""The options, events and hooks that this plugin adds."""

from dataclasses import dataclass

from senescal import Context, Event, Limit, Option, hookspec
from senescal_characters import Character

AGGRAVATED = Option("agravado", "aggravated", {"no": "no", "reposo": "rest"})
NATURAL_HEALING = Option("curacion_natural", "natural_healing", {"no": "no", "si": "yes"}, recommended="si")
NIGHTS_AT_ONCE = Limit("nights_at_once", 100)
ITEMS = Limit("items", 50)


class BloodSpent(Event):
    """A character paid blood or vitae. Narradores only."""

    type: str = "blood_spent"
    character: str
    character_id: str
    amount: float
    purpose: str


class BloodPassed(Event):
    """A character drank from another, or was fed or Embraced by them. Narradores only."""

    type: str = "blood_passed"
    character: str
    character_id: str
    source: str
    source_id: str
    amount: float
    night: int


class DisciplinePaid(Event):
    """`/disciplina` paid for a power of that level, and did no more. Narradores only."""

    type: str = "discipline_paid"
    character_id: str
    discipline: str
    level: int


class SceneEnded(Event):
    """The scene of the event's `channel` ended, by itself or with the night."""

    type: str = "scene_ended"


class NightBegan(Event):
    """A night is about to begin, which ends every channel's scene."""

    type: str = "night_began"
    number: int


class TimePassed(Event):
    """So many `nights` have passed at once, up to night `number`. In `sated` nights everyone was fed."""

    type: str = "time_passed"
    nights: int
    number: int
    sated: bool


class HumanityRolled(Event):
    type: str = "humanity_roll"
    character: str
    character_id: str
    needed: int
    holds: bool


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
