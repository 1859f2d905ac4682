"""Whether a character can act, and at what cost in dice."""

from senescal import Context
from senescal_characters._hooks import Fitness, senescal_fitness
from senescal_characters._rules.character import PENALTIES, Character


def fitness(ctx: Context, character: Character) -> Fitness:
    """Whether they can act and what their wounds cost, once every plugin has had its say."""
    level = character.wound_level
    result = Fitness(character, character.condition in ("ok", "needs_care"), level and PENALTIES[level - 1])
    ctx.call_hook(senescal_fitness, fitness=result)
    return result
