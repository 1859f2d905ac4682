"""All that a picture shows, already worded, so that drawing it needs no context."""

from dataclasses import dataclass

from senescal import Context, join, phrase
from senescal_characters._character import PENALTIES, Character, resources_of
from senescal_characters._hooks import marks, rating
from senescal_characters._lore import TRAITS
from senescal_characters._portraits import portrait_of
from senescal_characters._sheet.draft import LISTS
from senescal_characters._sheet.views import clan_text, kind_text, rated_traits, shown_details, weakness_of
from senescal_characters._status import health_line
from senescal_characters._traits import Trait

_PARTS = {
    "attributes": ("physical", "social", "mental"),
    "abilities": ("talents", "skills", "knowledges", "other"),
    "advantages": ("disciplines", "backgrounds", "virtues"),
}


@dataclass(frozen=True)
class Rating:
    name: str
    dots: int
    boost: int
    specialties: str


@dataclass(frozen=True)
class Pool:
    """A row of `places` marks. For 3 of 5 Willpower in a row of 10: three filled, two empty and five faint."""

    name: str
    figure: str
    held: float
    size: int
    places: int
    shape: str


@dataclass(frozen=True)
class Level:
    name: str
    penalty: int
    boxes: list[str]
    """Each box holds a kind of damage, or is empty."""


@dataclass(frozen=True)
class Content:
    name: str
    subtitle: str
    condition: str
    facts: list[tuple[str, str]]
    parts: dict[str, dict[str, list[Rating]]]
    pools: list[Pool]
    health_title: str
    levels: list[Level]
    legend: dict[str, str]
    portrait: bytes


def content_of(ctx: Context, character: Character) -> Content:
    def word(key: str) -> str:
        return ctx.plain(phrase(key))

    rated = rated_traits(character)
    parts = {
        word(f"picture-{part}"): {
            word(f"section-{section}"): [_rating(ctx, character, trait) for trait in rated[section]]
            for section in sections
            if section in rated
        }
        for part, sections in _PARTS.items()
    }
    parts[word("picture-lists")] = {
        word(f"section-{name}"): [Rating(entry, points, 0, "") for entry, points in entries.items()]
        for name in LISTS
        if (entries := getattr(character, name))
    }
    facts = {key: character.details[key] for key in shown_details(character) if key != "clan"}
    facts |= {"weapon": character.weapon, "armour": character.armour, "experience": str(character.experience or "")}
    facts["weakness"] = weakness_of(ctx, character)
    facts["shield"] = word("shield-borne") if character.shield else ""
    facts["wake"] = str(character.wake_cost) if character.wake_cost != 1 else ""
    return Content(
        name=character.name,
        portrait=portrait_of(ctx, character),
        subtitle=" · ".join(filter(None, (clan_text(character), ctx.plain(kind_text(character))))),
        condition=_condition(ctx, character),
        facts=[(word(f"label-{key}"), text) for key, text in facts.items() if text],
        parts={title: sections for title, sections in parts.items() if sections},
        pools=_pools(ctx, character),
        health_title=word("label-health"),
        levels=_levels(ctx, character),
        legend={
            kind: word(f"picture-{kind}") for kind in ("bashing", "lethal", "aggravated") if getattr(character, kind)
        },
    )


def _condition(ctx: Context, character: Character) -> str:
    """What the health boxes do not show: a condition, and plugins' marks."""
    condition = "" if character.condition in ("ok", "incapacitated") else health_line(ctx, character, boxes=False)
    return ctx.plain(join(" · ", [condition, *marks(ctx, character)]))


def _rating(ctx: Context, character: Character, trait: Trait) -> Rating:
    specialties = ", ".join(character.specialties.get(trait.key, ()))
    dots = character.dots(trait.key)
    return Rating(trait.name(ctx.language), dots, rating(ctx, character, trait.key).value - dots, specialties)


def _pools(ctx: Context, character: Character) -> list[Pool]:
    def pool(name: str, held: float, size: int, shape: str) -> Pool:
        return Pool(name, ctx.plain([held, " / ", size]), held, size, max(size, 10), shape)

    pools = [
        pool(ctx.plain(phrase("label-blood")), character.blood, character.blood_pool, "drop"),
        pool(TRAITS["willpower"].name(ctx.language), character.willpower, character.dots("willpower"), "diamond"),
    ]
    for trait in resources_of(character):
        pools.append(pool(trait.name(ctx.language), character.points(trait.key), character.dots(trait.key), "diamond"))
    if character.kind == "ghoul":
        pools.insert(1, pool(ctx.plain(phrase("label-vitae")), character.vitae, 10, "drop"))
    if (humanity := character.traits.get("humanity")) is not None:
        pools.append(Pool(character.trait("humanity").name(ctx.language), str(humanity), humanity, 10, 10, "dot"))
    return pools


def _levels(ctx: Context, character: Character) -> list[Level]:
    track = ["aggravated"] * character.aggravated + ["lethal"] * character.lethal + ["bashing"] * character.bashing
    track += [""] * (character.boxes - len(track))
    first = character.boxes - len(PENALTIES) + 1
    rows = [track[:first], *([box] for box in track[first:])]
    # Whoever is Incapacitated rolls nothing.
    penalties = [*PENALTIES[:-1], 0]
    return [
        Level(ctx.plain(phrase("wound-level", level=number)), penalty, boxes)
        for number, (penalty, boxes) in enumerate(zip(penalties, rows, strict=True), 1)
    ]
