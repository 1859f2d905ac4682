"""`/sangre`, `/aumentar`, `/disciplina` and `/mascarada`."""

from typing import Annotated

from senescal import Audience, Context, Refusal, Text, command, phrase
from senescal.grammar import BECAUSE, Number, OneOf
from senescal_characters import Character, Trait, actor, guarded, health_line, named, require_able
from senescal_characters.parameters import Actor, Actors, ManyCharacters, Shown, TraitName
from senescal_resources._costs import (
    PHYSICAL,
    Discipline,
    Level,
    blood_note,
    boost_ceiling,
    masquerade_cost,
    require_awake,
    require_level,
    require_vampire,
    require_vitae,
    room_for_vitae,
    spend_blood,
    use_power,
)
from senescal_resources._hooks import DisciplinePaid
from senescal_resources._parameters import GIVE, SPEND, Amount, Blood
from senescal_resources._records import NightState
from senescal_resources._wounds import heal

Dots = Annotated[
    int, Number(1, signs="+", units=("de sangre", "puntos de sangre", "dot", "dots", "blood"), after=["by"])
]


@command(
    "aumentar", "boost", examples=["/aumentar fuerza", "/aumentar destreza 2", "/boost strength 2"], reason=BECAUSE
)
def boost(ctx: Context, character: Actor, trait: Annotated[Trait, TraitName(*PHYSICAL)], dots: Dots = 1) -> None:
    require_vitae(character)
    require_able(ctx, character)
    if trait.key not in PHYSICAL:
        ctx.forbid(phrase("boost-only-physical", trait=trait.name(ctx.language).lower()))
    if character.rating(trait.key) + dots > boost_ceiling(character):
        ceiling = guarded(ctx, character, [" (", boost_ceiling(character), ")"])
        ctx.forbid(phrase("boost-too-high", trait=trait.name(ctx.language), ceiling=ceiling))
    paid = spend_blood(ctx, character, dots, "boost")
    character.boosts[trait.key] = character.boosts.get(trait.key, 0) + dots
    rating = guarded(ctx, character, [" ", phrase("up-to", rating=character.rating(trait.key))])
    ctx.say([phrase("boosted", name=named(character), trait=trait.name(ctx.language), rating=rating), paid])


@command("disciplina", "discipline", examples=["/disciplina vicisitud 2", "/discipline vicissitude 2"], reason=BECAUSE)
def discipline(ctx: Context, trait: Discipline, level: Level) -> None:
    require_level(ctx, character := actor(ctx), trait, level)
    ctx.say(use_power(ctx, character, trait, level))
    narrators = Audience(narrators=True)
    ctx.emit(DisciplinePaid(character_id=character.id, discipline=trait.key, level=level, audience=narrators))


@command("mascarada", "blush", examples=["/mascarada", "/blush"], menu=False, reason=BECAUSE)
def masquerade(ctx: Context, character: Actor) -> None:
    require_vampire(character)
    tonight = ctx.state(NightState, character.id)
    if tonight.masked:
        ctx.reply(phrase("already-masked", name=named(character)))
        return
    require_able(ctx, character)
    tonight.masked = True
    ctx.say(
        [phrase("masked", name=named(character)), spend_blood(ctx, character, masquerade_cost(character), "masquerade")]
    )


@command("sangre", "blood", examples=["/sangre", "/sangre -1", "/blood", "/blood -1"], reason=BECAUSE)
def blood(ctx: Context, who: Actors, change: Annotated[float, Blood(signed=True)]) -> None:
    for character in who:
        ctx.say(_give(ctx, character, change) if change > 0 else _take(ctx, character, -change))


@blood.subcommand(*SPEND, reason=BECAUSE)
def spend(ctx: Context, who: Actors, amount: Amount = 1) -> None:
    blood.handler(ctx, who, -amount)


@blood.subcommand(*GIVE, reason=BECAUSE)
def give(ctx: Context, who: Annotated[list[Character], ManyCharacters()], amount: Amount) -> None:
    if not ctx.is_narrator:
        raise Refusal(phrase("feed-instead"))
    blood.handler(ctx, who, amount)


Spent = Annotated[int, Number(-10, 10, units=("de sangre", "puntos de sangre", "blood", "points of blood"))]
_PURPOSE = ("para", "para subir", "para aumentar", "subir", "aumentar", "to raise", "to boost", "for")


@blood.subcommand(*SPEND)
@blood.subcommand()
def spend_on_a_trait(
    ctx: Context, *, dots: Spent = 1, trait: Annotated[Trait, TraitName(*PHYSICAL, only=True, after=_PURPOSE)]
) -> None:
    boost.handler(ctx, actor(ctx), trait, abs(dots) or 1)


@blood.subcommand(*SPEND)
@blood.subcommand()
def spend_on_wounds(
    ctx: Context,
    *,
    levels: Spent = 1,
    heals: Annotated[bool, OneOf({True: ("curar", "heal", "curarme", "curarse", "sanar")}, after=("para",))],
) -> None:
    heal.handler(ctx, actor(ctx), abs(levels) or 1)


@blood.show()
def show_blood(ctx: Context, who: Shown) -> None:
    for character in who:
        held = phrase("status-blood", held=character.blood, pool=character.blood_pool)
        vitae = [" · ", phrase("status-vitae", held=character.vitae)] if character.kind == "ghoul" else ""
        ctx.reply([named(character), ": ", guarded(ctx, character, [held, vitae], phrase("numbers-hidden"))])


def _take(ctx: Context, character: Character, amount: float) -> Text:
    if character.kind in ("mortal", "exceptional") and ctx.is_narrator:
        lost = min(amount, character.blood)
        character.blood -= lost
        news = phrase("blood-lost", name=named(character), health=health_line(ctx, character, boxes=False))
        return [news, blood_note(ctx, character, -lost)]
    require_awake(ctx, character)
    return [phrase("blood-spent", name=named(character)), spend_blood(ctx, character, amount)]


def _give(ctx: Context, character: Character, amount: float) -> Text:
    if not ctx.is_narrator:
        raise Refusal(phrase("drink-instead"))
    ghoul = character.kind == "ghoul"
    gained = min(amount, room_for_vitae(character) if ghoul else character.blood_pool - character.blood)
    if not gained:
        raise Refusal(phrase("pool-full", name=named(character)))
    if ghoul:
        character.vitae += gained
    else:
        character.blood += gained
    return [phrase("blood-gained", name=named(character)), blood_note(ctx, character, gained)]
