"""The events that this plugin emits."""

from senescal import Event
from senescal_characters._rules.character import Condition, Kind


class Sheet(Event):
    type: str = "sheet"
    character: str
    character_id: str
    traits: dict[str, int]


class Review(Event):
    type: str = "review"
    character: str
    character_id: str
    freebies: int
    unspent: int


class Status(Event):
    """A character's health, blood, Willpower or Humanity changed, or was shown."""

    type: str = "status"
    character: str
    character_id: str
    kind: Kind
    generation: int
    blood: float
    vitae: float
    willpower: int
    humanity: int | None
    bashing: int
    lethal: int
    aggravated: int
    condition: Condition


class CharacterRemoved(Event):
    """A character is about to be deleted: drop what you keep under `character_id`."""

    type: str = "character_removed"
    character: str
    character_id: str
