"""`/daño`: raw damage through soak, in or out of combat."""

import re

from senescal import Context, Refusal, command, fold, not_understood, phrase
from senescal_characters import expand_list, read_damage_kind, split_character
from senescal_combat._harm import deal_damage

_ARMOUR = re.compile(r"\b(?:(con|with)|sin|without|no) (?:armadura|armour|armor)\b")
_FIRES = {"antorcha": 1, "torch": 1, "hoguera": 2, "bonfire": 2, "incendio": 3, "inferno": 3}
_BURNING = ("fuego", "sol", "fire", "sun", *_FIRES)
_FILLERS = ("de", "dano", "por", "el", "la", "del", "un", "una", "a", "an", "the", "of", "damage", "from")


@command(
    "daño",
    "damage",
    examples=[
        "/daño Arnaut 6 letal",
        "/daño Arnaut 3 agravado fuego",
        "/daño Arnaut hoguera",
        "/damage Arnaut 6 lethal without armour",
    ],
    narrator=True,
)
def damage(ctx: Context) -> None:
    if not ctx.text:
        raise Refusal(phrase("damage-usage"))
    targets = [split_character(ctx, typed) for typed in expand_list(ctx, ctx.text)]
    rest = targets[0][1]
    armour = _ARMOUR.search(text := fold(rest).replace(",", " "))
    words = [word for word in re.findall(r"\d+|[^\d\s+]+", _ARMOUR.sub("", text)) if word not in _FILLERS]
    numbers, burning = [word for word in words if word.isdecimal()], any(word in _BURNING for word in words)
    numbers = numbers or [str(_FIRES[word]) for word in words if word in _FIRES]
    kinds = [read_damage_kind(word) for word in words if word not in (*numbers, *_BURNING)]
    if burning and not kinds:
        kinds = ["aggravated"]
    kind = kinds[0] if len(kinds) == 1 else None
    if not kind or len(numbers) != 1 or len(numbers[0]) > 4:
        unclear = [word for word in words if word not in (*numbers, *_BURNING) and not read_damage_kind(word)]
        raise not_understood(" ".join(unclear), phrase("damage-usage"))
    raw = int(numbers[0])
    meets_armour = bool(armour[1]) if armour else not burning and kind != "aggravated"
    ctx.say(phrase(f"raw-blow-{kind}", raw=raw))
    for character, _ in targets:
        deal_damage(ctx, character, raw, kind, "", meets_armour=meets_armour, fire=burning)
