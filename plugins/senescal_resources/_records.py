"""What this plugin keeps beside each character."""

from typing import ClassVar

from senescal import Context, Event, Record, hookimpl, phrase
from senescal_characters import CharacterRemoved, StatusLines
from senescal_resources._events import NightBegan
from senescal_resources._rules.recovery import Recovery


class Calendar(Record):
    record_name: ClassVar[str] = "resources.Calendar"
    night: int = 0
    """0 until a Narrador first starts one."""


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
    woke_in: int | None = None
    masked: bool = False


class Entry(Record):
    amount: int
    reason: str = ""


class Ledger(Record):
    """A character's latest awards and purchases. The journal has them all."""

    record_name: ClassVar[str] = "resources.Ledger"
    entries: list[Entry] = []


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved):
        ctx.delete(NightState, event.character_id)
        ctx.delete(Recovery, event.character_id)
        ctx.delete(Ledger, event.character_id)
    elif isinstance(event, NightBegan):
        for channel in ctx.keys(Scene):
            ctx.delete(Scene, channel)


@hookimpl
def senescal_status(ctx: Context, status: StatusLines) -> None:
    if ctx.state(NightState, status.character.id).masked:
        status.lines.append(phrase("status-masked"))
    if ctx.state(Recovery, status.character.id).resting:
        status.lines.append(phrase("status-resting"))
    if status.character.away:
        status.lines.append(phrase("status-away"))
