"""A command to run later. It is a record, so that an undo restores it."""

from typing import ClassVar

from senescal._model.declarations import Source
from senescal._model.events import Audience
from senescal._model.records import Record, decode
from senescal._store import Transaction, keys


class Timer(Record):
    record_name: ClassVar[str] = "core.Timer"
    due: float
    command: str
    person: str
    network: str
    channel: str
    audience: Audience
    source: Source = "format_1"


def schedule(transaction: Transaction, table_id: str, key: str, before: str | None, after: str | None) -> None:
    """Keep the networks' indexes of timers in step with a timer's stored text."""
    if before:
        transaction.score(keys.timers(decode(Timer, before).network), f"{table_id}:{key}", None)
    if after:
        timer = decode(Timer, after)
        transaction.score(keys.timers(timer.network), f"{table_id}:{key}", timer.due)
