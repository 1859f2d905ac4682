"""`/canal`: which rooms mirror one another."""

from senescal._engine.context import Context
from senescal._engine.events import Audience, Refusal
from senescal._engine.seating import MAIN_CHANNEL
from senescal._host.declarations import command
from senescal._table.asking import first_word, require_room
from senescal._table.seats import channel_lines, channel_name, check_space, encryption_notice
from senescal._words.text import Text, join, phrase
from senescal._words.typed import display_name, fold

NEW = ("nuevo", "new")
MAIN = ("principal", "main")


@command("canal", "channel", examples=["/canal", "/canal nuevo Cripta", "/channel new Crypt"])
def channel(ctx: Context) -> Text | None:
    if not ctx.text:
        return [channel_lines(ctx._stage.table), "\n", phrase("channel-hint")]
    ctx.require_narrator()
    require_room(ctx)
    word, rest = first_word(ctx.text)
    _move(ctx, _create(ctx, rest) if word in NEW else _find(ctx, ctx.text))
    return None


def _names(ctx: Context) -> dict[str, str]:
    named = {fold(name): key for key, name in ctx._stage.table.channels.items() if name}
    return named | dict.fromkeys(MAIN, MAIN_CHANNEL)


def _create(ctx: Context, typed: str) -> str:
    name = display_name(typed.strip("\"'“”«»"))
    if name == "?" or first_word(name)[0] in NEW:
        raise Refusal(phrase("channel-needs-name"))
    if fold(name) in _names(ctx):
        raise Refusal(phrase("channel-exists", name=name))
    check_space(ctx, len(ctx._stage.table.channels))
    ctx._stage.table.channels[key := ctx.new_id()] = name
    return key


def _find(ctx: Context, typed: str) -> str:
    names, wanted = _names(ctx), fold(typed).strip('"')
    found = {names[wanted]} if wanted in names else {key for name, key in names.items() if name.startswith(wanted)}
    if len(found) != 1:
        raise Refusal([phrase("no-such-channel", name=typed[:40]), "\n", channel_lines(ctx._stage.table)])
    return found.pop()


def _move(ctx: Context, to: str) -> None:
    stage, table = ctx._stage, ctx._stage.table
    name, was_seated = channel_name(table, to), stage.seated
    if was_seated and to == stage.channel:
        raise Refusal(phrase("already-in-channel", name=name))
    if stage.room_id not in table.rooms:
        check_space(ctx, len(table.rooms))
        table.rooms[stage.room_id] = table.rooms[stage.group_id].model_copy(update={"group": stage.group_id})
    seat = table.rooms[stage.room_id]
    seat.channel, seat.quiet = to, False
    news = phrase("room-moved", room=table.room_title(stage.room_id), name=name)
    if was_seated:
        ctx.say(news, to=Audience(channel=stage.channel))
    stage.channel = to
    ctx.say(join("\n", [news, encryption_notice(table, to, seat)]))
