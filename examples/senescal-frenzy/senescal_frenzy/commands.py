"""`/frenesi`, `/rotschreck` and `/calmar`."""

from senescal import Context, Refusal, Text, command, phrase
from senescal_characters import actor, find_character, fitness, guarded, named
from senescal_rolling import build_pool, roll_pool

from .beast import NEEDED, Beast, Urge


@command("frenesi", "frenzy", examples=["/frenesi", "/frenesi d8 fdv", "/frenzy", "/frenzy d8 wp"])
def frenzy(ctx: Context) -> Text:
    return struggle(ctx, "frenzy")


@command("rotschreck", examples=["/rotschreck", "/rotschreck d7"])
def rotschreck(ctx: Context) -> Text:
    return struggle(ctx, "rotschreck")


@command("calmar", "calm", examples=["/calmar Yodok", "/calm Yodok"], narrator=True)
def calm(ctx: Context) -> Text:
    character = find_character(ctx, ctx.text)
    if not ctx.find(Beast, character.id):
        raise Refusal(phrase("frenzy-calm-already", name=named(character)))
    ctx.delete(Beast, character.id)
    return phrase("frenzy-over", name=named(character))


def struggle(ctx: Context, urge: Urge) -> Text:
    character = actor(ctx)
    name = named(character)
    if character.kind != "vampire" or not fitness(ctx, character).can_act:
        ctx.forbid(phrase("frenzy-no-beast", name=name))
    beast = ctx.find(Beast, character.id)
    if beast and beast.loose:
        raise Refusal(phrase("frenzy-too-late", name=name))
    if not beast or beast.urge != urge:
        ctx.put(beast := Beast(urge=urge), character.id)

    virtue = character.restraint if urge == "frenzy" else "courage"
    pool = build_pool(ctx, character, ctx.text, traits=[virtue], purpose=urge)
    if urge == "frenzy":
        pool.add(min(int(character.blood) - character.rating(virtue), 0), phrase("frenzy-hunger"))
    outcome = beast.resist(roll_pool(ctx, pool).successes if pool.size > 0 else 0)

    if outcome == "loose":
        return phrase(f"frenzy-loose-{urge}", name=name)
    if outcome == "held":
        return [phrase("frenzy-held", name=name), guarded(ctx, character, f" ({beast.successes}/{NEEDED})")]
    ctx.delete(Beast, character.id)
    return phrase("frenzy-mastered", name=name)
