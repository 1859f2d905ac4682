"""`/celeridad`, `/potencia` and `/aguantar`. Each sets an effect that lasts the turn or, out of combat, one roll."""

from typing import Annotated, ClassVar

from senescal import Context, Event, Option, Record, Refusal, Text, command, hookimpl, phrase
from senescal.grammar import Number
from senescal_characters import Character, actor, fitness, guarded, named, rating, require_able
from senescal_combat import Actions, FightEnded, TurnEnded, actions_taken, fighter
from senescal_resources import read_power, spend_willpower, use_power
from senescal_rolling import Pool
from senescal_v20.effects import State, find_effect, set_effect

__all__: list[str] = []


def require_unused(ctx: Context, character: Character, feat: str) -> None:
    if find_effect(ctx, character, feat):
        raise Refusal(phrase(f"feat-already-{feat}", name=named(character)))


def dots_in(ctx: Context, character: Character, discipline: str) -> int:
    if not (dots := character.dots(discipline)):
        raise Refusal(phrase("feat-lacks", name=named(character), trait=character.trait(discipline).name(ctx.language)))
    return dots


def pay_for(ctx: Context, character: Character, discipline: str, level: int) -> Text:
    if character.in_combat:
        ctx.make_public()
    return use_power(ctx, character, *read_power(ctx, character, f"{discipline} {level}"))


def duration(character: Character) -> str:
    return "1 turn" if character.in_combat else "one roll"


CELERITY = Option("celeridad", "celerity", {"edad_oscura": "dark_ages", "v20": "v20"})


class Speed(Record):
    """What Celerity bought this turn, while its effect lasts. Keyed by character."""

    record_name: ClassVar[str] = "v20.physical.Speed"
    belongs_to, copied = Character, False
    eased: int = 0
    extra: int = 0


@command("celeridad", "celerity", examples=["/celeridad", "/celeridad 1", "/celerity"], menu=False)
def celerity(ctx: Context, level: Annotated[int, Number(1, 10)] = 0) -> None:
    character = fighter(ctx)
    level = level or dots_in(ctx, character, "celerity")
    require_unused(ctx, character, "celerity")
    if actions_taken(ctx, character):
        ctx.forbid(phrase("feat-celerity-late", name=named(character)))
    ctx.say(pay_for(ctx, character, "celerity", level))
    gives_actions = ctx.option(CELERITY) == "v20"
    ctx.put(Speed(extra=level) if gives_actions else Speed(eased=level), character.id)
    set_effect(ctx, character, "celerity", "1 turn")
    ctx.say(guarded(ctx, character, phrase("feat-extra" if gives_actions else "feat-eased", count=level)))


def _speed(ctx: Context, character: Character) -> Speed | None:
    speed = ctx.find(Speed, character.id)
    return speed if speed and find_effect(ctx, character, "celerity") else None


@hookimpl
def senescal_actions(ctx: Context, actions: Actions) -> None:
    if speed := _speed(ctx, actions.character):
        actions.eased += speed.eased
        actions.extra += speed.extra


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, TurnEnded | FightEnded):
        for key in event.character_ids:
            ctx.delete(Speed, key)


@command("aguantar", "endure", examples=["/aguantar", "/endure"], menu=False, takes="nothing")
def endure(ctx: Context) -> None:
    character = actor(ctx)
    require_able(ctx, character)
    require_unused(ctx, character, "endurance")
    if not fitness(ctx, character).wound_penalty:
        ctx.forbid(phrase("feat-no-pain", name=named(character)))
    ctx.say([phrase("feat-endures", name=named(character)), spend_willpower(ctx, character)])
    set_effect(ctx, character, "endurance", duration(character))


_FEATS_OF_STRENGTH = ("strength", "potence")


@command("potencia", "potence", examples=["/potencia", "/potence"], menu=False, takes="nothing")
def potence(ctx: Context) -> None:
    character = actor(ctx)
    require_unused(ctx, character, "potence")
    ctx.say(pay_for(ctx, character, "potence", dots_in(ctx, character, "potence")))
    set_effect(ctx, character, "potence", duration(character))


@hookimpl
def senescal_states(states: list[State]) -> None:
    states.append(State(("Celeridad", "Celerity"), public=False))
    states.append(State(("Aguante", "Endurance"), "ignores wounds", public=False))
    states.append(State(("Potencia", "Potence"), public=False, spent_by=_FEATS_OF_STRENGTH))


@hookimpl
def senescal_pool(ctx: Context, pool: Pool) -> None:
    character = pool.character
    if character and (dice := pool.dice_from("celerity")) > 0 and (speed := _speed(ctx, character)):
        pool.add(-min(speed.extra, dice), phrase("feat-part-extra"))
    if character and any(map(pool.uses, _FEATS_OF_STRENGTH)) and find_effect(ctx, character, "potence"):
        # A table may add no Potence dice to pools. What was paid for still counts there.
        pool.add(-pool.dice_from("potence"), phrase("feat-part-successes"))
        pool.automatic += rating(ctx, character, "potence").value
