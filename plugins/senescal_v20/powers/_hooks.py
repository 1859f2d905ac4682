"""Where powers meet the rest of the game: contests, `/disciplina`, readied actions, soak and gear."""

import re
from dataclasses import replace

from senescal import Choice, Context, Event, Refusal, fold, hookimpl, numbered, phrase
from senescal.grammar import Words
from senescal_characters import Character, CharacterRemoved, Trait, choice_for, is_guarded, rating
from senescal_combat import Gear, ReadiedFired, Readying, Soak, Weapon
from senescal_resources import DisciplinePaid, NightBegan
from senescal_rolling import Contest
from senescal_v20.powers._catalogue import AnyPower, Discipline, Level, known_powers, power_meant, powers_of
from senescal_v20.powers._commands import TAG, require_power, target_choices, use
from senescal_v20.powers._outcomes import Use, effect_of, forget_character, forget_the_night, settle
from senescal_v20.powers._ratings import MOST_BUTTONS, name_of
from senescal_v20.powers._rules import Power, needs_target

TONGUE = Weapon(("lengua", "tongue"), "brawl", 0, "aggravated", difficulty=7)


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    match event:
        case Contest() if event.tag.startswith(TAG):
            # The Narrador may have deleted the power while the contest waited.
            if attempt := _tagged(ctx, event.tag, event.character_id, event.opponent_id):
                settle(ctx, attempt, max(event.successes - event.against, 0))
        case ReadiedFired() if event.tag.startswith(TAG):
            if not (attempt := _tagged(ctx, event.tag, event.character_id, event.target_id)):
                raise Refusal(phrase("powers-unknown"))
            use(ctx, attempt, event.text)
        case DisciplinePaid() if user := ctx.find(Character, event.character_id):
            _offer_paid(ctx, user, event.discipline, event.level)
        case NightBegan():
            forget_the_night(ctx)
        case CharacterRemoved():
            forget_character(ctx, event.character_id)


def _tagged(ctx: Context, tag: str, user_id: str, target_id: str) -> Use | None:
    key = tag.removeprefix(TAG)
    power, user = known_powers(ctx, Words(key)).get(key), ctx.find(Character, user_id)
    return Use(power, user, ctx.find(Character, target_id)) if power and user else None


def _offer_paid(ctx: Context, user: Character, discipline: str, level: int) -> None:
    """One button for each power of that level, and for each likely target if it takes one."""
    command = "/paid_power" if ctx.audience.channel else "/paid_power_in_secret"
    options: list[tuple[Power, Choice]] = []
    for power in powers_of(ctx, user.trait(discipline)):
        if power.level == level and (power.pool or power.effect or power.ruling):
            line = f"{command} {power._key}"
            if not needs_target(power, difficulty_typed=False):
                options.append((power, choice_for(ctx, user, "", "", line)))
            if needs_target(power, difficulty_typed=False) or power.target_effect or power.ruling:
                options += [(power, each) for each in target_choices(ctx, user, line)]
    choices = []
    for emoji, (power, choice) in zip(numbered(MOST_BUTTONS), options, strict=False):
        # A power's name would tell the level, which `/disciplina` hides for an NPC.
        name = phrase("button-roll") if is_guarded(ctx, user) else name_of(ctx, power)
        choices.append(replace(choice, emoji=emoji, label=[name, " → ", choice.label] if choice.label else name))
    ctx.offer(f"v20.powers.paid {user.id}", choices, built_in=True)


@hookimpl
def senescal_ready(ctx: Context, readying: Readying) -> None:
    if not (typed := re.fullmatch(r"(?:poder|power)\b ?(.*)", fold(readying.text))):
        return
    try:
        power = ctx.read(typed[1], _by_name)
    except Refusal:
        power = power_meant(ctx, readying.character, *ctx.read(typed[1], _by_level), None)
    require_power(ctx, readying.character, power)
    readying.tag, readying.label = TAG + power._key, name_of(ctx, power)


def _by_name(ctx: Context, power: AnyPower) -> Power:
    return power


def _by_level(ctx: Context, discipline: Discipline, level: Level) -> tuple[Trait, int]:
    return discipline, level


@hookimpl
def senescal_soak(ctx: Context, soak: Soak) -> None:
    if soak.kind != "aggravated" or soak.fire:
        return
    for power in known_powers(ctx).values():
        if "soaks_aggravated" in power.rules and effect_of(ctx, soak.character, power):
            soak.add(rating(ctx, soak.character, "stamina").value, name_of(ctx, power))
            return


@hookimpl(tryfirst=True)
def senescal_gear(gear: Gear) -> None:
    gear.weapons.append(TONGUE)
