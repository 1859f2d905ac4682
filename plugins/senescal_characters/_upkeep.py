"""After any command, bring each character that it changed back within the rules of what it now is."""

from typing import Any

from senescal import Context, hookimpl
from senescal_characters._character import Character, OwnTrait
from senescal_characters._lore import exact_trait, known


@hookimpl
def senescal_finish(ctx: Context) -> None:
    added = known().added_traits
    for before, now in ctx.changes(Character).values():
        if not now:
            continue
        if before and _limits_of(before) != _limits_of(now):
            fit_pools(now)
        adopt_added_traits(now)
        # With the name on the sheet, the dots outlast the plugin, and an export opens at any table.
        for key in added.keys() & now.traits.keys():
            now.own_traits[key] = OwnTrait(name=added[key].spanish, group=added[key].group)


def adopt_added_traits(character: Character) -> None:
    """A trait of the sheet's own becomes the one of that name that a plugin has since added."""
    held: tuple[dict[str, Any], ...] = (character.traits, character.specialties, character.spent, character.boosts)
    for key, own in list(character.own_traits.items()):
        if (trait := exact_trait(own.name)) and trait.key in known().added_traits and trait.key != key:
            for mapping in (each for each in (*held, character.own_traits) if key in each):
                mapping.setdefault(trait.key, mapping.pop(key))


def _limits_of(character: Character) -> tuple[str, int, int]:
    return character.kind, character.generation, character.dots("willpower")


def fit_pools(character: Character) -> None:
    character.blood = min(character.blood, character.blood_pool)
    character.willpower = min(character.willpower, character.dots("willpower"))
    character.vitae = character.vitae if character.kind == "ghoul" else 0
    character.torpor &= character.kind == "vampire"
