"""The bot joins, leaves or follows a room; people leave; mail bounces."""

from contextlib import suppress

from senescal._engine.attempt import Attempt
from senescal._engine.rooms import mail
from senescal._engine.rooms.seats import find_room, open_scope, table_of
from senescal._engine.scope import Scope
from senescal._host.host import Host
from senescal._model.events import EVERY_CHANNEL
from senescal._model.journal import PRIVATE_STACK, UNDO_DEPTH, Count, position
from senescal._model.letters import MAIL_SECONDS
from senescal._model.tables import (
    ROOMS_FOR_AN_ACCOUNT,
    Account,
    Handle,
    Member,
    Room,
    Table,
    account_id,
    own_table,
    place_id,
)
from senescal._protocol.arrivals import Arrival, Bounced, Left, Moved, Place
from senescal._protocol.errors import Rejected, RoomClosed, RoomMoved, Unavailable
from senescal._store import keys
from senescal._text.text import Text, join, phrase


async def on_joined(scope: Scope) -> None:
    scope.room.told_closed_at = 0
    scope.attempt.reopened += scope.table.with_topics(scope.group_id)
    steps = first_steps(scope.attempt.host, scope.table)
    deletion = "" if scope.room.place.private else ["\n", phrase("greeting-deletion")]
    greeting = phrase("greeting-private") if scope.private else [phrase("greeting"), "\n", steps, deletion]
    mail.notify(scope, mail.here(scope), [greeting, await privacy_warning(scope)])


def first_steps(host: Host, table: Table) -> Text:
    plugins = [each for each in host.active if each.name not in host.off_at(table)]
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


async def check_membership(attempt: Attempt, arrival: Arrival) -> set[str]:
    """Before a private chat reaches a table, ask after departures that went unreported.

    It returns the rooms of which the network will not say that the sender is a member.
    """
    request, account, unconfirmed = attempt.request, arrival.place.address, set()
    for room_id in (await attempt.draft(keys.account(account_id(request.network, account)))).get(Account).rooms:
        _, room = await find_room(attempt, room_id)
        is_member = None
        with suppress(Unavailable, Rejected, RoomClosed, RoomMoved):
            is_member = await request.adapter.is_member(room.place, account) if room.place.address else None
        if is_member is None:
            unconfirmed.add(room_id)
        elif not is_member:
            await on_left(attempt, Left(id=arrival.id, place=room.place, at=arrival.at, account=account))
    return unconfirmed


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


ENTRIES_SEARCHED = 500


async def prune_member(scope: Scope, member_id: str) -> None:
    """Whoever is in the journal or the chronicle stays too, since `senescal forget` finds them by this record."""
    records, member = scope.records, scope.records.get(Member, member_id)
    if member.rooms or member.same_person or await scope.channels_of(member_id):
        return
    own = (records.field(Member, member_id), records.field(Handle, ""), "@")
    fields = records.document.fields.items()
    if any(member_id in name or member_id in stored for name, stored in fields if not name.startswith(own)):
        return
    if await _may_be_in_logs(scope, member_id, member.since):
        return
    records.delete(Member, member_id)
    for key in records.keys(Handle):
        if member_id in (records.stored(records.field(Handle, key)) or ""):
            records.delete(Handle, key)


async def _may_be_in_logs(scope: Scope, member_id: str, since: int) -> bool:
    store, table_id = scope.attempt.store, scope.table_id
    if scope.records.get(Count).public - since > ENTRIES_SEARCHED:
        return True
    entries = await store.entries(keys.journal(table_id), ENTRIES_SEARCHED, newest_first=True)
    if len(entries) == ENTRIES_SEARCHED and position(entries[-1].id)[0] >= since:
        return True
    if any(member_id in entry.value for entry in entries):
        return True
    for stack in (*scope.table.channels, PRIVATE_STACK):
        if any(member_id in step.value for step in await store.entries(keys.undo(table_id, stack), UNDO_DEPTH)):
            return True
    searched = 0
    async for _, line in store.walk_fields(keys.chat(table_id)):
        if member_id in line or (searched := searched + 1) > ENTRIES_SEARCHED:
            return True
    return False


async def prune_room(attempt: Attempt, room_id: str, room: Room) -> None:
    """For a room that the bot has left. With `allow`, its record is also its permission, and stays."""
    network = attempt.request.network
    if attempt.settings.allow or room.linked_to or place_id(network, room.place) != room_id:
        return
    has_table = (await attempt.draft(keys.table(own_table(room_id)))).version
    if not (has_table or await attempt.store.length(keys.outbox(network, room_id))):
        await attempt.wipe(keys.room(room_id))
