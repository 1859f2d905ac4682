"""What the Beast does to the rest of the game."""

from senescal import Context, Event, hookimpl, phrase
from senescal_characters import Character, CharacterRemoved, Fitness, StatusLines, guarded, named
from senescal_resources import SceneEnded

from .beast import NEEDED, Beast


@hookimpl
def senescal_fitness(ctx: Context, fitness: Fitness) -> None:
    beast = ctx.find(Beast, fitness.character.id)
    if beast and beast.loose:
        fitness.wound_penalty = 0


@hookimpl
def senescal_status(ctx: Context, status: StatusLines) -> None:
    if beast := ctx.find(Beast, status.character.id):
        key = f"frenzy-status-{beast.urge}" if beast.loose else "frenzy-status-held"
        status.lines.append(phrase(key, successes=beast.successes, needed=NEEDED))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        ctx.delete(Beast, event.character_id)
    elif isinstance(event, SceneEnded):
        for key, beast in ctx.states(Beast).items():
            # It is gone if it was deleted while this plugin was switched off.
            character = ctx.find(Character, key)
            if character and character.channel != event.channel:
                continue
            ctx.delete(Beast, key)
            if character and beast.loose:
                ctx.say(guarded(ctx, character, phrase("frenzy-over", name=named(character))))
