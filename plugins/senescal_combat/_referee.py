"""After every command, move on the fights that it affected, whichever plugin it came from."""

from senescal import Context, Event, hookimpl, italic, phrase
from senescal_characters import Character, CharacterRemoved
from senescal_combat._arena import Arena
from senescal_combat._commands.reminders import wind_reminder
from senescal_combat._defence import Stance, defend_unasked, standing_defence
from senescal_combat._handover import OFFER, hand_over, waiting_on
from senescal_combat._rules.fight import Fight
from senescal_combat._tracker import order_event, tracker
from senescal_resources import NightBegan, SceneEnded

BOARD = "combat.tracker"


@hookimpl(tryfirst=True)
def senescal_finish(ctx: Context) -> None:
    touched = [now for _, now in ctx.changes(Character).values()]
    touched += [ctx.find(Character, key) for key in ctx.changes(Stance)]
    channels = {*ctx.changes(Fight), *(each.channel for each in touched if each and each.in_combat)}
    for channel, fight in ctx.states(Fight).items():
        with ctx.in_channel(channel):
            arena = Arena(ctx, fight)
            if channel in channels or _fitness_changed(arena):
                _settle(arena)
            if channel in channels or channel in ctx.changes(Fight):
                _show(arena, ctx.changes(Fight).get(channel, (fight, fight))[0])


def _fitness_changed(arena: Arena) -> bool:
    """Whether the fight waits for someone who cannot act, or is paused although someone can.

    A `senescal_fitness` hook may answer from its own plugin's records, so this can happen with no fighter changed.
    """
    fight = arena.fight
    if waited := [*fight.acting, *fight.awaiting]:
        return not all(map(arena.can_act, waited))
    return any(map(arena.can_act, fight.present))


def _settle(arena: Arena) -> None:
    while True:
        arena.tell_lapsed(arena.settle())
        if not (attack := arena.fight.awaited):
            return
        standing = standing_defence(arena.ctx, arena.character(attack.target))
        if arena.can_act(attack.target) and (standing == "none" or arena.may_interrupt() or arena.may_fire()):
            return
        defend_unasked(arena, attack, standing)


def _show(arena: Arena, before: Fight | None) -> None:
    ctx, fight = arena.ctx, arena.fight
    if before != fight:
        ctx.emit(order_event(arena))
    if not before or waiting_on(before) != waiting_on(fight):
        hand_over(arena, new_round=not before or (before.turn, before.phase) != (fight.turn, fight.phase))
        wind_reminder(arena)
        if not ctx.audience.channel:
            ctx.say(italic(phrase("room-did-not-see")))
    ctx.board(BOARD, tracker(arena), anew=not before)


def end_fight(arena: Arena) -> None:
    ctx = arena.ctx
    ctx.emit(order_event(arena, over=True))
    for key in arena.fight.present:
        arena.character(key).in_combat = False
    ctx.delete(Fight, ctx.channel)
    ctx.offer(OFFER, [])
    wind_reminder(arena, over=True)
    ctx.board(BOARD, phrase("tracker-over", turn=arena.fight.turn))
    ctx.say(phrase("fight-ended"))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        ctx.delete(Stance, event.character_id)
    if not isinstance(event, (CharacterRemoved, NightBegan, SceneEnded)):
        return
    for channel, fight in ctx.states(Fight).items():
        with ctx.in_channel(channel):
            arena = Arena(ctx, fight)
            if isinstance(event, NightBegan):
                ctx.forbid(phrase("night-in-a-fight"))
                end_fight(arena)
            elif isinstance(event, SceneEnded) and channel == event.channel:
                end_fight(arena)
            elif isinstance(event, CharacterRemoved) and event.character_id in fight.fighters:
                arena.tell_lapsed(arena.leave(event.character_id))
                del fight.fighters[event.character_id]
