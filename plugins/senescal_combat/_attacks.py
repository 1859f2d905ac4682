"""Declare and roll attacks, charges, counterattacks and readied shots."""

from typing import Annotated

from senescal import Context, Refusal, Text, command, italic, not_understood, phrase
from senescal.grammar import FreeText, Unclear, Words
from senescal_characters import Character, in_a_group, matching_traits, named
from senescal_combat._actions import NO, let_pass, take_action
from senescal_combat._armoury import name_of, show_weapon, weapon_of
from senescal_combat._encounter import Encounter, combatant
from senescal_combat._fight import Attack, Manner, PlannedAttack, Readied, usual_defences
from senescal_combat._gear import Weapon
from senescal_combat._hooks import Declaration, ReadiedFired, Readying, senescal_action, senescal_attack, senescal_ready
from senescal_combat._modifiers import check_difficulty
from senescal_combat._parameters import AttackText, AttackWords, Foe, WeaponName
from senescal_combat._turns import Breach, Turns
from senescal_resources import read_power, use_power
from senescal_rolling import Pool, build_pool, roll_pool


def declare_attack(
    ctx: Context,
    weapon: Weapon | None = None,
    *,
    tag: str = "",
    verb: Text = "",
    text: str = "",
    target: Character | None = None,
) -> None:
    """Attack whoever `text` or else `ctx.text` names, as `/atacar` does. `verb` goes between the two names.

    With a `target`, `text` holds only the words that follow it.
    """
    encounter, attacker = combatant(ctx)
    breach = encounter.action_breach(attacker.id)
    must_wait = breach in (Breach.ANSWER_FIRST, Breach.NOT_THEIR_FLOOR) and encounter.can_act(attacker.id)
    is_planned = must_wait and in_a_group(ctx) and encounter.fight.has_actions(attacker.id) and not verb
    if not is_planned:
        encounter.check_action(attacker, "attack")
    if not target:
        target, named_weapon, text = ctx.read(text or ctx.text, _with_a_weapon if not weapon else _without_a_weapon)
        weapon = weapon or named_weapon
    encounter.check_opponent(attacker, target)
    plan = PlannedAttack(target=target.id, weapon=weapon or weapon_of(ctx, attacker), text=text, tag=tag)
    if is_planned:
        encounter.fighter(attacker).turn.order = plan
        ctx.scratch(Planned).add(attacker.id)
    else:
        _make(encounter, attacker, plan, verb)


class Planned(set[str]):
    """The fighters to whom this command has given an attack for later."""


def _make(encounter: Encounter, attacker: Character, plan: PlannedAttack, verb: Text = "") -> None:
    attack = declaration(attacker, encounter.character(plan.target), plan.weapon, plan.text, plan.tag)
    made = strike(encounter, attack, encounter.act(attacker.id), "charges" if plan.tag == "charge" else "attacks", verb)
    made.answer = plan.answer


def make_planned_attack(encounter: Encounter) -> bool:
    """Whether someone who has the floor had an attack planned. One that can no longer be made is dropped."""
    fight = encounter.fight
    key = next((key for key in fight.acting if fight.fighters[key].turn.order), None)
    if not key or not (plan := fight.fighters[key].turn.order):
        return False
    fight.fighters[key].turn.order, attacker = None, encounter.character(key)
    if plan.target in fight.present and encounter.can_act(plan.target):
        with encounter.ctx.in_public():
            try:
                encounter.check_action(attacker, "attack")
                _make(encounter, attacker, plan)
            except Refusal as refusal:
                encounter.ctx.say([named(attacker), ": ", refusal.text])
    return True


def _with_a_weapon(
    ctx: Context, target: Foe, weapon: Weapon | None = None, words: AttackWords = ""
) -> tuple[Character, Weapon | None, str]:
    return target, weapon, words


def _without_a_weapon(ctx: Context, target: Foe, words: AttackWords = "") -> tuple[Character, Weapon | None, str]:
    return target, None, words


def declaration(attacker: Character, target: Character, weapon: Weapon, text: str, tag: str = "") -> Declaration:
    traits, tags = ["dexterity", weapon.ability], [tag] if tag else []
    return Declaration(attacker, target, weapon, text, traits, usual_defences(weapon), tags)


def strike(encounter: Encounter, attack: Declaration, manner: Manner, title_key: str, verb: Text = "") -> Attack:
    ctx, attacker, target = encounter.ctx, attack.attacker, attack.target
    if target.dead and not encounter.can_act(target.id):
        ctx.forbid(phrase("target-dead", name=named(target)))
    ctx.call_hook(senescal_attack, attack=attack)
    weapon, turn = attack.weapon, encounter.fighter(attacker).turn
    show_weapon(ctx, weapon)
    pool = _attack_pool(ctx, attack)
    for dice, label in [(weapon.dice, name_of(ctx, weapon)), *attack._dice]:
        pool.add(dice, label)
    for steps, label in attack._harder:
        pool.harder(steps, label)
    check_difficulty(ctx, encounter.fighter(attacker), pool.difficulty)
    title: Text = phrase(title_key, name=named(attacker), target=named(target), weapon=name_of(ctx, weapon))
    if verb:
        title = ["🗡️ ", named(attacker), " ", verb, " ", named(target)]
    successes = roll_pool(ctx, pool, title).successes
    made = encounter.strike(attacker.id, target.id, weapon, successes, manner)
    made.tags, made.defences = attack.tags, attack.defences
    turn.attacks += manner != "shot"
    if manner != "shot" and turn.attacks > 1:
        ctx.say(italic(phrase("another-attack", count=turn.attacks)))
    return made


def _attack_pool(ctx: Context, attack: Declaration) -> Pool:
    """What no plugin took out of the attack's words must be a roll's modifiers."""
    text = attack.text.strip(" ,")
    try:
        return build_pool(
            ctx, attack.attacker, text, traits=attack.traits, difficulty=attack.weapon.difficulty, purpose="attack"
        )
    except Unclear as refusal:
        if refusal.instead or not refusal.typed.isalpha():
            raise
        raise WeaponName().explain(ctx, Words(refusal.typed)) or not_understood(
            refusal.typed, phrase("attack-takes")
        ) from None


@command(
    "atacar",
    "attack",
    examples=[
        "/atacar Guardia",
        "/atacar Guardia con espada +1 fdv",
        "/attack Guard",
        "/attack Guard with sword +1 wp",
    ],
)
def attack(ctx: Context, target: Foe, weapon: Weapon | None = None, words: AttackWords = "") -> None:
    declare_attack(ctx, weapon, target=target, text=words)


@command("cargar", "charge", examples=["/cargar Guardia con lanza", "/charge Guard with spear"], menu=False)
def charge(ctx: Context, target: Foe, weapon: Weapon | None = None, words: AttackWords = "") -> None:
    declare_attack(ctx, weapon, tag="charge", target=target, text=words)


@command("contraatacar", "counter", examples=["/contraatacar con daga", "/counter with dagger"], menu=False)
def counter(
    ctx: Context,
    whom: Foe | None = None,
    weapon: Weapon | None = None,
    words: Annotated[str, AttackText(targeted=True)] = "",
) -> None:
    encounter, attacker = combatant(ctx, lambda turns: list(turns.fight.counters))
    if not (target := encounter.fight.counters.get(attacker.id)) or (whom and whom.id != target):
        raise Refusal(phrase("no-counter"))
    encounter.check(encounter.counter_breach(attacker.id), attacker)
    ctx.call_hook(senescal_action, character=attacker, kind="attack")
    attack = declaration(attacker, encounter.character(target), weapon or weapon_of(ctx, attacker), words)
    strike(encounter, attack, encounter.act(attacker.id, "counter"), "counters")


@command("preparar", "ready", examples=["/preparar arco", "/preparar vicisitud 2", "/ready bow"], menu=False)
def ready(ctx: Context, text: Annotated[str, FreeText(phrase("what-is-readied"))] = "") -> None:
    encounter, character = take_action(ctx)
    spelt = matching_traits(text.rstrip("0123456789 "), character.own)
    ctx.call_hook(senescal_ready, readying=(readying := Readying(character, text)))
    if readying.tag:
        readied, what = Readied(tag=readying.tag), readying.label
    elif any(trait.group == "discipline" for trait in spelt) or text[-1:].isdecimal():
        trait, level = read_power(ctx, character, text)
        readied, what = Readied(discipline=trait.key, level=level), trait.name(ctx.language)
    else:
        weapon = ctx.read(f"con {text}", _readied_weapon) if text else weapon_of(ctx, character)
        if not weapon.ranged:
            ctx.forbid(phrase("only-shots-are-readied"))
        show_weapon(ctx, weapon)
        readied, what = Readied(weapon=weapon), name_of(ctx, weapon)
    encounter.fighter(character).readied = readied
    ctx.say(phrase("readies", name=named(character), what=what))


def _readied_weapon(ctx: Context, weapon: Weapon) -> Weapon:
    return weapon


@command("reaccionar", "react", examples=["/reaccionar Guardia", "/react Guard"], menu=False)
def react(ctx: Context, target: Foe | None = None, modifiers: AttackWords = "") -> None:
    encounter, shooter = combatant(ctx, Turns.may_fire)
    fighter, awaited = encounter.fighter(shooter), encounter.fight.awaited
    if not (readied := fighter.readied):
        raise Refusal(phrase("nothing-readied", name=named(shooter)))
    encounter.check_able(shooter)
    if not (target := target or (encounter.character(awaited.by) if awaited and awaited.by != shooter.id else None)):
        ctx.ask_for("target")
    encounter.check_opponent(shooter, target)
    ctx.call_hook(senescal_action, character=shooter, kind="attack")
    fighter.readied = None
    if readied.weapon:
        strike(encounter, declaration(shooter, target, readied.weapon, modifiers), "shot", "fires")
    elif readied.tag:
        ctx.emit(ReadiedFired(character_id=shooter.id, target_id=target.id, tag=readied.tag, text=modifiers))
    else:
        _use_readied_power(ctx, shooter, target, readied, modifiers)


react.subcommand(*NO)(let_pass)


def _use_readied_power(ctx: Context, shooter: Character, target: Character, readied: Readied, modifiers: str) -> None:
    trait, level = read_power(ctx, shooter, f"{readied.discipline} {readied.level}")
    ctx.say(use_power(ctx, shooter, trait, level))
    pool = build_pool(ctx, shooter, modifiers, traits=[trait.key], purpose="action")
    roll_pool(ctx, pool, phrase("fires", name=named(shooter), target=named(target), weapon=trait.name(ctx.language)))
    ctx.say(italic(phrase("narrator-tells")))
