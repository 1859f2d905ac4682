"""A sheet, a status and a list of edits, as text."""

import re

from senescal import Context, Text, bold, fold, italic, join, phrase
from senescal.grammar import in_language
from senescal_characters._character import Character, clan_of, resources_of
from senescal_characters._hooks import StatusLines, senescal_status
from senescal_characters._lore import TRAITS, clan_names
from senescal_characters._sheet.draft import DETAILS, LISTS
from senescal_characters._status import health_line, named
from senescal_characters._traits import SECTIONS, Trait


def rated_traits(character: Character) -> dict[str, list[Trait]]:
    """By section: the Attributes, the Virtues in use, and whatever else has dots."""
    always = {character.virtue("conscience"), character.restraint, "courage"}
    sections: dict[str, list[Trait]] = {section: [] for section in SECTIONS if section != "ratings"}
    for trait in (*TRAITS.values(), *character.own):
        listed = character.traits.get(trait.key) or trait.key in character.specialties
        if trait.section in sections and (listed or trait.group == "attribute" or trait.key in always):
            sections[trait.section].append(trait)
    return {section: traits for section, traits in sections.items() if traits}


def shown_details(character: Character) -> list[str]:
    """A Road that has a rating is shown with it, and not here."""
    rated = "humanity" in character.traits
    return [key for key in DETAILS if key in character.details and not (key == "road" and rated)]


def kind_text(character: Character) -> Text:
    return phrase(f"kind-{character.kind}", generation=character.generation)


def file_name(character: Character, extension: str) -> str:
    return f"{'-'.join(re.findall('[a-z0-9]+', fold(character.name))) or 'senescal'}.{extension}"


def clan_text(character: Character) -> str:
    """A clan's name is a proper one, however it was typed."""
    typed = character.details.get("clan", "")
    return next((name for name in clan_names() if fold(name) == fold(typed)), typed[:1].upper() + typed[1:])


def weakness_of(ctx: Context, character: Character) -> str:
    return in_language(clan.weakness, ctx.language) if (clan := clan_of(character)) else ""


def sheet_text(ctx: Context, character: Character, *, with_notes: bool) -> Text:
    notes = [phrase("label-notes"), ": ", italic(character.notes)] if with_notes and character.notes else ""
    return join("\n", [["📜 ", named(character), " · ", kind_text(character)], sheet_body(ctx, character), notes])


def sheet_body(ctx: Context, character: Character) -> Text:
    """All but the title and the notes."""
    lines: list[Text] = [join(" · ", [_detail(character, key) for key in shown_details(character)])]
    if weakness := weakness_of(ctx, character):
        lines.append([phrase("label-weakness"), ": ", weakness])
    for section, traits in rated_traits(character).items():
        lines.append(
            [bold(phrase(f"section-{section}")), ": ", ", ".join(_dots(ctx, character, each) for each in traits)]
        )
    for name in LISTS:
        if entries := ", ".join(f"{entry} {points}" for entry, points in getattr(character, name).items()):
            lines.append([bold(phrase(f"section-{name}")), ": ", entries])
    if gear := ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in character.open_gear.items()):
        lines.append([bold(phrase("section-gear")), ": ", gear])
    extras: dict[str, Text] = {
        "weapon": character.weapon,
        "armour": character.armour,
        "shield": phrase("shield-borne") if character.shield else "",
        "wake": str(character.wake_cost) if character.wake_cost != 1 else "",
        "experience": str(character.experience or ""),
    }
    lines.append(join(" · ", [[phrase(f"label-{key}"), ": ", value] for key, value in extras.items() if value]))
    return join("\n", [*lines, status_text(ctx, character)])


def withheld_text(ctx: Context, character: Character) -> Text:
    """What a player gets in place of an NPC's sheet."""
    return [named(character), ": ", health_line(ctx, character), "\n", phrase("npc-sheet-hidden")]


def status_text(ctx: Context, character: Character) -> Text:
    humanity = character.traits.get("humanity")
    pools = [
        phrase("status-blood", held=character.blood, pool=character.blood_pool),
        phrase("status-vitae", held=character.vitae) if character.kind == "ghoul" else "",
        phrase("status-willpower", held=character.willpower, pool=character.dots("willpower")),
        *(_points(ctx, character, each) for each in resources_of(character)),
        "" if humanity is None else f"{character.trait('humanity').name(ctx.language)} {humanity}",
    ]
    boosts = ", ".join(f"{character.trait(key).name(ctx.language)} +{dots}" for key, dots in character.boosts.items())
    ctx.call_hook(senescal_status, status=(more := StatusLines(character)))
    return join("\n", [health_line(ctx, character), join(" · ", pools), boosts and f"💪 {boosts}", *more.lines])


def _points(ctx: Context, character: Character, resource: Trait) -> str:
    return f"{resource.name(ctx.language)} {character.points(resource.key)}/{character.dots(resource.key)}"


def edits_text(ctx: Context, before: Character, now: Character) -> list[Text]:
    """The differences between two versions of a sheet. The notes are private, so their text is left out."""
    edits: list[Text] = [kind_text(now)] if (before.kind, before.generation) != (now.kind, now.generation) else []
    for key in dict.fromkeys([*now.traits, *now.specialties, *before.traits, *before.specialties]):
        trait = (now if key in now.own_traits or key in TRAITS else before).trait(key)
        if (before.traits.get(key), before.specialties.get(key)) != (now.traits.get(key), now.specialties.get(key)):
            edits.append(_dots(ctx, now, trait, was=before.dots(key)))
    edits += [
        _points(ctx, now, each) for each in resources_of(now) if before.spent.get(each.key) != now.spent.get(each.key)
    ]
    edits += [edit for name in LISTS for edit in _list_edits(name, getattr(before, name), getattr(now, name))]
    labels = {"boxes": "health", "wake_cost": "wake"}
    for name in ("weapon", "armour", "boxes", "wake_cost", "blood", "vitae", "willpower", "experience"):
        if (value := getattr(now, name)) != getattr(before, name):
            edits.append([phrase(f"label-{labels.get(name, name)}"), " ", "—" if value == "" else value])
    if before.shield != now.shield:
        edits.append([phrase("label-shield"), "" if now.shield else " —"])
    changed = [key for key in DETAILS if before.details.get(key) != now.details.get(key)]
    edits += [_detail(now, key) for key in changed]
    return [*edits, phrase("notes-changed")] if before.notes != now.notes else edits


def _list_edits(name: str, before: dict[str, int], now: dict[str, int]) -> list[Text]:
    changed = [entry for entry in before | now if before.get(entry) != now.get(entry)]
    label = [phrase(f"label-{name}"), " "]
    return [["" if _names_itself(entry) else label, f"{entry} {now.get(entry, '—')}"] for entry in changed]


def _names_itself(text: str) -> bool:
    """`Senda del Fuego` needs no label."""
    return fold(text).partition(" ")[0] in ("camino", "senda", "road", "path")


def _detail(character: Character, key: str) -> Text:
    text = (clan_text(character) if key == "clan" else character.details.get(key)) or "—"
    return text if key == "road" and _names_itself(text) else [phrase(f"label-{key}"), ": ", text]


def _dots(ctx: Context, character: Character, trait: Trait, was: int | None = None) -> str:
    dots, specialties = character.dots(trait.key), ", ".join(character.specialties.get(trait.key, ()))
    change = "" if was in (None, dots) else f"{was} → "
    return f"{trait.name(ctx.language)} {change}{dots}" + (f" ({specialties})" if specialties else "")
