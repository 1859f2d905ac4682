"""What a fight does to pools, soak and costs, through the hooks that any plugin can use."""

from senescal import Context, Event, hookimpl, italic, phrase
from senescal_characters import Character, Fitness, guarded, named
from senescal_combat._armoury import worn_by
from senescal_combat._damage import Soak
from senescal_combat._encounter import encounter_of
from senescal_combat._fight import Fighter
from senescal_combat._hooks import BLOOD_CAP, DEFENCES, SEVERAL_ACTIONS
from senescal_resources import BloodCost, BloodSpent, Drink
from senescal_rolling import Pool, Roll

HARDEST_ACTION = 9
DRINK_PER_ACTION = 3
_HARDER_WHEN_SEVERAL = ("action", "attack")
_PAID_ALL_AT_ONCE = ("discipline", "masquerade")


@hookimpl(tryfirst=True)
def senescal_fitness(ctx: Context, fitness: Fitness) -> None:
    """Tied fighters act at once, so wounds taken during the tie do not count yet. Other plugins can overrule this."""
    encounter = encounter_of(ctx, fitness.character)
    floor = encounter.fight.floor if encounter else None
    if floor and (penalty := (floor.others | floor.penalties).get(fitness.character.id)) is not None:
        fitness.can_act, fitness.wound_penalty = True, penalty


@hookimpl
def senescal_pool(ctx: Context, pool: Pool) -> None:
    if not pool.character:
        return
    if pool.uses("dexterity") and (armour := worn_by(ctx, pool.character)):
        pool.add(-armour.penalty, phrase("part-armour"))
    if pool.purpose == "roll" or not (encounter := encounter_of(ctx, pool.character)):
        return
    fighter = encounter.fight.fighters[pool.character.id]
    if pool.purpose == "defence" and ctx.option(DEFENCES) == "menguantes":
        pool.add(-fighter.turn.defences, phrase("part-defences"))
    if pool.purpose in _HARDER_WHEN_SEVERAL and fighter.strain and ctx.option(SEVERAL_ACTIONS) == "edad_oscura":
        pool.add(-fighter.strain, phrase("part-actions"))
        pool.difficulty += fighter.strain if fighter.strain > fighter.turn.eased else 0
        check_difficulty(ctx, fighter, pool.difficulty)


def check_difficulty(ctx: Context, fighter: Fighter, difficulty: int) -> None:
    """One of several actions may not be raised past the hardest difficulty."""
    raised = fighter.strain > fighter.turn.eased and ctx.option(SEVERAL_ACTIONS) == "edad_oscura"
    if raised and difficulty > HARDEST_ACTION:
        ctx.forbid(phrase("action-too-hard", number=fighter.strain, difficulty=difficulty))


@hookimpl
def senescal_roll(ctx: Context, roll: Roll) -> None:
    character = roll.pool.character
    if roll.pool.willpower and character and (encounter := encounter_of(ctx, character)):
        turn = encounter.fight.fighters[character.id].turn
        if turn.willpower:
            ctx.forbid(phrase("willpower-once", name=named(character)))
        turn.willpower = True


@hookimpl(trylast=True)
def senescal_soak(ctx: Context, soak: Soak) -> None:
    character = soak.character
    if not (armour := worn_by(ctx, character)) or not armour.rating:
        return
    if not soak.meets_armour:
        soak.notes.append(guarded(ctx, character, phrase("armour-bypassed")))
    elif soak.armour_counts:
        soak.add(armour.rating, phrase("part-armour"))
    else:
        soak.notes.append(guarded(ctx, character, phrase("armour-not-counted")))


@hookimpl(trylast=True)
def senescal_blood_cost(ctx: Context, cost: BloodCost) -> None:
    character = cost.character
    if cost.amount <= 0 or not (encounter := encounter_of(ctx, character)):
        return
    spent, cap = encounter.fight.fighters[character.id].turn.blood, character.blood_per_turn
    if spent + cost.amount <= cap:
        return
    if cost.purpose in _PAID_ALL_AT_ONCE and not spent and ctx.option(BLOOD_CAP) == "flexible":
        ctx.say(guarded(ctx, character, italic(phrase("over-the-cap", cap=cap))))
        return
    numbers = guarded(ctx, character, [" ", phrase("cap-numbers", cap=cap, spent=spent)])
    ctx.forbid(phrase("blood-capped", name=named(character), numbers=numbers))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, BloodSpent) and (encounter := encounter_of(ctx, ctx.find(Character, event.character_id))):
        encounter.fight.fighters[event.character_id].turn.blood += event.amount


@hookimpl
def senescal_drink(ctx: Context, drink: Drink) -> None:
    if not (encounter := encounter_of(ctx, drink.character)):
        return
    encounter.take_action(drink.character, "drink")
    if not drink.chosen:
        drink.amount = min(drink.amount, DRINK_PER_ACTION)
    elif drink.amount > DRINK_PER_ACTION:
        ctx.forbid(phrase("drink-capped", most=DRINK_PER_ACTION))
