"""`/vincular` and `/desvincular`: rooms join a table, with both sides' consent, and leave it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from senescal import Audience, Choice, Context, Event, Record, Refusal, Text, command, join, phrase
from senescal._builtin.arguments import (
    ACCEPT,
    CONFIRM_SECONDS,
    DECLINE,
    EVERYWHERE,
    Code,
    new_code,
    read_code,
    require_room,
)
from senescal._builtin.channels import check_space, encryption_notice
from senescal._engine.context import scope_of
from senescal._engine.rooms import mail
from senescal._engine.rooms.keypads import button_fields
from senescal._engine.rooms.membership import privacy_warning
from senescal._engine.rooms.seats import find_room, table_of
from senescal._engine.run import Buttons, Run
from senescal._engine.scope import Scope
from senescal._model.prompts import Narrators
from senescal._model.tables import Seat, Table, own_table
from senescal._store import keys
from senescal.grammar import Named, Words


class Link(Record):
    """An invitation, keyed by the room where it was made."""

    record_name: ClassVar[str] = "core.Link"
    code: str
    expires: float
    network: str
    channel: str
    seats: dict[str, Seat] = {}
    """The seats for the room that used the code: its group's, then its topic's if it has one."""
    hears_chat: bool = True


class LinkCode(Event):
    type: str = "link_code"
    code: str


@command("vincular", "link", examples=["/vincular", "/link"])
async def link_rooms(ctx: Context, code: Code = "") -> None:
    if code:
        await _request(ctx, read_code(code))
    else:
        _invite(ctx)


@link_rooms.subcommand(*DECLINE)
def decline_link(ctx: Context) -> None:
    room_id, seat = [*_pending(ctx).seats.items()][-1]
    mail.notify(scope_of(ctx), [mail.Destination(seat.network, room_id)], phrase("link-declined"))
    ctx.reply(phrase("link-declined"))


def _invite(ctx: Context) -> None:
    ctx.require_narrator()
    scope = scope_of(ctx)
    if scope.room.place.private and not ctx.private:
        raise Refusal(phrase("not-in-private"))
    check_space(ctx, len(scope.table.rooms))
    link = Link(code=new_code(), expires=ctx.now + CONFIRM_SECONDS, network=scope.network, channel=ctx.channel)
    ctx.put(link, scope.room_id)
    scope.attempt.transaction.put(keys.code(link.code), scope.table_id, CONFIRM_SECONDS)
    ctx.emit(LinkCode(code=link.code))
    ctx.reply(phrase("link-code", code=link.code))


async def _request(ctx: Context, code: str) -> None:
    require_room(ctx)
    scope = scope_of(ctx)
    attempt = scope.attempt
    if not await scope.is_admin():
        raise Refusal(phrase("only-admin-links"))
    table_id = await attempt.store.value(keys.code(code[:40]))
    records = await attempt.draft(keys.table(table_id)) if table_id else None
    links = records.every(Link).items() if records else ()
    found = [(key, each) for key, each in links if each.code == code and each.expires > ctx.now and not each.seats]
    if not (table_id and records and found):
        raise Refusal(phrase("bad-link-code"))
    if table_id == scope.table_id:
        raise Refusal(phrase("already-at-this-table"))
    if scope.room.linked_to:
        raise Refusal(phrase("linked-elsewhere"))
    asked_in, link = found[0]
    seat = scope.table.rooms[scope.group_id].model_copy(update={"channel": link.channel, "quiet": False})
    link.seats = {scope.group_id: seat.model_copy(update={"quiet": scope.room_id != scope.group_id})}
    link.seats.setdefault(scope.room_id, seat.model_copy(update={"group": scope.group_id}))
    link.expires, link.hears_chat = ctx.now + CONFIRM_SECONDS, not await privacy_warning(scope)

    there = Scope(attempt, table_id, records, link.network, link.channel)
    notice = encryption_notice(there.table, link.channel, seat)
    ctx.reply(join("\n", [phrase("link-requested"), notice]))
    title = scope.table.room_title(scope.group_id)
    question = phrase("link-question", name=ctx.person.name, room=title, network=scope.network.capitalize())
    _ask(there, mail.Destination(link.network, asked_in), join("\n", [question, notice]))


def _ask(there: Scope, room: mail.Destination, question: Text) -> None:
    run, narrators = Run(there), Narrators(there.table.narrators)
    choices = [
        Choice(emoji, phrase(word), f"/link {word}", narrators) for emoji, word in (("✅", "accept"), ("❌", "decline"))
    ]
    there.records.put(offer := run.new_offer(choices, "built_in"), key := run.key("core.link"))
    buttons = Buttons(key, offer.nonce, choices, run.audience)
    mail.notify(there, [room], question, **button_fields(there, buttons, room, [room]))


def _pending(ctx: Context) -> Link:
    ctx.require_narrator()
    link = ctx.find(Link, scope_of(ctx).room_id)
    if not link or not link.seats or link.expires <= ctx.now:
        raise Refusal(phrase("no-link-waiting"))
    ctx.delete(Link, scope_of(ctx).room_id)
    ctx.offer("core.link", [])
    return link


@link_rooms.subcommand(*ACCEPT)
async def accept_link(ctx: Context) -> None:
    scope, link = scope_of(ctx), _pending(ctx)
    check_space(ctx, len(scope.table.rooms))
    group_id, room = await find_room(scope.attempt, next(iter(link.seats)))
    _, records = await table_of(scope.attempt, group_id, room)
    if room.linked_to:
        raise Refusal(phrase("linked-elsewhere"))
    former = records.get(Table)
    former.away = {key: former.rooms.pop(key) for key in former.with_topics(group_id)}
    room.linked_to = scope.table_id
    scope.table.rooms |= link.seats
    title = scope.table.room_title(group_id)
    deaf = "" if link.hears_chat else ["\n", phrase("privacy-mode", room=title)]
    ctx.say([phrase("linked", room=title), deaf, await privacy_warning(scope)], to=Audience(channel=link.channel))


class GuestRoom(Named[str]):
    """A linked room, by its title or its number."""

    label = phrase("a-room")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], str]]:
        scope = scope_of(ctx)
        titles = [scope.table.room_title(key) for key in _guests(scope)]
        rooms = enumerate(zip(titles, _guests(scope), strict=True), 1)
        # Two rooms may have one title, and then only their numbers tell them apart.
        return [
            ([str(number), str(number), *[title] * (titles.count(title) == 1)], key) for number, (title, key) in rooms
        ]


def _guests(scope: Scope) -> list[str]:
    return [key for key, seat in scope.table.rooms.items() if not seat.group and own_table(key) != scope.table_id]


@command("desvincular", "unlink", examples=["/desvincular norte", "/unlink north"], menu=False)
async def unlink(ctx: Context, guest: Annotated[str, GuestRoom()] = "") -> None:
    scope = scope_of(ctx)
    table = scope.table
    if not (guests := _guests(scope)):
        raise Refusal(phrase("nothing-linked"))
    if guest or not await scope.is_admin():
        ctx.require_narrator()
    if (guest := guest or scope.group_id) not in guests:
        rooms = ", ".join(f"{number}. {table.room_title(key)}" for number, key in enumerate(guests, 1))
        raise Refusal(phrase("which-room", rooms=rooms))
    title, leaving = table.room_title(guest), table.with_topics(guest)
    rooms_left = [room for room in mail.rooms_of(scope.table, "*") if room.room_id in leaving]
    for key in leaving:
        del table.rooms[key]
    if scope.group_id in leaving:
        # This room no longer hears the table, so it gets a notice and not the result.
        rooms_left, scope.place = list(dict.fromkeys(rooms_left + mail.here(scope))), None
    mail.notify(scope, rooms_left, phrase("left-table"))
    ctx.say(phrase("unlinked", room=title), to=EVERYWHERE)
