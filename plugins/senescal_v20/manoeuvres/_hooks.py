"""What changes any attack: an aim such as `a la cabeza`, a shield, and being disarmed."""

import re

from senescal import Context, Option, Refusal, command, fold, hookimpl, phrase
from senescal_characters import actor, choice_for, named, rating, require_able
from senescal_combat import Declaration, Hit, Moves, Wielded, find_weapon, use_action
from senescal_v20.effects import State, end_effect, find_effect
from senescal_v20.manoeuvres._rules import DISARMED, Aim, name_of, repertoire_of, tag_of, tagged

_LEADING = r"(?:(?:y|a|al|de|en|por|desde|el|la|un|su|apuntando|and|at|to|in|on|for|from|the|his|her|aiming) ){0,4}"


def _read_aims(ctx: Context, attack: Declaration) -> None:
    groups: dict[str, Aim] = {}
    for aim in repertoire_of(ctx).aims if attack.text else ():
        names = "|".join(re.escape(fold(name)) for name in aim.names)
        # After a sign the word is a trait of the sheet's own.
        rest, found = re.subn(rf"(?<![\w+-]){_LEADING}(?:{names})\b", " ", fold(attack.text))
        if not found:
            continue
        if aim.group and (other := groups.setdefault(aim.group, aim)) is not aim:
            raise Refusal(phrase("manoeuvre-two-aims", first=name_of(ctx, other), second=name_of(ctx, aim)))
        attack.text = rest
        attack.tags.append(tag_of(aim))
        attack.add(aim.dice, name_of(ctx, aim))
        attack.harder(aim.difficulty, name_of(ctx, aim))


@hookimpl
def senescal_hit(ctx: Context, hit: Hit) -> None:
    for aim in tagged(repertoire_of(ctx).aims, hit.tags):
        hit.add(aim.damage, name_of(ctx, aim))
        hit.meets_armour &= aim.meets_armour


_UNARMED = "brawl"


@command("recoger", "retrieve", examples=["/recoger", "/retrieve"], menu=False, takes="nothing")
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
    if disarmed and find_weapon(ctx, wielded.name, wielded.character).ability != _UNARMED:
        wielded.name = ""


def _check_disarmed(ctx: Context, attack: Declaration) -> None:
    if attack.weapon.ability != _UNARMED and find_effect(ctx, attack.attacker, DISARMED):
        ctx.forbid(phrase("manoeuvre-no-weapon", name=named(attack.attacker)))
    if "parry" in attack.defences and not attack.target.shield and find_effect(ctx, attack.target, DISARMED):
        attack.defences.remove("parry")


@hookimpl
def senescal_moves(ctx: Context, moves: Moves) -> None:
    if moves.may_act and find_effect(ctx, moves.character, DISARMED):
        moves.choices.append(choice_for(ctx, moves.character, "🗡️", phrase("manoeuvre-button-retrieve"), "/retrieve"))


BLOCKING = Option("bloqueo", "blocking", {"libre": "free", "realista": "realistic"})


def _check_guard(ctx: Context, attack: Declaration) -> None:
    target, defences = attack.target, attack.defences
    if target.shield:
        attack.harder(1, phrase("manoeuvre-shield"))
        # A shield can parry missiles too. A target who may not even dodge is defenceless, and stays so.
        if "dodge" in defences and "parry" not in defences:
            defences.append("parry")
    if "block" in defences and attack.weapon.kind != "bashing" and ctx.option(BLOCKING) == "realista":
        protected = target.armour not in ("", "0") or rating(ctx, target, "fortitude").value
        if not protected:
            defences.remove("block")


@hookimpl
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    _read_aims(ctx, attack)
    _check_disarmed(ctx, attack)
    _check_guard(ctx, attack)
