"""`/poder`: check a power, pay for it and roll it."""

from typing import Annotated

from senescal import Audience, Choice, Context, Refusal, Text, bold, command, numbered, phrase
from senescal.grammar import BECAUSE, DELETE, NEW
from senescal_characters import Character, Trait, actor, choice_for, is_guarded, named, reference, require_able
from senescal_characters.parameters import OneCharacter
from senescal_combat import foes, use_action
from senescal_resources import power_cost, spend_blood, spend_willpower
from senescal_rolling import Modifiers, Pool, Roll, build_pool, roll_pool, start_contest
from senescal_v20._common import USUAL_DIFFICULTY
from senescal_v20.effects import find_effect
from senescal_v20.powers._catalogue import (
    RESIST,
    AnyPower,
    Discipline,
    Level,
    define,
    delete,
    line_for,
    list_powers,
    power_meant,
    show_power,
)
from senescal_v20.powers._outcomes import Use, resist, settle, so_far
from senescal_v20.powers._ratings import discipline_name, discipline_of, has_power, name_of, pool_keys, value_of
from senescal_v20.powers._rules import EASIEST, HARDEST, Power, is_fixed, needs_target, rolls

TAG = "v20.powers "
HARDER_IN_FRENZY = 2


class NoTarget(Refusal):
    """The command may offer the likely targets instead."""


def require_power(ctx: Context, user: Character, power: Power) -> Trait:
    trait = discipline_of(user, power)
    lacking = phrase("power-too-high", name=named(user), trait=discipline_name(ctx, power), level=power.level)
    if not trait:
        raise Refusal(lacking)
    if not has_power(user, power):
        ctx.forbid(lacking)
    return trait


def use(ctx: Context, attempt: Use, modifiers: str, *, blood_paid: bool = False) -> None:
    """Check, pay for and roll a power. The caller spends the combat action. A contest settles a resisted one."""
    power, user, target = attempt
    require_power(ctx, user, power)
    require_able(ctx, user)
    show_power(ctx, power)
    pool = _pool(ctx, attempt, modifiers) if rolls(power, has_target=bool(target)) else None
    if modifiers and not pool:
        raise Refusal(phrase("powers-no-roll", power=name_of(ctx, power)))
    if not target and needs_target(power, difficulty_typed=bool(pool and pool.difficulty_typed)):
        raise NoTarget(phrase("powers-on-whom", power=name_of(ctx, power)))
    if target and power._key in so_far(ctx, user, target).tonight:
        ctx.forbid(phrase("powers-once-a-night", power=name_of(ctx, power), target=named(target)))
    paid = [
        "" if blood_paid else spend_blood(ctx, user, power_cost(power.level), "discipline"),
        _willpower(ctx, attempt),
    ]
    on = [" ", phrase("powers-on", target=named(target))] if target else ""
    ctx.say([phrase("power-used", name=named(user), power=bold(name_of(ctx, power))), on, paid])
    if not pool:
        settle(ctx, attempt, 1)
        return
    roll = roll_pool(ctx, pool)
    if roll.botch and power.botch_wounds:
        attempt.wound_user(ctx, power.botch_wounds)
    if power.resisted and target:
        _contest(ctx, power, user, target, roll)
    else:
        settle(ctx, attempt, roll.successes, botch=roll.botch)


def _willpower(ctx: Context, attempt: Use) -> Text:
    power, user, target = attempt
    spared = "willpower_on_vampires" in power.rules and not (target and target.kind == "vampire")
    return spend_willpower(ctx, user, power.willpower) if power.willpower and not spared else ""


def _pool(ctx: Context, attempt: Use, modifiers: str) -> Pool:
    power, user, target = attempt
    source = None if is_fixed(power.difficulty) else target
    difficulty = USUAL_DIFFICULTY
    if source or is_fixed(power.difficulty):
        difficulty = _bounded(value_of(ctx, source or user, power.difficulty), power.easiest)
    # A hook that refuses a pool may quote its difficulty, so one that comes from an NPC is put in afterwards.
    shown = USUAL_DIFFICULTY if source and is_guarded(ctx, source) else difficulty
    traits, purpose = pool_keys(ctx, user, power.pool), "action" if user.in_combat else "roll"
    pool = build_pool(ctx, user, modifiers, traits=traits, difficulty=shown, purpose=purpose)
    if not pool.difficulty_typed:
        pool.difficulty += difficulty - shown
        pool.difficulty_from = source
    if power._follows("harder_in_frenzy") and target and find_effect(ctx, target, "frenzy"):
        pool.harder(HARDER_IN_FRENZY, phrase("powers-frenzied"))
    return pool


def _contest(ctx: Context, power: Power, user: Character, target: Character, roll: Roll) -> None:
    formula = power.resisted_at or (power.difficulty if is_fixed(power.difficulty) else str(USUAL_DIFFICULTY))
    start_contest(
        ctx,
        roll,
        [target],
        " + ".join(target.trait(key).english for key in pool_keys(ctx, target, power.resisted)),
        difficulty=_bounded(value_of(ctx, user, formula)),
        tag=TAG + power._key,
        difficulty_from=None if is_fixed(formula) else user,
    )


def _bounded(difficulty: int, easiest: int = EASIEST) -> int:
    return min(max(difficulty, easiest), HARDEST)


MOST_TARGETS = 20


Target = Annotated[Character | None, OneCharacter(after=("contra", "against"), label=phrase("a-target"))]


@command(
    "poder",
    "power",
    examples=[
        "/poder Moldear Carne sobre Guardia +1 fdv",
        "/poder vicisitud 1",
        "/poder nuevo Toque Sanador: Valeren 2, percepción+empatía, dif 7, 1 fdv",
        "/power Fleshcraft on Guard +1 wp",
        "/power vicissitude 1",
        "/power new Healing Touch: Valeren 2, perception+empathy, diff 7, 1 wp",
    ],
    reason=BECAUSE,
)
def power(ctx: Context, used: AnyPower, target: Target = None, modifiers: Modifiers = "") -> None:
    user = actor(ctx)
    try:
        _act(ctx, user, used, target, modifiers)
    except NoTarget as refusal:
        comment = f" # {ctx.comment}" if ctx.comment else ""
        ctx.ask_to_choose(refusal.text, target_choices(ctx, user, line_for(used, modifiers), comment), built_in=True)


@power.subcommand(reason=BECAUSE)
def power_of(
    ctx: Context,
    discipline: Discipline,
    level: Level = 0,
    used: AnyPower | None = None,
    target: Target = None,
    modifiers: Modifiers = "",
) -> None:
    rest = f"{modifiers} on {reference(target)}" if target else modifiers
    power.handler(ctx, power_meant(ctx, actor(ctx), discipline, level, used, rest), target, modifiers)


power.subcommand(*NEW, narrator=True)(define)
power.subcommand(*DELETE, narrator=True)(delete)
power.subcommand(*RESIST)(resist)
power.show()(list_powers.handler)


@command("paid_power", hidden=True)
def paid_power(ctx: Context, used: AnyPower, target: Target = None) -> None:
    """The button under `/disciplina`, which has paid the blood."""
    _act(ctx, actor(ctx), used, target, "", blood_paid=True)


@command("paid_power_in_secret", hidden=True, secret=True)
def paid_power_in_secret(
    ctx: Context, used: AnyPower, target: Annotated[Character | None, OneCharacter(looking=True)] = None
) -> None:
    ctx.audience = Audience(narrators=True, people=(ctx.person.id,))
    paid_power.handler(ctx, used, target)


def target_choices(ctx: Context, user: Character, line: str, ending: str = "") -> list[Choice]:
    return [
        choice_for(ctx, user, emoji, named(each, strong=False), f"{line} on {reference(each)}{ending}")
        for emoji, each in zip(numbered(MOST_TARGETS), foes(ctx, user), strict=False)
    ]


def _act(
    ctx: Context, user: Character, used: Power, target: Character | None, modifiers: str, *, blood_paid: bool = False
) -> None:
    require_power(ctx, user, used)
    attempt = Use(used, user, None if target is user else target)
    if attempt.target or rolls(attempt.power, has_target=False):
        use_action(ctx, attempt.user, "power")
    use(ctx, attempt, modifiers, blood_paid=blood_paid)
