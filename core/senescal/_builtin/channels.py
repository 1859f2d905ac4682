"""`/canal`: which rooms mirror one another."""

from collections.abc import Sequence
from typing import Annotated

from senescal import Audience, ChannelRemoved, Context, Limit, Refusal, Text, bold, command, fold, join, phrase
from senescal._builtin.arguments import require_room
from senescal._engine.context import run_of, scope_of
from senescal._model.prompts import Board, Offer
from senescal._model.tables import MAIN_CHANNEL, Seat, Table
from senescal._model.timers import Timer
from senescal._store import keys
from senescal._text.typed import display_name
from senescal.grammar import DELETE, NEW, Named, NewName, Words

MAIN = ("principal", "main")


class ChannelName(Named[str]):
    label = phrase("a-channel")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], str]]:
        return [(MAIN, MAIN_CHANNEL), *(((name,), key) for key, name in scope_of(ctx).table.channels.items() if name)]


Channel = Annotated[str, ChannelName()]


@command("canal", "channel", examples=["/canal", "/canal nuevo Cripta", "/channel new Crypt"])
def channel(ctx: Context, to: Channel) -> None:
    ctx.require_narrator()
    require_room(ctx)
    _move(ctx, to)


@channel.show()
def show_channels(ctx: Context) -> Text:
    return [channel_lines(scope_of(ctx).table), "\n", phrase("channel-hint")]


@channel.subcommand(*NEW, narrator=True)
def new_channel(ctx: Context, typed: Annotated[str, NewName(40)]) -> None:
    require_room(ctx)
    channels, name = scope_of(ctx).table.channels, display_name(typed)
    if fold(name) in (*MAIN, *map(fold, channels.values())):
        raise Refusal(phrase("channel-exists", name=name))
    check_space(ctx, len(channels))
    channels[key := ctx.new_id()] = name
    _move(ctx, key)


def _move(ctx: Context, to: str) -> None:
    scope = scope_of(ctx)
    table = scope.table
    name, was_seated = channel_name(table, to), scope.seated
    if was_seated and to == scope.channel:
        raise Refusal(phrase("already-in-channel", name=name))
    if scope.room_id not in table.rooms:
        check_space(ctx, len(table.rooms))
        table.rooms[scope.room_id] = table.rooms[scope.group_id].model_copy(update={"group": scope.group_id})
    seat = table.rooms[scope.room_id]
    seat.channel, seat.quiet = to, False
    news = phrase("room-moved", room=table.room_title(scope.room_id), name=name)
    if was_seated:
        ctx.say(news, to=Audience(channel=scope.channel))
    scope.channel = to
    ctx.say(join("\n", [news, encryption_notice(table, to, seat)]))


@channel.subcommand(*DELETE, narrator=True)
def delete_channel(ctx: Context, gone: Channel) -> None:
    scope = scope_of(ctx)
    table = scope.table
    if gone == MAIN_CHANNEL:
        raise Refusal(phrase("channel-main-stays"))
    name = table.channels[gone]
    if rooms := [table.room_title(key) for key, seat in table.rooms.items() if seat.channel == gone and not seat.quiet]:
        raise Refusal(phrase("channel-has-rooms", name=name, rooms=", ".join(rooms)))
    if scope.channel == gone:
        scope.channel = MAIN_CHANNEL
    ctx.emit(ChannelRemoved(channel=gone, successor=MAIN_CHANNEL))
    for seat in (*table.rooms.values(), *table.away.values()):
        if seat.channel == gone:
            seat.channel = MAIN_CHANNEL
    held: list[tuple[str, Board | Offer | Timer]] = [
        *ctx.states(Board).items(),
        *ctx.states(Offer).items(),
        *ctx.states(Timer).items(),
    ]
    for key, record in held:
        if record.channel == gone:
            ctx.delete(type(record), key)
    table.former_channels[gone] = table.channels.pop(gone)
    scope.attempt.transaction.delete(keys.undo(scope.table_id, gone))
    run_of(ctx).output.permanent = True
    ctx.say(phrase("channel-deleted", name=name))


ROOMS = Limit("rooms", 50)


def channel_name(table: Table, channel: str) -> Text:
    return table.channels[channel] or phrase("main-channel")


def channel_lines(table: Table) -> Text:
    lines = []
    for channel in table.channels:
        seats = {key: seat for key, seat in table.rooms.items() if seat.channel == channel and not seat.quiet}
        rooms = [f"{table.room_title(key)} ({seat.network.capitalize()})" for key, seat in seats.items()]
        lines.append([bold(channel_name(table, channel)), ": ", ", ".join(rooms) or phrase("no-rooms")])
    return join("\n", lines)


def check_space(ctx: Context, count: int) -> None:
    if count >= ctx.limit(ROOMS):
        raise Refusal(phrase("too-many-rooms", limit=ctx.limit(ROOMS)))


def encryption_notice(table: Table, channel: str, newcomer: Seat) -> Text:
    seats = [newcomer, *(seat for seat in table.rooms.values() if seat.channel == channel)]
    return phrase("mixed-encryption") if len({seat.encrypted for seat in seats}) > 1 else ""
