"""Buttons, questions and boards. They are records, so that they outlast a restart and an undo restores them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from senescal._model.declarations import Source
from senescal._model.records import Record
from senescal._model.tables import People
from senescal._protocol.posts import Button
from senescal._text.spans import Span
from senescal._text.text import Text


class Narrators(tuple[str, ...]):
    """The ids of the Narradores. A button for them is for whoever has the role when it is pressed."""

    __slots__ = ()


@dataclass(frozen=True)
class Choice:
    """A button: `command` runs as whoever presses it. With `people`, nobody else's press counts."""

    emoji: str
    label: Text
    command: str
    people: Sequence[str] | None = None


class StoredChoice(Record):
    emoji: str
    command: str
    people: list[str] | None = None
    wording: str = ""
    """Its label as it was shown."""
    for_narrators: bool = False
    """It follows the role, and `people` only says who had it."""

    @classmethod
    def of(cls, choice: Choice, wording: str) -> Self:
        stored = cls.model_validate(choice, from_attributes=True)
        stored.for_narrators, stored.wording = isinstance(choice.people, Narrators), wording
        return stored


class Offer(Record):
    record_name: ClassVar[str] = "core.Offer"
    nonce: str
    channel: str
    choices: list[StoredChoice]
    each: bool = False
    presses: list[str] = []
    source: Source = "format_1"
    secret: bool = False
    """A command that was kept secret offered it, so a press is kept secret too."""
    asker: str = ""
    """Whose command offered it."""
    private: bool = False
    shown_at: tuple[float, int] | None = None
    """When, and its place in that reply. `/1` answers the latest, and none that lacks this."""
    mends: str = ""
    """The message whose refused line its buttons stand for."""
    passed_over: bool = False
    """It came with a refusal, and its asker has since done something else."""

    @property
    def buttons(self) -> list[Button]:
        """Choices that share an emoji are one button, which runs each person's own choice."""
        labels = {each.emoji: each.wording for each in reversed(self.choices)}
        emoji = dict.fromkeys(each.emoji for each in self.choices)
        return [Button(each, labels[each], number) for number, each in enumerate(emoji, 1)]

    @property
    def is_spent(self) -> bool:
        """Whether everyone has pressed all that they could."""
        return all(
            each.people is not None and all(f"{person} {each.emoji}" in self.presses for person in each.people)
            for each in self.choices
        )

    def follow_role(self, narrators: list[str], people: People) -> None:
        """The first release stored only ids. A button for the Narradores lists those who had the role by then."""
        for choice in self.choices if self.source == "format_1" else ():
            if choice.people is not None:
                named = list(dict.fromkeys(people.ids(each)[0] for each in choice.people))
                choice.for_narrators |= named == narrators[: len(named)]


def numbered(count: int) -> list[str]:
    """Emoji for so many buttons, from 1️⃣ on."""
    keycaps = ["".join(f"{digit}\ufe0f\u20e3" for digit in str(number)) for number in range(1, count + 1)]
    return ["🔟" if number == 10 else each for number, each in enumerate(keycaps, 1)]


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


class Board(Record):
    record_name: ClassVar[str] = "core.Board"
    message: str
    channel: str
    spans: list[Span] = []
    pinned: bool = False
