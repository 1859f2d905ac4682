"""What one person was asked in private. It is a record, so that it outlasts a restart and an undo restores it."""

from typing import ClassVar

from senescal._model.records import Record
from senescal._protocol.posts import Button
from senescal._words.spans import Span


class Question(Record):
    """It awaits an answer for as long as there is an `Offer` with the same key."""

    record_name: ClassVar[str] = "core.Question"
    person: str
    at: float
    message: str = ""
    """Empty once a typed answer lies below it, so that the next question is a new message."""
    spans: list[Span] = []
    buttons: list[Button] = []
    typed: str = ""
    """The start of the command line that a typed answer completes."""
    memo: str = ""
