"""The gear that a table knows: the built-in items, then what plugins add, then its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from senescal import Context, Record, Refusal, fold, hookimpl, hookspec, phrase, suggest
from senescal_characters import Character, Equipment
from senescal_combat._hooks import Wielded, senescal_weapon
from senescal_combat._rules.gear import ARMOURS, COMMON_NAMES, PUNCH, WEAPONS, Armour, Weapon

G = TypeVar("G", Weapon, Armour)
LONGEST_NAME = 6
_MEANT = {fold(common): name for name, others in COMMON_NAMES.items() for common in others}
_AROUND_ARMOUR = re.compile(r"^(?:armadura )?de | armou?r$")
_BEFORE_A_WEAPON = ("con", "with", "el", "la", "los", "las", "un", "una", "mi", "mis", "su", "sus", "a", "the", "my")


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
    gear = gear_of(ctx)
    found = find(gear.weapons, equipment.name, "weapon") if equipment.slot == "weapon" else None
    equipment.name = name_of(ctx, found or find(gear.armours, equipment.name, "armour"))


def gear_of(ctx: Context) -> Gear:
    ctx.call_hook(senescal_gear, gear=(gear := Gear(list(WEAPONS), list(ARMOURS))))
    return Gear(_latest(gear.weapons), _latest(gear.armours))


def name_of(ctx: Context, item: Weapon | Armour) -> str:
    return item.names[min(ctx.language == "en", len(item.names) - 1)]


def exactly(items: Sequence[G], name: str) -> G | None:
    wanted = fold(name)
    return next((item for item in reversed(items) if wanted in map(fold, item.names)), None)


def _by_any_name(items: Sequence[G], name: str) -> G | None:
    return exactly(items, name) or exactly(items, _MEANT.get(name, name))


def find(items: Sequence[G], name: str, slot: str) -> G:
    """Find an item by its name or the start of it. `espa` finds `espada` rather than `espada bendita`."""
    wanted, names = fold(name), {fold(each): item for item in items for each in item.names}
    started = sorted((each for each in names if each.startswith(wanted)), key=len) if len(wanted) > 2 else []
    if started and all(names[each] is names[started[0]] or each.startswith(started[0]) for each in started):
        return names[started[0]]
    if found := exactly(items, name) or _by_any_name(items, _AROUND_ARMOUR.sub("", wanted)):
        return found
    near = started[0] if started else suggest(wanted, names)
    hint = [" ", phrase("did-you-mean", near=names[near].names[0])] if near else ""
    raise Refusal([phrase(f"unknown-{slot}", name=name[:40]), hint])


def find_weapon(ctx: Context, name: str) -> Weapon:
    """The table's weapon with this name, or the start of it. It refuses with what might be meant."""
    return find(gear_of(ctx).weapons, name, "weapon")


def split_weapon(ctx: Context, character: Character, text: str) -> tuple[Weapon, str]:
    """The weapon that the text names, or else the sheet's, or else a punch; and the rest of the text."""
    weapons, words = gear_of(ctx).weapons, fold(text).replace("+", " +").split()
    opening = next((place for place, word in enumerate(words) if word in ("con", "with")), 0)
    start = opening
    while start < len(words):
        for end in range(min(start + LONGEST_NAME, len(words)), start, -1):
            if weapon := _by_any_name(weapons, " ".join(words[start:end])):
                return weapon, " ".join(words[:opening] + words[end:])
        if words[start] not in _BEFORE_A_WEAPON:
            break
        start += 1
    # In "a la cabeza" the "a" is Spanish, and tells where the blow goes.
    aims = start > opening + 1 and words[opening] == "a"
    if opening < start < len(words) and not aims and words[start] not in ("esp", "fdv", "spec", "wp", "especialidad"):
        return find(weapons, words[start], "weapon"), " ".join(words[:opening] + words[start + 1 :])
    ctx.call_hook(senescal_weapon, wielded=(wielded := Wielded(character, character.weapon)))
    return find(weapons, wielded.name or PUNCH.names[0], "weapon"), text


def worn_by(ctx: Context, character: Character) -> Armour | None:
    if character.armour.isdecimal():
        return Armour((character.armour,), int(character.armour))
    return exactly(gear_of(ctx).armours, character.armour) if character.armour else None


def _latest(items: list[G]) -> list[G]:
    return list({fold(item.names[0]): item for item in items}.values())
