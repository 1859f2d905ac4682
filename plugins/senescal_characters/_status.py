"""What the table may be told of a character, in words and in events. An NPC's numbers are secret."""

from collections.abc import Sequence

from senescal import Audience, Context, Option, Refusal, Text, bold, hookimpl, join, phrase, secret
from senescal_characters._character import Character
from senescal_characters._hooks import Sheet, Status, fitness
from senescal_characters._lore import TRAITS

NPC_NUMBERS = Option("pnj", "npcs", {"ocultos": "hidden", "abiertos": "open"})


class NotNow(Refusal):
    """It is not this character's moment, so `/como` with a list passes over them. Raise it before any change."""

    def __init__(self, character: Character, text: Text) -> None:
        super().__init__(text)
        self._character_id = character.id

    @classmethod
    def forbid(cls, ctx: Context, character: Character, reason: Text) -> None:
        """Like `ctx.forbid`."""
        try:
            ctx.forbid(reason)
        except Refusal as refusal:
            raise cls(character, refusal.text) from None


def is_guarded(ctx: Context, character: Character) -> bool:
    """Whether it is an NPC whose numbers are kept from players."""
    return character.hidden or (not character.owner and ctx.option(NPC_NUMBERS) == "ocultos")


def guarded(ctx: Context, character: Character, text: Text, otherwise: Text = "") -> Text:
    """`text`, unless it tells of an NPC whose numbers are kept from players: they see `otherwise`."""
    return secret(text, otherwise) if is_guarded(ctx, character) else text


def named(character: Character, *, strong: bool = True) -> Text:
    """The name, in bold unless `strong` is false. Players read "someone" for an NPC that they do not know of."""
    name = secret(character.name, phrase("someone")) if character.hidden else character.name
    return bold(name) if strong else name


def batch_name(batch: Sequence[Character]) -> Text:
    """Characters that were numbered together, as in `Matón, del 1 al 3`."""
    first, last = batch[0], batch[-1]
    (stem, _, lowest), (other, _, highest) = first.name.rpartition(" "), last.name.rpartition(" ")
    if len(batch) < 3 or stem != other or not (lowest + highest).isdecimal():
        return (
            phrase("batch-of-two", first=join(", ", map(named, batch[:-1])), last=named(last))
            if batch[1:]
            else named(last)
        )
    whole = phrase("batch", stem=bold(stem), first=lowest, last=highest)
    return secret(whole, named(first)) if any(each.hidden for each in batch) else whole


def health_line(ctx: Context, character: Character, *, boxes: bool = True) -> Text:
    """The wound level and any condition. With `boxes`, whoever may see them gets the track and the penalty too."""
    condition, level = character.condition, character.wound_level
    shows_level = condition == "ok" or (level and condition not in ("dead", "torpor"))
    words: list[Text] = [phrase("wound-level", level=level)] if shows_level else []
    if condition not in ("ok", "incapacitated"):
        final = condition == "dead" and character.kind == "vampire"
        words.append(phrase("condition-final-death" if final else f"condition-{condition}"))
    brief = join(", ", words)
    if not boxes:
        return brief
    track = "✱" * character.aggravated + "✕" * character.lethal + "╱" * character.bashing
    penalty = condition in ("ok", "needs_care") and fitness(ctx, character).wound_penalty
    full = [track.ljust(character.boxes, "□"), " ", brief, f" (−{penalty})" if penalty else ""]
    return guarded(ctx, character, full, brief)


def require_able(ctx: Context, character: Character) -> None:
    """Forbid one who cannot act, and say why."""
    if not (fit := fitness(ctx, character)).can_act:
        why = fit.reason or health_line(ctx, character, boxes=False)
        NotNow.forbid(ctx, character, phrase("cannot-act", name=named(character), health=why))


ON_THE_SHEET = (
    *("name", "kind", "generation", "traits", "own_traits", "specialties", "merits", "flaws", "paths"),
    "rituals",
    *("details", "notes", "weapon", "armour", "shield", "boxes", "wake_cost"),
)
_IN_THE_STATUS = ("kind", "generation", "blood", "vitae", "willpower", "bashing", "lethal", "aggravated", "condition")
_ALWAYS_RATED = [key for key, trait in TRAITS.items() if trait.group in ("attribute", "virtue") or key == "willpower"]


@hookimpl(trylast=True)
def senescal_finish(ctx: Context) -> None:
    for before, now in ctx.changes(Character).values():
        if before and before.hidden and now:
            now.was_hidden = True  # Older stored data: format 2 did not note this when the NPC was made.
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
