"""After every command, move on the fights that it affected, whichever plugin it came from."""

from senescal import Context, Event, hookimpl, italic, phrase
from senescal_characters import Character, CharacterRemoved
from senescal_combat._defence import Stance, defend_unasked, standing_defence
from senescal_combat._encounter import Encounter
from senescal_combat._events import FightEnded
from senescal_combat._prompts import OFFER, moves_now, prompt_next, waiting_on
from senescal_combat._reminders import reset_reminder
from senescal_combat._rules.fight import Fight
from senescal_combat._tracker import order_event, tracker
from senescal_resources import NightBegan, SceneEnded

BOARD = "combat.tracker"


class Affected(set[str]):
    """The channels whose fights this command must settle and show."""


def refresh_fight(ctx: Context, character: Character) -> None:
    """Have their fight, if any, look at them again. For a change that is in another plugin's records."""
    if character.in_combat:
        ctx.scratch(Affected).add(character.channel)


@hookimpl(tryfirst=True)
def senescal_finish(ctx: Context) -> None:
    touched = [now for _, now in ctx.changes(Character).values()]
    for character in filter(None, [*touched, *(ctx.find(Character, key) for key in ctx.changes(Stance))]):
        refresh_fight(ctx, character)
    affected = ctx.scratch(Affected)
    affected.update(ctx.changes(Fight))
    for channel, fight in ctx.states(Fight).items():
        with ctx.in_channel(channel):
            encounter = Encounter(ctx, fight)
            if channel in affected or _fitness_changed(encounter):
                affected.add(channel)
                _settle(encounter)


@hookimpl(specname="senescal_finish", trylast=True)
def show_fights(ctx: Context) -> None:
    """It runs last, so that the prompt and the tracker show what other plugins made of the command."""
    for channel in sorted(ctx.scratch(Affected)):
        if fight := ctx.find(Fight, channel):
            with ctx.in_channel(channel):
                _show(Encounter(ctx, fight), ctx.changes(Fight).get(channel, (fight, fight))[0])


def _fitness_changed(encounter: Encounter) -> bool:
    """Whether the fight waits for someone who cannot act, or is paused although someone can.

    A `senescal_fitness` hook may answer from its own plugin's records, so this can happen with no fighter changed.
    """
    fight = encounter.fight
    if waited := [*fight.acting, *fight.awaiting]:
        return not all(map(encounter.can_act, waited))
    return any(map(encounter.can_act, fight.present))


def _settle(encounter: Encounter) -> None:
    while True:
        encounter.count_actions()
        encounter.tell_lapsed(encounter.settle())
        if not (attack := encounter.fight.awaited):
            return
        standing = standing_defence(encounter.ctx, encounter.character(attack.target))
        may_defend = attack.legal_defences and encounter.can_act(attack.target)
        if may_defend and (standing == "none" or encounter.may_interrupt() or encounter.may_fire()):
            return
        defend_unasked(encounter, attack, standing)


def _show(encounter: Encounter, before: Fight | None) -> None:
    ctx, fight = encounter.ctx, encounter.fight
    if before != fight:
        ctx.emit(order_event(encounter))
    waited, moves = before and waiting_on(before), moves_now(encounter)
    fight.offered = [choice.command for each in moves for choice in each.choices]
    if waited == waiting_on(fight):
        ctx.board(BOARD, tracker(encounter))
        return
    # A fight cannot wait in secret for someone who was never told.
    with ctx.in_public():
        prompt_next(encounter, moves, new_round=not before or (before.turn, before.phase) != (fight.turn, fight.phase))
        reset_reminder(encounter)
        if not ctx.audience.channel:
            ctx.say(italic(phrase("room-did-not-see")))
        ctx.board(BOARD, tracker(encounter), anew=not before)


def end_fight(encounter: Encounter) -> None:
    ctx = encounter.ctx
    ctx.emit(order_event(encounter, over=True))
    for key in encounter.fight.present:
        encounter.character(key).in_combat = False
    ctx.delete(Fight, ctx.channel)
    ctx.offer(OFFER, [])
    reset_reminder(encounter, over=True)
    ctx.board(BOARD, phrase("tracker-over", turn=encounter.fight.turn))
    ctx.say(phrase("fight-ended"))
    ctx.emit(FightEnded(character_ids=list(encounter.fight.fighters)))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        ctx.delete(Stance, event.character_id)
    if not isinstance(event, CharacterRemoved | NightBegan | SceneEnded):
        return
    for channel, fight in ctx.states(Fight).items():
        with ctx.in_channel(channel):
            encounter = Encounter(ctx, fight)
            if isinstance(event, NightBegan):
                ctx.forbid(phrase("night-in-a-fight"))
                end_fight(encounter)
            elif isinstance(event, SceneEnded) and channel == event.channel:
                end_fight(encounter)
            elif isinstance(event, CharacterRemoved) and event.character_id in fight.fighters:
                encounter.tell_lapsed(encounter.leave(event.character_id))
                del fight.fighters[event.character_id]
