"""Combat: the order of turns, attacks, soak and gear."""

from senescal_combat import _modifiers  # noqa: F401 - for their commands and hooks
from senescal_combat._armoury import Gear, find_weapon
from senescal_combat._attacks import declare_attack
from senescal_combat._course import refresh_fight
from senescal_combat._damage import Blow, Damage, Soak, deal_damage
from senescal_combat._encounter import actions_taken, fighter, foes, use_action
from senescal_combat._gear import Armour, Weapon
from senescal_combat._hooks import (
    Actions,
    Declaration,
    FightEnded,
    Hit,
    HitLanded,
    Moves,
    ReadiedFired,
    Readying,
    TurnBegan,
    TurnEnded,
    Wielded,
)
from senescal_combat._parameters import AttackWords, Foe
from senescal_combat._prompts import reminder_minutes

__all__ = [
    "Actions",
    "Armour",
    "AttackWords",
    "Blow",
    "Damage",
    "Declaration",
    "FightEnded",
    "Foe",
    "Gear",
    "Hit",
    "HitLanded",
    "Moves",
    "ReadiedFired",
    "Readying",
    "Soak",
    "TurnBegan",
    "TurnEnded",
    "Weapon",
    "Wielded",
    "actions_taken",
    "deal_damage",
    "declare_attack",
    "fighter",
    "find_weapon",
    "foes",
    "refresh_fight",
    "reminder_minutes",
    "use_action",
]
