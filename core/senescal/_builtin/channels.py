"""`/canal`: which rooms mirror one another."""

from senescal import Audience, ChannelRemoved, Context, Refusal, Text, command, fold, join, phrase
from senescal._builtin.arguments import DELETE, first_word, require_room
from senescal._builtin.rooms import channel_lines, channel_name, check_space, encryption_notice
from senescal._model.boards import Board
from senescal._model.buttons import Offer
from senescal._model.tables import MAIN_CHANNEL
from senescal._model.timers import Timer
from senescal._store import keys
from senescal._words.typed import display_name

NEW = ("nuevo", "new")
MAIN = ("principal", "main")


@command("canal", "channel", examples=["/canal", "/canal nuevo Cripta", "/channel new Crypt"])
def channel(ctx: Context) -> Text | None:
    if not ctx.text:
        return [channel_lines(ctx._table), "\n", phrase("channel-hint")]
    ctx.require_narrator()
    word, rest = first_word(ctx.text)
    if word in DELETE and fold(ctx.text) not in _names(ctx):
        _delete(ctx, rest)
        return None
    require_room(ctx)
    _move(ctx, _create(ctx, rest) if word in NEW else _find(ctx, ctx.text))
    return None


def _names(ctx: Context) -> dict[str, str]:
    named = {fold(name): key for key, name in ctx._table.channels.items() if name}
    return named | dict.fromkeys(MAIN, MAIN_CHANNEL)


def _create(ctx: Context, typed: str) -> str:
    name = display_name(typed.strip("\"'“”«»"))
    if name == "?" or first_word(name)[0] in NEW:
        raise Refusal(phrase("channel-needs-name"))
    if fold(name) in _names(ctx):
        raise Refusal(phrase("channel-exists", name=name))
    check_space(ctx, len(ctx._table.channels))
    ctx._table.channels[key := ctx.new_id()] = name
    return key


def _find(ctx: Context, typed: str) -> str:
    names, wanted = _names(ctx), fold(typed).strip('"')
    found = {names[wanted]} if wanted in names else {key for name, key in names.items() if name.startswith(wanted)}
    if len(found) != 1:
        raise Refusal([phrase("no-such-channel", name=typed[:40]), "\n", channel_lines(ctx._table)])
    return found.pop()


def _move(ctx: Context, to: str) -> None:
    scope, table = ctx._scope, ctx._scope.table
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


def _delete(ctx: Context, typed: str) -> None:
    scope, table = ctx._scope, ctx._scope.table
    if not typed:
        raise Refusal([phrase("channel-delete-which"), "\n", channel_lines(table)])
    if (gone := _find(ctx, typed)) == MAIN_CHANNEL:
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
    ctx._output.permanent = True
    ctx.say(phrase("channel-deleted", name=name))
