"""`/celeridad`."""

from typing import ClassVar

from senescal import Context, Event, Option, Record, command, hookimpl, not_understood, phrase
from senescal_characters import Character, CharacterRemoved, guarded, named
from senescal_combat import Actions, FightEnded, TurnEnded, actions_taken, fighter
from senescal_rolling import Pool
from senescal_v20.effects import State, find_effect, set_effect
from senescal_v20.physical._feats import dots_in, pay_for, require_unused

CELERITY = Option("celeridad", "celerity", {"edad_oscura": "dark_ages", "v20": "v20"})
_LEVELS = [str(level) for level in range(1, 11)]


class Speed(Record):
    """What Celerity bought this turn, while its effect lasts. Keyed by character."""

    record_name: ClassVar[str] = "v20.physical.Speed"
    eased: int = 0
    extra: int = 0


@command("celeridad", "celerity", examples=["/celeridad", "/celeridad 1", "/celerity"], menu=False)
def celerity(ctx: Context) -> None:
    character = fighter(ctx)
    if ctx.text and ctx.text not in _LEVELS:
        raise not_understood(ctx.text, phrase("feat-celerity-usage"))
    level = int(ctx.text or dots_in(ctx, character, "celerity"))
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
def senescal_options() -> list[Option]:
    return [CELERITY]


@hookimpl
def senescal_states(states: list[State]) -> None:
    states.append(State(("Celeridad", "Celerity"), public=False))


@hookimpl
def senescal_actions(ctx: Context, actions: Actions) -> None:
    if speed := _speed(ctx, actions.character):
        actions.eased += speed.eased
        actions.extra += speed.extra


@hookimpl
def senescal_pool(ctx: Context, pool: Pool) -> None:
    if pool.character and (dice := pool.dice_from("celerity")) > 0 and (speed := _speed(ctx, pool.character)):
        pool.add(-min(speed.extra, dice), phrase("feat-part-extra"))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, TurnEnded | FightEnded):
        for key in event.character_ids:
            ctx.delete(Speed, key)
    elif isinstance(event, CharacterRemoved):
        ctx.delete(Speed, event.character_id)
