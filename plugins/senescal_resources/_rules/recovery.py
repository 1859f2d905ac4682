"""How wounds heal as nights pass."""

from typing import ClassVar

from senescal import Record
from senescal_characters import Character

REST_COST = 5
NIGHTS_TO_HEAL = (1, 3, 7, 30, 60, 90, 150)
"""What the worst box takes in the living, from Bruised to Incapacitated."""


class Recovery(Record):
    """Keyed by character."""

    record_name: ClassVar[str] = "resources.Recovery"
    resting: bool = False
    """They have paid for an aggravated level to heal as the next night begins."""
    level: int = 0
    nights: int = 0
    """How long they have been healing from that wound level."""


def finish_rest(character: Character, recovery: Recovery) -> None:
    if recovery.resting:
        character.heal("aggravated", 1)
        recovery.resting = False


def heal_naturally(character: Character, recovery: Recovery) -> None:
    """One night's healing for one of the living. The count starts again when their wound level changes."""
    character.heal("bashing", character.bashing)
    if recovery.level != character.wound_level:
        recovery.level, recovery.nights = character.wound_level, 0
    if not character.wounds:
        return
    recovery.nights += 1
    if recovery.nights >= NIGHTS_TO_HEAL[character.wound_level - 1]:
        character.heal("lethal" if character.lethal else "aggravated", 1)
        recovery.level, recovery.nights = character.wound_level, 0
