"""What effects do and when they end, through the hooks that any plugin can use."""

from collections.abc import Iterable

from senescal import Context, Event, Recap, hookimpl, join, phrase
from senescal_characters import Character, Fitness, Rating, StatusLines, choice_for, named
from senescal_combat import (
    Actions,
    Declaration,
    FightEnded,
    Hit,
    Moves,
    Soak,
    TurnBegan,
    TurnEnded,
    Wielded,
    deal_damage,
)
from senescal_resources import NightBegan, SceneEnded
from senescal_rolling import Pool, Roll
from senescal_v20.effects._parts import described, is_known_weapon, label, mark, shown
from senescal_v20.effects._records import effects_of, end_where, find_effect
from senescal_v20.effects._rules import EVERY_POOL, PRONE, Effect, Effects, State, state_of


@hookimpl
def senescal_rating(ctx: Context, rating: Rating) -> None:
    for effect in effects_of(ctx, rating.character):
        if rating.key in effect.parts.sets:
            rating.add(effect.parts.sets[rating.key] - rating.value, label(ctx, rating.character, effect))
        if rating.key in effect.parts.raises:
            rating.add(effect.parts.raises[rating.key], label(ctx, rating.character, effect))


@hookimpl
def senescal_fitness(ctx: Context, fitness: Fitness) -> None:
    for effect in effects_of(ctx, fitness.character):
        if effect.parts.ignores_wounds:
            fitness.wound_penalty = 0
        if effect.parts.cannot_act:
            fitness.can_act, fitness.reason = False, label(ctx, fitness.character, effect)
        fitness.awake &= not state_of(ctx, effect).asleep


@hookimpl
def senescal_pool(ctx: Context, pool: Pool) -> None:
    if not (character := pool.character):
        return
    for effect in effects_of(ctx, character):
        name = label(ctx, character, effect)
        pool.add(_for_pool(effect.parts.dice, pool), name)
        pool.harder(_for_pool(effect.parts.difficulty, pool), name)


def _for_pool(changes: dict[str, int], pool: Pool) -> int:
    general = changes.get(EVERY_POOL, 0) if pool.takes_wounds and pool.purpose != "initiative" else 0
    return general + sum(points for key, points in changes.items() if pool.uses(key))


@hookimpl(trylast=True)
def senescal_roll(ctx: Context, roll: Roll) -> None:
    if character := roll.pool.character:
        end_where(ctx, character, lambda each: _is_spent(ctx, each, roll.pool), quietly=True)


def _is_spent(ctx: Context, effect: Effect, pool: Pool) -> bool:
    """Whether this roll uses up a one-roll effect. One that changes certain traits waits for a roll of those."""
    parts = effect.parts
    if parts.lasts != "roll":
        return False
    keys = {*parts.dice, *parts.difficulty, *parts.raises, *parts.sets, *state_of(ctx, effect).spent_by} or {EVERY_POOL}
    return any(map(pool.uses, keys)) or (EVERY_POOL in keys and pool.takes_wounds)


@hookimpl
def senescal_soak(ctx: Context, soak: Soak) -> None:
    for effect in effects_of(ctx, soak.character) if soak.kind != "aggravated" else ():
        soak.add(effect.parts.soak, label(ctx, soak.character, effect))


@hookimpl
def senescal_hit(ctx: Context, hit: Hit) -> None:
    for effect in effects_of(ctx, hit.attacker):
        hit.add(effect.parts.damage, label(ctx, hit.attacker, effect))


@hookimpl(trylast=True)
def senescal_weapon(ctx: Context, wielded: Wielded) -> None:
    for effect in effects_of(ctx, wielded.character):
        if is_known_weapon(ctx, effect.parts.weapon):
            wielded.name = effect.parts.weapon


@hookimpl
def senescal_actions(ctx: Context, actions: Actions) -> None:
    actions.lost |= any(state_of(ctx, each).loses_actions for each in effects_of(ctx, actions.character))


@hookimpl
def senescal_action(ctx: Context, character: Character, kind: str) -> None:
    for effect in effects_of(ctx, character):
        if _rules_out(state_of(ctx, effect), kind):
            _forbid(ctx, character, effect)


@hookimpl(tryfirst=True)
def senescal_moves(ctx: Context, moves: Moves) -> None:
    states = [state_of(ctx, each) for each in effects_of(ctx, moves.character)]
    moves.may_attack &= not any(_rules_out(state, "attack") for state in states)
    moves.may_act &= not any(_rules_out(state, "other") for state in states)
    if moves.may_act and find_effect(ctx, moves.character, PRONE):
        moves.choices.append(choice_for(ctx, moves.character, "🧍", phrase("effect-button-stand"), "/stand"))


def _rules_out(state: State, kind: str) -> bool:
    allowed = ("pass",) if state.loses_actions else state.allows_only
    return kind in state.forbids or bool(allowed and kind not in allowed)


@hookimpl(trylast=True)
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    for effect in effects_of(ctx, attack.attacker):
        if attack.weapon.ranged and "ranged" in state_of(ctx, effect).forbids:
            _forbid(ctx, attack.attacker, effect)
    for effect in effects_of(ctx, attack.target):
        state = state_of(ctx, effect)
        if state.no_defence == "next" or (state.no_defence == "source" and effect.source == attack.attacker.id):
            attack.defences = []
        else:
            attack.add(state.attackers, label(ctx, attack.target, effect))
    end_where(ctx, attack.target, lambda each: state_of(ctx, each).no_defence == "next", quietly=True)


def _forbid(ctx: Context, character: Character, effect: Effect) -> None:
    reason = phrase("effect-prevents", name=named(character), effect=label(ctx, character, effect))
    ctx.forbid(join(" ", [reason, state_of(ctx, effect).hint]))


@hookimpl
def senescal_status(ctx: Context, status: StatusLines) -> None:
    character = status.character
    for effect in effects_of(ctx, character):
        status.lines.append(shown(ctx, character, effect, ["✨ ", described(ctx, character, effect)], as_reply=True))
        status.marks.append(mark(ctx, character, effect))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    match event:
        case TurnBegan():
            for character in _affected(ctx, event.character_ids):
                _suffer(ctx, character)
        case TurnEnded():
            for character in _affected(ctx, event.character_ids):
                _count_down(ctx, character)
        case FightEnded():
            _end(ctx, _affected(ctx, event.character_ids), "turns")
        case SceneEnded():
            here = [each for each in _affected(ctx, ctx.keys(Effects)) if each.channel == event.channel]
            _end(ctx, here, "turns", "roll", "scene")
        case NightBegan():
            _end(ctx, _affected(ctx, ctx.keys(Effects)), "night")


def _affected(ctx: Context, keys: Iterable[str]) -> list[Character]:
    return [found for key in keys if ctx.find(Effects, key) and (found := ctx.find(Character, key))]


def _end(ctx: Context, characters: list[Character], *durations: str) -> None:
    for character in characters:
        end_where(ctx, character, lambda each: each.parts.lasts in durations)


def _count_down(ctx: Context, character: Character) -> None:
    for effect in effects_of(ctx, character):
        if effect.parts.lasts == "turns":
            effect.parts.turns -= 1
    end_where(ctx, character, lambda each: each.parts.lasts == "turns" and each.parts.turns <= 0)


def _suffer(ctx: Context, character: Character) -> None:
    for effect in effects_of(ctx, character):
        if (parts := effect.parts).harm and not character.dead:
            cause = phrase("effect-harms", name=named(character), effect=label(ctx, character, effect))
            deal_damage(ctx, character, parts.harm, parts.harm_kind, cause, fire=parts.fire)


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    if not recap.overview:
        return
    affected = filter(None, (ctx.find(Character, key) for key in ctx.keys(Effects)))
    for character in sorted(affected, key=lambda each: (not each.owner, each.name)):
        marks = [mark(ctx, character, each) for each in effects_of(ctx, character)]
        recap.ongoing.append(["✨ ", named(character), ": ", join(", ", marks)])
