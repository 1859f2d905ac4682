"""Work out which rooms an audience means, and write their letters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from senescal._engine.rooms.seats import find_room
from senescal._engine.scope import Scope
from senescal._model import blobs
from senescal._model.events import EVERY_CHANNEL, Audience
from senescal._model.tables import Member, People, Table, place_id
from senescal._protocol.arrivals import Place
from senescal._store import keys
from senescal._text.spans import Span, in_parts
from senescal._text.text import Text


class Destination(NamedTuple):
    network: str
    room_id: str
    private: bool = False
    reader: str = ""
    """In a private chat, the account that did not ask for this mail and must be told of it."""
    member_of: tuple[str, ...] = ()
    """In a private chat, the addresses of the table's rooms, in one of which its reader must be."""


def here(scope: Scope) -> list[Destination]:
    return [Destination(scope.network, scope.room_id, scope.place.private)] if scope.place else []


def rooms_of(table: Table, channel: str) -> list[Destination]:
    rooms = [(key, seat) for key, seat in table.rooms.items() if not seat.quiet]
    return [Destination(seat.network, key) for key, seat in rooms if channel in (EVERY_CHANNEL, seat.channel)]


async def destinations(scope: Scope, audience: Audience) -> list[Destination]:
    found = rooms_of(scope.table, audience.channel)
    if not scope.seated and audience.channel in (EVERY_CHANNEL, scope.channel):
        # The room that asked has no seat. A topic gets the answer instead of its group, and a private chat a copy.
        found = [each for each in found if each.room_id != scope.group_id] + here(scope)
    narrators = scope.table.narrators if audience.narrators else []
    # One who is in no room of the table any more keeps the role, but is sent no secrets.
    for person in [*audience.people, *[each for each in narrators if await scope.channels_of(each)]]:
        if member := scope.people.reachable(person):
            place = Place(member.account, private=True)
            room_id, room = await find_room(scope.attempt, place_id(member.network, place))
            room.place = place
            asked = scope.place and scope.person.id in scope.people.ids(person)
            reader, rooms = ("", ()) if asked else (member.account, await _rooms_to_be_in(scope, person, member))
            found.append(Destination(member.network, room_id, private=True, reader=reader, member_of=rooms))
    return list({each.room_id: each for each in found}.values())


async def _rooms_to_be_in(scope: Scope, person: str, member: Member) -> tuple[str, ...]:
    """None if they sit at the table through another of their accounts."""
    if any(each.rooms for each in scope.people.accounts(person) if each.account != member.account):
        return ()
    ids = [key for key, seat in scope.table.rooms.items() if seat.network == member.network and not seat.group]
    places = [(await find_room(scope.attempt, each))[1].place for each in ids]
    return (
        ()
        if any(each == Place(member.account, private=True) for each in places)
        else tuple(each.address for each in places if not each.private)
    )


def for_network(people: People, network: str, spans: Sequence[Span]) -> list[Span]:
    """Mentions of people become mentions of their accounts there."""
    return [span._replace(mention=people.account_on(network, span.mention)) if span.mention else span for span in spans]


def post(scope: Scope, to: Destination, parts: list[list[Span]], **fields: Any) -> None:
    """Buttons go under the last part. The file and what it replies to go with the first."""
    fields = {"message": keys.new_id(), "kind": "post"} | fields
    if to.room_id == scope.room_id and fields["kind"] == "post":
        fields["thread"] = scope.thread
    if to.private and scope.place and to.room_id != scope.room_id:
        fields["asked_in"] = f"{scope.network}:{scope.room_id}:{scope.table_id}"
    if to.member_of:
        fields["member_of"] = to.member_of
    if scope.place and fields["kind"] == "post":
        fields["origin"] = f"{scope.network}:{scope.room_id}"
    for number, spans in enumerate(parts):
        left_out = ("file", "without_file", "reply_to", "native") if number else ()
        own = {name: value for name, value in fields.items() if name not in left_out}
        if number < len(parts) - 1:
            own |= {"buttons": [], "offer": ""}
        own |= {"part": number, "spans": for_network(scope.people, to.network, spans)}
        if own["kind"] == "post":
            own["awaits"] = _awaited(scope, to, own["spans"])
        scope.attempt.mail(to.network, to.room_id, **own)
    if file := fields.get("file"):
        rooms = [room_id for _, room_id, letter in scope.attempt.letters if letter.file == file]
        blobs.address(scope.attempt.transaction, file.blob, rooms)


def _awaited(scope: Scope, to: Destination, spans: Sequence[Span]) -> list[str]:
    """Whoever is mentioned or written to in private, unless this request has already called them in that room."""
    called = {each for _, room_id, letter in scope.attempt.letters if room_id == to.room_id for each in letter.awaits}
    return sorted({to.reader, *(span.mention for span in spans)} - {"", *called})


def notify(scope: Scope, to: list[Destination], text: Text, **fields: Any) -> None:
    """Tell rooms something that the journal does not keep."""
    parts = in_parts(scope.renderer().render(text), longest=scope.longest_message)
    for destination in to:
        post(scope, destination, parts, **fields)
