"""`/aguantar`."""

from senescal import Context, command, hookimpl, phrase
from senescal_characters import actor, fitness, named, require_able
from senescal_resources import spend_willpower
from senescal_v20.effects import State, set_effect
from senescal_v20.physical._feats import duration, require_no_text, require_unused


@command("aguantar", "endure", examples=["/aguantar", "/endure"], menu=False)
def endure(ctx: Context) -> None:
    character = actor(ctx)
    require_no_text(ctx)
    require_able(ctx, character)
    require_unused(ctx, character, "endurance")
    if not fitness(ctx, character).wound_penalty:
        ctx.forbid(phrase("feat-no-pain", name=named(character)))
    ctx.say([phrase("feat-endures", name=named(character)), spend_willpower(ctx, character)])
    set_effect(ctx, character, "endurance", duration(character))


@hookimpl
def senescal_states(states: list[State]) -> None:
    states.append(State(("Aguante", "Endurance"), "ignores wounds", public=False))
