"""`/tirar`, `/secreta`, `/oculta` and `/corregir`."""

from collections.abc import Awaitable, Iterator
from dataclasses import replace
from typing import Annotated, ClassVar

from senescal import Audience, Context, Event, Record, Refusal, Text, bold, command, hookimpl, phrase
from senescal.grammar import BECAUSE, Parameter, Reading, Words
from senescal_characters import Character, CharacterRemoved, find_actor, named
from senescal_characters.parameters import ManyCharacters, OneCharacter
from senescal_rolling._awaited import answer_openly, answered_by, drop_asked, latest_asked
from senescal_rolling._contests import challenge_all
from senescal_rolling._dice import Counting, Tens, count
from senescal_rolling._macros import read_with_macros
from senescal_rolling._notation import Notation, read_roll
from senescal_rolling._parameters import (
    REASONS,
    GameCommand,
    Modifiers,
    Opponents,
    Opposition,
    PoolText,
    Roller,
    RollModifiers,
    Times,
)
from senescal_rolling._pools import Roll, Rolled, counting_of, faces_text, pool_of, roll_pool


def check_roll(ctx: Context, text: str) -> None:
    """Refuse a text that does not spell a pool that any character could roll."""
    if not read_roll(ctx, text, None).terms:
        raise Refusal(phrase("roll-what"))


def roll_typed(
    ctx: Context, character: Character | None, text: str, *, purpose: str = "roll", title: Text = ""
) -> Roll:
    """Roll the pool that `text` spells, and start a contest if it goes on with `contra Nombre`."""

    def typed(
        ctx: Context, pool: Annotated[str, PoolText(of=character)], against: Opponents = None, modifiers: Modifiers = ""
    ) -> Roll:
        return roll_request(ctx, character, read_roll(ctx, f"{pool} {modifiers}", character), against, purpose, title)

    return ctx.read(text, typed)


def roll_request(
    ctx: Context,
    character: Character | None,
    request: Notation,
    against: Opposition | None,
    purpose: str = "roll",
    title: Text = "",
) -> Roll:
    if against is None:
        return roll_pool(ctx, pool_of(ctx, character, request, purpose=purpose), title)
    if not character:
        raise Refusal(phrase("no-character-as-narrator" if ctx.is_narrator else "no-character"))
    if not (opponents := [each for each in against.opponents if each.id != character.id]):
        raise Refusal(phrase("contest-whom"))
    channel = ctx.channel
    ManyCharacters().accept(ctx, opponents)
    ctx.channel = channel  # In private, naming someone moves the command to their channel.
    theirs = [(each, _resistance(ctx, each, against.pool, request)) for each in opponents]
    # A difficulty typed once is for both. Nobody spends another's Willpower, so `fdv` and `esp` are the roller's.
    tail = theirs[0][1]
    request = replace(request.amended(replace(tail, terms=[])), difficulty=request.difficulty or tail.difficulty)
    roll = roll_pool(ctx, pool_of(ctx, character, request, purpose=purpose), title)
    challenge_all(ctx, roll, theirs)
    return roll


def _resistance(ctx: Context, opponent: Character, text: str, rolled: Notation) -> Notation:
    """The opponent's pool. Modifiers alone, as in `contra Guardia +1`, apply to the roller's traits."""
    typed = read_roll(ctx, text, opponent)
    has_pool = any(trait for _, trait in typed.terms) or (typed.terms and text[0] not in "+-")
    base = Notation(difficulty=rolled.difficulty)
    if not has_pool:
        base.terms = [(sign, trait) for sign, trait in rolled.terms if trait and sign > 0]
        if not base.terms:
            raise Refusal(phrase("contest-needs-pool"))
    return base.amended(typed)


class LastRoll(Record):
    """The last plain roll that a channel saw. Keyed by channel."""

    record_name: ClassVar[str] = "rolling.LastRoll"
    character_id: str | None
    person: str
    dice: list[int]
    extra: list[int]
    tens: Tens
    ones_cancel: bool = True
    can_botch: bool = True
    difficulty: int
    added: int
    """The successes that came from Willpower or a plugin, and not from the dice."""


def remember(ctx: Context, roll: Roll) -> None:
    pool = roll.pool
    # An anonymous sender may roll, but may store nothing.
    if not (ctx.audience.channel and ctx.person.id) or pool.difficulty_from:
        return
    size, counting = max(pool.size, 0), counting_of(ctx, pool)
    dice, extra = roll.dice[:size], roll.dice[size:]
    last = LastRoll(
        character_id=pool.character.id if pool.character else None,
        person=ctx.person.id,
        dice=dice,
        extra=extra,
        **counting._asdict(),
        difficulty=pool.difficulty,
        added=roll.successes - count(dice, extra, pool.difficulty, counting)[0],
    )
    ctx.put(last, ctx.channel)


class Difficulty(Parameter[int]):
    label = phrase("a-difficulty")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        for text, length, _ in RollModifiers().read(ctx, words):
            typed = read_roll(ctx, text, None, after_pool=True)
            if typed.difficulty and typed == Notation(difficulty=typed.difficulty):
                yield Reading(typed.difficulty, length)

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [f"d{each}" for each in range(4, 10)]


@command("corregir", "amend", examples=["/corregir d7", "/amend d7"], narrator=True, menu=False, reason=BECAUSE)
def amend(ctx: Context, difficulty: Annotated[int, Difficulty()]) -> None:
    if not (last := ctx.find(LastRoll, ctx.channel)):
        raise Refusal(phrase("amend-nothing"))
    character = ctx.find(Character, last.character_id) if last.character_id else None
    counting = Counting(last.tens, last.ones_cancel, last.can_botch)
    successes, botch = count(last.dice, last.extra, difficulty, counting)
    successes, botch = max(successes + last.added, 0), botch and last.added < 1
    name = named(character) if character else bold(ctx.name_of(last.person))
    outcome = phrase("botch") if botch else phrase("successes", count=successes)
    title = phrase("amended", name=name, before=last.difficulty, difficulty=difficulty)
    ctx.say([title, " → ", bold(outcome), "\n", faces_text(last.dice, last.extra, difficulty, counting)])
    last.difficulty = difficulty
    ctx.emit(
        Rolled(
            character=character.name if character else None,
            character_id=last.character_id,
            purpose="roll",
            pool=len(last.dice),
            difficulty=last.difficulty,
            dice=last.dice + last.extra,
            successes=successes,
            botch=botch,
            amends=True,
            audience=Audience(narrators=True) if character and character.hidden else None,
        )
    )


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        for channel, last in ctx.states(LastRoll).items():
            if last.character_id == event.character_id:
                ctx.delete(LastRoll, channel)


Who = Annotated[Character | None, Roller()]
OwnPool = Annotated[str, PoolText(macros=True)]


@command(
    "tirar",
    "roll",
    "t",
    "r",
    "tirada",
    examples=[
        "/tirar 5",
        "/tirar destreza + pelea d7",
        "/tirar fuerza + atletismo - 1 esp fdv # salto el foso",
        "/tirar fuerza contra Guardia",
        "/tirar 3x destreza",
        "/roll 5",
        "/roll dexterity + brawl d7",
        "/roll strength + athletics - 1 spec wp # I leap the moat",
        "/roll strength against Guard",
    ],
    reason=REASONS,
)
def roll(
    ctx: Context,
    who: Who = None,
    times: Times = 1,
    pool: OwnPool = "",
    against: Opponents = None,
    modifiers: Modifiers = "",
) -> Awaitable[None] | None:
    character = who or find_actor(ctx)
    if not pool and character and (asked := latest_asked(ctx, character)):
        answer_openly(ctx, asked)
        name, _, text = asked.line.partition(" ")
        if name[1:] not in roll.names:
            drop_asked(ctx, character.id, lambda each: each == asked)
            return ctx.run(f"{asked.line} {modifiers}", typed=True)
        pool = f"+{text}"  # The plus sign keeps a macro from standing in for a trait.
    if not pool:
        raise Refusal(phrase("roll-what"))
    _roll(ctx, character, times, f"{pool} {modifiers}", against)
    return None


def _roll(ctx: Context, character: Character | None, times: int, text: str, against: Opposition | None) -> None:
    request = read_with_macros(ctx, text, character)
    if character and not against and (asked := answered_by(ctx, character, request)):
        answer_openly(ctx, asked)
        request.difficulty = request.difficulty or asked.difficulty
        if asked.blind:
            roll_blind(ctx)
    for _ in range(times):
        result = roll_request(ctx, character, request, against)
    if not against:
        remember(ctx, result)


def roll_blind(ctx: Context) -> None:
    """From here on the result is for the Narradores. Whoever would have seen it learns only that it was rolled."""
    ctx.say(phrase("rolled-blind", name=ctx.person.name), to=ctx.audience)
    ctx.audience = Audience(narrators=True)


@command(
    "secreta",
    "secret",
    examples=["/secreta destreza + sigilo", "/secreta sangre -1", "/secret dexterity + stealth"],
    secret=True,
    reason=REASONS,
)
def secretly(
    ctx: Context,
    *,
    who: Annotated[Character | None, Roller(looking=True)] = None,
    times: Times = 1,
    pool: OwnPool,
    against: Opponents = None,
    modifiers: Modifiers = "",
) -> None:
    _keep_secret(ctx, phrase("rolled-in-secret", name=ctx.person.name))
    _roll(ctx, who or find_actor(ctx), times, f"{pool} {modifiers}", against)


@secretly.subcommand()
async def act_secretly(ctx: Context, line: Annotated[str, GameCommand()]) -> None:
    _keep_secret(ctx, phrase("acted-in-secret", name=ctx.person.name))
    await ctx.run(line, typed=True)


def _keep_secret(ctx: Context, notice: Text) -> None:
    if ctx.audience.channel:
        ctx.say(notice, to=Audience(channel=ctx.channel))
    ctx.keep_secret()


@command(
    "oculta",
    "blind",
    examples=["/oculta Yodok percepción + alerta", "/blind Yodok perception + alertness"],
    narrator=True,
    secret=True,
    reason=REASONS,
)
def blind_roll(
    ctx: Context,
    *,
    who: Annotated[list[Character], ManyCharacters(looking=True)],
    times: Times = 1,
    pool: OwnPool,
    against: Opponents = None,
    modifiers: Modifiers = "",
) -> None:
    ctx.audience = Audience(narrators=True)
    for character in who:
        OneCharacter().accept(ctx, character)
        _roll(ctx, character, times, f"{pool} {modifiers}", against)
