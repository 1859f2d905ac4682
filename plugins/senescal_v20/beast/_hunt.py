"""`/cazar`. A hunt finds prey, and `/beber` takes the blood."""

from typing import Annotated

from senescal import Context, command, phrase
from senescal.grammar import BECAUSE
from senescal_characters import Character, actor, choice_for, is_guarded, named, rating
from senescal_rolling import Modifiers, Pool, PoolText, build_pool, roll_pool
from senescal_v20.beast._frenzy import require_vampire
from senescal_v20.beast._rules import eased_by_domain

USUAL_TRAITS = ("perception", "survival")
PREY = {"human": "🧑", "sheep": "🐑", "dog": "🐕"}


_PLACES = ("en", "entre", "cerca", "junto", "a", "un", "una", "in", "at", "near", "around", "among", "for")


@command(
    "cazar",
    "hunt",
    examples=["/cazar", "/cazar carisma + subterfugio d7", "/hunt", "/hunt charisma + subterfuge d7"],
    menu=False,
    reason=(*BECAUSE, *_PLACES),
)
def hunt(ctx: Context, pool: Annotated[str, PoolText(traits_first=True)] = "", modifiers: Modifiers = "") -> None:
    hunter = actor(ctx)
    require_vampire(hunter)
    if hunter.in_combat:
        ctx.forbid(phrase("hunt-in-combat", name=named(hunter)))
    roll = roll_pool(ctx, _pool(ctx, hunter, pool, modifiers), phrase("hunt-roll", name=named(hunter)))
    # How much blood an NPC holds is not told.
    is_full = hunter.blood >= hunter.blood_pool and not is_guarded(ctx, hunter)
    if roll.successes:
        ctx.say(phrase("hunt-found-full" if is_full else "hunt-found", name=named(hunter)), place="first")
    else:
        ctx.say(phrase("hunt-botched" if roll.botch else "hunt-failed", name=named(hunter)), place="first")
    drinks = [choice_for(ctx, hunter, emoji, phrase(f"hunt-{prey}"), f"/beber {prey}") for prey, emoji in PREY.items()]
    ctx.offer(f"beast.hunt {hunter.id}", drinks if roll.successes and not is_full else [], built_in=True)


def _pool(ctx: Context, hunter: Character, own: str, modifiers: str) -> Pool:
    pool = build_pool(ctx, hunter, f"{own} {modifiers}", traits=() if own else USUAL_TRAITS, purpose="hunt")
    if not pool.uses("herd"):
        pool.add(rating(ctx, hunter, "herd").value, hunter.trait("herd").name(ctx.language))
    eased = eased_by_domain(pool.difficulty, rating(ctx, hunter, "domain").value)
    pool.harder(-eased, hunter.trait("domain").name(ctx.language))
    return pool
