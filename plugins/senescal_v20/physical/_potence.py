"""`/potencia`."""

from senescal import Context, command, hookimpl, phrase
from senescal_characters import actor, rating
from senescal_rolling import Pool
from senescal_v20.effects import State, find_effect, set_effect
from senescal_v20.physical._feats import dots_in, duration, pay_for, require_no_text, require_unused

_TRAITS = ("strength", "potence")


@command("potencia", "potence", examples=["/potencia", "/potence"], menu=False)
def potence(ctx: Context) -> None:
    character = actor(ctx)
    require_no_text(ctx)
    require_unused(ctx, character, "potence")
    ctx.say(pay_for(ctx, character, "potence", dots_in(ctx, character, "potence")))
    set_effect(ctx, character, "potence", duration(character))


@hookimpl
def senescal_states(states: list[State]) -> None:
    states.append(State(("Potencia", "Potence"), public=False, spent_by=_TRAITS))


@hookimpl
def senescal_pool(ctx: Context, pool: Pool) -> None:
    character = pool.character
    if character and any(map(pool.uses, _TRAITS)) and find_effect(ctx, character, "potence"):
        # A table may add no Potence dice to pools. What was paid for still counts there.
        pool.add(-pool.dice_from("potence"), phrase("feat-part-successes"))
        pool.automatic += rating(ctx, character, "potence").value
