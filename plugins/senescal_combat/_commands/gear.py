"""`/arma` and `/armadura`: list the table's gear, and change it."""

import re
from dataclasses import replace
from typing import Any

from senescal import Context, Refusal, Text, bold, command, fold, join, phrase
from senescal_characters import find_trait, matching_traits, read_damage_kind
from senescal_combat._rules.gear import PUNCH, Armour, Weapon
from senescal_combat._table_gear import LONGEST_NAME, G, OwnGear, exactly, find, gear_of, name_of

MOST_ENTRIES = 100
_DAMAGE = re.compile(r"([a-z]+) ?(?:([+-]) ?(\d{1,2}))? ([a-z]+)")
_RANGED = ("a distancia", "distancia", "ranged")
_DELETE = re.compile(r"(?:borrar|delete) (.+)")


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
)
def weapon(ctx: Context) -> Text | None:
    known = gear_of(ctx).weapons
    name, colon, text = ctx.text.partition(":")
    if colon:
        ctx.require_narrator()
        made = _read_weapon(ctx, _names(known, name, "weapon-usage"), text)
        _keep(ctx.state(OwnGear).weapons, made)
        ctx.say(["🗡️ ", _weapon_line(ctx, made)])
    elif not _delete(ctx, ctx.state(OwnGear).weapons):
        lines = [_weapon_line(ctx, each) for each in ([find(known, name, "weapon")] if name else known)]
        return join("\n", [*lines, phrase("weapon-hint")])
    return None


@command(
    "armadura", "armour", "armor", examples=["/armadura", "/armadura loriga: 3/1", "/armour hauberk: 3/1"], menu=False
)
def armour(ctx: Context) -> Text | None:
    known = gear_of(ctx).armours
    name, colon, text = ctx.text.partition(":")
    if colon:
        ctx.require_narrator()
        if not (numbers := re.fullmatch(r"(\d{1,2})(?: ?[/, ] ?-?(\d{1,2}))?", fold(text))):
            raise Refusal(phrase("armour-usage"))
        made = Armour(_names(known, name, "armour-usage"), int(numbers[1]), int(numbers[2] or 0))
        _keep(ctx.state(OwnGear).armours, made)
        ctx.say(["🛡️ ", _armour_line(ctx, made)])
    elif not _delete(ctx, ctx.state(OwnGear).armours):
        lines = [_armour_line(ctx, each) for each in ([find(known, name, "armour")] if name else known)]
        return join("\n", [*lines, phrase("armour-hint")])
    return None


def _names(known: list[G], typed: str, usage: str) -> tuple[str, ...]:
    """An entry that replaces another keeps its names in both languages."""
    name = " ".join(typed.split())
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '’-]){1,39}", name) or len(name.split()) > LONGEST_NAME:
        raise Refusal(phrase(usage))
    return earlier.names if (earlier := exactly(known, name)) else (name,)


def _keep(own: list[G], made: G) -> None:
    own[:] = [each for each in own if each.names != made.names]
    own.append(made)
    if len(own) > MOST_ENTRIES:
        raise Refusal(phrase("too-much-gear", limit=MOST_ENTRIES))


def _delete(ctx: Context, own: list[G]) -> bool:
    if not (asked := _DELETE.fullmatch(fold(ctx.text))):
        return False
    ctx.require_narrator()
    if not (found := exactly(own, asked[1])):
        raise Refusal(phrase("not-own-gear", name=asked[1][:40]))
    own.remove(found)
    ctx.say(phrase("gear-deleted", name=name_of(ctx, found)))
    return True


def _read_weapon(ctx: Context, names: tuple[str, ...], text: str) -> Weapon:
    first, *others = [part.strip() for part in fold(text).split(",")]
    damage = _DAMAGE.fullmatch(first)
    kind, attribute = (read_damage_kind(damage[4]), find_trait(ctx, damage[1])) if damage else (None, None)
    if not (damage and kind and attribute and attribute.group == "attribute"):
        raise Refusal(phrase("weapon-usage"))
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
            raise Refusal(phrase("weapon-usage"))
    if "ability" not in fields:
        raise Refusal(phrase("weapon-usage"))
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
