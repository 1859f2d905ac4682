"""`/canal`: which rooms mirror one another."""

from senescal import Audience, Context, Refusal, Text, command, fold, join, phrase
from senescal._builtin.arguments import first_word, require_room
from senescal._builtin.rooms import channel_lines, channel_name, check_space, encryption_notice
from senescal._model.tables import MAIN_CHANNEL
from senescal._words.typed import display_name

NEW = ("nuevo", "new")
MAIN = ("principal", "main")


@command("canal", "channel", examples=["/canal", "/canal nuevo Cripta", "/channel new Crypt"])
def channel(ctx: Context) -> Text | None:
    if not ctx.text:
        return [channel_lines(ctx._table), "\n", phrase("channel-hint")]
    ctx.require_narrator()
    require_room(ctx)
    word, rest = first_word(ctx.text)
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
