"""Remind people of what has awaited them for as long as `/aviso` says. A fight keeps its own reminder."""

from hashlib import sha256
from typing import ClassVar

from senescal import Audience, Context, Record, command, hookimpl, join, mention, phrase
from senescal_characters import Wait
from senescal_combat import reminder_minutes


class Timed(Record):
    """A wait whose reminder has been set, and for how many minutes."""

    record_name: ClassVar[str] = "v20.story.Timed"

    channel: str
    minutes: int


def waits(ctx: Context) -> dict[str, Wait]:
    found: list[Wait] = [each for answer in ctx.call_hook("senescal_waits") for each in answer]
    return {sha256(each.key.encode(errors="replace")).hexdigest()[:16]: each for each in found}


@hookimpl(trylast=True)
def senescal_finish(ctx: Context) -> None:
    if not ctx.person.id:  # An anonymous sender may store nothing.
        return
    minutes, timed = reminder_minutes(ctx), ctx.states(Timed)
    wanted = {key: Timed(channel=each.channel, minutes=minutes) for key, each in waits(ctx).items()} if minutes else {}
    for key, timing in (timed | wanted).items():
        if timed.get(key) == wanted.get(key):
            continue
        with ctx.in_channel(timing.channel):
            ctx.set_timer(
                f"v20.story {key}", minutes * 60 if key in wanted else None, f"/wait_reminder {key}", built_in=True
            )
        if key in wanted:
            ctx.put(timing, key)
        else:
            ctx.delete(Timed, key)


@command("wait_reminder", hidden=True)
def wait_reminder(ctx: Context) -> None:
    if wait := waits(ctx).get(ctx.text):
        ctx.audience = Audience(people=tuple(wait.people)) if wait.private else Audience(channel=wait.channel)
        ctx.say([phrase("story-reminder", who=join(", ", map(mention, wait.people))), "\n", wait.text])
