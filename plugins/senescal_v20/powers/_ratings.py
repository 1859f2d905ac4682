"""Read a power's Discipline, pools and formulas off a sheet."""

from math import prod

from senescal import Context
from senescal_characters import Character, Trait, find_trait, matching_traits, rating
from senescal_v20.powers._rules import CURRENT_WILLPOWER, Power, terms

BODY_CRAFTS = "body_crafts"
_OWN_BODY_CRAFTS = ("moldear_el_cuerpo", BODY_CRAFTS)


def discipline_of(character: Character, power: Power) -> Trait | None:
    """The Discipline through which they would use it. Mortis has Necromancy's powers."""
    names = [power.discipline, "mortis"] if power.discipline == "necromancy" else [power.discipline]
    found = [trait for name in names for trait in matching_traits(name, character.own) if trait.group == "discipline"]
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
