"""The bot joins, leaves or follows a room; people leave; mail bounces."""

from contextlib import suppress

from senescal._engine import mail
from senescal._engine.attempt import Attempt
from senescal._engine.pruning import prune_member, prune_room
from senescal._engine.scope import Scope
from senescal._engine.seating import find_room, open_scope, table_of
from senescal._host.host import Host
from senescal._model.events import EVERY_CHANNEL
from senescal._model.letters import MAIL_SECONDS
from senescal._model.tables import ROOMS_FOR_AN_ACCOUNT, Account, Room, Table, account_id, place_id
from senescal._protocol.arrivals import Arrival, Bounced, Left, Moved, Place
from senescal._protocol.errors import Rejected, RoomClosed, RoomMoved, Unavailable
from senescal._store import keys
from senescal._words.text import Text, join, phrase


async def on_joined(scope: Scope) -> None:
    scope.room.told_closed_at = 0
    scope.attempt.reopened += scope.table.with_topics(scope.group_id)
    steps = first_steps(scope.attempt.host, scope.table)
    greeting = phrase("greeting-private") if scope.private else [phrase("greeting"), "\n", steps]
    mail.notify(scope, mail.here(scope), [greeting, await privacy_warning(scope)])


def first_steps(host: Host, table: Table) -> Text:
    plugins = [each for each in host.active if each.name not in table.plugins_off]
    messages = [host.message(each, f"first-step-{each.name}") for each in plugins]
    steps = [each for each in messages if each][bool(table.narrators) :]  # the first is to name a Narrador
    return join("\n", [[number, ". ", step] for number, step in enumerate(steps, 1)])


async def privacy_warning(scope: Scope) -> Text:
    with suppress(Unavailable, Rejected, RoomClosed, RoomMoved):
        if scope.place and not scope.place.private and not await scope.attempt.request.adapter.hears_chat(scope.place):
            return ["\n", phrase("privacy-mode", room=scope.table.room_title(scope.group_id))]
    return ""


async def on_left(attempt: Attempt, left: Left) -> None:
    room_id, room = await find_room(attempt, place_id(attempt.request.network, left.place))
    if not left.account:
        await _close(attempt, left.place)
        await prune_room(attempt, room_id, room)
    elif room.place.address:
        # Whoever leaves a room no longer reaches its table from their private chat.
        member_id = account_id(attempt.request.network, left.account)
        account = (await attempt.draft(keys.account(member_id))).get(Account)
        account.rooms = [each for each in account.rooms if each != room_id]
        account.left = dict([*account.left.items(), (room_id, left.at)][-ROOMS_FOR_AN_ACCOUNT:])
        scope = Scope(attempt, *await table_of(attempt, room_id, room), attempt.request.network)
        if member := scope.people.member(member_id):
            gone = scope.table.with_topics(room_id)
            member.rooms = [each for each in member.rooms if each not in gone]
            await prune_member(scope, member_id)


async def check_bans(attempt: Attempt, arrival: Arrival) -> None:
    """Before a private chat reaches a table, ask after bans that went unreported. With no answer, nothing changes."""
    request, account = attempt.request, arrival.place.address
    for room_id in (await attempt.draft(keys.account(account_id(request.network, account)))).get(Account).rooms:
        _, room = await find_room(attempt, room_id)
        with suppress(Unavailable, Rejected, RoomClosed, RoomMoved):
            if room.place.address and await request.adapter.is_banned(room.place, account):
                await on_left(attempt, Left(id=arrival.id, place=room.place, at=arrival.at, account=account))


async def on_bounced(attempt: Attempt, bounced: Bounced) -> None:
    if bounced.expired:
        _, room = await find_room(attempt, place_id(attempt.request.network, bounced.place._replace(topic="")))
        room.expired += bounced.expired
    elif not bounced.place.private:
        await _close(attempt, bounced.place)
    elif bounced.asked_in:
        await _ask_to_open_a_chat(attempt, bounced)


async def _ask_to_open_a_chat(attempt: Attempt, bounced: Bounced) -> None:
    """Ask in a room that this person reads, since the command may have come from another network or a private chat."""
    network, room_id, table_id = bounced.asked_in.split(":")
    scope = Scope(attempt, table_id, await attempt.draft(keys.table(table_id)), network)
    member_id = account_id(attempt.request.network, bounced.place.address)
    member = scope.people.member(member_id)
    theirs = [each for each in member.rooms if each in scope.table.rooms] if member else []
    if theirs and room_id not in theirs:
        network, room_id = attempt.request.network, theirs[-1]
    text = phrase("private-chat-closed", name=scope.people.name(member_id))
    mail.notify(scope, [mail.Destination(network, room_id)], [text, " ", attempt.request.adapter.private_link()])


async def _close(attempt: Attempt, place: Place) -> None:
    """Tell the table that a room takes no mail. Once a week is enough, since a muted bot fails at every try."""
    network = attempt.request.network
    group_id, group = await find_room(attempt, place_id(network, place._replace(topic="")))
    room_id, room = await find_room(attempt, place_id(network, place))
    told_at = max(group.told_closed_at, room.told_closed_at)
    if not room.place.address or place.private or (told_at and attempt.now - told_at < MAIL_SECONDS):
        return
    room.told_closed_at = attempt.now
    scope = Scope(attempt, *await table_of(attempt, group_id, group), network)
    if room_id in scope.table.rooms:
        ours = scope.table.with_topics(room_id)
        others = [each for each in mail.rooms_of(scope.table, EVERY_CHANNEL) if each.room_id not in ours]
        mail.notify(scope, others, phrase("room-closed", room=scope.table.room_title(room_id)))


async def on_moved(attempt: Attempt, moved: Moved) -> None:
    network = attempt.request.network
    room_id, room = await find_room(attempt, place_id(network, Place(moved.previous)))
    new_id = place_id(network, moved.place)
    alias = (await attempt.draft(keys.room(new_id))).get(Room)
    if not room.place.address or new_id == room_id or alias.alias_of:
        return
    alias.alias_of, room.place, room.told_closed_at = room_id, moved.place, 0
    await open_scope(attempt, moved)
    attempt.reopened.append(room_id)
