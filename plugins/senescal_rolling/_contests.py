"""One character's roll against another's, settled at once or when the opponent's player answers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from pydantic import BaseModel

from senescal import ChannelRemoved, Choice, Context, Event, Record, Refusal, Text, command, hookimpl, mention, phrase
from senescal.grammar import BECAUSE
from senescal_characters import (
    Character,
    CharacterMoved,
    CharacterRemoved,
    Trait,
    actor,
    choice_for,
    fitness,
    guarded,
    named,
)
from senescal_characters.parameters import Actor
from senescal_rolling._dice import USUAL_DIFFICULTY
from senescal_rolling._notation import Notation, read_roll
from senescal_rolling._parameters import Modifiers
from senescal_rolling._pools import Pool, Roll, check_dice_limit, check_pool, pool_of, roll_pool

MOST_AWAITED = 20


class Contest(Event):
    """A contest was settled against one opponent. `tag` is what its starter passed to `start_contest`."""

    type: str = "contest"
    character: str
    character_id: str
    opponent: str
    opponent_id: str
    successes: int
    against: int
    wins: bool
    tag: str = ""


class Challenge(BaseModel):
    """What an opponent has to match, and with which pool."""

    by: str
    successes: int
    terms: list[tuple[int, str | None]]
    """As in a `Notation`, with each trait's key."""
    difficulty: int
    channel: str
    tag: str = ""
    difficulty_from: str = ""
    """The id of the character whose numbers set the difficulty."""


class Challenges(Record):
    """The contests that await a character, oldest first. Keyed by character."""

    record_name: ClassVar[str] = "rolling.Challenges"
    waiting: list[Challenge] = []


class AlwaysResists(Record):
    """It exists for a character who resists without being asked. Keyed by character."""

    record_name: ClassVar[str] = "rolling.AlwaysResists"
    belongs_to = Character


def start_contest(
    ctx: Context,
    roll: Roll,
    opponents: Sequence[Character],
    pool_text: str = "",
    *,
    difficulty: int | None = None,
    at_once: bool = False,
    tag: str = "",
    difficulty_from: Character | None = None,
) -> None:
    """Have each opponent resist `roll` with `pool_text`, or else the same traits. Each emits `Contest`, now or later.

    A player is awaited, unless `at_once` is set or the command is secret.
    """
    base = Notation([] if pool_text else [(1, trait) for trait in roll.pool.traits], difficulty)
    requests = [(each, base.amended(read_roll(ctx, pool_text, each))) for each in opponents]
    challenge_all(ctx, roll, requests, at_once=at_once, tag=tag, difficulty_from=difficulty_from)


def challenge_all(
    ctx: Context,
    roll: Roll,
    opponents: list[tuple[Character, Notation]],
    *,
    at_once: bool = False,
    tag: str = "",
    difficulty_from: Character | None = None,
) -> None:
    if not (character := roll.pool.character):
        raise ValueError("a contest needs a character's roll")
    for opponent, request in opponents:
        challenge = Challenge(
            by=character.id,
            successes=roll.successes,
            terms=[(dice, trait.key if trait else None) for dice, trait in request.terms],
            difficulty=request.difficulty or USUAL_DIFFICULTY,
            channel=ctx.channel,
            tag=tag,
            difficulty_from=difficulty_from.id if difficulty_from else "",
        )
        asks = opponent.owner and ctx.audience.channel and not (at_once or ctx.find(AlwaysResists, opponent.id))
        # These refusals come whatever the dice said, so that none can be used to roll again.
        if not request.terms:
            raise Refusal(phrase("contest-needs-pool"))
        _check_typed_dice(ctx, opponent, request)
        if asks and len(awaiting(ctx, opponent)) >= MOST_AWAITED:
            raise Refusal(phrase("contest-too-many", name=named(opponent), limit=MOST_AWAITED))
        if not roll.successes:
            settle(ctx, opponent, challenge, 0)
        elif asks and _pool_if_able(ctx, opponent, challenge):
            ctx.state(Challenges, opponent.id).waiting.append(challenge)
            prompt(ctx, opponent)
        else:
            resist_unasked(ctx, opponent, challenge)


def _check_typed_dice(ctx: Context, opponent: Character, request: Notation) -> None:
    """An opponent whose pool cannot be rolled loses, so no typed number may make it so."""
    if not (typed := sum(dice for dice, trait in request.terms if not trait)):
        return
    check_dice_limit(ctx, typed)
    check_dice_limit(ctx, size := pool_of(ctx, opponent, request, purpose="resist").size)
    if size < 1 <= size - typed:
        ctx.forbid(phrase("contest-leaves-no-dice", name=named(opponent)))


def awaiting(ctx: Context, opponent: Character) -> list[Challenge]:
    found = ctx.find(Challenges, opponent.id)
    return found.waiting if found else []


def resisting_pool(ctx: Context, opponent: Character, challenge: Challenge, modifiers: str = "") -> Pool:
    request = Notation(_terms(opponent, challenge), challenge.difficulty)
    typed = read_roll(ctx, modifiers, opponent, after_pool=True)
    if typed.difficulty and not ctx.is_narrator:
        raise Refusal(phrase("contest-difficulty-set", difficulty=_difficulty(ctx, challenge)))
    pool = pool_of(ctx, opponent, request.amended(typed), purpose="resist")
    pool.difficulty_from = ctx.find(Character, challenge.difficulty_from)
    return pool


def _difficulty(ctx: Context, challenge: Challenge) -> Text:
    source = ctx.find(Character, challenge.difficulty_from)
    return guarded(ctx, source, [challenge.difficulty], phrase("difficulty-secret")) if source else challenge.difficulty


def _terms(opponent: Character, challenge: Challenge) -> list[tuple[int, Trait | None]]:
    terms: list[tuple[int, Trait | None]] = []
    for dice, key in challenge.terms:
        with suppress(KeyError):  # a trait that only the other's sheet has gives no dice
            terms.append((dice, opponent.trait(key) if key else None))
    return terms


def _pool_if_able(ctx: Context, opponent: Character, challenge: Challenge) -> Pool | None:
    try:
        pool = resisting_pool(ctx, opponent, challenge)
        if not fitness(ctx, opponent).can_act or (pool.size < 1 and not pool.automatic):
            return None
        check_pool(ctx, pool)
    except Refusal:
        return None
    return pool


def resist(ctx: Context, opponent: Character, challenge: Challenge, pool: Pool) -> None:
    roll = roll_pool(ctx, pool, phrase("contest-resists", name=named(opponent)))
    settle(ctx, opponent, challenge, roll.successes)


def resist_unasked(ctx: Context, opponent: Character, challenge: Challenge) -> None:
    if pool := _pool_if_able(ctx, opponent, challenge):
        resist(ctx, opponent, challenge, pool)
    else:
        ctx.say(phrase("contest-cannot-resist", name=named(opponent)))
        settle(ctx, opponent, challenge, 0)


def settle(ctx: Context, opponent: Character, challenge: Challenge, against: int) -> None:
    character, successes = _challenger(ctx, challenge), challenge.successes
    wins = successes > against
    key = "contest-won" if wins else "contest-lost"
    if successes == against:
        key = "contest-tied" if successes else "contest-failed"
    ctx.say(
        phrase(key, name=named(character), opponent=named(opponent), successes=successes, against=against),
        place="first",
    )
    ctx.emit(
        Contest(
            character=character.name,
            character_id=character.id,
            opponent=opponent.name,
            opponent_id=opponent.id,
            successes=successes,
            against=against,
            wins=wins,
            tag=challenge.tag,
        )
    )


def _challenger(ctx: Context, challenge: Challenge) -> Character:
    if not (character := ctx.find(Character, challenge.by)):
        raise Refusal(phrase("unknown-character"))
    return character


def prompt(ctx: Context, opponent: Character) -> None:
    """Ask for the answer to the oldest contest, which is the one that the buttons give."""
    oldest, *later = awaiting(ctx, opponent)
    working = "".join(
        (" − " if dice < 0 else " + ") + (trait.name(ctx.language) if trait else str(abs(dice)))
        for dice, trait in _terms(opponent, oldest)
    ).removeprefix(" + ")
    who = [named(opponent), [" (", mention(opponent.owner), ")"] if opponent.owner else ""]
    needed = phrase(
        "contest-awaits",
        successes=oldest.successes,
        pool=working,
        difficulty=_difficulty(ctx, oldest),
    )
    question = phrase("contest-question", who=who, name=named(_challenger(ctx, oldest)))
    ctx.say([needed, [" ", phrase("contest-more", count=len(later))] if later else "", "\n", question], place="last")
    answers: list[tuple[str, Text, str]] = [("🎲", phrase("button-resist"), "/resistir")]
    if opponent.willpower:
        answers.append(("💪", phrase("button-resist-willpower"), "/resistir fdv"))
    answers.append(("🏳️", phrase("button-yield"), "/resistir no"))
    choices = [choice_for(ctx, opponent, *answer) for answer in answers]
    # A Narrador can roll for a player who is away.
    choices.append(Choice(choices[0].emoji, choices[0].label, choices[0].command, ctx.narrators))
    ctx.offer(_offer(opponent.id), choices, built_in=True)


def _offer(opponent_id: str) -> str:
    return f"rolling.contest {opponent_id}"


def keep_only(ctx: Context, opponent_id: str, kept: list[Challenge]) -> None:
    """Drop a character's other contests. Buttons go with the oldest, so that they never answer another."""
    record = ctx.state(Challenges, opponent_id)
    if kept[:1] != record.waiting[:1] or not kept:
        for channel in {each.channel for each in record.waiting}:
            with ctx.in_channel(channel):
                ctx.offer(_offer(opponent_id), [])
    if kept:
        record.waiting = kept
    else:
        ctx.delete(Challenges, opponent_id)


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        gone = event.character_id
        for key, record in ctx.states(Challenges).items():
            keep_only(ctx, key, [each for each in record.waiting if gone not in (key, each.by)])
    elif isinstance(event, CharacterMoved) and (own := ctx.find(Challenges, event.character_id)):
        keep_only(ctx, event.character_id, [each for each in own.waiting if each.channel != event.channel])
    elif isinstance(event, ChannelRemoved) or event.type == "scene_ended":  # its class is in a plugin above this one
        for key, record in ctx.states(Challenges).items():
            keep_only(ctx, key, [each for each in record.waiting if each.channel != event.channel])


@command(
    "resistir",
    "resist",
    examples=["/resistir siempre", "/resistir preguntar", "/resist always", "/resist ask"],
    menu=False,
    reason=BECAUSE,
)
def resist_command(ctx: Context, modifiers: Modifiers = "") -> None:
    _answer_oldest(ctx, character := actor(ctx), modifiers)
    if waiting := awaiting(ctx, character):
        with ctx.in_channel(waiting[0].channel):
            prompt(ctx, character)


@resist_command.subcommand("no", "no", "ceder", "yield")
def give_in(ctx: Context) -> None:
    resist_command.handler(ctx, "no")


@resist_command.subcommand("siempre", "always")
def always_resist(ctx: Context, who: Actor) -> None:
    ctx.put(AlwaysResists(), who.id)
    ctx.say(phrase("contest-always", name=named(who)))
    for _ in range(len(awaiting(ctx, who))):
        _answer_oldest(ctx, who, "")


@resist_command.subcommand("preguntar", "ask", "pregunta")
def ask_first(ctx: Context, who: Actor) -> None:
    ctx.delete(AlwaysResists, who.id)
    ctx.say(phrase("contest-will-ask", name=named(who)))


def _answer_oldest(ctx: Context, character: Character, answer: str) -> None:
    if not (waiting := awaiting(ctx, character)):
        raise Refusal(phrase("contest-none", name=named(character)))
    oldest = waiting[0]
    ctx.make_public()
    keep_only(ctx, character.id, waiting[1:])
    ctx.channel = oldest.channel
    if ctx.channel != oldest.channel:
        ctx.reply(phrase("contest-elsewhere"))
    with ctx.in_channel(oldest.channel):
        if answer == "no":
            ctx.say(phrase("contest-yields", name=named(character)))
            settle(ctx, character, oldest, 0)
        elif answer:
            resist(ctx, character, oldest, resisting_pool(ctx, character, oldest, answer))
        else:
            resist_unasked(ctx, character, oldest)
