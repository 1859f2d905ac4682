"""`/despertar`, `/noche`, `/escena` and `/ausente`."""

from collections.abc import Iterator
from typing import Annotated

from senescal import Audience, Context, Refusal, Text, command, join, phrase
from senescal.grammar import BECAUSE, DELETE, END, NEW, START, OneOf, Parameter, Reading, Unclear, Words, clean_name
from senescal_characters import Character, fitness, guarded, health_line, named, player_characters
from senescal_characters.parameters import Actors, OwnCharacters
from senescal_resources._costs import blood_note, pay, price, require_awake, willpower_note
from senescal_resources._dates import LAST_YEAR, night_title, today
from senescal_resources._hooks import AGGRAVATED, NATURAL_HEALING, NIGHTS_AT_ONCE, NightBegan, SceneEnded, TimePassed
from senescal_resources._records import (
    Calendar,
    NightState,
    Recovery,
    Scene,
    finish_rest,
    heal_by_feeding,
    heal_naturally,
    night_number,
    scene_title,
)
from senescal_resources._vessels import SAFE_DRINK

LONGEST_TITLE = 100
LONGEST_SPAN = 365_243
"""A thousand years."""
_NIGHTS_IN = {
    **dict.fromkeys(("noche", "noches", "dia", "dias", "night", "nights", "day", "days"), 1),
    **dict.fromkeys(("semana", "semanas", "week", "weeks"), 7),
    **dict.fromkeys(("mes", "meses", "month", "months"), 30),
}
_LATER = ("después", "más tarde", "later", "pass")
_SATED = ("saciados", "sated", "saciado", "saciada", "saciadas")
_PASS = ("pasar", "pass", "pasa", "pasan", "pasaron", "han pasado", "transcurren", "avanzar", "saltar", "skip")


class Nights(Parameter[int]):
    """`+3`, `3 noches` or `una semana`. Unless it is `sure` to be there, `3 noches de lluvia` may be a title."""

    label = phrase("some-nights")

    def __init__(self, *, sure: bool = False) -> None:
        super().__init__()
        self._sure = sure

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        each = _NIGHTS_IN.get(words[1], 0)
        if (number := 1 if each and words[0] == "a" else words.number()) is None or words.lead:
            return
        length = 1 + bool(each)
        length += words.after(length).starts(*_LATER)
        count, rest = number * (each or 1), words.after(length)
        if self._sure or words[0][0] in "+-" or length > 2 or not rest or rest.starts(*_SATED, ":", ",", "."):
            if count < 1:
                raise Refusal(phrase("nights-out-of-range", limit=ctx.limit(NIGHTS_AT_ONCE)))
            yield Reading(count, length)
        elif each and count > 1:
            raise Unclear(phrase("nights-or-title"), words.text(), [f"+{count} {rest.text()}", f'"{words.text()}"'])

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return ["+1", "+3", "+7", "+30"]


class Title(Parameter[str]):
    label, free = phrase("a-title"), True

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        title = clean_name(words.text())
        # "Nueva York" keeps its first word, although that is a keyword.
        if not words.earlier and not words.opens and ctx.text[:1].isupper() and not words.lead:
            title = clean_name(ctx.text)
        if len(title) > LONGEST_TITLE:
            raise Refusal(phrase("title-too-long", limit=LONGEST_TITLE))
        if not words.starts(*DELETE, *END[:2], *_SATED) or (words.text(1).istitle() and len(words) > 1):
            yield Reading(title, len(words))


Sated = Annotated[bool, OneOf({True: _SATED})]


@command("despertar", "wake", examples=["/despertar", "/wake"], menu=False)
def wake(ctx: Context, who: Actors) -> None:
    for character in who:
        require_awake(ctx, character)
        if ctx.state(NightState, character.id).woke_in == night_number(ctx):
            ctx.forbid(phrase("awake-already", name=named(character)))
        blood = character.blood
        ctx.say(_waking_line(ctx, character, _wake(ctx, character), blood))


def _wake(ctx: Context, character: Character) -> float:
    """Wake them and return 0, or return the blood that it would cost if they have too little."""
    if character.kind == "vampire":
        cost = price(ctx, character, character.wake_cost, "wake")
        if cost.amount > character.blood:
            return cost.amount
        pay(ctx, cost)
    ctx.state(NightState, character.id).woke_in = night_number(ctx)
    character.willpower = min(character.willpower + 1, character.dots("willpower"))
    return 0


def _waking_line(ctx: Context, character: Character, unpaid: float, blood_before: float) -> Text:
    paid = (
        blood_note(ctx, character, character.blood - blood_before)
        if character.blood != blood_before and character.kind == "vampire"
        else ""
    )
    if not unpaid:
        return [phrase("woke", name=named(character)), paid, willpower_note(ctx, character)]
    numbers = guarded(ctx, character, [" ", phrase("blood-short-by", needed=unpaid, held=character.blood)])
    asleep = phrase("cannot-wake", name=named(character), numbers=numbers)
    return [phrase("woke-at-first", name=named(character)), paid, "\n", asleep] if paid else asleep


@command(
    "noche",
    "night",
    examples=["/noche", "/noche La feria de San Juan", "/noche +7 saciados", "/night", "/night +7 sated"],
    narrator=True,
    menu=False,
    keywords=(*NEW, *START, "siguiente", "next"),
)
def night(
    ctx: Context, count: Annotated[int, Nights()] = 1, sated: Sated = False, title: Annotated[str, Title()] = ""
) -> None:
    if count > ctx.limit(NIGHTS_AT_ONCE) and not sated:
        raise Refusal(phrase("nights-out-of-range", limit=ctx.limit(NIGHTS_AT_ONCE)))
    if count > LONGEST_SPAN or ((day := today(ctx)) and day.year + count // 365 > LAST_YEAR):
        raise Refusal(phrase("downtime-too-long"))
    if not ctx.private:
        ctx.audience = Audience(channel="*")
    everyone = sorted(ctx.states(Character).values(), key=lambda each: (each.created, each.name))
    present = [each for each in everyone if not each.away]
    before = {each.id: (each.blood, each.wounds) for each in present}
    unpaid = _pass_nights(ctx, everyone, count, sated=sated)
    ctx.chapter([night_title(ctx), title and f": {title}"])
    _tell_time(ctx, count, sated=sated)
    for character in present:
        blood, wounds = before[character.id]
        if character.id in unpaid:
            ctx.say(_waking_line(ctx, character, unpaid[character.id], blood))
        if character.owner and character.wounds < wounds:
            ctx.say(phrase("healed", name=named(character), what="", health=health_line(ctx, character)))
    if absent := [named(each) for each in everyone if each.away and each.owner]:
        ctx.say(phrase("nights-away", names=join(", ", absent), count=len(absent)))
    ctx.emit(TimePassed(nights=count, number=night_number(ctx), sated=sated))


@night.subcommand(*_PASS)
def pass_nights(
    ctx: Context, count: Annotated[int, Nights(sure=True)], sated: Sated = False, title: Annotated[str, Title()] = ""
) -> None:
    night.handler(ctx, count, sated, title)


@night.show(narrator=False)
def show_night(ctx: Context) -> Text:
    return join("\n", [night_title(ctx), phrase("night-hint")])


def _pass_nights(ctx: Context, everyone: list[Character], count: int, *, sated: bool) -> dict[str, float]:
    """It returns what `_wake` said of each player's character who tried to wake."""
    present, calendar = [each for each in everyone if not each.away], ctx.state(Calendar)
    unpaid: dict[str, float] = {}
    heard = min(count, ctx.limit(NIGHTS_AT_ONCE))
    calendar.night += count - heard
    for passed in range(heard):
        calendar.night += 1
        ctx.emit(NightBegan(number=calendar.night))
        if not passed:  # No scene is played in the nights between.
            for channel in sorted(ctx.channels):
                ctx.emit(SceneEnded(channel=channel))
            _close_scene(ctx, everyone)
        # Fed nights are all alike, so they are worked out at once.
        for character in () if sated else present:
            _recover(ctx, character, 1)
            if character.owner and fitness(ctx, character).awake:
                unpaid[character.id] = _wake(ctx, character)
    for character in present if sated else ():
        _recover(ctx, character, count)
        if fitness(ctx, character).awake:
            _feed(ctx, character, count)
            unpaid |= {character.id: 0} if character.owner else {}
    return unpaid


def _tell_time(ctx: Context, count: int, *, sated: bool) -> None:
    if count > 1 or sated:
        ctx.say(phrase("nights-passed-sated" if sated else "nights-passed", count=count))


def _recover(ctx: Context, character: Character, nights: int) -> None:
    if character.dead:
        return
    recovery = ctx.state(Recovery, character.id)
    finish_rest(character, recovery)
    if character.kind != "vampire":
        character.blood = min(character.blood + nights, character.blood_pool)
        if ctx.option(NATURAL_HEALING) == "si":
            heal_naturally(character, recovery, nights)


def _feed(ctx: Context, character: Character, nights: int) -> None:
    """Each night a vampire takes a safe drink, and waking is paid from it."""
    character.willpower = min(character.willpower + nights, character.dots("willpower"))
    if character.owner:
        ctx.state(NightState, character.id).woke_in = night_number(ctx)
    if character.kind == "vampire":
        points, may_rest = max(SAFE_DRINK - character.wake_cost, 0) * nights, ctx.option(AGGRAVATED) == "reposo"
        heal_by_feeding(character, ctx.state(Recovery, character.id), points, may_rest=may_rest)


@command(
    "escena",
    "scene",
    examples=["/escena La cripta", "/escena fin", "/scene The crypt", "/scene end"],
    narrator=True,
    keywords=(*NEW, *START),
)
def scene(ctx: Context, title: Annotated[str, Title()]) -> None:
    ctx.chapter(phrase("scene-titled", title=title) if title else phrase("scene-title"), 2)
    ctx.delete(Scene, ctx.channel)
    # Anyone may read the stored title, so one given in private stays in the chronicle only.
    if title and ctx.audience.channel:
        ctx.put(Scene(title=title), ctx.channel)
    ctx.emit(SceneEnded())
    _close_scene(ctx, [each for each in ctx.states(Character).values() if each.channel == ctx.channel])


@scene.subcommand(*END)
def end_scene(ctx: Context) -> None:
    scene.handler(ctx, "")


@scene.show(narrator=False)
def show_scene(ctx: Context) -> Text:
    now = phrase("scene-titled", title=title) if (title := scene_title(ctx)) else phrase("scene-untitled")
    return join("\n", [now, phrase("scene-hint") if ctx.is_narrator else ""])


def _close_scene(ctx: Context, characters: list[Character]) -> None:
    faded: list[Text] = []
    for character in characters:
        tonight = ctx.state(NightState, character.id)
        if character.owner and (character.boosts or tonight.masked) and character.condition not in ("dead", "dying"):
            faded.append(named(character))
        character.boosts, tonight.masked = {}, False
        if character.condition == "dying" and not character.away:
            character.dead = True
            death = phrase("bled-out", name=named(character))
            ctx.say(guarded(ctx, character, death) if character.hidden else death)
    if faded:
        ctx.say(phrase("effects-fade", names=join(", ", faded)))


class Absentees(OwnCharacters):
    only_names = True

    def everyone(self, ctx: Context) -> list[Character]:
        """Elsewhere `todos` leaves out those who are away, who are the ones to bring back."""
        return player_characters(ctx)


Who = Annotated[list[Character], Absentees(looking=True)]


@command(
    "ausente",
    "away",
    examples=["/ausente", "/ausente Arnaut", "/ausente Arnaut fin", "/away"],
    menu=False,
    reason=BECAUSE,
)
def away(ctx: Context, who: Who) -> None:
    for character in who:
        character.away = True
    ctx.say(phrase("away-began", names=join(", ", map(named, who)), count=len(who)))


@away.subcommand(*END, "no", "vuelve", "vuelvo", "volver", "back")
def come_back(ctx: Context, who: Who) -> None:
    for character in who:
        character.away = False
    ctx.say(phrase("away-ended", names=join(", ", map(named, who)), count=len(who)))
