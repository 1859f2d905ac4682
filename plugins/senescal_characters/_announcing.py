"""Emit `sheet` and `status` for whatever changed, whichever plugin changed it."""

from senescal import Audience, Context, hookimpl
from senescal_characters._events import Sheet, Status
from senescal_characters._rules.character import Character
from senescal_characters._rules.traits import TRAITS
from senescal_characters._wording import is_guarded

ON_THE_SHEET = (
    *("name", "kind", "generation", "traits", "own_traits", "specialties", "merits", "flaws", "paths"),
    *("details", "notes", "weapon", "armour", "shield", "boxes", "wake_cost"),
)
_IN_THE_STATUS = ("kind", "generation", "blood", "vitae", "willpower", "bashing", "lethal", "aggravated", "condition")
_ALWAYS_RATED = [key for key, trait in TRAITS.items() if trait.group in ("attribute", "virtue") or key == "willpower"]


@hookimpl(trylast=True)
def senescal_finish(ctx: Context) -> None:
    for before, now in ctx.changes(Character).values():
        if now and not (before and all(getattr(before, name) == getattr(now, name) for name in ON_THE_SHEET)):
            emit_sheet(ctx, now)
        if now and not (before and _status_of(before) == _status_of(now)):
            emit_status(ctx, now)


def emit_sheet(ctx: Context, character: Character) -> None:
    traits = {key: character.dots(key) for key in _ALWAYS_RATED} | character.traits
    ctx.emit(Sheet.model_validate(_about(ctx, character) | {"traits": traits}))


def emit_status(ctx: Context, character: Character) -> None:
    ctx.emit(Status.model_validate(_about(ctx, character) | _status_of(character)))


def _status_of(character: Character) -> dict[str, object]:
    return {name: getattr(character, name) for name in _IN_THE_STATUS} | {"humanity": character.traits.get("humanity")}


def _about(ctx: Context, character: Character) -> dict[str, object]:
    audience = Audience(narrators=True) if is_guarded(ctx, character) else None
    return {"character": character.name, "character_id": character.id, "audience": audience}
