"""What it means to be disarmed, and `/recoger`."""

from senescal import Context, Refusal, command, hookimpl, phrase
from senescal_characters import actor, choice_for, named, require_able
from senescal_combat import Declaration, Moves, Wielded, find_weapon, use_action
from senescal_v20.effects import State, end_effect, find_effect
from senescal_v20.manoeuvres._rules import DISARMED

_UNARMED = "brawl"


@command("recoger", "retrieve", examples=["/recoger", "/retrieve"], menu=False)
def retrieve(ctx: Context) -> None:
    character = actor(ctx)
    if not find_effect(ctx, character, DISARMED):
        raise Refusal(phrase("manoeuvre-not-disarmed", name=named(character)))
    require_able(ctx, character)
    use_action(ctx, character)
    ctx.say(phrase("manoeuvre-retrieves", name=named(character)))
    end_effect(ctx, character, DISARMED)


@hookimpl
def senescal_states(states: list[State]) -> None:
    states.append(State(("desarmado", DISARMED, "desarmada")))


@hookimpl(trylast=True)
def senescal_weapon(ctx: Context, wielded: Wielded) -> None:
    """Claws and fangs cannot be dropped."""
    disarmed = wielded.name and find_effect(ctx, wielded.character, DISARMED)
    if disarmed and find_weapon(ctx, wielded.name).ability != _UNARMED:
        wielded.name = ""


@hookimpl
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    if attack.weapon.ability != _UNARMED and find_effect(ctx, attack.attacker, DISARMED):
        ctx.forbid(phrase("manoeuvre-no-weapon", name=named(attack.attacker)))
    if "parry" in attack.defences and not attack.target.shield and find_effect(ctx, attack.target, DISARMED):
        attack.defences.remove("parry")


@hookimpl
def senescal_moves(ctx: Context, moves: Moves) -> None:
    if moves.may_act and find_effect(ctx, moves.character, DISARMED):
        moves.choices.append(choice_for(ctx, moves.character, "🗡️", phrase("manoeuvre-button-retrieve"), "/retrieve"))
