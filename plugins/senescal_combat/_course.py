"""Start, join, leave and end a fight, and move it on after every command that affects it."""

from typing import Annotated

from senescal import Audience, Context, Event, Refusal, Text, bold, command, dice, hookimpl, italic, phrase, working
from senescal.grammar import ADD, BECAUSE, END, NEW, START, Number
from senescal_characters import Character, CharacterRemoved, guarded, named
from senescal_characters.parameters import Actors, ChannelName, OnlyNames
from senescal_combat._attacks import Planned, make_planned_attack
from senescal_combat._defence import Stance, defend_unasked, standing_defence
from senescal_combat._encounter import Encounter, encounter_here
from senescal_combat._fight import Fight
from senescal_combat._hooks import COMBATANTS, FightEnded
from senescal_combat._prompts import HIDDEN_OFFER, OFFER, moves_now, prompt_next, reset_reminder, waiting_on
from senescal_combat._tracker import order_event, tracker
from senescal_resources import NightBegan, SceneEnded
from senescal_rolling import build_pool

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
            if make_planned_attack(encounter):
                continue
            _tell_plans(encounter)
            return
        standing = attack.answer or standing_defence(encounter.ctx, encounter.character(attack.target))
        may_defend = attack.legal_defences and encounter.can_act(attack.target)
        if may_defend and (standing == "none" or encounter.may_interrupt() or encounter.may_fire()):
            _tell_plans(encounter)
            return
        defend_unasked(encounter, attack, standing)


def _tell_plans(encounter: Encounter) -> None:
    planned, fighters = encounter.ctx.scratch(Planned), encounter.fight.present
    if waiting := [key for key in fighters if key in planned and fighters[key].turn.order]:
        encounter.ctx.say(phrase("will-attack", names=encounter.names(waiting), count=len(waiting)))


def _show(encounter: Encounter, before: Fight | None) -> None:
    ctx, fight = encounter.ctx, encounter.fight
    if before != fight:
        ctx.emit(order_event(encounter))
    waited, moves = before and waiting_on(before), moves_now(encounter)
    fight.offered = [choice.command for each in moves for choice in each.choices]
    fight.offered += [target.id for each in moves for target in each.targets]
    if waited == waiting_on(fight):
        ctx.board(BOARD, tracker(encounter), pinned=True)
        return
    # A fight cannot wait in secret for someone who was never told.
    # Nor is a room left waiting after a hidden NPC's turn, which its Narrador plays in private.
    left_waiting = before and any(encounter.character(key).hidden for key in before.waiting_for) and before.shown
    with ctx.speaking_to(Audience(channel=ctx.channel)) if left_waiting else ctx.in_public():
        fight.shown |= bool(ctx.audience.channel)
        prompt_next(encounter, moves)
        reset_reminder(encounter)
        if not ctx.audience.channel:
            ctx.say(italic(phrase("room-did-not-see")))
        ctx.board(BOARD, tracker(encounter), anew=not before, pinned=True)


def end_fight(encounter: Encounter) -> None:
    ctx = encounter.ctx
    ctx.emit(order_event(encounter, over=True))
    for key in encounter.fight.present:
        encounter.character(key).in_combat = False
    ctx.delete(Fight, ctx.channel)
    ctx.offer(OFFER, [])
    ctx.offer(HIDDEN_OFFER, [])
    reset_reminder(encounter, over=True)
    ctx.board(BOARD, phrase("tracker-over", turn=encounter.fight.turn))
    ctx.say(phrase("fight-ended"))
    ctx.emit(FightEnded(character_ids=list(encounter.fight.fighters)))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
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


HIGHEST_INITIATIVE = 999


@command(
    "combate",
    "combat",
    examples=["/combate todos, Guardia", "/combate fin", "/combat all, Guard", "/combat end"],
    narrator=True,
    menu=False,
    keywords=(*START, *NEW, *ADD, "entre", "between", "meter"),
)
def combat(ctx: Context, who: Annotated[list[Character] | None, OnlyNames()] = None) -> None:
    characters = who or OnlyNames().everyone(ctx)
    fight = ctx.find(Fight, ctx.channel)
    newcomers = [each for each in characters if not (fight and each.id in fight.present)]
    if not newcomers:
        raise Refusal(phrase("all-in-already" if characters else "nobody-to-fight"))
    begins = not fight
    if not fight:
        ctx.put(fight := Fight(), ctx.channel)
        ctx.say(phrase("fight-began"))
    for character in newcomers:
        _enter(Encounter(ctx, fight), character)
    if begins:
        Encounter(ctx, fight).begin_turn()


@combat.subcommand(*END, "terminado")
def end_combat(ctx: Context, channel: Annotated[str, ChannelName()] = "") -> None:
    if channel and channel != ctx.channel:
        ctx.say(phrase("fight-ended-in", channel=bold(ctx.channels[channel])))
    with ctx.in_channel(channel or ctx.channel):
        end_fight(encounter_here(ctx))


def _enter(encounter: Encounter, character: Character, value: int | None = None) -> None:
    ctx, fight = encounter.ctx, encounter.fight
    if character.id not in fight.present:
        if character.in_combat:
            raise Refusal(phrase("fighting-elsewhere", name=named(character)))
        if len(fight.present) >= ctx.limit(COMBATANTS):
            raise Refusal(phrase("too-many-combatants", limit=ctx.limit(COMBATANTS)))
    how: Text = ""
    if value is None and character.id in fight.fighters:
        value = fight.fighters[character.id].initiative
    elif value is None:
        pool = build_pool(ctx, character, traits=["dexterity", "wits"], purpose="initiative")
        (die,) = ctx.dice.roll()
        value = max(die + pool.size, 0)
        total = [named(character, strong=False), ": ", dice([die]), " + ", pool.working()]
        how = guarded(ctx, character, ["\n", working(total)])
    encounter.join(character.id, value)
    character.in_combat, character.channel = True, ctx.channel
    late = [" ", phrase("starts-next-turn")] if fight.fighters[character.id].first_turn > fight.turn else ""
    encounter.tell_unnoticed(character.id, [phrase("initiative", name=named(character), value=value), late, how])


@command(
    "iniciativa", "init", "initiative", examples=["/iniciativa", "/iniciativa Yodok 12", "/init Yodok 12"], menu=False
)
def initiative(ctx: Context, who: Actors, value: Annotated[int | None, Number(0, HIGHEST_INITIATIVE)] = None) -> None:
    if value is not None:
        ctx.require_narrator()
    encounter = encounter_here(ctx)
    ctx.make_public()
    for character in who:
        if value is None and character.id in encounter.fight.present:
            raise Refusal(phrase("rolled-already", name=named(character)))
        _enter(encounter, character, value)


@command("retirar", "remove", examples=["/retirar Guardia", "/remove Guard"], narrator=True, menu=False, reason=BECAUSE)
def remove(ctx: Context, who: Annotated[list[Character], OnlyNames()]) -> None:
    for character in who:
        encounter = encounter_here(ctx)
        encounter.fighter(character)
        ctx.say(phrase("left-the-fight", name=named(character)))
        encounter.tell_lapsed(encounter.leave(character.id))
        character.in_combat = False


@command("orden", "order", examples=["/orden", "/order"], shows=True)
def order(ctx: Context) -> None:
    encounter = encounter_here(ctx)
    ctx.emit(order_event(encounter))
    ctx.reply(tracker(encounter))


combat.show(narrator=False)(order.handler)
initiative.show()(order.handler)


@command("siguiente", "next", examples=["/siguiente", "/next"], narrator=True, menu=False, takes="nothing")
def skip(ctx: Context) -> None:
    encounter = encounter_here(ctx)
    if attack := encounter.fight.awaited:
        defend_unasked(encounter, attack, standing_defence(ctx, encounter.character(attack.target)))
    elif acting := encounter.fight.acting:
        for key in acting:
            encounter.tell_unnoticed(key, phrase("passes", name=encounter.names([key])))
            encounter.act(key)
    else:
        ctx.reply(phrase("fight-paused"))
