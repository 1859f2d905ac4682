"""What a power's successes buy, what its user and target remember, and how Presence is resisted afterwards."""

from typing import ClassVar, NamedTuple

from senescal import Choice, Context, Event, Record, Refusal, Text, bold, italic, join, mention, phrase
from senescal.grammar import in_language
from senescal_characters import (
    Character,
    actor,
    choice_for,
    guarded,
    health_line,
    named,
    rating,
    reference,
    require_able,
)
from senescal_resources import spend_willpower
from senescal_rolling import build_pool, roll_pool
from senescal_v20._common import MOST_POINTS
from senescal_v20.effects import Effect, end_effect, find_effect, set_effect
from senescal_v20.powers._catalogue import known_powers
from senescal_v20.powers._ratings import discipline_of, name_of, value_of
from senescal_v20.powers._rules import Power, by_successes, rolls


class Dealing(Record):
    totals: dict[str, int] = {}
    """The successes so far of each extended power, by key."""
    tonight: list[str] = []
    """The once-a-night powers that have worked tonight."""
    immune: bool = False
    """The target has shrugged off the user's Presence for tonight."""


class Dealings(Record):
    """Keyed by user. `targets` is by character, with the empty key for no target."""

    record_name: ClassVar[str] = "v20.powers.Dealings"
    belongs_to, copied = Character, False
    targets: dict[str, Dealing] = {}


def dealing(ctx: Context, user: Character, target: Character | None) -> Dealing:
    """It is stored if it is new, so the caller can change it in place."""
    return ctx.state(Dealings, user.id).targets.setdefault(target.id if target else "", Dealing())


def so_far(ctx: Context, user: Character, target: Character) -> Dealing:
    """Like `dealing`, for a caller that only reads it: nothing is stored."""
    return ctx.state(Dealings, user.id).targets.get(target.id, Dealing())


def forget_the_night(ctx: Context) -> None:
    for dealings in ctx.states(Dealings).values():
        dealings.targets = {key: Dealing(totals=each.totals) for key, each in dealings.targets.items() if each.totals}


def forget_character(ctx: Context, character_id: str) -> None:
    for dealings in ctx.states(Dealings).values():
        dealings.targets.pop(character_id, None)


RESIST_DIFFICULTY = 8
GENERATIONS_TO_IGNORE = 3
MAJESTY_DIFFICULTY, HARDEST_MAJESTY = "charisma + intimidation", 9


def effect_of(ctx: Context, bearer: Character, power: Power) -> Effect | None:
    """The effect that a power left on them, in either language."""
    return next(filter(None, (find_effect(ctx, bearer, name) for name in power.names[:2])), None)


def offer_resistance(ctx: Context, power: Power, user: Character, target: Character | None) -> None:
    """Give the target a button to resist with. With no target, anybody may press it."""
    label = phrase("powers-button-defy" if "defied" in power.rules else "powers-button-resist")
    line = f"/power resist {reference(user)}"
    if target and target.owner:
        ctx.say(phrase("powers-may-resist", target=named(target), player=mention(target.owner)))
    elif target:
        ctx.say(phrase("powers-npc-may-resist", target=named(target)))
    else:
        ctx.say(phrase("powers-any-may-resist"))
    choice = choice_for(ctx, target, "🛡️", label, line) if target else Choice("🛡️", label, line)
    ctx.offer(f"v20.powers.resist {(target or user).id}", [choice], each=True, built_in=True)


def resist(ctx: Context, whose: Character | None = None) -> None:
    """Against the Presence of whoever is named or, with no name, the one that the actor is under."""
    character = actor(ctx)
    power, user, borne = _power_to_resist(ctx, character, whose)
    require_able(ctx, character)
    title = phrase("powers-resists", name=named(character), power=name_of(ctx, power))
    if "defied" in power.rules:
        difficulty = min(value_of(ctx, user, MAJESTY_DIFFICULTY), HARDEST_MAJESTY)
        pool = build_pool(ctx, character, traits=["courage"], difficulty=difficulty)
        pool.difficulty_from = user
        free = roll_pool(ctx, pool, title).successes > 0
    else:
        ctx.say([title, spend_willpower(ctx, character)])
        free = _shrugs_off(ctx, character, user)
    ctx.say(
        phrase("powers-free" if free else "powers-still-swayed", name=named(character), user=named(user)), place="first"
    )
    if free and borne:
        end_effect(ctx, character, borne.name)


def _shrugs_off(ctx: Context, character: Character, user: Character) -> bool:
    if character.kind == "vampire" and character.generation <= user.generation - GENERATIONS_TO_IGNORE:
        dealing(ctx, user, character).immune = True
        return True
    return roll_pool(ctx, build_pool(ctx, character, traits=["willpower"], difficulty=RESIST_DIFFICULTY)).successes > 0


def _power_to_resist(
    ctx: Context, character: Character, user: Character | None
) -> tuple[Power, Character, Effect | None]:
    """The strongest power to resist, its user, and its effect if the character bears it rather than the user."""
    powers = sorted(
        (each for each in known_powers(ctx).values() if each._follows("sways")), key=lambda each: -each.level
    )
    for power in powers:
        effect = effect_of(ctx, character, power)
        source = ctx.find(Character, effect.source) if effect else None
        if source and source is not character and user in (None, source):
            return power, source, effect
    for power in powers:
        if user and user is not character and (effect := effect_of(ctx, user, power)) and effect.source == user.id:
            return power, user, None
    raise Refusal(phrase("powers-nothing-to-resist", name=named(character)))


class PowerUsed(Event):
    """A power was settled. `discipline` is a trait's key."""

    type: str = "power"
    character: str
    character_id: str
    name: str
    discipline: str
    level: int
    target: str | None
    target_id: str | None
    works: bool


class Use(NamedTuple):
    power: Power
    user: Character
    target: Character | None

    def wound_user(self, ctx: Context, levels: int) -> None:
        self.user.wound("lethal", levels)
        ctx.say(
            phrase("powers-wounds", name=named(self.user), count=levels, health=health_line(ctx, self.user)),
            place="first",
        )


def settle(ctx: Context, attempt: Use, successes: int, *, botch: bool = False) -> None:
    """`successes` are net of any resistance, and 1 for a power with no roll."""
    power, user, target = attempt
    trait, works = discipline_of(user, power), successes > 0
    if works and (immunity := _immunity(ctx, attempt)):
        ctx.say(immunity, place="first")
        works = False
    elif "extended" in power.rules:
        works = _add_up(ctx, attempt, successes, botch=botch)
    elif not works:
        backfires = botch and power._follows("backfires")
        ctx.say(
            phrase("powers-backfires" if backfires else "powers-fails", power=bold(name_of(ctx, power))), place="first"
        )
    if works:
        _tell(ctx, attempt, successes)
        _take_effect(ctx, attempt, successes, rating(ctx, user, trait.key).value if trait else 0)
    ctx.emit(
        PowerUsed(
            character=user.name,
            character_id=user.id,
            name=power.names[0],
            discipline=trait.key if trait else power.discipline,
            level=power.level,
            target=target.name if target else None,
            target_id=target.id if target else None,
            works=works,
        )
    )


def _immunity(ctx: Context, attempt: Use) -> Text:
    power, user, target = attempt
    if not target:
        return ""
    if power._follows("spares_elders") and target.kind == "vampire" and target.generation < user.generation:
        reason = guarded(
            ctx, target, [" ", phrase("powers-elder", target=named(target))], [" ", phrase("powers-blocked")]
        )
        return [phrase("powers-fails", power=bold(name_of(ctx, power))), reason]
    if power._follows("sways") and so_far(ctx, user, target).immune:
        return phrase("powers-immune", target=named(target), name=named(user))
    return ""


def _add_up(ctx: Context, attempt: Use, successes: int, *, botch: bool) -> bool:
    """Add a roll to an extended power's total, and return whether it works. With no goal, the Narrador judges."""
    power, user, target = attempt
    totals = dealing(ctx, user, target).totals
    total = totals.pop(power._key, 0) + successes
    if botch or (not successes and "failure_resets" in power.rules):
        total = 0
    goal = value_of(ctx, target, power.goal) if target and power.goal else None
    done = goal is not None and successes > 0 and total >= goal
    if total and not done:
        totals[power._key] = total
    of: Text = guarded(ctx, target, [" ", phrase("powers-of", goal=goal)]) if target and goal else ""
    ctx.say(phrase("powers-total", power=name_of(ctx, power), total=total, of=of), place="first")
    return done or (goal is None and successes > 0)


def _tell(ctx: Context, attempt: Use, successes: int) -> None:
    power, _, target = attempt
    heading, colon, steps = in_language(power.results, ctx.language).rpartition(": ")
    bought = [heading, colon, by_successes(steps, successes), "."] if steps else ""
    description = in_language(power.description, ctx.language)
    # With no goal, the Narrador judges when an extended power is done.
    judged = "extended" in power.rules and not (target and power.goal)
    was_in_doubt = rolls(power, has_target=bool(target)) and not judged
    if was_in_doubt or not (description or bought or power.effect or power.target_effect):
        ctx.say(phrase("powers-works", power=bold(name_of(ctx, power))), place="first")
    if description or bought:
        ctx.say(join(" ", [italic(description) if description else "", bought]))


def _take_effect(ctx: Context, attempt: Use, successes: int, dots: int) -> None:
    power, user, target = attempt

    def filled(template: str) -> str:
        step = by_successes(template, successes)
        return step.replace("{n}", str(min(successes, MOST_POINTS))).replace("{rating}", str(dots))

    if power.effect and successes >= power.effect_from and not (target and "either" in power.rules):
        _set(ctx, attempt, user, filled(power.effect))
        if power.wounds:
            attempt.wound_user(ctx, power.wounds)
    # A power that sways always leaves an effect on its target, since that is what resisting ends.
    if target and (power.target_effect or (power._follows("sways") and not power.effect)):
        _set(ctx, attempt, target, filled(power.target_effect))
    if target and power._follows("once_a_night"):
        dealing(ctx, user, target).tonight.append(power._key)
    if target and power.ruling:
        line = filled(power.ruling).replace("{target}", reference(target))
        label = phrase("powers-button-apply", target=named(target, strong=False))
        ctx.offer(f"v20.powers.ruling {target.id}", [Choice("⚖️", label, line, ctx.narrators)], built_in=True)
    if power._follows("sways") and ctx.audience.channel and (target or power.effect):
        offer_resistance(ctx, power, user, target)


def _set(ctx: Context, attempt: Use, bearer: Character, parts: str) -> None:
    name = name_of(ctx, attempt.power)
    # It must not add to itself after the table changes language.
    for other in attempt.power.names[:2]:
        if other != name and find_effect(ctx, bearer, other):
            end_effect(ctx, bearer, other)
    # A secret power names no source, or its victim could find it by trying to resist.
    source = attempt.user if ctx.audience.channel else None
    set_effect(ctx, bearer, name, parts, source, voluntary=bearer is attempt.user)
