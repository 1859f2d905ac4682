"""Damage and soak. Nothing here is rolled."""

from math import ceil
from typing import Literal

from senescal_characters import DamageKind

Halving = Literal["none", "before", "after"]


def natural_soak(creature: str, kind: DamageKind, stamina: int, fortitude: int) -> dict[str, int]:
    """The soak that a character has without armour, by the key of each trait that gives some."""
    if creature == "vampire":
        return {"fortitude": fortitude} if kind == "aggravated" else {"stamina": stamina, "fortitude": fortitude}
    return {"stamina": ceil(stamina / 2)} if kind == "lethal" and creature != "mortal" else {}


def threshold(soak: int) -> int:
    """Raw damage up to this does nothing. The house rules call it "puntuación fortalecida"."""
    return ceil(soak / 2)


def levels_taken(raw: int, soak: int, halving: Halving) -> int:
    raw = raw // 2 if halving == "before" else raw
    if raw <= threshold(soak):
        return 0
    levels = max(1, raw - soak)
    return max(1, levels // 2) if halving == "after" else levels
