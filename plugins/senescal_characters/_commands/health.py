"""`/estado` and `/salud`, and the characters in `/resumen`."""

from typing import Annotated, get_args

from senescal import Context, Recap, Refusal, Text, command, hookimpl, join, phrase
from senescal.grammar import BECAUSE, DELETE, Number
from senescal_characters._character import SURVIVING_BLOOD, Character, DamageKind
from senescal_characters._hooks import marks
from senescal_characters._roster import actor, find_actor, player_characters
from senescal_characters._sheet.views import status_text
from senescal_characters._status import emit_status, guarded, health_line, is_guarded, named
from senescal_characters.parameters import Actors, OnlyNames

UNITS = ("nivel", "niveles", "herida", "heridas", "de daño", "level", "levels", "wound", "wounds", "damage")
MOST_LEVELS = 9999


@command("estado", "status", examples=["/estado", "/estado Arnaut", "/status"], shows=True)
def status(ctx: Context, who: Annotated[list[Character] | None, OnlyNames(looking=True)] = None) -> None:
    if not who and ctx.is_narrator and not find_actor(ctx, looking=True):
        who = OnlyNames().everyone(ctx)
    for character in who or [actor(ctx, looking=True)]:
        _show(ctx, character)


def _show(ctx: Context, character: Character) -> None:
    full = [named(character), ": ", status_text(ctx, character)]
    seen = join(" · ", [health_line(ctx, character), *marks(ctx, character)])
    brief = phrase("sent-in-private") if character.hidden else [named(character), ": ", seen]
    ctx.reply(guarded(ctx, character, full, brief))
    if ctx.is_narrator and not ctx.private and is_guarded(ctx, character):
        ctx.reply(full, private=True)
    emit_status(ctx, character)


@command(
    "salud",
    "health",
    examples=["/salud Yodok +2 letal", "/salud Yodok -1 letal", "/health Yodok +2 lethal"],
    narrator=True,
    reason=BECAUSE,
)
def health(
    ctx: Context, who: Actors, levels: Annotated[int, Number(1, MOST_LEVELS, signs="+", units=UNITS)], kind: DamageKind
) -> None:
    for character in who:
        character.wound(kind, levels)
        _tell(ctx, character, kind, levels)


@health.subcommand(reason=BECAUSE)
def clear(
    ctx: Context,
    who: Actors,
    change: Annotated[int, Number(-MOST_LEVELS, -1, signs="-", units=UNITS)],
    kind: DamageKind | None = None,
) -> None:
    for character in who:
        present: list[DamageKind] = [each for each in get_args(DamageKind) if getattr(character, each)]
        if not present:
            raise Refusal(phrase("no-wounds", name=named(character)))
        if not kind and present[1:]:
            ctx.ask_for("kind")
        if not (levels := character.heal(kind or present[0], -change)):
            raise Refusal(phrase("no-such-wounds", name=named(character)))
        _tell(ctx, character, kind or present[0], -levels)


@health.subcommand("curar", "heal", "sanar", "restar", *DELETE, reason=BECAUSE)
def heal(
    ctx: Context,
    who: Actors,
    levels: Annotated[int, Number(1, MOST_LEVELS, units=UNITS)],
    kind: DamageKind | None = None,
) -> None:
    clear(ctx, who, -levels, kind)


@health.subcommand("revivir", "revive")
def revive(ctx: Context, who: Actors) -> None:
    for character in who:
        if not character.dead:
            raise Refusal(phrase("not-dead", name=named(character)))
        character.dead = False
        if character.kind != "vampire":
            character.blood = max(character.blood, SURVIVING_BLOOD)
        ctx.say(phrase("revived", name=named(character), health=health_line(ctx, character)))


@health.subcommand("muerto", "dead", "muerta", "muere", "dies")
def kill(ctx: Context, who: list[Character]) -> None:
    for character in who:
        if character.dead:
            raise Refusal(phrase("already-dead", name=named(character)))
        character.dead = True
        ctx.say(["💀 ", named(character), ": ", health_line(ctx, character, boxes=False)])


health.show(narrator=False)(status.handler)


def _tell(ctx: Context, character: Character, kind: DamageKind, change: int) -> None:
    levels = guarded(ctx, character, ["−" if change < 0 else "+", phrase(f"levels-{kind}", count=abs(change)), " → "])
    ctx.say(["🩹 " if change < 0 else "💥 ", named(character), ": ", levels, health_line(ctx, character)])


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    if recap.overview:
        recap.characters += [_at_a_glance(ctx, each) for each in player_characters(ctx)]
    elif (own := find_actor(ctx, looking=True)) and ctx.is_me(own.owner):
        recap.characters.append([named(own), ": ", status_text(ctx, own)])


def _at_a_glance(ctx: Context, character: Character) -> Text:
    numbers = [
        health_line(ctx, character, boxes=False),
        phrase("status-blood", held=character.blood, pool=character.blood_pool),
        phrase("status-willpower", held=character.willpower, pool=character.dots("willpower")),
    ]
    return [named(character), f" ({ctx.name_of(character.owner)}): ", join(" · ", numbers)]
