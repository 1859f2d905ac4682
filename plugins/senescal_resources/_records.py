"""What this plugin keeps for the table and beside each character, and its part of `/resumen`."""

from typing import ClassVar

from senescal import ChannelRemoved, Context, Event, Recap, Record, bold, hookimpl, phrase
from senescal_characters import Character, StatusLines
from senescal_resources._hooks import NightBegan

REST_COST = 5
NIGHTS_TO_HEAL = (1, 3, 7, 30, 60, 90, 150)
"""What the worst box takes in the living, from Bruised to Incapacitated."""


class Recovery(Record):
    """Keyed by character."""

    record_name: ClassVar[str] = "resources.Recovery"
    belongs_to, copied = Character, False
    resting: bool = False
    """They have paid for an aggravated level to heal as the next night begins."""
    level: int = 0
    nights: int = 0
    """How long they have been healing from that wound level."""
    spare: float = 0
    """What fed nights have put by towards the next aggravated level."""


def finish_rest(character: Character, recovery: Recovery) -> None:
    if recovery.resting:
        character.heal("aggravated", 1)
        recovery.resting = False


def heal_naturally(character: Character, recovery: Recovery, nights: int) -> None:
    """For one of the living. The count starts again when their wound level changes."""
    character.heal("bashing", character.bashing)
    if recovery.level != character.wound_level:
        recovery.level, recovery.nights = character.wound_level, 0
    recovery.nights += nights
    while character.wounds and recovery.nights >= (needed := NIGHTS_TO_HEAL[character.wound_level - 1]):
        character.heal("lethal" if character.lethal else "aggravated", 1)
        recovery.level, recovery.nights = character.wound_level, recovery.nights - needed
    recovery.nights *= bool(character.wounds)


def heal_by_feeding(character: Character, recovery: Recovery, points: float, *, may_rest: bool) -> None:
    """Blood heals lethal wounds, then bashing ones, then fills the pool, and only then heals aggravated ones."""
    points -= character.heal("lethal", int(points))
    points -= character.heal("bashing", int(points))
    drunk = min(points, character.blood_pool - character.blood)
    character.blood += drunk
    if may_rest and character.aggravated:
        levels, spare = divmod(recovery.spare + points - drunk, REST_COST)
        character.heal("aggravated", int(levels))
        recovery.spare = spare if character.aggravated else 0


class Calendar(Record):
    record_name: ClassVar[str] = "resources.Calendar"
    night: int = 0
    """0 until a Narrador first starts one."""
    day_zero: int | None = None
    """The date of night 0, as an ordinal, once a Narrador has given a date."""


class Scene(Record):
    """Keyed by channel. A scene with no title has no record."""

    record_name: ClassVar[str] = "resources.Scene"
    title: str = ""


def night_number(ctx: Context) -> int:
    """The present night: 0 until a Narrador first starts one."""
    return ctx.state(Calendar).night


def scene_title(ctx: Context) -> str:
    """The title of this channel's scene, if it has one."""
    return ctx.state(Scene, ctx.channel).title


class NightState(Record):
    """The night in which a character last woke, and whether they now pass for living. Keyed by character."""

    record_name: ClassVar[str] = "resources.Vigil"
    belongs_to, copied = Character, False
    woke_in: int | None = None
    masked: bool = False
    herd: tuple[int, float] = (0, 0)
    """The last night in which they drank from their Herd, and how much."""


class Entry(Record):
    amount: int
    reason: str = ""


class Ledger(Record):
    """A character's latest awards and purchases. The journal has them all."""

    record_name: ClassVar[str] = "resources.Ledger"
    belongs_to, copied = Character, False
    entries: list[Entry] = []


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, NightBegan):
        for channel in ctx.keys(Scene):
            ctx.delete(Scene, channel)
    elif isinstance(event, ChannelRemoved):
        ctx.delete(Scene, event.channel)


@hookimpl
def senescal_status(ctx: Context, status: StatusLines) -> None:
    if ctx.state(NightState, status.character.id).masked:
        status.lines.append(phrase("status-masked"))
    if ctx.state(Recovery, status.character.id).resting:
        status.lines.append(phrase("status-resting"))
    if status.character.away:
        status.lines.append(phrase("status-away"))


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    for channel, scene in ctx.states(Scene).items():
        if recap.overview or channel == ctx.channel:
            recap.setting.append(["🎬 ", bold(scene.title)])
