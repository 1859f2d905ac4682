"""Read a table's journal and kept chat, as far as the chat that asks may see them."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

from senescal._engine.scope import Scope
from senescal._model.events import Audience
from senescal._model.journal import ChatLine, JournalEntry, Passage, label, load_entry, load_line
from senescal._slicing import give_way
from senescal._store import Entry, keys
from senescal._text.layout import on_one_line, shortened, without_detail
from senescal._text.spans import Span
from senescal._text.speech import MARK

GIST_LENGTH = 160
_UNDOES = '"undoes"'


@dataclass(frozen=True)
class Result:
    """One command as the journal keeps it. It holds only what the chat that asks may see."""

    number: str
    at: float
    channel: str
    person: str
    command: str
    chapter: int
    events: list[dict[str, Any]]
    _entry: JournalEntry = field(repr=False)
    _passages: list[Passage] = field(repr=False)

    @property
    def lines(self) -> list[str]:
        """What it said, without dice or working. Each line is cut short, and its spoilers are blanked."""
        lines = without_detail(self._fullest)
        return [shortened(on_one_line(line), GIST_LENGTH) for line in lines]

    @property
    def is_speech(self) -> bool:
        """Whether it is something that a character said."""
        return bool(self._fullest) and self._fullest[0].text.startswith(MARK)

    @property
    def _fullest(self) -> list[Span]:
        # A secret roll has a public passage too, which says less.
        return min(self._passages, key=lambda each: bool(each.audience.channel)).spans if self._passages else []


async def read_results(
    scope: Scope, *, newest_first: bool, most: int | None = None, may_matter: Callable[[str], bool] = bool
) -> AsyncIterator[Result]:
    """Without those that were undone. `may_matter` rules out stored text far faster than parsing it would."""
    undone = set[str]()
    if not newest_first:
        async for stored in _walk(scope, newest_first=False):
            undone.add(load_entry(scope.table_id, stored).undoes if _UNDOES in stored.value else "")
    async for stored in _walk(scope, newest_first=newest_first, most=most):
        if stored.id in undone or not (_UNDOES in stored.value or may_matter(stored.value)):
            continue
        entry = load_entry(scope.table_id, stored)
        if entry.undoes:
            undone.add(entry.undoes)
            continue
        events = [each for each in entry.events if scope.may_see(_audience_of(each), entry.at)]
        if passages := scope.visible(entry):
            number, chapter = (
                label(stored.id, whole=scope.is_narrator),
                entry.chapter * (passages[0] is entry.passages[0]),
            )
            yield Result(number, entry.at, entry.channel, entry.person, entry.command, chapter, events, entry, passages)


def _audience_of(event: dict[str, Any]) -> Audience:
    stored = event.get("audience") or {}
    return Audience(channel=stored.get("channel", ""), people=tuple(stored.get("people", ())))


async def _walk(scope: Scope, *, newest_first: bool, most: int | None = None) -> AsyncIterator[Entry]:
    attempt, count = scope.attempt, 0
    async for stored in attempt.store.walk(keys.journal(scope.table_id), newest_first=newest_first):
        attempt.request.hold.read += 1
        give_way()
        yield stored
        if (count := count + 1) == most:
            return


async def read_chat(scope: Scope, may_matter: Callable[[str], bool] = bool) -> AsyncIterator[ChatLine]:
    """In no order."""
    async for message, stored in scope.attempt.store.walk_fields(keys.chat(scope.table_id)):
        scope.attempt.request.hold.read += 1
        give_way()
        if may_matter(stored) and scope.may_see(
            Audience(channel=(line := load_line(scope.table_id, message, stored)).channel)
        ):
            yield line
