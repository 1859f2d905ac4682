"""Keep the rolls that players were asked for until they make them, and list those and their contests as waits."""

from collections.abc import Callable
from typing import ClassVar

from pydantic import BaseModel

from senescal import ChannelRemoved, Context, Event, Record, Refusal, code, hookimpl, phrase
from senescal_characters import Character, CharacterMoved, Wait, named
from senescal_rolling._contests import Challenges
from senescal_rolling._notation import Notation
from senescal_rolling._pools import Pool, Roll

MOST_ASKED = 20


class AskedRoll(BaseModel):
    line: str
    traits: list[str]
    """The keys that a roll must hold to answer it. A command has none, so any roll does."""
    channel: str
    only_for: str = ""
    """The player who was asked, if it was in private."""
    difficulty: int | None = None
    blind: bool = False
    """Only the Narradores see how it falls."""


class AskedRolls(Record):
    """Keyed by character, oldest first."""

    record_name: ClassVar[str] = "rolling.AskedRolls"
    belongs_to, copied = Character, False
    waiting: list[AskedRoll] = []


def note_asked(ctx: Context, character: Character, line: str, request: Notation, *, blind: bool) -> None:
    only_for = "" if ctx.audience.channel else character.owner
    asked = AskedRoll(
        line=line,
        traits=_traits(request),
        channel=ctx.channel,
        only_for=only_for,
        difficulty=request.difficulty,
        blind=blind,
    )
    record = ctx.state(AskedRolls, character.id)
    record.waiting = [*(each for each in record.waiting if each != asked), asked]
    if len(record.waiting) > MOST_ASKED:
        raise Refusal(phrase("too-many-asked", name=named(character), limit=MOST_ASKED))


def _traits(request: Notation) -> list[str]:
    return [trait.key for dice, trait in request.terms if trait and dice > 0]


def answered_by(ctx: Context, character: Character, request: Notation) -> AskedRoll | None:
    """The roll that was asked for with these very traits, if any."""
    traits = set(_traits(request))
    return latest_asked(ctx, character, traits) if traits and _answers(ctx, character) else None


def _answers(ctx: Context, character: Character) -> bool:
    """A Narrador's hidden roll answers nothing, or the recap would give it away."""
    return bool(ctx.audience.channel) or ctx.is_me(character.owner)


def latest_asked(ctx: Context, character: Character, traits: set[str] | None = None) -> AskedRoll | None:
    """The last one that may be answered here."""
    record = ctx.find(AskedRolls, character.id)
    for asked in reversed(record.waiting if record else []):
        if traits and traits != set(asked.traits):
            continue
        if _is_for_here(ctx, asked):
            return asked
    return None


def _is_for_here(ctx: Context, asked: AskedRoll) -> bool:
    """What was asked in private is shown and answered in private."""
    return (ctx.private and ctx.is_me(asked.only_for)) if asked.only_for else asked.channel == ctx.channel


def drop_asked(ctx: Context, character_id: str, is_over: Callable[[AskedRoll], bool]) -> None:
    if record := ctx.find(AskedRolls, character_id):
        record.waiting = [each for each in record.waiting if not is_over(each)]
        if not record.waiting:
            ctx.delete(AskedRolls, character_id)


def answer_openly(ctx: Context, asked: AskedRoll) -> None:
    """What a room awaits is answered there, from a private chat too."""
    if not asked.only_for:
        ctx.make_public()


@hookimpl(tryfirst=True)
def senescal_pool(ctx: Context, pool: Pool) -> None:
    """A command that was asked for may be typed by its own name."""
    record = ctx.find(AskedRolls, pool.character.id) if pool.character and ctx.private else None
    for asked in record.waiting if record else ():
        if _is_for_here(ctx, asked) and not asked.traits and ctx.is_running(asked.line):
            answer_openly(ctx, asked)


@hookimpl
def senescal_roll(ctx: Context, roll: Roll) -> None:
    character = roll.pool.character
    if character and _answers(ctx, character):
        rolled = {trait.key for trait in roll.pool.traits}
        drop_asked(ctx, character.id, lambda asked: _is_answered(ctx, asked, rolled))


def _is_answered(ctx: Context, asked: AskedRoll, rolled: set[str]) -> bool:
    if ctx.audience.channel:
        return rolled.issuperset(asked.traits)
    # A secret roll about something else leaves the room waiting.
    return rolled == set(asked.traits) if asked.traits else ctx.is_running(asked.line)


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, ChannelRemoved) or event.type == "scene_ended":
        for key in ctx.keys(AskedRolls):
            drop_asked(ctx, key, lambda asked: asked.channel == event.channel)
    elif isinstance(event, CharacterMoved):
        drop_asked(ctx, event.character_id, lambda asked: asked.channel == event.channel)


@hookimpl
def senescal_waits(ctx: Context) -> list[Wait]:
    waits = []
    for key in sorted({*ctx.keys(AskedRolls), *ctx.keys(Challenges)}):
        if not (character := ctx.find(Character, key)) or character.away:
            continue
        for asked in ctx.state(AskedRolls, key).waiting:
            text = phrase("recap-asked", name=named(character), command=code(asked.line))
            waits.append(Wait(f"{key} {asked.line}", asked.channel, [character.owner], text, bool(asked.only_for)))
        for contest in ctx.state(Challenges, key).waiting:
            if by := ctx.find(Character, contest.by):
                text = phrase("recap-contest", name=named(character), opponent=named(by))
                waits.append(Wait(f"{key} {by.id}", contest.channel, [character.owner], text))
    return waits
