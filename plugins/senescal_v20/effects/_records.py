"""Set, find and end a character's effects."""

from collections.abc import Callable

from senescal import Audience, Context, Event, Limit, Refusal, fold, join, phrase, secret
from senescal.grammar import in_language
from senescal_characters import Character, is_guarded, named
from senescal_combat import refresh_fight
from senescal_v20.effects._parts import described, read_parts, shown
from senescal_v20.effects._rules import Effect, Effects, known_states, name_of, state_of

EFFECTS = Limit("effects", 30)


class EffectChanged(Event):
    """An effect started or ended. `name` is as typed, or a named state's English word."""

    type: str = "effect"
    character: str
    character_id: str
    name: str
    active: bool


def effects_of(ctx: Context, character: Character) -> list[Effect]:
    found = ctx.find(Effects, character.id)
    return found.active if found else []


def find_effect(ctx: Context, character: Character, name: str) -> Effect | None:
    """Their effect of this name, or of the state that has it."""
    wanted = fold(_stored_name(ctx, name))
    return next((each for each in effects_of(ctx, character) if fold(each.name) == wanted), None)


def known_effect(ctx: Context, character: Character, name: str) -> Effect | None:
    """Like `find_effect`, but one that is kept from the sender is not there."""
    wanted = fold(_stored_name(ctx, name))
    return next((each for each in effects_of(ctx, character) if fold(each.name) == wanted and _knows(ctx, each)), None)


def _knows(ctx: Context, effect: Effect) -> bool:
    return effect.known_to is None or ctx.is_narrator or any(map(ctx.is_me, effect.known_to))


def set_effect(
    ctx: Context,
    character: Character,
    name: str,
    parts: str = "",
    source: Character | None = None,
    *,
    voluntary: bool = False,
) -> Effect:
    """Start an effect, in place of any of that name, and say so. `parts` is what `/efecto` takes after the colon."""
    effect = start(ctx, character, name, parts)
    effect.source = source.id if source else ""
    effect.set_by = character.owner if voluntary else ""
    ctx.say(
        shown(ctx, character, effect, ["✨ ", named(character), ": ", described(ctx, character, effect)]), place="first"
    )
    return effect


def start(ctx: Context, character: Character, name: str, parts: str) -> Effect:
    state = known_states(ctx).get(fold(name))
    read = read_parts(ctx, parts, character, read_parts(ctx, state.parts, character) if state else None)
    effect = Effect(name=_stored_name(ctx, name), is_state=bool(state), parts=read)
    if not (ctx.audience.channel or (state and state.public)):
        effect.known_to = list(ctx.audience.people)
    replaced = known_effect(ctx, character, name)
    others = [each for each in effects_of(ctx, character) if each is not replaced]
    if len(others) >= ctx.limit(EFFECTS):
        raise Refusal(phrase("effect-limit", name=named(character), limit=ctx.limit(EFFECTS)))
    ctx.put(Effects(active=[*others, effect]), character.id)
    _announce(ctx, character, effect, active=True)
    return effect


def end_effect(ctx: Context, character: Character, name: str) -> bool:
    """End their effect of this name and say so. False if they had none."""
    found = find_effect(ctx, character, name)
    return end_where(ctx, character, lambda each: each is found)


def end_where(ctx: Context, character: Character, ends: Callable[[Effect], bool], *, quietly: bool = False) -> bool:
    ended = [each for each in effects_of(ctx, character) if ends(each)]
    if not ended:
        return False
    if left := [each for each in effects_of(ctx, character) if not ends(each)]:
        ctx.put(Effects(active=left), character.id)
    else:
        ctx.delete(Effects, character.id)
    if not quietly:
        names = join(
            ", ", [shown(ctx, character, each, phrase("effect-quoted", name=name_of(ctx, each))) for each in ended]
        )
        line = phrase("effect-ended", name=named(character), effect=names, count=len(ended))
        ctx.say(line if ctx.plain(names) else secret(line))
    for effect in ended:
        _announce(ctx, character, effect, active=False)
    return True


def _stored_name(ctx: Context, name: str) -> str:
    state = known_states(ctx).get(fold(name))
    return in_language(state.names, "en") if state else name


def _announce(ctx: Context, character: Character, effect: Effect, *, active: bool) -> None:
    refresh_fight(ctx, character)
    guarded = character.hidden or (is_guarded(ctx, character) and not state_of(ctx, effect).public)
    audience = Audience(narrators=True) if guarded or effect.known_to is not None else None
    ctx.emit(
        EffectChanged(
            character=character.name, character_id=character.id, name=effect.name, active=active, audience=audience
        )
    )
