"""Write a draft on a character, within the rules."""

from senescal import Context, Refusal, Text, fold, phrase
from senescal_characters._character import (
    GENERATIONS,
    HIGHEST_RATING,
    LIVING_BLOOD,
    PENALTIES,
    Character,
    OwnTrait,
    clan_of,
)
from senescal_characters._hooks import Equipment, senescal_equipment
from senescal_characters._lore import BUILT_IN, TRAITS, exact_trait
from senescal_characters._sheet.draft import Draft, out_of_range
from senescal_characters._status import guarded
from senescal_characters._traits import Trait
from senescal_characters._upkeep import adopt_added_traits, fit_pools

MOST_BOXES = 50
MOST_TO_WAKE = 50
MOST_ARMOUR = 20
MOST_OWN_TRAITS = 100
MOST_SPECIALTIES = 10
MOST_LISTED = 30
LONGEST_DETAIL = 120
LONGEST_NOTES = 4000


class Rewritten(set[str]):
    """The ids of the characters whose sheets this command has edited."""


def write_new(ctx: Context, character: Character, draft: Draft) -> list[Text]:
    """Fill a character that was just added. It returns what is worth a warning."""
    _write_lasting(ctx, character, draft)
    character.blood, character.willpower = character.blood_pool, character.dots("willpower")
    _write_current(ctx, character, draft)
    no_humanity = character.owner and character.kind == "vampire" and "humanity" not in character.traits
    return [*_warnings(ctx, character, draft), *([phrase("humanity-reminder")] if no_humanity else [])]


def write_changes(ctx: Context, character: Character, draft: Draft) -> list[Text]:
    """Edit a character in play. It returns what is worth a warning."""
    current = [(draft.blood, character.blood), (draft.vitae, character.vitae), (draft.willpower, character.willpower)]
    current += [(gone, character.spent.get(key, 0)) for key, gone in draft.spent.items()]
    if not ctx.is_narrator and any(wanted not in (None, held) for wanted, held in current):
        raise Refusal(phrase("only-narrator-sets-current"))
    humanity = draft.ratings.get(TRAITS["humanity"])
    if humanity is not None and character.traits.get("humanity", humanity) != humanity:
        ctx.forbid(phrase("humanity-is-told"))
    ctx.scratch(Rewritten).add(character.id)
    was_default, spent = "willpower" not in character.traits, character.dots("willpower") - character.willpower
    _write_lasting(ctx, character, draft)
    if was_default:
        character.willpower = max(character.dots("willpower") - spent, 0)
    fit_pools(character)
    _write_current(ctx, character, draft)
    return _warnings(ctx, character, draft)


def equipment_name(ctx: Context, equipment: Equipment) -> str:
    if equipment.slot == "armour" and equipment.name.isdecimal():
        _check(phrase("label-armour"), int(equipment.name), 0, MOST_ARMOUR)
    elif equipment.name:
        ctx.call_hook(senescal_equipment, equipment=equipment)
    return _short(equipment.name)


def _write_lasting(ctx: Context, character: Character, draft: Draft) -> None:
    character.kind = draft.kind or character.kind
    if draft.generation is not None:
        _check(phrase("label-generation"), draft.generation, min(GENERATIONS), max(GENERATIONS))
        character.generation = draft.generation
    if draft.boxes is not None:
        _check(phrase("label-health"), draft.boxes, max(len(PENALTIES), character.wounds), MOST_BOXES)
        character.boxes = draft.boxes
    if draft.wake_cost is not None:
        _check(phrase("label-wake"), draft.wake_cost, 0, MOST_TO_WAKE)
        character.wake_cost = draft.wake_cost
    if draft.weapon is not None:
        character.weapon = equipment_name(ctx, Equipment("weapon", draft.weapon))
    if draft.armour is not None:
        character.armour = equipment_name(ctx, Equipment("armour", draft.armour))
    if draft.shield is not None:
        character.shield = draft.shield
    if draft.notes is not None:
        character.notes = _short(draft.notes, LONGEST_NOTES)
    character.details = {key: _short(text) for key, text in (character.details | draft.details).items() if text}
    _write_traits(ctx, character, draft)
    if (clan := clan_of(character)) and clan.lacks:
        character.traits.setdefault(clan.lacks, 0)
    for name, entries in (draft.lists | {"paths": _write_own_paths(character, draft)}).items():
        setattr(character, name, _merged(getattr(character, name), entries))


def _write_own_paths(character: Character, draft: Draft) -> dict[str, int]:
    """A sheet may hold a path as a trait of its own, and then that is what changes. It returns the other paths."""
    others = {}
    for name, dots in draft.lists.get("paths", {}).items():
        trait = exact_trait(name, character.own)
        if trait and trait in character.own and trait not in draft.ratings:
            _rate(character, trait, dots)
        else:
            others[name] = dots
    return others


def _merged(held: dict[str, int], entries: dict[str, int]) -> dict[str, int]:
    """A name keeps the spelling that it first had."""
    merged, spellings = dict(held), {fold(name): name for name in held}
    for name, points in entries.items():
        _check(_short(name), points, 0, HIGHEST_RATING)
        merged[spellings.setdefault(fold(name), name)] = points
    merged = {name: points for name, points in merged.items() if points}
    if len(merged) > max(MOST_LISTED, len(held)):
        raise Refusal(phrase("too-many-listed", limit=MOST_LISTED))
    return merged


def _write_traits(ctx: Context, character: Character, draft: Draft) -> None:
    adopt_added_traits(character)
    for trait, rating in draft.ratings.items():
        _rate(character, trait, rating)
    if len(character.own_traits) > MOST_OWN_TRAITS:
        raise Refusal(phrase("too-many-own-traits", limit=MOST_OWN_TRAITS))
    for trait, specialties in draft.specialties.items():
        if specialties and trait.key not in TRAITS and trait.key not in character.own_traits:
            raise Refusal(phrase("specialty-without-trait", name=trait.name(ctx.language)))
        _check(phrase("label-specialties"), len(specialties), 0, MOST_SPECIALTIES)
        character.specialties[trait.key] = list(map(_short, specialties))
    character.specialties = {key: each for key, each in character.specialties.items() if each}


def _rate(character: Character, trait: Trait, rating: int) -> None:
    character.traits[trait.key] = rating
    if trait in BUILT_IN.traits:
        return
    character.own_traits[trait.key] = OwnTrait(name=trait.spanish, group=trait.group)
    if not rating:
        for mapping in (character.traits, character.own_traits, character.specialties):
            mapping.pop(trait.key, None)


def _write_current(ctx: Context, character: Character, draft: Draft) -> None:
    most_vitae = LIVING_BLOOD if character.kind == "ghoul" else 0
    for name, most in (
        ("blood", character.blood_pool),
        ("vitae", most_vitae),
        ("willpower", character.dots("willpower")),
    ):
        if (value := getattr(draft, name)) is not None:
            if value > most:
                label = phrase(f"label-{name}")
                problem = (
                    phrase("only-ghouls-hold-vitae") if name == "vitae" and not most else out_of_range(label, 0, most)
                )
                raise Refusal(guarded(ctx, character, problem, phrase("over-the-maximum", name=label)))
            setattr(character, name, value)
    character.spent = {key: gone for key, gone in (character.spent | draft.spent).items() if gone}
    if draft.wounds is not None:
        _check(phrase("label-wounds"), sum(draft.wounds.values()), 0, character.boxes)
        for kind in ("bashing", "lethal", "aggravated"):
            setattr(character, kind, draft.wounds.get(kind, 0))
    for name in ("experience", "boosts", "torpor", "dead", "gear"):
        if (value := getattr(draft, name)) is not None:
            setattr(character, name, value)


def _warnings(ctx: Context, character: Character, draft: Draft) -> list[Text]:
    renamed = [
        phrase("equipment-renamed", written=written, name=name)
        for written, name in ((draft.weapon, character.weapon), (draft.armour, character.armour))
        if written and not fold(name).startswith(fold(written))
    ]
    return [*renamed, *above_generation(ctx, character, draft)]


def above_generation(ctx: Context, character: Character, draft: Draft) -> list[Text]:
    """A warning, if the draft has ratings that the character's Generation does not allow."""
    capped = [trait for trait in draft.ratings if trait.group in ("attribute", "ability", "discipline", "virtue")]
    high = [trait.name(ctx.language) for trait in capped if draft.ratings[trait] > character.trait_maximum]
    return [phrase("above-generation", names=", ".join(high), maximum=character.trait_maximum)] if high else []


def _check(name: Text, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal(out_of_range(name, low, high))


def _short(text: str, limit: int = LONGEST_DETAIL) -> str:
    if len(text) > limit:
        raise Refusal(phrase("text-too-long", limit=limit))
    return text
