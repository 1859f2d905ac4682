"""Erase a table, and all that it holds outside its own document."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from pydantic import ValidationError

from senescal._model import blobs
from senescal._model.edit import Edit
from senescal._model.journal import PRIVATE_STACK, Count
from senescal._model.letters import Copy, Letter, Shown, shown_id
from senescal._model.records import Damaged, Draft
from senescal._model.tables import Account, Member, Room, Table, own_table, place_id
from senescal._model.timers import Timer
from senescal._protocol.arrivals import Place
from senescal._store import Store, keys

PAGE = 1000


async def delete_table(edit: Edit, table_id: str) -> None:
    """Its rooms are not changed here. Each starts a new table with its next message."""
    records = await edit.draft(keys.table(table_id))
    for key, timer in records.every(Timer).items():
        edit.transaction.score(keys.timers(timer.network), f"{table_id}:{key}", None)
    await _drop_mail(edit, table_id, records)
    await _drop_messages(edit, records)
    await _drop_accounts(edit, table_id, records)
    edit.transaction.leaves_no_trace = True
    stacks = [keys.undo(table_id, each) for each in (*records.get(Table).channels, PRIVATE_STACK)]
    for key in (keys.journal(table_id), keys.chat(table_id), keys.files(table_id), keys.damaged(table_id), *stacks):
        edit.transaction.delete(key)
    await edit.wipe(keys.chat_size(table_id))
    await edit.wipe(keys.table(table_id))


async def _drop_mail(edit: Edit, table_id: str, records: Draft) -> None:
    """Files are also found through their letters, since the first release kept no list of them."""
    files = {each.blob for each in await blobs.held_by(edit.store, edit.transaction, table_id)}
    series = records.get(Count).series
    rooms = {room_id: seat.network for room_id, seat in records.get(Table).rooms.items()}
    private = {
        place_id(each.network, Place(each.account, private=True)): each.network
        for each in records.every(Member).values()
    }

    def is_ours(letter: Letter) -> bool:
        has_our_file = letter.file is not None and letter.file.blob in files
        return has_our_file or letter.asked_in.endswith(f":{table_id}") or letter.entry.startswith(f"{series}:")

    for network in {*rooms.values(), *private.values()}:
        for outbox in await edit.store.members(keys.outboxes(network)):
            room_id, dropped = outbox.split(":")[2], []
            if room_id not in rooms and room_id not in private:
                continue
            async for entry_id, letter in _letters(edit.store, outbox):
                if room_id not in private or is_ours(letter):  # a private chat has mail from other tables too
                    dropped.append(entry_id)
                    files.update([letter.file.blob] if letter.file else [])
            for start in range(0, len(dropped), PAGE):
                edit.transaction.remove(outbox, dropped[start : start + PAGE], keys.outboxes(network))
    for blob in files:
        blobs.discard(edit.transaction, blob)


async def _drop_messages(edit: Edit, records: Draft) -> None:
    """The message map keeps the text of merged messages, and the names of files."""
    series = records.get(Count).series
    for room_id, seat in records.get(Table).rooms.items():
        await drop_shown(edit, seat.network, room_id, lambda shown: True)
    for member in records.every(Member).values():
        room_id = place_id(member.network, Place(member.account, private=True))
        await drop_shown(
            edit,
            member.network,
            room_id,
            lambda shown: any(each.entry.startswith(f"{series}:") for each in shown.pieces),
        )


async def drop_shown(edit: Edit, network: str, room_id: str, is_meant: Callable[[Shown], bool]) -> None:
    """Take some of a room's messages out of the message map."""
    for key in await edit.store.keys(keys.copies(room_id)):
        with suppress(Damaged):
            copy = await Copy.read(edit.store, key)
            shown_key = keys.shown(shown_id(network, copy.address, copy.native)) if copy else ""
            if copy and (shown := await Shown.read(edit.store, shown_key)) and is_meant(shown):
                edit.transaction.delete(shown_key)
                edit.transaction.delete(key)


async def _letters(store: Store, outbox: str) -> AsyncIterator[tuple[str, Letter]]:
    async for entry in store.walk(outbox):
        with suppress(ValidationError):  # a damaged letter is left to its courier
            yield entry.id, Letter.model_validate_json(entry.value)


async def _drop_accounts(edit: Edit, table_id: str, records: Draft) -> None:
    """A room that was linked here goes back to its own table, so its people keep their way to it."""
    own = [room_id for room_id in records.get(Table).rooms if own_table(room_id) == table_id]
    if not own or (await edit.draft(keys.room(own[0]))).get(Room).place.private:
        return
    for member_id in records.keys(Member):
        account = (await edit.draft(keys.account(member_id))).get(Account)
        account.rooms = [each for each in account.rooms if each not in own]
        if not (account.rooms or account.left.keys() - own):
            await edit.wipe(keys.account(member_id))
