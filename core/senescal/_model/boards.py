"""A message that is edited in place. It is a record, so that an undo restores it."""

from typing import ClassVar

from senescal._model.records import Record
from senescal._words.spans import Span


class Board(Record):
    record_name: ClassVar[str] = "core.Board"
    message: str
    channel: str
    spans: list[Span] = []
