"""Check the powers that a plugin adds, as it loads."""

from functools import partial

from senescal import Context, Refusal, check_data, hookimpl
from senescal_characters import check_trait
from senescal_v20.effects import check_parts
from senescal_v20.powers._catalogue import senescal_powers
from senescal_v20.powers._ratings import BODY_CRAFTS
from senescal_v20.powers._rules import CURRENT_WILLPOWER, Power, terms

LEVELS = range(1, 11)


@hookimpl
def senescal_check(ctx: Context) -> None:
    ctx.call_hook(senescal_powers, powers=(powers := list[Power]()))
    for power in powers:
        check_data(
            ctx,
            power,
            discipline=_check_discipline,
            level=_check_level,
            **dict.fromkeys(("pool", "resisted"), _check_pool),
            **dict.fromkeys(("difficulty", "resisted_at", "goal"), _check_formula),
            **dict.fromkeys(("effect", "target_effect"), partial(_check_effect, ctx)),
            ruling=partial(_check_ruling, ctx),
        )


def _check_discipline(name: str) -> None:
    if check_trait(name).group != "discipline":
        raise Refusal("That trait is not a Discipline.")


def _check_level(level: int) -> None:
    if level not in LEVELS:
        raise Refusal(f"A level goes from {LEVELS[0]} to {LEVELS[-1]}.")


def _check_pool(pool: str) -> None:
    for term in terms(pool):
        if term not in ("restraint", BODY_CRAFTS):
            check_trait(term)


def _check_formula(formula: str) -> None:
    for term in terms(formula.replace("*", "+")):
        if not (term.isdecimal() or term == CURRENT_WILLPOWER):
            _check_pool(term)


def _check_effect(ctx: Context, steps: str) -> None:
    for step in steps.split(" / "):
        check_parts(ctx, step.replace("{n}", "1").replace("{rating}", "1"))


def _check_ruling(ctx: Context, line: str) -> None:
    if not ctx.plugin_for(line):
        raise Refusal("It does not start with a command.")
