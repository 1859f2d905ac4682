"""`/arma` and `/armadura`. A table's gear is the built-in items, then what plugins add, then its own."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, TypeVar

from senescal import (
    Context,
    Prepared,
    Record,
    Refusal,
    Text,
    bold,
    check_data,
    command,
    fold,
    hookimpl,
    hookspec,
    join,
    not_understood,
    phrase,
)
from senescal.grammar import (
    ADD,
    DELETE,
    NEW,
    FreeText,
    NewName,
    Reading,
    Unclear,
    Words,
    in_language,
    match_name,
    near_name,
)
from senescal_characters import (
    Character,
    Equipment,
    check_trait,
    choice_for,
    find_actor,
    find_trait,
    matching_traits,
    read_damage_kind,
)
from senescal_combat._gear import ARMOURS, COMMON_NAMES, PUNCH, WEAPONS, Armour, Weapon
from senescal_combat._hooks import Wielded, senescal_weapon

G = TypeVar("G", Weapon, Armour)
LONGEST_NAME = 6
_AROUND_ARMOUR = re.compile(r"^(?:armadura )?de | armou?r$")


@dataclass
class Gear:
    """Append to these. An entry replaces any earlier one that has the same first name."""

    weapons: list[Weapon]
    armours: list[Armour]


class OwnGear(Record):
    """The weapons and armour that this table's Narrador has added."""

    record_name: ClassVar[str] = "combat.Armoury"
    weapons: list[Weapon] = []
    armours: list[Armour] = []


class NewGear(Prepared):
    """An item that a Narrador has added. It moves to `OwnGear` as soon as it is not hidden."""

    record_name: ClassVar[str] = "combat.NewGear"
    weapons: list[Weapon] = []
    armours: list[Armour] = []


@hookimpl
def senescal_finish(ctx: Context) -> None:
    for key, (_, item) in ctx.changes(NewGear).items():
        if item and not item.hidden:
            _add(ctx.state(OwnGear), item)
            ctx.delete(NewGear, key)


def show_weapon(ctx: Context, weapon: Weapon) -> None:
    """A weapon that a room sees used is hidden no longer."""
    for item in ctx.states(NewGear).values() if ctx.audience.channel else ():
        item.hidden &= weapon not in item.weapons


@hookspec
def senescal_gear(ctx: Context, gear: Gear) -> None:
    """Adds weapons and armour, or replaces them."""


@hookimpl(specname="senescal_gear", trylast=True)
def add_the_tables_own(ctx: Context, gear: Gear) -> None:
    if own := ctx.find(OwnGear):
        gear.weapons += own.weapons
        gear.armours += own.armours


@hookimpl
def senescal_equipment(ctx: Context, equipment: Equipment) -> None:
    gear = gear_named(ctx, Words(equipment.name))
    found = find(gear.weapons, equipment.name, "weapon") if equipment.slot == "weapon" else None
    equipment.name = name_of(ctx, found or find(gear.armours, equipment.name, "armour"))


def gear_of(ctx: Context, also: Callable[[NewGear], bool] = lambda item: False) -> Gear:
    """What is known in this chat, and the hidden items for which `also` is true."""
    ctx.call_hook(senescal_gear, gear=(gear := Gear(list(WEAPONS), list(ARMOURS))))
    for item in ctx.states(NewGear).values():
        if ctx.knows(item) or also(item):
            gear.weapons += item.weapons
            gear.armours += item.armours
    return Gear(_latest(gear.weapons), _latest(gear.armours))


def gear_named(ctx: Context, words: Words) -> Gear:
    """In a room, a Narrador reaches a hidden item by its whole name."""
    return gear_of(ctx, lambda item: ctx.is_narrator and bool(words.starts(item.name)))


def _gear_for(ctx: Context, character: Character) -> Gear:
    """A sheet may name a hidden item. For a player's character, it never takes the place of a known one."""
    known = gear_of(ctx) if character.owner else Gear([], [])
    return gear_of(ctx, lambda item: not (exactly(known.weapons, item.name) or exactly(known.armours, item.name)))


def name_of(ctx: Context, item: Weapon | Armour) -> str:
    return in_language(item.names, ctx.language)


def exactly(items: Sequence[G], name: str) -> G | None:
    wanted = fold(name)
    return next((item for item in reversed(items) if wanted in map(fold, item.names)), None)


def spellings(items: Sequence[G]) -> Iterator[tuple[Sequence[str], G]]:
    """Each item with its names. Common names come first, so that a table may give one to an item of its own."""
    yield from ((_common_names(item.names), item) for item in items)
    yield from ((item.names, item) for item in items)


def _common_names(names: Sequence[str]) -> Sequence[str]:
    return names[0], in_language(names, "en"), *COMMON_NAMES.get(names[0], ())


def find(items: Sequence[G], name: str, slot: str) -> G:
    """Find an item by its name or the start of it."""
    known = {each: item for names, item in spellings(items) for each in names}
    for words in map(Words, (name, _AROUND_ARMOUR.sub("", fold(name)))):
        match = match_name(words, known)
        found = {known[each] for each in (match.names[-1:] if match.whole else match.names)}
        if len(found) == 1 and match.length == len(words) and (match.whole or len(name) > 2):
            return found.pop()
    near = [known[each].names[0] for each in near_name(Words(name), known).names]
    hint = [" ", phrase("gear-near", near=near[0])] if near else ""
    raise Unclear([phrase(f"unknown-{slot}", name=name[:40]), hint], name, near)


def find_weapon(ctx: Context, name: str, owner: Character | None = None) -> Weapon:
    """The table's weapon with this name, or the start of it. It refuses with what might be meant.
    A hidden one is found for its `owner`.
    """
    return find((_gear_for(ctx, owner) if owner else gear_named(ctx, Words(name))).weapons, name, "weapon")


def weapon_of(ctx: Context, character: Character) -> Weapon:
    """What they attack with when they name nothing: the sheet's weapon, or else a punch."""
    ctx.call_hook(senescal_weapon, wielded=(wielded := Wielded(character, character.weapon)))
    return find_weapon(ctx, wielded.name or PUNCH.names[0], character)


def worn_by(ctx: Context, character: Character) -> Armour | None:
    if character.armour.isdecimal():
        return Armour((character.armour,), int(character.armour))
    return exactly(_gear_for(ctx, character).armours, character.armour) if character.armour else None


def _latest(items: list[G]) -> list[G]:
    return list({fold(item.names[0]): item for item in items}.values())


MOST_ENTRIES = 100
LONGEST_ITEM = 40
_DAMAGE = re.compile(r"([a-z]+) ?(?:([+-]) ?(\d{1,2}))? ([a-z]+)")
_RANGED = ("a distancia", "distancia", "ranged")


class Definition(FreeText):
    """What follows the name's colon."""

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if words.lead == [":"]:
            yield from super().read(ctx, words)


ItemName = Annotated[str, NewName(LONGEST_ITEM, needs_colon=True)]
Wanted = Annotated[str, FreeText(phrase("a-name"))]


@command(
    "arma",
    "weapon",
    "armas",
    "weapons",
    examples=[
        "/arma",
        "/arma hoz: fuerza+1 letal, pelea con armas",
        "/weapon sling: dexterity+1 bashing, athletics, ranged",
    ],
    keywords=(*NEW, *ADD),
)
def weapon(ctx: Context, name: ItemName, text: Annotated[str, Definition(phrase("weapon-parts"))]) -> None:
    ctx.require_narrator()
    made = _read_weapon(ctx, _names(gear_of(ctx).weapons, name), text)
    _prepare(ctx, NewGear(name=name_of(ctx, made), weapons=[made]))
    ctx.say(["🗡️ ", _weapon_line(ctx, made)])


@weapon.subcommand(*DELETE, narrator=True)
def delete_weapon(ctx: Context, name: Wanted) -> None:
    _delete(ctx, lambda gear: gear.weapons, name)


@weapon.show()
def show_weapons(ctx: Context, name: Wanted = "") -> Text:
    known = gear_of(ctx).weapons
    shown = [find(known, name, "weapon")] if name else known
    return join("\n", [*(_weapon_line(ctx, each) for each in shown), _how_to_carry(ctx, shown, "weapon")])


@command(
    "armadura",
    "armour",
    "armor",
    examples=["/armadura", "/armadura loriga: 3/1", "/armour hauberk: 3/1"],
    menu=False,
    keywords=(*NEW, *ADD),
)
def armour(ctx: Context, name: ItemName, text: Annotated[str, Definition(phrase("armour-parts"))]) -> None:
    ctx.require_narrator()
    if not (numbers := re.fullmatch(r"(\d{1,2})(?: ?[/, ] ?-?(\d{1,2}))?", fold(text))):
        raise not_understood(text, phrase("armour-takes"))
    made = Armour(_names(gear_of(ctx).armours, name), int(numbers[1]), int(numbers[2] or 0))
    _prepare(ctx, NewGear(name=name_of(ctx, made), armours=[made]))
    ctx.say(["🛡️ ", _armour_line(ctx, made)])


@armour.subcommand(*DELETE, narrator=True)
def delete_armour(ctx: Context, name: Wanted) -> None:
    _delete(ctx, lambda gear: gear.armours, name)


@armour.show()
def show_armours(ctx: Context, name: Wanted = "") -> Text:
    known = gear_of(ctx).armours
    shown = [find(known, name, "armour")] if name else known
    return join("\n", [*(_armour_line(ctx, each) for each in shown), _how_to_carry(ctx, shown, "armour")])


def _how_to_carry(ctx: Context, shown: list[G], slot: str) -> Text:
    """Whoever names one item may have meant to carry it, so that takes one tap."""
    character = find_actor(ctx, looking=True)
    if shown[1:] or not (character and character.owner):
        return phrase("weapon-hint" if slot == "weapon" else "armour-hint")
    name = name_of(ctx, shown[0])
    choice = choice_for(ctx, character, "🎒", phrase("button-carry", name=name), f"/sheet {slot} {name}")
    ctx.offer(f"combat.carry {character.id} {slot}", [choice], built_in=True)
    return ""


def _delete(ctx: Context, items_of: Callable[[OwnGear | NewGear], list[G]], name: str) -> None:
    for key, item in ctx.states(NewGear).items():
        if ctx.knows(item) and (found := exactly(items_of(item), name)):
            ctx.delete(NewGear, key)
            break
    else:
        if not (found := exactly(own := items_of(ctx.state(OwnGear)), name)):
            raise Refusal(phrase("not-own-gear", name=name[:40]))
        own.remove(found)
    ctx.say(phrase("gear-deleted", name=name_of(ctx, found)))


def _prepare(ctx: Context, item: NewGear) -> None:
    for key, earlier in ctx.states(NewGear).items():
        if (earlier.name, bool(earlier.weapons)) == (item.name, bool(item.weapons)):
            ctx.delete(NewGear, key)
    ctx.prepare(item, ctx.new_id())
    if item.hidden and len(ctx.keys(NewGear)) > MOST_ENTRIES:
        raise Refusal(phrase("too-much-gear", limit=MOST_ENTRIES))


def _add(own: OwnGear, item: NewGear) -> None:
    for weapon in item.weapons:
        _keep(own.weapons, weapon)
    for armour in item.armours:
        _keep(own.armours, armour)


def _names(known: list[G], name: str) -> tuple[str, ...]:
    """An entry that replaces another keeps its names in both languages."""
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '’-]){1,39}", name) or len(name.split()) > LONGEST_NAME:
        raise not_understood(name, phrase("gear-name-is-words"))
    return earlier.names if (earlier := exactly(known, name)) else (name,)


def _keep(own: list[G], made: G) -> None:
    own[:] = [each for each in own if each.names != made.names]
    own.append(made)
    if len(own) > MOST_ENTRIES:
        raise Refusal(phrase("too-much-gear", limit=MOST_ENTRIES))


def _read_weapon(ctx: Context, names: tuple[str, ...], text: str) -> Weapon:
    first, *others = [part.strip() for part in fold(text).split(",")]
    damage = _DAMAGE.fullmatch(first)
    kind, attribute = (read_damage_kind(damage[4]), find_trait(ctx, damage[1])) if damage else (None, None)
    if not (damage and kind and attribute and attribute.group == "attribute"):
        raise Refusal(phrase("weapon-takes"))
    fields: dict[str, Any] = {}
    for part in filter(None, others):
        if part in _RANGED:
            fields["ranged"] = True
        elif difficulty := re.fullmatch(r"d(?:if[a-z]*)?\.? ?([2-9]|10)", part):
            fields["difficulty"] = int(difficulty[1])
        elif dice := re.fullmatch(r"([+-]\d)(?: ?(?:dados?|dice|die))?", part):
            fields["dice"] = int(dice[1])
        elif (trait := find_trait(ctx, part)).group == "ability":
            fields["ability"] = trait.key
        else:
            raise Refusal(phrase("weapon-takes"))
    if "ability" not in fields:
        raise Refusal(phrase("weapon-takes"))
    fields.setdefault("ranged", fields["ability"] in ("archery", "firearms"))
    bonus = int(damage[2] + damage[3]) if damage[3] else 0
    return replace(PUNCH, names=names, bonus=bonus, kind=kind, attribute=attribute.key, **fields)


def _weapon_line(ctx: Context, item: Weapon) -> Text:
    attribute, ability = (matching_traits(key)[0].name(ctx.language) for key in (item.attribute, item.ability))
    notes = [
        [f"{attribute}{item.bonus:+} ", phrase(f"kind-{item.kind}")],
        ability,
        phrase("ranged") if item.ranged else "",
        f"d{item.difficulty}" if item.difficulty != PUNCH.difficulty else "",
        f"{item.dice:+} 🎲" if item.dice else "",
    ]
    return [bold(name_of(ctx, item)), ": ", join(", ", notes)]


def _armour_line(ctx: Context, item: Armour) -> Text:
    return phrase("armour-line", name=name_of(ctx, item), rating=item.rating, penalty=item.penalty)


@hookimpl
def senescal_check(ctx: Context) -> None:
    ctx.call_hook(senescal_gear, gear=(gear := Gear([], [])))
    for weapon in gear.weapons:
        check_data(ctx, weapon, ability=check_trait, attribute=check_trait)
    for armour in gear.armours:
        check_data(ctx, armour)
