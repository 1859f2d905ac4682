"""`/fdv` and `/torpor`: with waking and plots, the only ways that Willpower comes back."""

from typing import Annotated

from senescal import Context, Refusal, command, phrase
from senescal.grammar import BECAUSE, DELETE, END, Number
from senescal_characters import Character, guarded, health_line, named
from senescal_characters.parameters import Actors, Shown
from senescal_resources._costs import require_awake, require_vampire, spend_willpower, willpower_note
from senescal_resources._parameters import GIVE, SPEND, Change

MOST_FOR_ROLEPLAY = 2
_UNITS = ("de fuerza de voluntad", "punto de fuerza de voluntad", "puntos de fuerza de voluntad")
Points = Annotated[int, Number(1, 99, units=_UNITS, usual=(1, 2))]


@command(
    "fdv",
    "wp",
    "voluntad",
    "willpower",
    examples=["/fdv", "/fdv -1", "/fdv Yodok +2", "/wp -1", "/wp Yodok +2"],
    reason=BECAUSE,
)
def willpower(ctx: Context, who: Actors, change: Annotated[int, Change(-99, 99, units=_UNITS)]) -> None:
    for character in who:
        if change > 0:
            _award(ctx, character, change)
            continue
        require_awake(ctx, character)
        ctx.say(
            [phrase("willpower-spent", name=named(character), count=-change), spend_willpower(ctx, character, -change)]
        )


@willpower.subcommand(*SPEND, reason=BECAUSE)
def spend(ctx: Context, who: Actors, points: Points = 1) -> None:
    willpower.handler(ctx, who, -points)


@willpower.subcommand(*GIVE, "recuperar", "regain", "recupera", "recuperan", "regains", reason=BECAUSE)
def give(ctx: Context, who: Actors, points: Points = 1) -> None:
    willpower.handler(ctx, who, points)


@willpower.show()
def show_willpower(ctx: Context, who: Shown) -> None:
    for character in who:
        left = phrase("status-willpower", held=character.willpower, pool=character.dots("willpower"))
        ctx.reply([named(character), ": ", guarded(ctx, character, left, phrase("numbers-hidden"))])


def _award(ctx: Context, character: Character, points: int) -> None:
    if not ctx.is_narrator:
        raise Refusal(phrase("willpower-is-awarded"))
    if points > MOST_FOR_ROLEPLAY:
        ctx.forbid(phrase("award-too-high"))
    gained = min(points, character.dots("willpower") - character.willpower)
    character.willpower += gained
    full = guarded(ctx, character, [" ", phrase("at-maximum")]) if gained < points else ""
    ctx.say([phrase("willpower-awarded", name=named(character), count=points), willpower_note(ctx, character), full])


@command("torpor", examples=["/torpor Arnaut", "/torpor Arnaut fin"], narrator=True, menu=False, reason=BECAUSE)
def torpor(ctx: Context, who: list[Character]) -> None:
    for character in who:
        _set_torpor(character, begins=True)
        ctx.say(phrase("torpor-began", name=named(character)))


@torpor.subcommand(*END, *DELETE, "despertar", "wake", reason=BECAUSE)
def end_torpor(ctx: Context, who: list[Character]) -> None:
    for character in who:
        _set_torpor(character, begins=False)
        character.willpower = character.dots("willpower")
        risen = phrase("torpor-ended", name=named(character), health=health_line(ctx, character))
        ctx.say([risen, willpower_note(ctx, character)])


def _set_torpor(character: Character, *, begins: bool) -> None:
    require_vampire(character)
    if character.dead:
        raise Refusal(phrase("too-late", name=named(character)))
    if character.torpor == begins:
        raise Refusal(phrase("in-torpor-already" if begins else "not-in-torpor", name=named(character)))
    character.torpor = begins
