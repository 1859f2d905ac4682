"""Write an imported sheet on a new or an existing character, and keep it open to correction for a while."""

from dataclasses import replace
from typing import ClassVar

from senescal import Context, Event, Record, Refusal, Text, fold, hookimpl, join, phrase
from senescal_characters._character import LIVING_BLOOD, Character
from senescal_characters._hooks import Equipment, Review, Sheet, Status
from senescal_characters._import.reader.findings import Findings
from senescal_characters._lineage import VIRTUE_PAIRS
from senescal_characters._lore import TRAITS
from senescal_characters._sheet.draft import LISTS, Draft
from senescal_characters._sheet.edits import Rewritten, equipment_name, write_changes, write_new

_COUNTS = ("blood", "vitae", "willpower", "experience")


def fill(ctx: Context, character: Character, findings: Findings) -> list[Text]:
    """It returns what is worth a warning."""
    _list_unknown_equipment(ctx, findings)
    draft = findings.draft
    warnings = write_new(ctx, character, replace(draft, blood=None, vitae=None, willpower=None))
    fill_pools(character, draft.blood, draft.vitae)
    if draft.willpower is not None:
        character.willpower = min(draft.willpower, character.willpower)
    for name in ("blood", "vitae", "willpower"):
        if (value := getattr(draft, name) or 0) > (most := getattr(character, name)):
            findings.remark(phrase("import-over-maximum", name=phrase(f"label-{name}"), value=value, most=most))
    return warnings


def fill_pools(character: Character, blood: float | None, vitae: float | None) -> None:
    """Give a new character as much as fits of what its sheet says. A sheet that says nothing has a full pool."""
    character.blood = character.blood_pool if blood is None else min(blood, character.blood_pool)
    character.vitae = min(vitae or 0, LIVING_BLOOD) if character.kind == "ghoul" else 0


def update(ctx: Context, character: Character, findings: Findings) -> list[Text]:
    """Change the ratings, and keep what play has changed. It returns what is worth a warning."""
    _list_unknown_equipment(ctx, findings)
    draft = findings.draft
    _keep_what_was_chosen(character, draft)
    lasting = replace(
        draft, spent={}, wounds=None, boosts=None, torpor=None, dead=None, notes=_notes(character, findings)
    )
    lasting.blood = lasting.vitae = lasting.willpower = lasting.experience = lasting.gear = None
    if "humanity" in character.traits:
        lasting.ratings = {trait: dots for trait, dots in draft.ratings.items() if trait.key != "humanity"}
    held = character.willpower if "willpower" in character.traits else None
    if findings.complete:
        _clear_the_rest(character, draft)
    warnings = write_changes(ctx, character, lasting)
    character.willpower = min(character.willpower if held is None else held, character.dots("willpower"))
    if differences := _differences(ctx, character, draft):
        warnings.append(phrase("import-kept", differences=join("; ", differences)))
    return warnings


def _keep_what_was_chosen(character: Character, draft: Draft) -> None:
    """Where the sheet leaves a choice open, the character has already made it."""
    if "kind" in draft.assumed:
        draft.kind = None
    if draft.generation in (None, character.generation):
        draft.assumed.discard("generation")
    draft.assumed.discard("kind")
    for pair in VIRTUE_PAIRS:
        for key in draft.assumed.intersection(pair) if any(map(character.traits.get, pair)) else ():
            draft.assumed.remove(key)
            draft.move(TRAITS[key], TRAITS[character.virtue(key)])


def _list_unknown_equipment(ctx: Context, findings: Findings) -> None:
    for equipment in Equipment("weapon", findings.draft.weapon or ""), Equipment("armour", findings.draft.armour or ""):
        written = equipment.name
        try:
            equipment_name(ctx, equipment)
        except Refusal:
            setattr(findings.draft, equipment.slot, None)
            findings.skip(f"{ctx.plain(phrase(f'label-{equipment.slot}'))}: {written}")


def _notes(character: Character, findings: Findings) -> str:
    """Notes written at the table are nowhere else, so the sheet's are added to them."""
    kept = character.notes.splitlines()
    added = [line for line in (findings.draft.notes or "").splitlines() if line not in kept]
    return findings.fitting_notes("\n".join([*kept, *added])) if added else character.notes


def _clear_the_rest(character: Character, draft: Draft) -> None:
    kept = {"humanity", *(trait.key for trait in draft.ratings)}
    character.traits = {key: dots for key, dots in character.traits.items() if key in kept}
    character.own_traits = {key: each for key, each in character.own_traits.items() if key in kept}
    character.specialties, character.details = {}, {}
    character.merits, character.flaws, character.paths, character.rituals = {}, {}, {}, {}


def _differences(ctx: Context, character: Character, draft: Draft) -> list[Text]:
    humanity = TRAITS["humanity"]
    compared: list[tuple[Text, Text, Text | None]] = [
        *((phrase(f"label-{name}"), getattr(character, name), getattr(draft, name)) for name in _COUNTS),
        (humanity.name(ctx.language), character.dots("humanity"), draft.ratings.get(humanity)),
    ]
    if draft.wounds is not None:
        for kind in ("bashing", "lethal", "aggravated"):
            compared.append((phrase(f"import-wounds-{kind}"), getattr(character, kind), draft.wounds.get(kind, 0)))
    carried = {fold(name): count for name, count in character.open_gear.items()}
    compared += [(name, carried.get(fold(name), 0), count) for name, count in (draft.gear or {}).items()]
    differences = [
        phrase("import-difference", name=name, kept=kept, written=written)
        for name, kept, written in compared
        if written is not None and written != kept
    ]
    others = [
        name for name in ("boosts", "torpor", "dead") if getattr(draft, name) not in (None, getattr(character, name))
    ]
    return [*differences, *_left_out(character, draft), *(phrase(f"import-kept-{name}") for name in others)]


def _left_out(character: Character, draft: Draft) -> list[Text]:
    """The Merits, Flaws, paths and gear that stay, though the sheet's list of them lacks them."""
    lists = {name: draft.lists.get(name) for name in LISTS} | {"gear": draft.gear}
    return [
        phrase("import-not-on-the-sheet", name=f"{entry} {points}")
        for name, written in lists.items()
        if written is not None
        for entry, points in getattr(character, name).items()
        if fold(entry) not in map(fold, written)
    ]


PLACING = {"name", "hidden", "channel", "away"}
"""The fields of a character that neither an import nor play is about."""
_PARTIES = ("character_id", "target_id", "opponent_id", "source_id", "regnant_id")


class Provisional(Record):
    """An import that can still be amended or taken back. Keyed by character."""

    record_name: ClassVar[str] = "characters.Provisional"
    belongs_to, copied = Character, False

    id: str
    """Its buttons carry this, so that they never act on a later import."""
    before: Character | None = None
    """None if the import made the character."""
    played_before: str = ""
    """The id of the character that its player had until then."""
    assumed: list[str] = []
    """As in `Draft.assumed`."""
    blood: float | None = None
    """What the sheet said, as with `vitae`. Another kind or Generation may hold more of it."""
    vitae: float | None = None


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, Sheet | Status | Review):
        return
    for party in (getattr(event, name, None) for name in _PARTIES):
        if isinstance(party, str) and party.isalnum() and ctx.find(Provisional, party):
            ctx.delete(Provisional, party)


@hookimpl(trylast=True)
def senescal_finish(ctx: Context) -> None:
    """Any change to a character is play, except an edit of its sheet."""
    for key, (before, now) in ctx.changes(Character).items():
        if not (before and now and ctx.find(Provisional, key)) or key in ctx.scratch(Rewritten):
            continue
        if before.model_dump(exclude=PLACING) != now.model_dump(exclude=PLACING):
            ctx.delete(Provisional, key)
