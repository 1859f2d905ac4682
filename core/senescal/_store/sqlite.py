"""The embedded store: each operation is one SQLite transaction, on one thread."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, islice
from pathlib import Path
from typing import Any, TypeVar

import structlog

from senescal._protocol.adapter import Finding
from senescal._store.contract import Conflict, Entry, Item, Queued, Store, StoreDown, Transaction
from senescal._store.keys import PROBE

T = TypeVar("T")
log = structlog.get_logger()

SCHEMA = """
CREATE TABLE IF NOT EXISTS value (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires REAL);
CREATE INDEX IF NOT EXISTS value_expires ON value (expires) WHERE expires IS NOT NULL;
CREATE TABLE IF NOT EXISTS field (key TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (key, name));
CREATE TABLE IF NOT EXISTS entry (key TEXT, major INT, minor INT, value TEXT NOT NULL, PRIMARY KEY (key, major, minor));
CREATE TABLE IF NOT EXISTS member (key TEXT, name TEXT, score REAL NOT NULL, PRIMARY KEY (key, name));
"""
SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
NO_OLD_TEXT = "PRAGMA user_version = 1;"
"""Marks a file whose free pages hold nothing that was deleted."""
TABLES = ("value", "field", "entry", "member")
ALIVE = "(expires IS NULL OR expires > ?)"
MEMORY = ":memory:"
POLL_SECONDS = 0.25
PAGE = 1000
PAGE_CHARACTERS = 2**18
PROBE_SECONDS = 60
BYTES_PER_STEP = 8192
"""A step may take a new page in its table and another in its index."""


class SqliteStore(Store):
    def __init__(self, path: str) -> None:
        self._path = path
        try:
            if path != MEMORY:
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                Path(path).touch(0o600)
            self._db = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
            is_new = not self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
            self._db.executescript(f"{SETTINGS} {SCHEMA} {NO_OLD_TEXT * is_new}")
        except (sqlite3.Error, OSError) as error:
            raise StoreDown(getattr(error, "strerror", None) or str(error)) from error
        self._steps = Steps(self._db)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._refused_bytes = 0

    async def _run(self, call: Callable[[], T]) -> T:
        try:
            if self._path == MEMORY:
                # There is no disk to wait for, and a change of thread costs more than the query.
                await asyncio.sleep(0)
                return call()
            return await asyncio.get_running_loop().run_in_executor(self._thread, call)
        except sqlite3.Error as error:
            raise StoreDown(str(error)) from error

    async def _rows(self, query: str, *arguments: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, arguments).fetchall())

    async def commit(self, transaction: Transaction) -> list[Queued]:
        try:
            queued = await self._run(lambda: self._steps.commit(transaction))
        except StoreDown:
            self._refused_bytes = max(self._refused_bytes, _room_for(transaction))
            raise
        if transaction.leaves_no_trace:
            try:
                await self._run(self._scrub)
            except StoreDown as error:
                log.warning("Deleted text may still be readable in the store's file", reason=str(error))
        return queued

    def _scrub(self) -> None:
        # Older stored data: earlier releases left what they deleted in free pages.
        if not self._db.execute("PRAGMA user_version").fetchone()[0]:
            self._db.executescript(f"VACUUM; {NO_OLD_TEXT}")
        # The write-ahead log keeps earlier versions of each page.
        if self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise sqlite3.OperationalError("another program is reading it")

    async def values(self, keys: Sequence[str]) -> list[str | None]:
        return await self._run(lambda: [self._steps.value(key) for key in keys])

    async def fields(self, key: str, names: Sequence[str] | None = None) -> dict[str, str]:
        only = "" if names is None else f"AND name IN ({','.join('?' * len(names))})"
        return dict(await self._rows(f"SELECT name, value FROM field WHERE key = ? {only}", key, *names or ()))

    async def walk_fields(self, key: str, page: int = 200) -> AsyncIterator[tuple[str, str]]:
        query, start = "SELECT name, value FROM field WHERE key = ? AND name >= ? ORDER BY name LIMIT ?", ""
        while rows := await self._rows(query, key, start, page):
            for name, value in rows:
                yield name, value
            start = rows[-1][0] + "\0"

    async def entries(self, key: str, limit: int, *, beyond: str = "", newest_first: bool = False) -> list[Entry]:
        past, order = ("<", "DESC") if newest_first else (">", "ASC")
        condition = f"AND (major, minor) {past} (?, ?)" if beyond else ""
        query = f"""SELECT major || '-' || minor, value FROM entry WHERE key = ? {condition}
                    ORDER BY major {order}, minor {order} LIMIT ?"""
        return [Entry(*row) for row in await self._rows(query, key, *(_numbers(beyond) if beyond else ()), limit)]

    async def length(self, key: str) -> int:
        return await self._run(lambda: self._steps.length(key))

    async def members(self, key: str, up_to: float = float("inf")) -> list[str]:
        query = "SELECT name FROM member WHERE key = ? AND score <= ? ORDER BY score, name"
        return [name for (name,) in await self._rows(query, key, up_to)]

    async def wait(self, key: str, seconds: float) -> None:
        await asyncio.sleep(min(seconds, POLL_SECONDS))

    async def keys(self, prefix: str = "") -> list[str]:
        lasting = " UNION ".join(f"SELECT key FROM {table}" for table in TABLES[1:])
        rows = await self._rows(f"SELECT key FROM value WHERE {ALIVE} UNION {lasting} ORDER BY key", time.time())
        return [key for (key,) in rows if key.startswith(prefix)]

    async def snapshot(self) -> AsyncIterator[Item]:
        # A connection of its own, so that commits go on while its read transaction stays open.
        reader = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        try:
            if self._path == MEMORY:
                await self._run(lambda: self._db.backup(reader))
            items = _read_everything(reader)
            while page := await self._run(lambda: list(islice(items, 20))):
                for item in page:
                    yield item
        finally:
            reader.close()

    async def try_writing(self) -> None:
        # A nearly full disk still takes small writes, so the probe is as large as the largest commit that failed.
        write, clear = Transaction(), Transaction()
        write.put(PROBE, "x" * (self._refused_bytes or 1), PROBE_SECONDS)
        clear.delete(PROBE)
        await self._run(lambda: [self._steps.commit(each) for each in (write, clear)])
        self._refused_bytes = 0

    async def durability(self) -> list[Finding]:
        if self._path == MEMORY:
            return [Finding("The store is in memory, so nothing is kept.", "Unset SENESCAL_STORE, or give it a file.")]
        return [Finding("SQLite syncs every commit to disk.")]

    async def close(self) -> None:
        await self._run(self._db.close)
        self._thread.shutdown()


def _room_for(transaction: Transaction) -> int:
    texts = [each for step in transaction.steps for each in step if isinstance(each, str)]
    return BYTES_PER_STEP * len(transaction.steps) + sum(map(len, texts))


def _read_everything(db: sqlite3.Connection) -> Iterator[Item]:
    db.execute("BEGIN")
    now = time.time()
    for key, value, expires in db.execute(f"SELECT key, value, expires FROM value WHERE {ALIVE}", (now,)):
        yield Item("value", key, value, expires - now if expires else 0)
    for kind, query in (
        ("fields", "SELECT key, name, value FROM field ORDER BY key, name"),
        ("entries", "SELECT key, major || '-' || minor, value FROM entry ORDER BY key, major, minor"),
        ("members", "SELECT key, name, score FROM member ORDER BY key, name"),
    ):
        for key, rows in groupby(db.execute(query), lambda row: row[0]):
            while page := _a_page_of(rows):
                yield Item(kind, key, page)  # type: ignore[arg-type]


def _a_page_of(rows: Iterator[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    page, size = [], 0
    for row in rows:
        page.append(row[1:])
        if (size := size + len(str(row[2]))) > PAGE_CHARACTERS or len(page) == PAGE:
            break
    return page


def _numbers(entry_id: str) -> tuple[int, int]:
    major, _, minor = entry_id.partition("-")
    return int(major), int(minor)


class Steps:
    """The twin of commit.lua, in SQL: one method for each expectation and step of a `Transaction`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._sql = db.execute

    def commit(self, transaction: Transaction) -> list[Queued]:
        self._sql("BEGIN IMMEDIATE")
        try:
            for name, key, expected, *arguments in transaction.expectations:
                found = getattr(self, name)(key, *arguments)
                if (found or "") != expected:
                    raise Conflict(key, found)
            results = [getattr(self, name)(*arguments) for name, *arguments in transaction.steps]
            self._sql("DELETE FROM value WHERE expires <= ?", (time.time(),))
            self._sql("COMMIT")
        finally:
            self._db.rollback()
        return [result for result in results if result is not None]

    def _one(self, query: str, *arguments: object) -> str | None:
        row = self._sql(query, arguments).fetchone()
        return str(row[0]) if row else None

    def value(self, key: str) -> str | None:
        return self._one(f"SELECT value FROM value WHERE key = ? AND {ALIVE}", key, time.time())

    def field(self, key: str, name: str) -> str | None:
        return self._one("SELECT value FROM field WHERE key = ? AND name = ?", key, name)

    def entry(self, key: str, entry_id: str) -> str | None:
        query = "SELECT ? FROM entry WHERE key = ? AND major = ? AND minor = ?"
        return self._one(query, entry_id, key, *_numbers(entry_id))

    def length(self, key: str) -> int:
        return int(self._one("SELECT count(*) FROM entry WHERE key = ?", key) or 0)

    def put(self, key: str, value: str, milliseconds: int) -> None:
        expires = time.time() + milliseconds / 1000 if milliseconds else None
        self._sql("REPLACE INTO value VALUES (?, ?, ?)", (key, value, expires))

    def expire(self, key: str, milliseconds: int) -> None:
        now = time.time()
        self._sql(f"UPDATE value SET expires = ? WHERE key = ? AND {ALIVE}", (now + milliseconds / 1000, key, now))

    def delete(self, key: str) -> None:
        for table in TABLES:
            self._sql(f"DELETE FROM {table} WHERE key = ?", (key,))

    def move(self, key: str, to: str) -> None:
        self.delete(to)
        for table in TABLES:
            self._sql(f"UPDATE {table} SET key = ? WHERE key = ?", (to, key))

    def set_field(self, key: str, name: str, value: str) -> None:
        self._sql("REPLACE INTO field VALUES (?, ?, ?)", (key, name, value))

    def drop_field(self, key: str, name: str) -> None:
        self._sql("DELETE FROM field WHERE key = ? AND name = ?", (key, name))

    def append(self, key: str, value: str, entry_id: str, keep: int) -> None:
        position = self._next_position(key) if entry_id == "*" else _numbers(entry_id)
        self._sql("INSERT INTO entry VALUES (?, ?, ?, ?)", (key, *position, value))
        if keep:
            older = "SELECT rowid FROM entry WHERE key = ? ORDER BY major DESC, minor DESC LIMIT -1 OFFSET ?"
            self._sql(f"DELETE FROM entry WHERE rowid IN ({older})", (key, keep))

    def _next_position(self, key: str) -> tuple[int, int]:
        query = "SELECT major, minor + 1 FROM entry WHERE key = ? ORDER BY major DESC, minor DESC LIMIT 1"
        after_last: tuple[int, int] = self._sql(query, (key,)).fetchone() or (0, 0)
        return max(divmod(time.time_ns(), 1_000_000), after_last)

    def erase(self, key: str, entry_id: str) -> None:
        self._sql("DELETE FROM entry WHERE key = ? AND major = ? AND minor = ?", (key, *_numbers(entry_id)))

    def push(self, key: str, index: str, value: str) -> Queued:
        entry_id = "{}-{}".format(*self._next_position(key))
        self.append(key, value, entry_id, 0)
        self.score(index, key, "0")
        return Queued(key, self.length(key), entry_id)

    def remove(self, key: str, index: str, entry_ids: Sequence[str]) -> Queued:
        for entry_id in entry_ids:
            self.erase(key, entry_id)
        if not (length := self.length(key)):
            self.unscore(index, key)
        return Queued(key, length, "")

    def score(self, key: str, member: str, score: str) -> None:
        self._sql("REPLACE INTO member VALUES (?, ?, ?)", (key, member, float(score)))

    def unscore(self, key: str, member: str) -> None:
        self._sql("DELETE FROM member WHERE key = ? AND name = ?", (key, member))

    def ring(self, key: str) -> None:
        """SQLite cannot signal another process, whose `wait` is short instead."""
