"""After any command, bring each character that it changed back within the rules of what it now is."""

from senescal import Context, hookimpl
from senescal_characters._character import Character, OwnTrait
from senescal_characters._lore import known


@hookimpl
def senescal_finish(ctx: Context) -> None:
    added = known().added_traits
    for before, now in ctx.changes(Character).values():
        if not now:
            continue
        if before and _limits_of(before) != _limits_of(now):
            fit_pools(now)
        # With the name on the sheet, the dots outlast the plugin, and an export opens at any table.
        for key in added.keys() & now.traits.keys():
            now.own_traits[key] = OwnTrait(name=added[key].spanish, group=added[key].group)


def _limits_of(character: Character) -> tuple[str, int, int]:
    return character.kind, character.generation, character.dots("willpower")


def fit_pools(character: Character) -> None:
    character.blood = min(character.blood, character.blood_pool)
    character.willpower = min(character.willpower, character.dots("willpower"))
    character.vitae = character.vitae if character.kind == "ghoul" else 0
    character.torpor &= character.kind == "vampire"
