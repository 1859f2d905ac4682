"""List what was set aside, and put it back or discard it."""

import time
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from senescal._model.aside import SetAside, keep_row, write_record
from senescal._model.letters import Letter
from senescal._model.records import Row
from senescal._model.tables import place_id
from senescal._protocol.arrivals import Arrival, bounded
from senescal._protocol.errors import SetupError
from senescal._store import Conflict, Store, Transaction, keys
from senescal._store.documents import Document

ID_LENGTH = 8


class Kept(NamedTuple):
    key: str
    name: str
    """Its entry or field in `key`."""
    item: SetAside

    @property
    def id(self) -> str:
        return keys.id_of(self.key, self.name)[:ID_LENGTH]

    @property
    def network(self) -> str:
        return self.key.removeprefix(keys.set_aside(""))


async def list_kept(store: Store) -> list[Kept]:
    """Each network's messages in their order, and then the damaged rows."""
    found = []
    for key in sorted(await store.keys(keys.set_aside(""))):
        found += [Kept(key, each.id, _read(each.value, Row("queued", key))) async for each in store.walk(key)]
    for key in sorted(await store.keys(keys.damaged(""))):
        fields = sorted((await store.fields(key)).items())
        found += [Kept(key, name, _read(text, Row("field", key))) for name, text in fields]
    return found


def _read(text: str, row: Row) -> SetAside:
    try:
        return SetAside.model_validate_json(text)
    except ValidationError:
        return SetAside(what="incoming" if row.kind == "queued" else "damaged", row=row, text=text)


async def find_kept(store: Store, ids: tuple[str, ...]) -> list[Kept]:
    found = [each for each in await list_kept(store) if each.id in ids]
    if unknown := sorted(set(ids) - {each.id for each in found}):
        raise SetupError(f"Nothing is set aside as {', '.join(unknown)}. `senescal aside list` shows the ids.")
    return found


async def discard(store: Store, kept: Kept) -> None:
    await _take_out(store, kept, Transaction())


async def retry(store: Store, kept: Kept) -> None:
    transaction = Transaction()
    try:
        if kept.item.what == "damaged":
            await _put_record_back(store, transaction, kept)
        else:
            _queue_again(transaction, kept)
    except ValueError:
        raise SetupError(f"{kept.id} still cannot be read. `senescal aside show {kept.id}` prints it.") from None
    await _take_out(store, kept, transaction)


def _queue_again(transaction: Transaction, kept: Kept) -> None:
    item, network = kept.item, kept.network
    if item.what == "incoming":
        arrival: Arrival = TypeAdapter(Arrival).validate_json(item.text)
        inbox = keys.inbox(network, place_id(network, arrival.place._replace(topic="")))
        transaction.push(inbox, item.text, keys.inboxes(network))
    else:
        letter = Letter.model_validate_json(item.text)
        # Older stored data: a letter from an earlier release may have a file name or type that no network takes.
        letter.id, letter.at, letter.file = keys.new_id(), time.time(), bounded(letter.file)
        transaction.push(item.row.key, letter.dump(), keys.outboxes(network))
    transaction.ring(keys.bell(network))


async def _put_record_back(store: Store, transaction: Transaction, kept: Kept) -> None:
    """Restore a record once its plugin is mended. A newer record under the same name is set aside, and not lost."""
    row, text = kept.item.row, kept.item.text
    if row.kind != "record":
        raise SetupError(f"{kept.id} is neither a message nor a record. `senescal aside show {kept.id}` prints it.")
    from_json(text.partition(":")[2])
    document = Document(row.key, await store.fields(row.key))
    if current := document.fields.get(row.name):
        keep_row(transaction, row, current, f"{kept.id} was put back in its place")
    write_record(transaction, document, row.name, text)


async def _take_out(store: Store, kept: Kept, transaction: Transaction) -> None:
    if kept.item.what == "damaged":
        transaction.set_field(kept.key, kept.name, None)
    else:
        transaction.expect_entry(kept.key, kept.name)
        transaction.erase(kept.key, kept.name)
    try:
        await store.commit(transaction)
    except Conflict:
        raise SetupError(f"{kept.id} or its table changed meanwhile, so it was left alone. Try again.") from None
