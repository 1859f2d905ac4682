"""What each use of blood costs."""

from senescal_characters import Character

PHYSICAL = ("strength", "dexterity", "stamina")
HEALING_TRAITS = ("stamina", "survival")
HEALING_DIFFICULTY = 8
LEAST_EMBRACE = 3
THINNEST_GENERATION = 15
MOST_VITAE = 10


def power_cost(level: int) -> int:
    """The blood that a power of this level costs, before any hook."""
    return (0, 1, 1, 2, 3)[min(level, 5) - 1]


def masquerade_cost(character: Character) -> int:
    return max(6 - character.dots(character.restraint), 1)


def boost_ceiling(character: Character) -> int:
    return character.trait_maximum + 1


def spendable(character: Character) -> float:
    """A ghoul spends vitae, never their own blood."""
    return character.blood if character.kind == "vampire" else character.vitae


def room_for_vitae(character: Character) -> float:
    return character.blood_pool - character.blood if character.kind == "vampire" else MOST_VITAE - character.vitae


def is_hungry(character: Character) -> bool:
    return character.blood < 7 - character.dots(character.restraint)
