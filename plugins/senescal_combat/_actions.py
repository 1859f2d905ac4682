"""Actions other than attacks: move, follow, delay, interrupt and hasten."""

from typing import Annotated

from senescal import Context, Event, Refusal, command, hookimpl, italic, phrase
from senescal.grammar import BECAUSE, Number
from senescal_characters import Character, named, reference
from senescal_combat._encounter import Encounter, combatant, encounter_here
from senescal_combat._hooks import ACTIONS, FOLLOWING, HASTE, SEVERAL_ACTIONS
from senescal_combat._parameters import Foe
from senescal_combat._turns import Turns
from senescal_resources import spend_willpower
from senescal_rolling import Contest, Modifiers, Opponents, PoolText, build_pool, roll_pool, roll_typed, start_contest


def take_action(ctx: Context, kind: str = "other") -> tuple[Encounter, Character]:
    encounter, character = combatant(ctx)
    encounter.take_action(character, kind)
    return encounter, character


@command("acciones", "actions", examples=["/acciones 2", "/actions 2"])
def declare(ctx: Context, count: Annotated[int, Number(1, usual=(2, 3, 4))]) -> None:
    encounter, character = combatant(ctx)
    if count > ctx.limit(ACTIONS):
        raise Refusal(phrase("too-many-actions", limit=ctx.limit(ACTIONS)))
    encounter.check(encounter.declare_breach(character.id), character)
    encounter.fighter(character).turn.declared = count
    strained = count > 1 and ctx.option(SEVERAL_ACTIONS) == "edad_oscura"
    strain = phrase("strain-eased") if encounter.fighter(character).turn.eased else phrase("strain")
    ctx.say([phrase("declared", name=named(character), count=count), [" ", strain] if strained else ""])


@command(
    "accion",
    "action",
    examples=[
        "/accion destreza + atletismo # salto la mesa",
        "/accion # atranco la puerta",
        "/action # I bar the door",
    ],
    menu=False,
    reason=(*BECAUSE, "to"),
)
def action(
    ctx: Context, pool: Annotated[str, PoolText()] = "", against: Opponents = None, modifiers: Modifiers = ""
) -> None:
    _, character = take_action(ctx)
    if pool or against or modifiers:
        opponents = against and f"contra {','.join(map(reference, against.opponents))} {against.pool}"
        roll_typed(
            ctx,
            character,
            f"{pool} {modifiers} {opponents or ''}",
            purpose="action",
            title=phrase("acts", name=named(character)),
        )
    else:
        ctx.say([phrase("acts", name=named(character)), "."])


@command("correr", "run", examples=["/correr", "/run"], menu=False)
def run(ctx: Context, where: str = "") -> None:
    _, character = take_action(ctx, "run")
    ctx.say([phrase("runs", name=named(character)), [" ", italic(where)] if where else "", "."])


FLEEING_TRAITS = ("dexterity", "athletics")


@command("huir", "flee", examples=["/huir", "/flee"], menu=False, reason=(*BECAUSE, "hacia", "towards", "through"))
def flee(ctx: Context, modifiers: Modifiers = "") -> None:
    encounter, character = take_action(ctx, "run")
    enemies = encounter.enemies_of(character)
    chase = {each.id: build_pool(ctx, each, traits=FLEEING_TRAITS, purpose="resist").size for each in enemies}
    if not (chaser := max(enemies, key=lambda each: chase[each.id], default=None)):
        _get_away(encounter, character)
        return
    pool = build_pool(ctx, character, modifiers, traits=FLEEING_TRAITS, purpose="action")
    roll = roll_pool(ctx, pool, phrase("flees", name=named(character)))
    start_contest(ctx, roll, [chaser], at_once=True, tag="combat.flee")


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, Contest) and event.tag == "combat.flee" and event.wins:
        encounter = encounter_here(ctx)
        _get_away(encounter, encounter.character(event.character_id))


def _get_away(encounter: Encounter, character: Character) -> None:
    encounter.ctx.say(phrase("gets-away", name=named(character)), place="first")
    encounter.tell_lapsed(encounter.leave(character.id))
    character.in_combat = False


@command("pasar", "pass", examples=["/pasar", "/pass"], menu=False, takes="nothing")
def pass_(ctx: Context) -> None:
    encounter, character = combatant(ctx, visibly=False)
    encounter.take_action(character, "pass")
    encounter.tell_unnoticed(character.id, phrase("passes", name=encounter.names([character.id])))


@command("mover", "move", examples=["/mover hacia la puerta", "/move towards the door"], menu=False)
def move(ctx: Context, where: str = "") -> None:
    encounter, character = combatant(ctx)
    encounter.check_able(character)
    ctx.say([phrase("moves", name=named(character)), [" ", italic(where)] if where else "", "."])


NO = ("no", "no", "paso", "pass")


@command("seguir", "follow", examples=["/seguir Guardia", "/follow Guard"], menu=False)
def follow(ctx: Context, target: Foe) -> None:
    encounter, character = combatant(ctx)
    encounter.check_opponent(character, target)
    follower, followed = encounter.fighter(character), encounter.fighter(target)
    encounter.check_able(character)
    encounter.check(encounter.follow_breach(target.id), target)
    if followed.initiative > follower.initiative and ctx.option(FOLLOWING) == "narrador" and not ctx.is_narrator:
        raise Refusal(phrase("follow-faster", name=named(target)))
    encounter.follow(character.id, target.id)
    ctx.say(
        phrase(
            "follows", name=named(character), own=follower.initiative, target=named(target), value=followed.initiative
        )
    )


@command("retrasar", "delay", examples=["/retrasar 3", "/delay 3"], menu=False)
def delay(ctx: Context, value: Annotated[int, Number(0, 999, usual=(0, 1, 3, 5), after=("hasta", "until"))]) -> None:
    encounter, character = combatant(ctx)
    encounter.check(encounter.delay_breach(character.id, value), character)
    encounter.delay(character.id, value)
    ctx.say(phrase("delays", name=named(character), value=value))


@command("interrumpir", "interrupt", examples=["/interrumpir", "/interrupt"], menu=False)
def interrupt(ctx: Context) -> None:
    encounter, character = combatant(ctx, Turns.may_interrupt)
    encounter.check(encounter.interrupt_breach(character.id), character)
    settled = not encounter.fight.awaited
    encounter.interrupt(character.id)
    ctx.say(phrase("interrupts", name=named(character), value=encounter.fighter(character).value))
    if settled:
        ctx.say(italic(phrase("interruption-came-first")))


@interrupt.subcommand(*NO)
def let_pass(ctx: Context) -> None:
    encounter, character = combatant(ctx, _may_step_in, visibly=False)
    if not (attack := encounter.fight.awaited) or character.id not in _may_step_in(encounter):
        raise Refusal(phrase("nothing-to-let-pass", name=named(character)))
    attack.declined.append(character.id)
    encounter.tell_unnoticed(character.id, phrase("lets-pass", name=encounter.names([character.id])))


def _may_step_in(turns: Turns) -> list[str]:
    return list(dict.fromkeys([*turns.may_interrupt(), *turns.may_fire()]))


@command("apresurar", "hasten", examples=["/apresurar", "/hasten"], menu=False, takes="nothing")
def hasten(ctx: Context) -> None:
    encounter, character = combatant(
        ctx, lambda turns: [key for key in turns.fight.present if not turns.hasten_breach(key)]
    )
    encounter.check(encounter.hasten_breach(character.id), character)
    paid = spend_willpower(ctx, character) if ctx.option(HASTE) == "fdv" else ""
    encounter.hasten(character.id)
    ctx.say([phrase("hastens", name=named(character)), paid])
