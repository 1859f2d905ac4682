"""The bot joins, leaves or follows a room; people leave; mail bounces."""

from contextlib import suppress

from senescal._delivery.arrivals import Bounced, Left, Moved, Place
from senescal._delivery.letters import MAIL_SECONDS
from senescal._delivery.protocol import Rejected, RoomClosed, RoomMoved, Unavailable
from senescal._engine import mail
from senescal._engine.events import EVERY_CHANNEL
from senescal._engine.seating import Account, Room, account_id, place_id
from senescal._engine.stage import ROOMS_FOR_AN_ACCOUNT, Stage, find_room, open_stage, table_of
from senescal._engine.work import Work
from senescal._store import keys
from senescal._words.text import Text, join, phrase


async def on_joined(stage: Stage) -> None:
    stage.room.told_closed_at = 0
    stage.work.reopened += stage.table.with_topics(stage.group_id)
    greeting = phrase("greeting-private") if stage.private else [phrase("greeting"), "\n", first_steps(stage)]
    linked = len(stage.table.rooms) > 1
    mail.notify(stage, mail.here(stage), [greeting, await privacy_warning(stage) if linked else ""])


def first_steps(stage: Stage) -> Text:
    host = stage.work.engine.host
    names = [f"first-step-{plugin.name}" for plugin in host.active if plugin.name not in stage.table.plugins_off]
    steps = [phrase(name) for name in names if name in host.catalogues][bool(stage.table.narrators) :]
    return join("\n", [[number, ". ", step] for number, step in enumerate(steps, 1)])


async def privacy_warning(stage: Stage) -> Text:
    with suppress(Unavailable, Rejected, RoomClosed, RoomMoved):
        if stage.place and not stage.place.private and not await stage.work.visit.adapter.hears_chat(stage.place):
            return ["\n", phrase("privacy-mode", room=stage.table.room_title(stage.group_id))]
    return ""


async def on_left(work: Work, left: Left) -> None:
    room_id, room = await find_room(work, place_id(work.visit.network, left.place))
    if not left.account:
        await _close(work, left.place)
    elif room.place.address:
        # Whoever leaves a room no longer reaches its table from their private chat.
        member_id = account_id(work.visit.network, left.account)
        account = (await work.draft(keys.account(member_id))).get(Account)
        account.rooms = [each for each in account.rooms if each != room_id]
        account.left = dict([*account.left.items(), (room_id, left.at)][-ROOMS_FOR_AN_ACCOUNT:])
        stage = Stage(work, *await table_of(work, room_id, room), work.visit.network)
        if member := stage.people.member(member_id):
            gone = stage.table.with_topics(room_id)
            member.rooms = [each for each in member.rooms if each not in gone]


async def on_bounced(work: Work, bounced: Bounced) -> None:
    if bounced.expired:
        _, room = await find_room(work, place_id(work.visit.network, bounced.place._replace(topic="")))
        room.expired += bounced.expired
    elif not bounced.place.private:
        await _close(work, bounced.place)
    elif bounced.asked_in:
        await _ask_to_open_a_chat(work, bounced)


async def _ask_to_open_a_chat(work: Work, bounced: Bounced) -> None:
    """In a room that this person reads: the command may have come from another network, or a private chat."""
    network, room_id, table_id = bounced.asked_in.split(":")
    stage = Stage(work, table_id, await work.draft(keys.table(table_id)), network)
    member_id = account_id(work.visit.network, bounced.place.address)
    member = stage.people.member(member_id)
    theirs = [each for each in member.rooms if each in stage.table.rooms] if member else []
    if theirs and room_id not in theirs:
        network, room_id = work.visit.network, theirs[-1]
    text = [phrase("private-chat-closed", name=stage.people.name(member_id)), " ", work.visit.adapter.private_link()]
    mail.notify(stage, [mail.Destination(network, room_id)], text)


async def _close(work: Work, place: Place) -> None:
    """Tell the table, but not at every try: people go on talking in a room where the bot is only muted."""
    network = work.visit.network
    group_id, group = await find_room(work, place_id(network, place._replace(topic="")))
    room_id, room = await find_room(work, place_id(network, place))
    told_at = max(group.told_closed_at, room.told_closed_at)
    if not room.place.address or place.private or (told_at and work.now - told_at < MAIL_SECONDS):
        return
    room.told_closed_at = work.now
    stage = Stage(work, *await table_of(work, group_id, group), network)
    if room_id in stage.table.rooms:
        ours = stage.table.with_topics(room_id)
        others = [each for each in mail.rooms_of(stage, EVERY_CHANNEL) if each.room_id not in ours]
        mail.notify(stage, others, phrase("room-closed", room=stage.table.room_title(room_id)))


async def on_moved(work: Work, moved: Moved) -> None:
    network = work.visit.network
    room_id, room = await find_room(work, place_id(network, Place(moved.previous)))
    new_id = place_id(network, moved.place)
    alias = (await work.draft(keys.room(new_id))).get(Room)
    if not room.place.address or new_id == room_id or alias.alias_of:
        return
    alias.alias_of, room.place, room.told_closed_at = room_id, moved.place, 0
    await open_stage(work, moved)
    work.reopened.append(room_id)
