"""`/curar` and `/reposar`."""

from collections.abc import Iterator
from typing import Annotated

from senescal import Context, Refusal, command, join, not_understood, phrase
from senescal.grammar import BECAUSE, Number, OneOf, Reading, Unclear, Words
from senescal_characters import Character, DamageKind, actor, guarded, health_line, named
from senescal_characters.parameters import OwnCharacter
from senescal_resources._costs import HEALING_DIFFICULTY, HEALING_TRAITS, require_awake, require_vitae, spend_blood
from senescal_resources._hooks import AGGRAVATED
from senescal_resources._records import REST_COST, Recovery
from senescal_rolling import Modifiers, build_pool, roll_pool

EVERY_LEVEL = 999
_WOUNDS = (
    "nivel",
    "niveles",
    "herida",
    "heridas",
    "de daño",
    "con sangre",
    "de sangre",
    "level",
    "levels",
    "wound",
    "wounds",
)


class Levels(Number):
    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        if length := words.starts(
            "todo", "todas", "todas las heridas", "mis heridas", "las heridas", "all", "my wounds", "everything"
        ):
            yield Reading(EVERY_LEVEL, length)
        yield from super().read(ctx, words)


class Healer(OwnCharacter):
    """`/curar a Yodok` may mean that he spends his own blood, or that the Narrador takes his wounds away."""

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Character]]:
        for reading in super().read(ctx, words):
            if words.lead[:1] in (["a"], ["al"]):
                name = words.text(reading.length)
                raise Unclear(phrase("heal-another", name=name), " ".join([*words.lead, name]), [name])
            yield reading


@command(
    "curar",
    "heal",
    examples=["/curar", "/curar 2 letal", "/curar tirada", "/heal 2 lethal"],
    menu=False,
    reason=BECAUSE,
)
def heal(
    ctx: Context,
    who: Annotated[Character, Healer()],
    levels: Annotated[int, Levels(1, 99, units=_WOUNDS)] = 1,
    only: DamageKind | None = None,
    rolled: Annotated[bool, OneOf({True: ("tirada", "roll")})] = False,
    modifiers: Modifiers = "",
) -> None:
    kinds: list[DamageKind] = [only] if only else ["lethal", "bashing"]
    character, rolls = who, who.in_combat or rolled
    if modifiers and not rolls:
        raise not_understood(modifiers, phrase("heal-is-not-rolled"))
    require_vitae(character)
    require_awake(ctx, character)
    if "aggravated" in kinds:
        ctx.forbid(phrase("aggravated-stays" if ctx.option(AGGRAVATED) == "no" else "aggravated-needs-rest"))
    if not (levels := min(levels, sum(getattr(character, kind) for kind in kinds))):
        raise Refusal(phrase(_why_nothing_heals(character, kinds), name=named(character)))
    paid = spend_blood(ctx, character, levels, "heal")
    if rolls:
        pool = build_pool(
            ctx, character, modifiers, traits=HEALING_TRAITS, difficulty=HEALING_DIFFICULTY, purpose="heal"
        )
        if character.in_combat and pool.size < 1 and not pool.automatic:
            ctx.forbid(phrase("heal-no-dice", name=named(character)))
        if not roll_pool(ctx, pool).successes:
            ctx.say([phrase("heal-failed", name=named(character)), paid], place="first")
            return
    healed = []
    for kind in kinds:
        if cleared := character.heal(kind, levels):
            levels -= cleared
            healed.append(phrase(f"levels-{kind}", count=cleared))
    what = guarded(ctx, character, [" ", join(", ", healed)])
    ctx.say(
        [phrase("healed", name=named(character), what=what, health=health_line(ctx, character)), paid], place="first"
    )


def _why_nothing_heals(character: Character, kinds: list[DamageKind]) -> str:
    if not character.wounds:
        return "heal-unhurt"
    return "heal-only-aggravated" if {"lethal", "bashing"} <= set(kinds) else "nothing-to-heal"


@command("reposar", "rest", examples=["/reposar", "/rest"], menu=False, takes="nothing")
def rest(ctx: Context) -> None:
    if ctx.option(AGGRAVATED) == "no":
        ctx.forbid(phrase("rest-is-off"))
    character = actor(ctx)
    require_vitae(character)
    require_awake(ctx, character)
    if character.in_combat:
        ctx.forbid(phrase("rest-in-combat", name=named(character)))
    if not character.aggravated:
        raise Refusal(phrase("rest-not-needed", name=named(character)))
    recovery = ctx.state(Recovery, character.id)
    if recovery.resting:
        raise Refusal(phrase("resting-already", name=named(character)))
    recovery.resting = True
    ctx.say([phrase("rests", name=named(character)), spend_blood(ctx, character, REST_COST, "heal")])
