"""The night and the scene in `/resumen`."""

from senescal import ChannelRemoved, Context, Event, Recap, bold, hookimpl, phrase
from senescal_resources._records import Scene, night_number


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    if night := night_number(ctx):
        recap.setting.append(phrase("night-title", number=night))
    for channel, scene in ctx.states(Scene).items():
        if recap.overview or channel == ctx.channel:
            recap.setting.append(["🎬 ", bold(scene.title)])


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, ChannelRemoved):
        ctx.delete(Scene, event.channel)
