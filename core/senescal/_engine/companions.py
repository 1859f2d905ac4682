"""Timers, buttons and boards. They are records so that an undo puts them back with the state they went with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from senescal._engine.events import Audience
from senescal._engine.records import Record
from senescal._words.spans import Span
from senescal._words.text import Text


@dataclass(frozen=True)
class Choice:
    """A button: `command` runs as whoever presses it. With `people`, nobody else's press counts."""

    emoji: str
    label: Text
    command: str
    people: Sequence[str] | None = None


class Timer(Record):
    record_name: ClassVar[str] = "core.Timer"
    due: float
    command: str
    person: str
    network: str
    channel: str
    audience: Audience


class StoredChoice(Record):
    emoji: str
    command: str
    people: list[str] | None = None


class Offer(Record):
    record_name: ClassVar[str] = "core.Offer"
    nonce: str
    channel: str
    choices: list[StoredChoice]
    each: bool = False
    presses: list[str] = []


class Board(Record):
    record_name: ClassVar[str] = "core.Board"
    message: str
    channel: str
    spans: list[Span] = []


COMPANIONS = tuple(f"{kind.record_name}:" for kind in (Timer, Offer, Board))
