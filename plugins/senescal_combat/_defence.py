"""Answer the awaited attack: by choice, by a standing defence, or not at all."""

from typing import Annotated, ClassVar, Literal

from senescal import Audience, Context, Record, Text, command, join, phrase, working
from senescal.grammar import BECAUSE, OneOf
from senescal_characters import Character, NotNow, guarded, named, rating
from senescal_characters.parameters import Actors, Shown
from senescal_combat._armoury import name_of
from senescal_combat._damage import deal_damage, sum_text
from senescal_combat._encounter import Encounter, combatant
from senescal_combat._fight import Answer, Attack, Defence
from senescal_combat._gear import Weapon
from senescal_combat._hooks import DEFAULT_DEFENCE, Hit, HitLanded, senescal_hit
from senescal_rolling import PHYSICAL_DISCIPLINES, Modifiers, Pool, build_pool, roll_pool

Standing = Literal["dodge", "block", "parry", "best", "none"]
EMOJI: dict[Defence, str] = {"dodge": "💨", "block": "✊", "parry": "⚔️"}


class Stance(Record):
    """The defence that a character makes without being asked. Keyed by character, and kept between fights."""

    record_name: ClassVar[str] = "combat.Stance"
    belongs_to = Character
    defence: Standing


def standing_defence(ctx: Context, character: Character) -> Standing:
    if stance := ctx.find(Stance, character.id):
        return stance.defence
    return "best" if ctx.option(DEFAULT_DEFENCE) == "mejor" else "none"


def defence_pool(ctx: Context, character: Character, defence: Defence, modifiers: str = "") -> Pool:
    abilities = {"dodge": "dodge" if character.dots("dodge") else "athletics", "block": "brawl", "parry": "melee"}
    return build_pool(ctx, character, modifiers, traits=["dexterity", abilities[defence]], purpose="defence")


def defence_commands(attack: Attack) -> Text:
    return join(", ", [phrase(f"command-{defence}") for defence in attack.legal_defences])


def defend(encounter: Encounter, attack: Attack, defence: Defence, pool: Pool) -> None:
    defender = encounter.character(attack.target)
    title = [EMOJI[defence], " ", phrase(f"defends-{defence}", name=named(defender))]
    successes = roll_pool(encounter.ctx, pool, title).successes
    encounter.fighter(defender).turn.defences += 1
    resolve(encounter, attack, successes)


def defend_unasked(encounter: Encounter, attack: Attack, standing: Standing | Answer) -> None:
    """Roll the standing defence or, if it is not legal here, the biggest legal pool. With no dice, take the hit."""
    defender, legal = encounter.character(attack.target), attack.legal_defences
    if standing == "take":
        resolve(encounter, attack, 0)
        return
    pools = {
        each: defence_pool(encounter.ctx, defender, each) for each in legal if standing not in legal or each == standing
    }
    defence = max(pools, key=lambda each: pools[each].size, default=None)
    if defence and pools[defence].size > 0 and encounter.can_act(defender.id):
        defend(encounter, attack, defence, pools[defence])
    else:
        resolve(encounter, attack, 0)
        encounter.ctx.say(phrase("defenceless", name=named(defender)))


def resolve(encounter: Encounter, attack: Attack, successes: int) -> None:
    ctx = encounter.ctx
    attacker, target = encounter.character(attack.by), encounter.character(attack.target)
    names = {"name": named(attacker), "target": named(target)}
    if (margin := encounter.answer(successes)) <= 0:
        ctx.say(phrase("attack-stopped", **names), place="first")
        return
    hit = Hit(attacker, target, attack.weapon, attack.tags, margin)
    ctx.call_hook(senescal_hit, hit=hit)
    hits, levels = phrase("attack-hits", **names), 0
    if hit.harms:
        parts, kind = [*_usual_damage(ctx, hit), *hit._parts], hit.weapon.kind
        raw = max(sum(points for points, _ in parts), 0)
        told = guarded(ctx, attacker, working([phrase(f"raw-blow-{kind}", raw=raw), " (", sum_text(parts), ")"]))
        levels = deal_damage(ctx, target, raw, kind, told, meets_armour=hit.meets_armour, attacker=attacker, title=hits)
    else:
        ctx.say(["🗡️ ", hits, "."], place="first")
    ctx.emit(
        HitLanded(
            character_id=attacker.id,
            target_id=target.id,
            tags=hit.tags,
            margin=margin,
            levels=levels,
            audience=Audience(narrators=True),
        )
    )


def _usual_damage(ctx: Context, hit: Hit) -> list[tuple[int, Text]]:
    attacker, weapon = hit.attacker, hit.weapon
    keys = [weapon.attribute]
    if weapon.attribute == "strength" and attacker.rating("potence") and ctx.option(PHYSICAL_DISCIPLINES) == "si":
        keys.append("potence")
    parts: list[tuple[int, Text]] = []
    for key in keys:
        parts += [(attacker.rating(key), attacker.trait(key).name(ctx.language)), *rating(ctx, attacker, key).changes]
    parts += [(weapon.bonus, name_of(ctx, weapon))] if weapon.bonus else []
    return [*parts, (hit.margin, phrase("part-margin"))]


_STANCES: dict[Standing, tuple[str, ...]] = {
    "dodge": ("esquivar", "dodge", "esquiva"),
    "block": ("bloquear", "block", "bloqueo"),
    "parry": ("parar", "parry", "parada"),
    "best": ("mejor", "best", "automática", "automatic"),
    "none": ("no", "none", "ninguna", "off"),
}


Every = Annotated[bool, OneOf({True: ("todo", "all", "todos", "todas", "everything")})]
"""The same answer goes for the other attacks that a group has planned against them."""


@command("esquivar", "dodge", examples=["/esquivar", "/esquivar +1 fdv", "/dodge"], menu=False, reason=BECAUSE)
def dodge(ctx: Context, every: Every = False, modifiers: Modifiers = "") -> None:
    _answer(ctx, "dodge", modifiers, every=every)


@command("bloquear", "block", examples=["/bloquear", "/block"], menu=False, reason=BECAUSE)
def block(ctx: Context, every: Every = False, modifiers: Modifiers = "") -> None:
    _answer(ctx, "block", modifiers, every=every)


@command("parar", "parry", examples=["/parar", "/parry"], menu=False, reason=BECAUSE)
def parry(ctx: Context, weapon: Weapon | None = None, every: Every = False, modifiers: Modifiers = "") -> None:
    """The weapon changes nothing: any is parried with at the same pool."""
    _answer(ctx, "parry", modifiers, every=every)


@command("encajar", "take", examples=["/encajar", "/take"], menu=False)
def take(ctx: Context, every: Every = False) -> None:
    encounter, defender, attack = _attacked(ctx)
    for plan in encounter.fight.orders_against(defender.id) if every else ():
        plan.answer = "take"
    resolve(encounter, attack, 0)
    ctx.say(phrase("takes-it", name=named(defender)))


def _attacked(ctx: Context) -> tuple[Encounter, Character, Attack]:
    encounter, defender = combatant(ctx, lambda turns: turns.fight.awaiting)
    fight = encounter.fight
    if fight.awaited and fight.awaited.target == defender.id:
        return encounter, defender, fight.awaited
    later = any(isinstance(step, Attack) and step.target == defender.id for step in fight.pending)
    waited = encounter.waited_names()
    raise NotNow(defender, phrase("defend-later" if later else "not-attacked", name=named(defender), waited=waited))


def _answer(ctx: Context, defence: Defence, modifiers: str, *, every: bool) -> None:
    encounter, defender, attack = _attacked(ctx)
    for plan in encounter.fight.orders_against(defender.id) if every else ():
        plan.answer = defence
    if defence not in attack.legal_defences:
        ctx.forbid(phrase("not-that-defence", defences=defence_commands(attack)))
    defend(encounter, attack, defence, defence_pool(ctx, defender, defence, modifiers))


@command("defensa", "defense", "defence", examples=["/defensa mejor", "/defensa no", "/defense best"], menu=False)
def stance(ctx: Context, who: Actors, chosen: Annotated[Standing, OneOf(_STANCES)]) -> None:
    for character in who:
        ctx.put(Stance(defence=chosen), character.id)
        ctx.say(["🛡️ ", phrase(f"stance-{chosen}", name=named(character))])


@stance.show()
def show_stance(ctx: Context, who: Shown) -> None:
    for character in who:
        ctx.reply(guarded(ctx, character, phrase(f"stance-{standing_defence(ctx, character)}", name=named(character))))
    ctx.reply(phrase("stance-hint"))
