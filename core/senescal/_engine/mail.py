"""Work out which rooms an audience means, and write their letters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from senescal._delivery import blobs
from senescal._delivery.arrivals import Place
from senescal._engine.events import EVERY_CHANNEL, Audience
from senescal._engine.seating import place_id
from senescal._engine.stage import Stage, find_room
from senescal._store import keys
from senescal._words.spans import Span, cut, plain, split, units
from senescal._words.text import Text

CAPTION_UNITS = 1000


class Destination(NamedTuple):
    network: str
    room_id: str
    private: bool = False


def here(stage: Stage) -> list[Destination]:
    return [Destination(stage.network, stage.room_id, stage.place.private)] if stage.place else []


def rooms_of(stage: Stage, channel: str) -> list[Destination]:
    rooms = [(key, seat) for key, seat in stage.table.rooms.items() if not seat.quiet]
    return [Destination(seat.network, key) for key, seat in rooms if channel in (EVERY_CHANNEL, seat.channel)]


async def destinations(stage: Stage, audience: Audience) -> list[Destination]:
    found = rooms_of(stage, audience.channel)
    if not stage.seated and audience.channel in (EVERY_CHANNEL, stage.channel):
        # A topic with no channel is answered in place of its group, and a private chat as well as the rooms.
        found = [each for each in found if each.room_id != stage.group_id] + here(stage)
    narrators = stage.table.narrators if audience.narrators else []
    # One who is in no room of the table any more keeps the role, but is sent no secrets.
    for person in [*audience.people, *[each for each in narrators if await stage.channels_of(each)]]:
        if member := stage.people.reachable(person):
            place = Place(member.account, private=True)
            room_id, room = await find_room(stage.work, place_id(member.network, place))
            room.place = place
            found.append(Destination(member.network, room_id, private=True))
    return list({each.room_id: each for each in found}.values())


def for_network(stage: Stage, network: str, spans: Sequence[Span]) -> list[Span]:
    """Mentions of people become mentions of their accounts there."""
    return [
        span._replace(mention=stage.people.account_on(network, span.mention)) if span.mention else span
        for span in spans
    ]


def in_parts(spans: Sequence[Span], lead: Sequence[Span] = (), *, with_file: bool = False) -> list[list[Span]]:
    """With a file, the first part is its caption."""
    parts = split(spans, lead)
    if with_file and (len(parts) > 1 or units(plain(parts[0])) > CAPTION_UNITS):
        return [cut(lead, 0, CAPTION_UNITS // 2), *parts]
    return parts


def post(stage: Stage, to: Destination, parts: list[list[Span]], **fields: Any) -> None:
    """Buttons go under the last part. The file and what it replies to go with the first."""
    fields.setdefault("message", keys.new_id())
    if to.private and stage.place and to.room_id != stage.room_id:
        fields["asked_in"] = f"{stage.network}:{stage.room_id}:{stage.table_id}"
    for number, spans in enumerate(parts):
        left_out = ("file", "reply_to", "native") if number else ()
        own = {name: value for name, value in fields.items() if name not in left_out}
        if number < len(parts) - 1:
            own |= {"buttons": [], "offer": ""}
        own.setdefault("kind", "post")
        stage.work.mail(to.network, to.room_id, part=number, spans=for_network(stage, to.network, spans), **own)
    if file := fields.get("file"):
        rooms = [room_id for _, room_id, letter in stage.work.letters if letter.file == file]
        blobs.address(stage.work.transaction, file.blob, rooms)


def notify(stage: Stage, to: list[Destination], text: Text, **fields: Any) -> None:
    """Tell rooms something that the journal does not keep."""
    parts = in_parts(stage.renderer().render(text))
    for destination in to:
        post(stage, destination, parts, **fields)
