"""Read a power's Discipline, pools and formulas off a sheet, and put the power in words."""

from math import prod

from senescal import Context, Text, bold, join, phrase
from senescal.grammar import in_language
from senescal_characters import Character, Trait, find_trait, matching_traits, rating
from senescal_resources import power_cost
from senescal_v20.powers._rules import BORROWED, CURRENT_WILLPOWER, Power, is_fixed, key_of, terms

BODY_CRAFTS = "body_crafts"
_OWN_BODY_CRAFTS = ("moldear_el_cuerpo", BODY_CRAFTS)


def discipline_of(character: Character, power: Power) -> Trait | None:
    """The Discipline through which they would use it. `/ficha Valeren 3` makes a trait with no group, which counts."""
    names = [power.discipline, *(key for key, lender in BORROWED.items() if lender == power.discipline)]
    found = [trait for name in names for trait in matching_traits(name, character.own)]
    found = [trait for trait in found if trait.group == "discipline" or trait.key == key_of(power.discipline)]
    return max(found, key=lambda trait: character.dots(trait.key), default=None)


def has_power(character: Character, power: Power) -> bool:
    trait = discipline_of(character, power)
    return bool(trait and character.dots(trait.key) >= power.level)


def trait_key(ctx: Context, character: Character, term: str) -> str:
    if term == "restraint":
        return character.restraint
    if term == BODY_CRAFTS:
        return next((key for key in _OWN_BODY_CRAFTS if character.dots(key)), "medicine")
    return find_trait(ctx, term, character).key


def pool_keys(ctx: Context, character: Character, pool: str) -> list[str]:
    return [trait_key(ctx, character, term) for term in terms(pool)]


def value_of(ctx: Context, character: Character, formula: str) -> int:
    return sum(prod(_factor(ctx, character, each.strip()) for each in term.split("*")) for term in terms(formula))


def _factor(ctx: Context, character: Character, term: str) -> int:
    if term.isdecimal():
        return int(term)
    if term == CURRENT_WILLPOWER:
        return character.willpower
    return rating(ctx, character, trait_key(ctx, character, term)).value


MOST_BUTTONS = 20


def name_of(ctx: Context, power: Power) -> str:
    return in_language(power.names, ctx.language)


def discipline_name(ctx: Context, power: Power) -> str:
    return _trait_name(ctx, power.discipline)


def summary(ctx: Context, power: Power) -> Text:
    """Its level, name, cost and roll."""
    blood = power_cost(power.level)
    cost = join(
        " ",
        [f"🩸{blood}" if blood else "", phrase("powers-willpower", count=power.willpower) if power.willpower else ""],
    )
    key = "powers-roll" if is_fixed(power.difficulty) else "powers-roll-at-target"
    roll = phrase(key, pool=_formula(ctx, power.pool), difficulty=_formula(ctx, power.difficulty))
    resisted = phrase("powers-resisted", pool=_formula(ctx, power.resisted)) if power.resisted else ""
    details = [
        cost if blood or power.willpower else phrase("powers-free-of-cost"),
        roll if power.pool else "",
        resisted,
    ]
    return [power.level, " ", bold(name_of(ctx, power)), ": ", join(" · ", details)]


def _formula(ctx: Context, formula: str) -> Text:
    special = (CURRENT_WILLPOWER, BODY_CRAFTS)
    return join(
        " + ",
        [
            phrase(f"powers-{term}".replace("_", "-")) if term in special else _trait_name(ctx, term)
            for term in terms(formula)
        ],
    )


def _trait_name(ctx: Context, term: str) -> str:
    """A built-in trait is stored by key, and a sheet's own by its name."""
    known = matching_traits("self_control" if term == "restraint" else term)
    return known[0].name(ctx.language) if len(known) == 1 else term
