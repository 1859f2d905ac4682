"""The types of parameter of an attack: its target, its weapon and whatever else it says."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from senescal import Context, Refusal, phrase
from senescal.grammar import Named, Reading, Words, in_language
from senescal_characters import Character, find_actor
from senescal_characters.parameters import OneCharacter
from senescal_combat._armoury import gear_named, gear_of, spellings
from senescal_combat._encounter import fighter, foes
from senescal_combat._gear import Weapon
from senescal_rolling import RollModifiers

LONGEST_MANNER = 25


class Target(OneCharacter):
    """Someone to act against in a fight. After `con` or `de` a name is more likely that of whoever attacks."""

    label, after = phrase("a-target"), ("contra", "against")

    def prefers(self, ctx: Context, character: Character) -> bool:
        return character.in_combat and character is not find_actor(ctx, looking=True)

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [each.name for each in foes(ctx, fighter(ctx))]


class WeaponName(Named[Weapon]):
    """The start of a name is enough only after `con`."""

    label = phrase("a-weapon")

    def entries(self, ctx: Context, words: Words) -> Iterator[tuple[Sequence[str], Weapon]]:
        return spellings(gear_named(ctx, words).weapons)

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Weapon]]:
        self_evident = {"con", "with"} & {*words.lead}
        with suppress(*() if self_evident else (Refusal,)):
            yield from (each for each in super().read(ctx, words) if each.whole or self_evident)

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [in_language(each.names, ctx.language) for each in gear_of(ctx).weapons]


class AttackText(RollModifiers):
    """A roll's modifiers and, once the target is named, any words. `senescal_attack` must take those out."""

    label, free = phrase("attack-manner"), True

    def __init__(self, *, targeted: bool = False) -> None:
        super().__init__()
        self._targeted = targeted

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        yield from super().read(ctx, words)
        if self._targeted or "target" in words.earlier:
            yield from (Reading(words.text(end), end) for end in range(min(len(words), LONGEST_MANNER), 0, -1))


Foe = Annotated[Character, Target(not_after=("con", "with", "de", "del", "from"))]
AttackWords = Annotated[str, AttackText()]
WeaponName().stand_for(Weapon)
