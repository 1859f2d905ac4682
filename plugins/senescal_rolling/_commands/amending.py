"""`/corregir`: count the last roll again at another difficulty."""

from typing import ClassVar

from senescal import Context, Event, Record, Refusal, bold, command, hookimpl, phrase
from senescal_characters import Character, CharacterRemoved, named
from senescal_rolling._notation import read_roll
from senescal_rolling._pools import Roll, Rolled, faces_text, tens_of
from senescal_rolling._rules.counting import Tens, count


class LastRoll(Record):
    """The last plain roll that a channel saw. Keyed by channel."""

    record_name: ClassVar[str] = "rolling.LastRoll"
    character_id: str | None
    person: str
    dice: list[int]
    extra: list[int]
    tens: Tens
    difficulty: int
    added: int
    """The successes that came from Willpower or a plugin, and not from the dice."""


def remember(ctx: Context, roll: Roll) -> None:
    pool = roll.pool
    # An anonymous sender may roll, but may store nothing.
    if not (ctx.audience.channel and ctx.person.id) or pool.difficulty_from:
        return
    size, tens = max(pool.size, 0), tens_of(ctx, pool)
    dice, extra = roll.dice[:size], roll.dice[size:]
    last = LastRoll(
        character_id=pool.character.id if pool.character else None,
        person=ctx.person.id,
        dice=dice,
        extra=extra,
        tens=tens,
        difficulty=pool.difficulty,
        added=roll.successes - count(dice, extra, pool.difficulty, tens)[0],
    )
    ctx.put(last, ctx.channel)


@command("corregir", "amend", examples=["/corregir d7", "/amend d7"], narrator=True, menu=False)
def amend(ctx: Context) -> None:
    typed = read_roll(ctx, ctx.text, None, after_pool=True)
    if not typed.difficulty or typed.terms or typed.specialty or typed.willpower:
        raise Refusal(phrase("amend-usage"))
    if not (last := ctx.find(LastRoll, ctx.channel)):
        raise Refusal(phrase("amend-nothing"))
    character = ctx.find(Character, last.character_id) if last.character_id else None
    successes, botch = count(last.dice, last.extra, typed.difficulty, last.tens)
    successes, botch = max(successes + last.added, 0), botch and last.added < 1
    name = named(character) if character else bold(ctx.name_of(last.person))
    outcome = phrase("botch") if botch else phrase("successes", count=successes)
    title = phrase("amended", name=name, before=last.difficulty, difficulty=typed.difficulty)
    ctx.say([title, "\n", faces_text(last.dice, last.extra, typed.difficulty), " → ", bold(outcome)])
    last.difficulty = typed.difficulty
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
        )
    )


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        for channel, last in ctx.states(LastRoll).items():
            if last.character_id == event.character_id:
                ctx.delete(LastRoll, channel)
