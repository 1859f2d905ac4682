"""What every store does: read four kinds of key, and change them in atomic transactions.

A key holds a value (which may expire), fields, entries in order, or members sorted by score.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from typing import Any, Literal, NamedTuple

from senescal._protocol.adapter import Finding


class StoreDown(Exception):
    """The store did not answer, or has no room. A commit that ends so may or may not have been applied."""


class Conflict(Exception):
    """An expectation on `key` failed, so nothing was written. `found` is what it holds."""

    def __init__(self, key: str, found: str | None) -> None:
        super().__init__(key)
        self.key = key
        self.found = found


class Entry(NamedTuple):
    id: str
    """Two numbers, as in `12-0`. Ids grow within a key."""
    value: str


class Queued(NamedTuple):
    """A queue after a push or a removal. `id` is that of the entry pushed."""

    key: str
    length: int
    id: str


class Item(NamedTuple):
    """A key, or a slice of a large one, as a backup holds it."""

    kind: Literal["value", "fields", "entries", "members"]
    key: str
    content: Any
    """A string; or pairs of name and value, of id and value, or of member and score."""
    seconds_left: float = 0


class Transaction:
    """Expectations, then steps. Each is `(name, key, *arguments)`, which a store interprets."""

    def __init__(self) -> None:
        self.expectations: list[tuple[Any, ...]] = []
        self.steps: list[tuple[Any, ...]] = []
        self.even_if_full = False
        """Lets a small write pass Redis's memory limit, because mail cannot leave the store without it."""
        self.leaves_no_trace = False
        """What it deletes must not stay readable in the store's files."""

    def expect_value(self, key: str, value: str | None) -> None:
        self.expectations.append(("value", key, value or ""))

    def expect_field(self, key: str, name: str, value: str | None) -> None:
        self.expectations.append(("field", key, value or "", name))

    def expect_entry(self, key: str, entry_id: str) -> None:
        self.expectations.append(("entry", key, entry_id, entry_id))

    def put(self, key: str, value: str, seconds: float = 0) -> None:
        """Set a value, which must not be empty. With `seconds`, it expires."""
        self.steps.append(("put", key, value, max(int(seconds * 1000), 1) if seconds else 0))

    def expire(self, key: str, seconds: float) -> None:
        """Give a value that exists a new time to live."""
        self.steps.append(("expire", key, int(seconds * 1000)))

    def delete(self, key: str) -> None:
        self.steps.append(("delete", key))

    def move(self, key: str, to: str) -> None:
        """Rename a key, in place of whatever `to` held. If it holds nothing, neither will `to`."""
        self.steps.append(("move", key, to))

    def set_field(self, key: str, name: str, value: str | None) -> None:
        self.steps.append(("drop_field", key, name) if value is None else ("set_field", key, name, value))

    def append(self, key: str, value: str, entry_id: str = "*", keep: int = 0) -> None:
        """Add to a log. With `keep`, only that many of the newest entries stay."""
        self.steps.append(("append", key, value, entry_id, keep))

    def erase(self, key: str, entry_id: str) -> None:
        self.steps.append(("erase", key, entry_id))

    def push(self, key: str, value: str, index: str) -> None:
        """Add to a queue. The members of `index` are the queues that hold something."""
        self.steps.append(("push", key, index, value))

    def remove(self, key: str, entry_ids: Sequence[str], index: str) -> None:
        self.steps.append(("remove", key, index, entry_ids))

    def score(self, key: str, member: str, score: float | None) -> None:
        self.steps.append(("unscore", key, member) if score is None else ("score", key, member, repr(score)))

    def ring(self, key: str) -> None:
        """End another process's `Store.wait` on this key."""
        self.steps.append(("ring", key))


class Store(ABC):
    identity = ""
    """What `keys.IDENTITY` held when the store was opened for writing."""

    @abstractmethod
    async def commit(self, transaction: Transaction) -> list[Queued]:
        """Apply all of it or, on `Conflict`, none. Returns one item for each push and removal."""

    @abstractmethod
    async def values(self, keys: Sequence[str]) -> list[str | None]: ...

    @abstractmethod
    async def fields(self, key: str, names: Sequence[str] | None = None) -> dict[str, str]:
        """All the fields, or those of `names` that exist, as of one moment."""

    @abstractmethod
    def walk_fields(self, key: str, page: int = 200) -> AsyncIterator[tuple[str, str]]:
        """Each name and value once, in no set order, reading about `page` at a time."""

    @abstractmethod
    async def entries(self, key: str, limit: int, *, beyond: str = "", newest_first: bool = False) -> list[Entry]:
        """Entries in order, starting just past the id `beyond`."""

    @abstractmethod
    async def length(self, key: str) -> int: ...

    @abstractmethod
    async def members(self, key: str, up_to: float = float("inf")) -> list[str]: ...

    @abstractmethod
    async def wait(self, key: str, seconds: float) -> None:
        """Return when the key is rung or the time is up. It may return sooner."""

    @abstractmethod
    async def keys(self, prefix: str = "") -> list[str]:
        """For maintenance only: it walks the whole store."""

    @abstractmethod
    def snapshot(self) -> AsyncIterator[Item]:
        """Everything, as of one moment. Only the message map and kept chat may be from just before."""

    @abstractmethod
    async def try_writing(self) -> None:
        """Raise `StoreDown` if commits are being refused, as on a full disk."""

    @abstractmethod
    async def durability(self) -> list[Finding]:
        """Whether the store keeps what it acknowledges."""

    @abstractmethod
    async def close(self) -> None: ...

    async def check_version(self) -> None:  # noqa: B027 - only a server can be too old
        """Raise `SetupError` if the server is too old."""

    async def value(self, key: str) -> str | None:
        return (await self.values([key]))[0]

    async def walk(self, key: str, *, newest_first: bool = False, page: int = 200) -> AsyncIterator[Entry]:
        beyond = ""
        while entries := await self.entries(key, page, beyond=beyond, newest_first=newest_first):
            for entry in entries:
                yield entry
            beyond = entries[-1].id
