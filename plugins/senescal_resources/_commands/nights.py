"""`/despertar`, `/noche` and `/escena`."""

import re

from senescal import Audience, Context, Refusal, Text, command, fold, join, phrase
from senescal_characters import Character, actor, fitness, guarded, named
from senescal_resources._events import NightBegan, SceneEnded
from senescal_resources._records import Calendar, NightState, Scene
from senescal_resources._spending import pay, price, require_awake, willpower_note

LONGEST_TITLE = 100
_END = r"(fin|final|end|terminar|termina|acabar|cerrar)( (de |of )?(la |the )?(escena|scene))?[.!]?"


@command("despertar", "wake", examples=["/despertar", "/wake"], menu=False)
def wake(ctx: Context) -> None:
    if ctx.text:
        raise Refusal(phrase("takes-nothing"))
    character = actor(ctx)
    require_awake(ctx, character)
    if ctx.state(NightState, character.id).woke_in == ctx.state(Calendar).night:
        ctx.forbid(phrase("awake-already", name=named(character)))
    ctx.say(_wake(ctx, character))


def _wake(ctx: Context, character: Character) -> Text:
    paid: Text = ""
    if character.kind == "vampire":
        cost = price(ctx, character, character.wake_cost, "wake")
        if cost.amount > character.blood:
            numbers = [" ", phrase("blood-short-by", needed=cost.amount, held=character.blood)]
            return phrase("cannot-wake", name=named(character), numbers=guarded(ctx, character, numbers))
        paid = pay(ctx, cost)
    ctx.state(NightState, character.id).woke_in = ctx.state(Calendar).night
    character.willpower = min(character.willpower + 1, character.dots("willpower"))
    return [phrase("woke", name=named(character)), paid, willpower_note(ctx, character)]


@command("noche", "night", examples=["/noche", "/noche La feria de San Juan", "/night"], narrator=True, menu=False)
def night(ctx: Context) -> None:
    if not ctx.private:
        ctx.audience = Audience(channel="*")
    calendar = ctx.state(Calendar)
    calendar.night += 1
    ctx.emit(NightBegan(number=calendar.night))
    ctx.chapter([phrase("night-title", number=calendar.night), ctx.text and f": {ctx.text}"])
    characters = sorted(ctx.states(Character).values(), key=lambda each: (each.created, each.name))
    for channel in sorted({ctx.channel, *(each.channel for each in characters)}):
        ctx.emit(SceneEnded(channel=channel))
    _close_scene(ctx, characters)
    for character in characters:
        if character.kind != "vampire" and not character.dead:
            character.blood = min(character.blood + 1, character.blood_pool)
        if character.owner and fitness(ctx, character).awake:
            ctx.say(_wake(ctx, character))


@command(
    "escena", "scene", examples=["/escena La cripta", "/escena fin", "/scene The crypt", "/scene end"], narrator=True
)
def scene(ctx: Context) -> None:
    if not ctx.text:
        raise Refusal(phrase("scene-usage"))
    if len(ctx.text) > LONGEST_TITLE:
        raise Refusal(phrase("scene-title-too-long", limit=LONGEST_TITLE))
    title = "" if re.fullmatch(_END, fold(ctx.text)) else ctx.text
    ctx.chapter(phrase("scene-titled", title=title) if title else phrase("scene-title"), 2)
    ctx.delete(Scene, ctx.channel)
    # Anyone may read the stored title, so one given in private or with a spoiler stays in the chronicle only.
    if title and ctx.audience.channel and "||" not in title:
        ctx.put(Scene(title=title), ctx.channel)
    ctx.emit(SceneEnded())
    _close_scene(ctx, [each for each in ctx.states(Character).values() if each.channel == ctx.channel])


def _close_scene(ctx: Context, characters: list[Character]) -> None:
    faded: list[Text] = []
    for character in characters:
        tonight = ctx.state(NightState, character.id)
        if character.owner and (character.boosts or tonight.masked) and character.condition not in ("dead", "dying"):
            faded.append(named(character))
        character.boosts, tonight.masked = {}, False
        if character.condition == "dying":
            character.dead = True
            death = phrase("bled-out", name=named(character))
            ctx.say(guarded(ctx, character, death) if character.hidden else death)
    if faded:
        ctx.say(phrase("effects-fade", names=join(", ", faded)))
