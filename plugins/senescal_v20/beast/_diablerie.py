"""`/diablerie`: drink another vampire to the last, and take their blood's strength."""

from typing import Annotated

from senescal import Audience, Context, Refusal, command, phrase
from senescal.grammar import BECAUSE
from senescal_characters import Character, actor, fitness, guarded, named, require_able
from senescal_characters.parameters import OneCharacter
from senescal_combat import use_action
from senescal_rolling import Modifiers, build_pool, roll_pool
from senescal_v20.beast._bonds import Bond, Bonds, set_bond
from senescal_v20.beast._frenzy import require_vampire
from senescal_v20.effects import find_effect, set_effect

DIFFICULTY = 9


@command("diablerie", examples=["/diablerie Arnaut"], narrator=True, menu=False, reason=BECAUSE)
def diablerie(ctx: Context, victim: Annotated[Character, OneCharacter()], modifiers: Modifiers = "") -> None:
    drinker = actor(ctx)
    if victim is drinker:
        raise Refusal(phrase("not-oneself"))
    for each in (drinker, victim):
        require_vampire(each)
    if victim.dead:
        raise Refusal(phrase("too-late", name=named(victim)))
    require_able(ctx, drinker)
    if fitness(ctx, victim).can_act and not find_effect(ctx, victim, "held"):
        ctx.forbid(phrase("diablerie-needs-helpless", name=named(victim)))
    use_action(ctx, drinker, "drink")
    drinker.blood, victim.blood = min(drinker.blood + victim.blood, drinker.blood_pool), 0
    pool = build_pool(ctx, drinker, modifiers, traits=["strength"], difficulty=DIFFICULTY, purpose="diablerie")
    successes = roll_pool(ctx, pool, phrase("diablerie-roll", name=named(drinker), victim=named(victim))).successes
    victim.aggravated = min(victim.aggravated + successes, victim.boxes)
    # The boxes that were empty turn first, and then those of the lightest wounds.
    victim.heal("bashing", max(victim.wounds - victim.boxes, 0))
    victim.heal("lethal", max(victim.wounds - victim.boxes, 0))
    if left := victim.boxes - victim.aggravated:
        boxes = guarded(ctx, victim, [" ", phrase("diablerie-left", count=left)])
        ctx.say([phrase("diablerie-goes-on", victim=named(victim)), boxes], place="first")
    else:
        _consume(ctx, drinker, victim)


def _consume(ctx: Context, drinker: Character, victim: Character) -> None:
    victim.dead = True
    ctx.say(phrase("diablerie-done", name=named(drinker), victim=named(victim)), place="first")
    if victim.generation < drinker.generation:
        drinker.generation -= 1
        gained = phrase("diablerie-generation", name=named(drinker), generation=drinker.generation)
        ctx.say(guarded(ctx, drinker, gained), place="first")
    for key in list(ctx.state(Bonds, victim.id).thralls):
        if thrall := ctx.find(Character, key):
            set_bond(ctx, thrall, victim, Bond())
    with ctx.speaking_to(Audience(narrators=True)):
        set_effect(ctx, drinker, ctx.plain(phrase("diablerie-mark")), "always")
