"""The events that this plugin emits."""

from senescal import Event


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


class HumanityRolled(Event):
    type: str = "humanity_roll"
    character: str
    character_id: str
    needed: int
    holds: bool
