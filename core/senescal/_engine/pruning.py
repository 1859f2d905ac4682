"""Drop the records of people and rooms that have gone, if nothing refers to them. In doubt, they stay."""

from senescal._engine.attempt import Attempt
from senescal._engine.scope import Scope
from senescal._model.journal import PRIVATE_STACK, UNDO_DEPTH, Count, position
from senescal._model.tables import Handle, Member, Room, own_table, place_id
from senescal._store import keys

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
