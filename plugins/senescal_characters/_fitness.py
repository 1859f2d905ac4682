"""How a character stands now, once every plugin has had its say."""

from senescal import Context, Text
from senescal_characters._hooks import Fitness, Rating, StatusLines, senescal_fitness, senescal_rating, senescal_status
from senescal_characters._rules.character import PENALTIES, Character


def fitness(ctx: Context, character: Character) -> Fitness:
    """Whether they can act and what their wounds cost, once every plugin has had its say."""
    level = character.wound_level
    result = Fitness(character, character.condition in ("ok", "needs_care"), level and PENALTIES[level - 1])
    result.awake = character.condition not in ("dead", "torpor")
    ctx.call_hook(senescal_fitness, fitness=result)
    return result


def rating(ctx: Context, character: Character, key: str) -> Rating:
    """The trait with this key, with boosts and whatever plugins change."""
    ctx.call_hook(senescal_rating, rating=(result := Rating(character, key)))
    return result


def marks(ctx: Context, character: Character) -> list[Text]:
    """The short labels that plugins show beside the character's name."""
    ctx.call_hook(senescal_status, status=(status := StatusLines(character)))
    return status.marks
