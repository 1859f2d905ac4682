"""Read the game's words and amounts as people type them."""

import re
from fractions import Fraction

from senescal import Context, Refusal, fold, phrase
from senescal_characters._rules.character import Character, DamageKind
from senescal_characters._rules.traits import SHORTEST_PREFIX, Trait, matching_traits, near_trait
from senescal_characters._wording import guarded

_DAMAGE: dict[DamageKind, tuple[str, ...]] = {
    "bashing": ("contundentes", "bashing"),
    "lethal": ("letales", "lethal"),
    "aggravated": ("agravados", "agravadas", "aggravated"),
}
_GLYPHS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⁄": "/", ",": ".", "'": "."})
_WORDS = {"medio": "1/2", "media": "1/2", "half": "1/2", "un": "1", "uno": "1", "una": "1", "one": "1"}
_AMOUNT = re.compile(r"(?:(\d{1,6}) +)?(\d{1,6}/[1-9]\d{0,5})|\d{0,6}\.?\d{1,6}", re.ASCII)


def find_trait(ctx: Context, name: str, character: Character | None = None) -> Trait:
    """The trait with this name or unique prefix, a character's own included. It refuses with what might be meant."""
    own = character.own if character else []
    found = matching_traits(name, own)
    if len(found) == 1:
        return found[0]
    unknown = phrase("unknown-trait", name=name[:40])
    if found:
        problem = phrase("which-trait", name=name, names=", ".join(each.name(ctx.language) for each in found))
    elif near := near_trait(name, own):
        found, problem = [near], phrase("near-trait", name=name, near=near.name(ctx.language))
    else:
        raise Refusal(unknown)
    raise Refusal(guarded(ctx, character, problem, unknown) if character and set(found) & set(own) else problem)


def read_amount(text: str) -> float | None:
    """Points of blood, such as `3`, `0,5`, `1/4` or `1½`. None if it is no number; one not in quarters is refused."""
    typed = fold(text).translate(_GLYPHS).strip()
    if not (match := _AMOUNT.fullmatch(_WORDS.get(typed, typed))):
        return None
    amount = int(match[1] or 0) + Fraction(match[2] or match[0])
    if (amount * 4).denominator != 1:
        raise Refusal(phrase("blood-in-quarters"))
    return float(amount)


def read_damage_kind(word: str) -> DamageKind | None:
    """The kind of damage that a word names, in either language, whole or shortened."""
    typed = fold(word)
    kinds = (kind for kind, names in _DAMAGE.items() if any(name.startswith(typed) for name in names))
    # "con" opens "con armadura".
    return next(kinds, None) if len(typed) >= SHORTEST_PREFIX and typed != "con" else None
