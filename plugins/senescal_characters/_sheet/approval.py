"""At a table that approves sheets, a player's change of their ratings waits for a Narrador."""

from typing import Any, ClassVar

from senescal import Audience, Choice, Context, Option, Record, Refusal, command, hookimpl, join, mention, phrase
from senescal_characters._character import Character
from senescal_characters._hooks import Wait
from senescal_characters._sheet.draft import LISTS
from senescal_characters._sheet.edits import Rewritten
from senescal_characters._sheet.views import edits_text
from senescal_characters._status import named
from senescal_characters.parameters import Actor

SHEETS = Option("fichas", "sheets", {"libres": "free", "aprobadas": "approved"})

_RATED = {"traits", "own_traits", "specialties", *LISTS, "kind", "generation", "boxes", "wake_cost"}
_CAPPED = {"blood", "vitae", "willpower"}
"""An edit of the ratings may have lowered these."""


class ProposedEdit(Record):
    """The fields that would change. Of a mapping it holds only the keys that would, with None for one that goes."""

    record_name: ClassVar[str] = "characters.ProposedEdit"
    belongs_to, copied = Character, False

    changes: dict[str, Any] = {}
    channel: str = ""


@hookimpl(tryfirst=True)
def senescal_finish(ctx: Context) -> None:
    if ctx.is_narrator or not ctx.scratch(Rewritten) or ctx.option(SHEETS) == "libres":
        return
    for key, (before, now) in ctx.changes(Character).items():
        if before and now and key in ctx.scratch(Rewritten) and (changes := _differences(before, now)):
            for name in _RATED | _CAPPED:
                setattr(now, name, getattr(before.model_copy(deep=True), name))
            # Each change replaces the last, so that a button approves only what its own message shows.
            ctx.put(ProposedEdit(changes=changes, channel=ctx.channel), key)
            _ask(ctx, now)


def _differences(before: Character, now: Character) -> dict[str, Any]:
    old, new = before.model_dump(include=_RATED), now.model_dump(include=_RATED)
    return {
        name: {key: value.get(key) for key in old[name] | value if old[name].get(key) != value.get(key)}
        if isinstance(value, dict)
        else value
        for name, value in new.items()
        if value != old[name]
    }


def _ask(ctx: Context, character: Character) -> None:
    ctx.say(phrase("edit-awaits", name=named(character)))
    ctx.say(phrase("edit-question", who=join(", ", map(mention, ctx.narrators))), place="last")
    choices = [
        Choice(emoji, phrase(label), f"/edit_ruling {character.id} {word}", ctx.narrators)
        for emoji, label, word in (("✅", "accept", "approve"), ("❌", "decline", "decline"))
    ]
    ctx.offer(f"characters.edit {character.id}", choices, built_in=True)


def approve(ctx: Context, who: Actor) -> None:
    fields = who.model_dump()
    for name, value in _take(ctx, who).changes.items():
        merged = fields[name] | value if isinstance(value, dict) else None
        fields[name] = value if merged is None else {key: each for key, each in merged.items() if each is not None}
    draft = Character.model_validate(fields | dict.fromkeys(_CAPPED, 0) | {"boxes": max(fields["boxes"], who.wounds)})
    draft.blood, draft.willpower = min(who.blood, draft.blood_pool), min(who.willpower, draft.dots("willpower"))
    draft.vitae = who.vitae if draft.kind == "ghoul" else 0
    edits = join(", ", edits_text(ctx, who, draft))
    for name in _RATED | _CAPPED:
        setattr(who, name, getattr(draft, name))
    ctx.say(phrase("edit-approved", name=named(who), edits=edits))


def decline(ctx: Context, who: Actor) -> None:
    _take(ctx, who)
    ctx.say(phrase("edit-declined", name=named(who)))


def _take(ctx: Context, character: Character) -> ProposedEdit:
    ctx.require_narrator()
    if not (proposed := ctx.find(ProposedEdit, character.id)):
        raise Refusal(phrase("edit-none", name=named(character)))
    ctx.delete(ProposedEdit, character.id)
    ctx.offer(f"characters.edit {character.id}", [])
    if not ctx.audience.channel:
        ctx.audience = Audience(people=(ctx.person.id, character.owner or ctx.person.id))
    return proposed


@command("edit_ruling", hidden=True)
def edit_ruling(ctx: Context) -> None:
    key, _, ruling = ctx.text.partition(" ")
    (approve if ruling == "approve" else decline)(ctx, ctx.state(Character, key))


@hookimpl
def senescal_waits(ctx: Context) -> list[Wait]:
    return [
        Wait(f"edit {key}", each.channel, ctx.narrators, phrase("edit-waits", name=named(character)), private=True)
        for key, each in ctx.states(ProposedEdit).items()
        if (character := ctx.find(Character, key))
    ]
