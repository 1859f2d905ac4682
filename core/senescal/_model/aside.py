"""Keep what could not be handled, delivered or read, out of the way of everything else."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, TypeVar

import structlog

from senescal._model.journal import Count, position
from senescal._model.letters import Stored
from senescal._model.records import Damaged, Row, encode
from senescal._store import Conflict, Store, Transaction, keys
from senescal._store.documents import VERSION, Document, Documents

T = TypeVar("T")
MESSAGES_KEPT = 1000
log = structlog.get_logger()


class SetAside(Stored):
    """The first release kept only incoming messages, as their bare text."""

    what: Literal["incoming", "outgoing", "damaged"]
    row: Row
    text: str
    reason: str = ""
    at: float = 0


def set_message_aside(transaction: Transaction, network: str, item: SetAside) -> None:
    log.error(f"An {item.what} message is set aside; see `senescal aside list`", network=network, reason=item.reason)
    transaction.append(keys.set_aside(network), item.dump(), keep=MESSAGES_KEPT)


async def past_damage(
    store: Store, documents: Documents, job: Callable[[], Awaitable[T]], moved: set[Row] | None = None
) -> T:
    """Run `job`, and again after setting aside each damaged row that it meets. Those are added to `moved`."""
    moved = set() if moved is None else moved
    while True:
        try:
            return await job()
        except Damaged as damage:
            if damage.row in moved:
                raise
            with suppress(Conflict):
                await _set_row_aside(store, damage)
                moved.add(damage.row)
            await documents.refresh(Conflict(damage.row.key, "newer"))


async def _set_row_aside(store: Store, damage: Damaged) -> None:
    row, transaction = damage.row, Transaction()
    if row.kind == "value":
        transaction.expect_value(row.key, damage.text)
        transaction.delete(row.key)
    elif row.kind == "entry":
        transaction.erase(row.key, row.name)
    elif row.kind == "field":
        transaction.expect_field(row.key, row.name, damage.text)
        transaction.set_field(row.key, row.name, None)
    else:
        document = Document(row.key, await store.fields(row.key))
        if document.fields.get(row.name) != damage.text:
            raise Conflict(row.key, document.version)
        is_count = row.name == f"{Count.record_name}:"
        write_record(transaction, document, row.name, await _recount(store, row.key) if is_count else damage.salvaged)
    keep_row(transaction, row, damage.text, "it cannot be read")
    await store.commit(transaction)
    log.error("A damaged row is set aside; see `senescal aside list`", key=row.key, name=row.name)


def write_record(transaction: Transaction, document: Document, field: str, text: str | None) -> None:
    transaction.expect_field(document.key, VERSION, document.version)
    for name, value in document.stamp({field: text}).items():
        transaction.set_field(document.key, name, value)


def keep_row(transaction: Transaction, row: Row, text: str, reason: str) -> None:
    item = SetAside(what="damaged", row=row, text=text, reason=reason, at=time.time())
    owner = row.key.partition(":")[2].partition(":")[0]
    transaction.set_field(keys.damaged(owner), keys.id_of(*row, text), item.dump())


async def _recount(store: Store, table_key: str) -> str:
    """A journal takes no number below its last one."""
    last = await store.entries(keys.journal(table_key.removeprefix(keys.table(""))), 1, newest_first=True)
    public, private = position(last[0].id) if last else (0, 0)
    return encode(Count(public=public, private=private))
