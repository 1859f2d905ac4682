"""What a table remembers of each command: its journal entry for good, and its undo step for a while."""

from collections.abc import AsyncIterator, Callable
from typing import Any, ClassVar
from zlib import crc32

from pydantic import ConfigDict
from rapidfuzz.distance import Postfix, Prefix

from senescal._model.events import Audience
from senescal._model.letters import Stored
from senescal._model.records import Record, Row
from senescal._store import Entry, Store, keys
from senescal._text.spans import Span

UNDO_DEPTH = 50
PRIVATE_STACK = "private"


class Count(Record):
    """The last entry's number. Private entries are 12.1, 12.2 and so on, so public numbers have no gaps."""

    record_name: ClassVar[str] = "core.Count"
    series: str = ""
    """Tells this journal from that of a deleted table, whose numbers were the same."""
    public: int = 0
    private: int = 0
    size: int = 0
    """Bytes that count against the journal's quota. The first release counted none."""

    def advance(self, *, public: bool) -> str:
        self.series = self.series or keys.new_id()
        self.public, self.private = (self.public + 1, 0) if public else (self.public, self.private + 1)
        return f"{self.public}-{self.private}"


class Passage(Stored):
    # A plugin's bad audience must fail its command, and not every later reading of the journal.
    model_config = ConfigDict(revalidate_instances="always")

    audience: Audience
    spans: list[Span]


class JournalEntry(Stored):
    at: float
    channel: str
    person: str
    name: str
    command: str
    passages: list[Passage] = []
    working: list[Span] = []
    """For Narradores only."""
    events: list[dict[str, Any]] = []
    chapter: int = 0
    """1 or 2 if the first passage opens a part of the chronicle."""
    undoes: str = ""


class UndoStep(Stored):
    entry: str
    person: str
    room: str
    final: bool = False
    before: dict[str, str | None] = {}
    patches: dict[str, tuple[int, int, str]] = {}
    """For a record that it edited, in place of `before`: how much of each end it left, and what was between."""
    after: dict[str, int] = {}
    """Checksums of what it wrote, apart from buttons, timers and boards."""

    def keep(self, name: str, old: str | None, new: str | None) -> None:
        """A long sheet changes by a few letters, so only those are stored."""
        self.after[name] = checksum(new)
        if old and new:
            start = Prefix.similarity(old, new)
            end = Postfix.similarity(old[start:], new[start:])
            self.patches[name] = start, end, old[start : len(old) - end]
        else:
            self.before[name] = old

    def restored(self, stored: Callable[[str], str | None]) -> dict[str, str | None]:
        """What each record held before, provided that those in `after` are as it left them."""
        texts = dict(self.before)
        for name, (start, end, between) in self.patches.items():
            now = stored(name) or ""
            texts[name] = now[:start] + between + now[len(now) - end :]
        return texts


def checksum(stored: str | None) -> int:
    return crc32((stored or "").encode())


def label(entry_id: str, *, whole: bool = True) -> str:
    """A player reads 12.1 as 12+, since the rest would tell how many private results there have been."""
    public, private = position(entry_id)
    return f"{public}{f'.{private}' if whole else '+'}" if private else str(public)


def position(entry_id: str) -> tuple[int, ...]:
    return tuple(map(int, entry_id.split("-")))


def entry_id_of(typed: str) -> str | None:
    public, _, private = typed.lstrip("#nº° ").replace(",", ".").partition(".")
    numbers = (public, private or "0")
    return "-".join(str(int(n)) for n in numbers) if all(n.isdecimal() and len(n) < 12 for n in numbers) else None


def load_entry(table_id: str, stored: Entry) -> JournalEntry:
    return JournalEntry.load(stored.value, Row("entry", keys.journal(table_id), stored.id))


async def read_entry(store: Store, table_id: str, entry_id: str) -> JournalEntry | None:
    public, private = position(entry_id)
    found = await store.entries(keys.journal(table_id), 1, beyond=f"{public}-{private + 1}", newest_first=True)
    return load_entry(table_id, found[0]) if found and found[0].id == entry_id else None


async def read_journal(
    store: Store, table_id: str, *, newest_first: bool = False
) -> AsyncIterator[tuple[str, JournalEntry]]:
    async for entry in store.walk(keys.journal(table_id), newest_first=newest_first):
        yield entry.id, load_entry(table_id, entry)


class ChatSize(Record):
    """Bytes that count against the kept chat's quota. It has its own document, so that chat reruns no command."""

    record_name: ClassVar[str] = "core.ChatSize"
    size: int = 0


class ChatLine(Stored):
    """A line that the chronicle keeps."""

    at: float
    channel: str
    person: str
    name: str
    spans: list[Span]
    emote: bool = False


def load_line(table_id: str, message: str, stored: str) -> ChatLine:
    return ChatLine.load(stored, Row("field", keys.chat(table_id), message))
