"""Answer the awaited attack: by choice, by a standing defence, or not at all."""

from typing import ClassVar, Literal

from senescal import Context, Record, Text, phrase
from senescal_characters import Character, guarded, named
from senescal_combat._encounter import Encounter
from senescal_combat._harm import harm, sum_text
from senescal_combat._options import DEFAULT_DEFENCE
from senescal_combat._rules.fight import Attack
from senescal_combat._table_gear import name_of
from senescal_rolling import PHYSICAL_DISCIPLINES, Pool, build_pool, roll_pool

Defence = Literal["dodge", "block", "parry"]
Standing = Literal["dodge", "block", "parry", "best", "none"]
EMOJI: dict[Defence, str] = {"dodge": "💨", "block": "✊", "parry": "⚔️"}


class Stance(Record):
    """The defence that a character makes without being asked. Keyed by character, and kept between fights."""

    record_name: ClassVar[str] = "combat.Stance"
    defence: Standing


def standing_defence(ctx: Context, character: Character) -> Standing:
    if stance := ctx.find(Stance, character.id):
        return stance.defence
    return "best" if ctx.option(DEFAULT_DEFENCE) == "mejor" else "none"


def legal_defences(attack: Attack) -> list[Defence]:
    return ["dodge"] if attack.weapon.ranged else list(EMOJI)


def defence_pool(ctx: Context, character: Character, defence: Defence, modifiers: str = "") -> Pool:
    ability = {"dodge": "dodge" if character.dots("dodge") else "athletics", "block": "brawl", "parry": "melee"}[
        defence
    ]
    return build_pool(ctx, character, modifiers, traits=["dexterity", ability], purpose="defence")


def defend(encounter: Encounter, attack: Attack, defence: Defence, pool: Pool) -> None:
    defender = encounter.character(attack.target)
    title = [EMOJI[defence], " ", phrase(f"defends-{defence}", name=named(defender))]
    successes = roll_pool(encounter.ctx, pool, title).successes
    encounter.fighter(defender).turn.defences += 1
    resolve(encounter, attack, successes)


def defend_unasked(encounter: Encounter, attack: Attack, standing: Standing) -> None:
    """Roll the standing defence or, if it is not legal here, the biggest legal pool. With no dice, take the hit."""
    defender, legal = encounter.character(attack.target), legal_defences(attack)
    pools = {
        each: defence_pool(encounter.ctx, defender, each) for each in legal if standing not in legal or each == standing
    }
    defence = max(pools, key=lambda each: pools[each].size)
    if pools[defence].size > 0 and encounter.can_act(defender.id):
        defend(encounter, attack, defence, pools[defence])
    else:
        encounter.ctx.say(phrase("defenceless", name=named(defender)))
        resolve(encounter, attack, 0)


def resolve(encounter: Encounter, attack: Attack, successes: int) -> None:
    ctx, weapon = encounter.ctx, attack.weapon
    attacker, target = encounter.character(attack.by), encounter.character(attack.target)
    if (margin := encounter.answer(successes)) <= 0:
        ctx.say(phrase("attack-stopped", name=named(attacker), attack=attack.successes, defence=successes))
        return
    keys = [weapon.attribute]
    if weapon.attribute == "strength" and attacker.rating("potence") and ctx.option(PHYSICAL_DISCIPLINES) == "si":
        keys.append("potence")
    parts: list[tuple[int, Text]] = [(attacker.rating(key), attacker.trait(key).name(ctx.language)) for key in keys]
    parts += [(weapon.bonus, name_of(ctx, weapon))] if weapon.bonus else []
    parts.append((margin, phrase("part-margin")))
    raw = max(sum(points for points, _ in parts), 0)
    told = guarded(ctx, attacker, [": ", phrase(f"raw-{weapon.kind}", raw=raw), " (", sum_text(parts), ")"], ".")
    blow = [phrase("attack-hits", name=named(attacker), attack=attack.successes, defence=successes), told]
    harm(ctx, target, raw, weapon.kind, meets_armour=True, blow=blow)
