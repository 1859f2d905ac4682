"""`/frenesi`, `/rotschreck` and `/calmar`. Once the Beast is loose, it is a named state."""

import re
from typing import Annotated, ClassVar

from senescal import Context, Event, Record, Refusal, command, hookimpl, join, phrase
from senescal.grammar import BECAUSE, OneOf, Words
from senescal_characters import Character, StatusLines, choice_for, clan_of, guarded, named, require_able
from senescal_characters.parameters import Actor, OnlyNames
from senescal_resources import SceneEnded
from senescal_rolling import Modifiers, Pool, build_pool, roll_pool
from senescal_v20._common import USUAL_DIFFICULTY
from senescal_v20.beast._rules import CAUSES, TO_MASTER, Cause, Outcome, Urge, outcome_of
from senescal_v20.effects import EffectChanged, State, end_effect, find_effect, set_effect


class Struggle(Record):
    """The successes so far against one urge. Keyed by character."""

    record_name: ClassVar[str] = "v20.beast.Struggle"
    belongs_to, copied = Character, False
    urge: Urge = "frenzy"
    successes: int = 0


class BeastRolled(Event):
    type: str = "beast"
    character: str
    character_id: str
    urge: Urge
    state: Outcome
    successes: int


def loose_urges(ctx: Context, character: Character) -> list[Urge]:
    return [urge for urge in CAUSES if find_effect(ctx, character, urge)]


@hookimpl
def senescal_states(states: list[State]) -> None:
    states += [State(("frenesí", "frenzy"), "ignores wounds"), State(("rötschreck", "rotschreck"))]


@hookimpl
def senescal_status(ctx: Context, status: StatusLines) -> None:
    if struggle := ctx.find(Struggle, status.character.id):
        status.lines.append(phrase(f"beast-status-{struggle.urge}", total=struggle.successes, needed=TO_MASTER))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, EffectChanged) and event.name in CAUSES:
        ctx.delete(Struggle, event.character_id)
    elif isinstance(event, SceneEnded):
        for key in ctx.keys(Struggle):
            character = ctx.find(Character, key)
            if not character or character.channel == event.channel:
                ctx.delete(Struggle, key)


def _causes(urge: Urge) -> OneOf[Cause]:
    return OneOf({each: each.names for each in CAUSES[urge]}, after=("por", "ante", "for"))


class Troubled(OnlyNames):
    def likely(self, ctx: Context, words: Words) -> list[str]:
        here = [each for each in ctx.states(Character).values() if each.channel == ctx.channel and not each.hidden]
        if not (loose := [each.name for each in here if loose_urges(ctx, each)]):
            raise Refusal(phrase("beast-nobody-to-calm"))
        return loose


@command(
    "frenesi", "frenzy", examples=["/frenesi", "/frenesi humillación", "/frenzy d7 wp", "/frenzy taunt"], reason=BECAUSE
)
def frenzy(
    ctx: Context, who: Actor, cause: Annotated[Cause | None, _causes("frenzy")] = None, modifiers: Modifiers = ""
) -> None:
    _resist(ctx, who, "frenzy", cause, modifiers)


@command("rotschreck", examples=["/rotschreck", "/rotschreck hoguera", "/rotschreck torch"], menu=False, reason=BECAUSE)
def rotschreck(
    ctx: Context, who: Actor, cause: Annotated[Cause | None, _causes("rotschreck")] = None, modifiers: Modifiers = ""
) -> None:
    _resist(ctx, who, "rotschreck", cause, modifiers)


@command("calmar", "calm", examples=["/calmar Yodok", "/calm Yodok"], narrator=True, menu=False)
def calm(ctx: Context, listed: Annotated[list[Character], Troubled()]) -> None:
    troubled = [each for each in listed if loose_urges(ctx, each) or ctx.find(Struggle, each.id)]
    if not troubled:
        raise Refusal(phrase("beast-nobody-to-calm"))
    for character in troubled:
        ctx.say(phrase("beast-calmed", name=named(character)))
        _end_struggle(ctx, character)
        for urge in loose_urges(ctx, character):
            end_effect(ctx, character, urge)


def require_vampire(character: Character) -> None:
    if character.kind != "vampire":
        raise Refusal(phrase("beast-only-vampires", name=named(character)))


def _resist(ctx: Context, character: Character, urge: Urge, cause: Cause | None, modifiers: str) -> None:
    require_vampire(character)
    require_able(ctx, character)
    if loose_urges(ctx, character):
        raise Refusal(phrase("beast-already-loose", name=named(character), plain=named(character, strong=False)))
    pool = _pool(ctx, character, urge, cause.difficulty if cause else USUAL_DIFFICULTY, modifiers)
    roll = roll_pool(ctx, pool, phrase(f"beast-roll-{urge}", name=named(character))) if pool.size > 0 else None
    successes, botch = (roll.successes, roll.botch) if roll else (0, False)
    earlier = ctx.find(Struggle, character.id)
    total = successes + (earlier.successes if earlier and earlier.urge == urge else 0)
    rides = pool.uses("instinct") and urge == "frenzy"
    outcome: Outcome = "loose" if rides else outcome_of(successes, total)

    if outcome == "held":
        ctx.put(Struggle(urge=urge, successes=total), character.id)
        ctx.say(phrase("beast-held", name=named(character), total=total, needed=TO_MASTER), place="first")
        _offer_another_roll(ctx, character, f"/{urge} {cause.names[0] if cause else ''} {modifiers}")
    elif outcome == "mastered":
        _end_struggle(ctx, character)
        ctx.say(phrase("beast-mastered", name=named(character)), place="first")
    else:
        _end_struggle(ctx, character)
        starved = urge == "frenzy" and character.blood < 1
        steering = "beast-steers" if successes else "beast-does-not-steer"
        notes = [
            guarded(ctx, character, phrase("beast-starved")) if starved else "",
            phrase(steering) if rides else "",
            phrase("beast-until-calmed") if botch else "",
        ]
        ctx.say(join(" ", [phrase(f"beast-loose-{urge}", name=named(character)), *notes]), place="first")
        set_effect(ctx, character, urge, "always" if botch else "scene")
    ctx.emit(
        BeastRolled(character=character.name, character_id=character.id, urge=urge, state=outcome, successes=total)
    )


def _pool(ctx: Context, character: Character, urge: Urge, difficulty: int, modifiers: str) -> Pool:
    virtue = character.restraint if urge == "frenzy" else "courage"
    pool = build_pool(ctx, character, modifiers, traits=[virtue], difficulty=difficulty, purpose=urge)
    if urge == "frenzy":
        pool.add(min(int(character.blood) - pool.size, 0), phrase("beast-hunger"))
        if clan := clan_of(character):
            pool.harder(clan.frenzy_steps, clan.name(ctx.language))
    return pool


def _offer_another_roll(ctx: Context, character: Character, line: str) -> None:
    # Willpower that was spent on this roll is not spent again unasked.
    line = re.sub(r"[+,]? ?\b(?:fdv|wp|voluntad|willpower)\b", "", line)
    choices = [choice_for(ctx, character, "🎲", phrase("beast-button-again"), line)]
    if character.owner and character.willpower:
        choices.append(choice_for(ctx, character, "🔥", phrase("beast-button-willpower"), f"{line} wp"))
    if not character.hidden:
        ctx.offer(f"beast.struggle {character.id}", choices, built_in=True)


def _end_struggle(ctx: Context, character: Character) -> None:
    ctx.delete(Struggle, character.id)
    ctx.offer(f"beast.struggle {character.id}", [])
