"""A hold, from the holder's side and the way out of it. The state `held` has the rules for its victim."""

from typing import ClassVar

from senescal import Context, Event, Option, Record, Refusal, command, hookimpl, phrase
from senescal.grammar import BECAUSE
from senescal_characters import Character, CharacterRemoved, Spotlight, actor, choice_for, fitness, named, reference
from senescal_combat import Declaration, Moves, TurnBegan, refresh_fight, use_action
from senescal_rolling import Contest, Modifiers, build_pool, roll_pool, start_contest
from senescal_v20.effects import EffectChanged, end_effect, find_effect
from senescal_v20.manoeuvres._rules import HELD

BITING = Option("mordisco", "bite", {"libre": "free", "presa": "hold"})
BITE = "mordisco"
_ESCAPE = "manoeuvres.escape"


class Hold(Record):
    """Keyed by holder, so that nobody searches for a victim. It counts only while the victim's effect agrees."""

    record_name: ClassVar[str] = "manoeuvres.Hold"
    belongs_to, copied = Character, False
    victim: str


class HoldsToCheck(set[str]):
    """The characters whose holds this command may have broken, though their sheets have not changed."""


class Releasing:
    """Set by `/soltar`, which is for whoever holds someone, and not for whoever has the floor."""

    asked = False


def holder_of(ctx: Context, character: Character) -> Character | None:
    held = find_effect(ctx, character, HELD)
    return ctx.find(Character, held.source) if held and held.source else None


def victim_of(ctx: Context, character: Character) -> Character | None:
    hold = ctx.find(Hold, character.id)
    victim = ctx.find(Character, hold.victim) if hold else None
    return victim if victim and holder_of(ctx, victim) is character else None


def take_hold(ctx: Context, holder: Character, victim: Character) -> None:
    if (earlier := victim_of(ctx, holder)) and earlier is not victim:
        _let_go(ctx, holder, earlier)
    ctx.put(Hold(victim=victim.id), holder.id)
    ctx.scratch(HoldsToCheck).add(holder.id)
    refresh_fight(ctx, holder)


@command("soltar", "release", examples=["/soltar", "/release"], menu=False)
def release(ctx: Context, whom: Character | None = None) -> None:
    ctx.scratch(Releasing).asked = True
    holder = actor(ctx)
    if not (victim := victim_of(ctx, holder)):
        raise Refusal(phrase("manoeuvre-holds-nobody", name=named(holder)))
    if whom not in (None, victim):
        raise Refusal(phrase("manoeuvre-holds-another", name=named(holder), target=named(victim)))
    _let_go(ctx, holder, victim)


@command("zafarse", "escape", examples=["/zafarse", "/zafarse fdv", "/escape"], menu=False, reason=BECAUSE)
def escape(ctx: Context, modifiers: Modifiers = "") -> None:
    character = actor(ctx)
    if not find_effect(ctx, character, HELD):
        raise Refusal(phrase("manoeuvre-not-held", name=named(character)))
    use_action(ctx, character, "escape")
    pool = build_pool(ctx, character, modifiers, traits=["strength", "brawl"], purpose="action")
    roll = roll_pool(ctx, pool, phrase("manoeuvre-struggles", name=named(character)))
    if holder := holder_of(ctx, character):
        start_contest(ctx, roll, [holder], "strength + brawl", at_once=True, tag=_ESCAPE)
    elif roll.successes:
        end_effect(ctx, character, HELD)


def _let_go(ctx: Context, holder: Character, victim: Character) -> None:
    with ctx.in_channel(holder.channel):
        ctx.say(phrase("manoeuvre-releases", name=named(holder), target=named(victim)))
        end_effect(ctx, victim, HELD)
    ctx.delete(Hold, holder.id)


@hookimpl(tryfirst=True)
def senescal_actor(ctx: Context, spotlight: Spotlight) -> None:
    if not ctx.scratch(Releasing).asked:
        return
    holders = [found for key in ctx.keys(Hold) if (found := ctx.find(Character, key)) and victim_of(ctx, found)]
    mine = [each for each in holders if ctx.is_me(each.owner) or (ctx.is_narrator and not each.owner)]
    if len(here := [each for each in mine if each.channel == ctx.channel]) == 1:
        spotlight.character = here[0]


@hookimpl
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    attacker, victim = attack.attacker, victim_of(ctx, attack.attacker)
    if victim and victim is not attack.target:
        ctx.forbid(phrase("manoeuvre-hands-full", name=named(attacker), target=named(victim)))
    if attack.weapon.names[0] == BITE and victim is not attack.target and ctx.option(BITING) == "presa":
        ctx.forbid(phrase("manoeuvre-hold-first", target=named(attack.target, strong=False)))


@hookimpl
def senescal_moves(ctx: Context, moves: Moves) -> None:
    character = moves.character
    if find_effect(ctx, character, HELD):
        moves.choices.append(choice_for(ctx, character, "💪", phrase("manoeuvre-button-escape"), "/escape"))
    if not (victim := victim_of(ctx, character)):
        return
    moves.targets = [victim]
    if character.kind == "vampire" and moves.may_attack:
        label = phrase("manoeuvre-button-bite")
        moves.choices.append(choice_for(ctx, character, "🦷", label, f"/bite {reference(victim)}"))
    moves.choices.append(choice_for(ctx, character, "👐", phrase("manoeuvre-button-release"), "/release"))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, TurnBegan):
        # A holder who falls in a tie can act until it is over.
        ctx.scratch(HoldsToCheck).update(event.character_ids)
    if not isinstance(event, Contest | EffectChanged | CharacterRemoved):
        return
    if not (character := ctx.find(Character, event.character_id or "")):
        return
    if isinstance(event, CharacterRemoved):
        _end_holds_of(ctx, character)
    elif isinstance(event, EffectChanged):
        ctx.scratch(HoldsToCheck).add(character.id)
    elif event.tag == _ESCAPE and event.wins:
        end_effect(ctx, character, HELD)


@hookimpl
def senescal_finish(ctx: Context) -> None:
    changes = ctx.changes(Character)
    for before, now in changes.values():
        if before and now and (now.dead or now.channel != before.channel or (before.in_combat and not now.in_combat)):
            _end_holds_of(ctx, now)
    for key in sorted({*changes, *ctx.scratch(HoldsToCheck)}):
        if not (ctx.find(Hold, key) and (holder := ctx.find(Character, key))):
            continue
        if not (victim := victim_of(ctx, holder)):
            ctx.delete(Hold, key)
        elif not fitness(ctx, holder).can_act:
            _let_go(ctx, holder, victim)


def _end_holds_of(ctx: Context, character: Character) -> None:
    if victim := victim_of(ctx, character):
        _let_go(ctx, character, victim)
    if (holder := holder_of(ctx, character)) and victim_of(ctx, holder) is character:
        _let_go(ctx, holder, character)
