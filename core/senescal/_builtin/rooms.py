"""Name a table's rooms and channels, and say what joining them would expose."""

from senescal import Context, Limit, Refusal, Text, bold, join, phrase
from senescal._model.tables import Seat, Table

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
