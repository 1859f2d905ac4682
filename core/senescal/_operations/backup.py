"""Copy a whole store to a file, as of one moment, and restore it.

The file is gzip around lines of JSON: a header, one line for each item, and a checksum of all before it.
"""

import gzip
import time
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import IO, Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from senescal._delivery.lease import is_held
from senescal._operations.files import first_bytes, name_of, private_file, readable_file
from senescal._operations.stores import PATIENCE, Track, untracked
from senescal._protocol.errors import SetupError
from senescal._settings import BotSettings
from senescal._store import Conflict, Item, Store, Transaction, keys
from senescal._store.connection import FORMAT, RESTORING, check_format, describe, open_unchecked

NAME = "senescal-backup"
VERSION = 1
OPENING = to_json({"format": NAME})[:-1]
LONGEST_HEADER = 4096
EntryId = Annotated[str, Field(pattern=r"^[0-9]{1,18}-[0-9]{1,18}$")]
Line = (
    tuple[Literal["value"], str, str, float]
    | tuple[Literal["fields"], str, list[tuple[str, str]]]
    | tuple[Literal["entries"], str, list[tuple[EntryId, str]]]
    | tuple[Literal["members"], str, list[tuple[str, float]]]
)
"""A value ends with the Unix time when it expires, or 0."""
LINE: TypeAdapter[Line] = TypeAdapter(Line)

_OF_PROCESSES = (
    keys.PROBE,
    keys.IDENTITY,
    keys.RESTORED,
    keys.lease(""),
    keys.holder(""),
    keys.bell(""),
    "crashes:",
    keys.IMPORTING,
)

STEPS_IN_A_COMMIT = 2000
BYTES_IN_A_COMMIT = 4 * 2**20
OF_GAMES = (keys.table(""), keys.journal(""), keys.damaged(""), keys.inboxes(""))
"""The keys that show a store has been played on. One that has none of them may be overwritten by a restore."""


class Header(BaseModel):
    format: str = NAME
    version: int = VERSION
    store_format: int
    made_at: float
    made_by: str = Field(default_factory=lambda: version("senescal"))


def is_backup(beginning: bytes) -> bool:
    with suppress(zlib.error):
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(beginning, len(OPENING)) == OPENING
    return False


class BackupWriter:
    def __init__(self, packed: gzip.GzipFile, header: Header) -> None:
        self._packed = packed
        self._made_at = header.made_at
        self.digest = sha256()
        self._write(header)

    def add(self, item: Item) -> None:
        expires = item.seconds_left and round(self._made_at + item.seconds_left, 3)
        self._write((*item[:3], expires) if item.kind == "value" else item[:3])

    def _write(self, content: object) -> None:
        self.digest.update(line := to_json(content) + b"\n")
        self._packed.write(line)


@contextmanager
def _writing(file: IO[bytes], header: Header) -> Iterator[BackupWriter]:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        yield (writer := BackupWriter(packed, header))
        packed.write(to_json({"sha256": writer.digest.hexdigest()}) + b"\n")


class BackupReader:
    """It holds the file open, so that every pass reads the same one even if a new backup takes its name."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name
        if not is_backup(file.read(LONGEST_HEADER)):
            raise SetupError(f"{name} is not a file from `senescal backup`, or it was unpacked or damaged.")
        with self._unpacked() as lines:
            first = lines.readline(LONGEST_HEADER)
            fields = from_json(first)
            # Older stored data: a backup of any earlier format must open, so only a newer one is refused.
            if fields["version"] > VERSION or fields["store_format"] > FORMAT:
                raise SetupError(f"{name} is from a newer Senescal, in a format that this one cannot read. Upgrade.")
            self.header = Header.model_validate_json(first)

    def items(self, now: float) -> Iterator[Item]:
        """Those that have not expired. The file is known to be whole only once they have run out."""
        with self._unpacked() as lines:
            digest = sha256(lines.readline())
            while (line := lines.readline()).startswith(b"["):
                digest.update(line)
                kind, key, content, *rest = LINE.validate_json(line)
                expires = rest[0] if rest else 0
                if not expires or expires > now:
                    yield Item(kind, key, content, expires and expires - now)
            if from_json(line)["sha256"] != digest.hexdigest() or lines.read(1):
                raise ValueError("the checksum differs")

    @contextmanager
    def _unpacked(self) -> Iterator[gzip.GzipFile]:
        try:
            self._file.seek(0)
            with gzip.GzipFile(fileobj=self._file, mode="rb") as lines:
                yield lines
        except (OSError, EOFError, zlib.error, ValidationError, ValueError, KeyError, TypeError):
            raise SetupError(f"{self._name} is damaged or cut short. Use another backup.") from None


def is_content(key: str) -> bool:
    """False for the format stamp, leases and other bookkeeping, which a backup leaves out."""
    return key != keys.FORMAT and not key.startswith(_OF_PROCESSES)


async def back_up(store: Store, path: Path, track: Track = untracked) -> int:
    """Returns how many tables it holds."""
    beginning = first_bytes(path)
    if beginning is not None and not is_backup(beginning):
        raise SetupError(f"{path} exists and is not a backup, so it is not replaced. Choose another name.")
    header = Header(store_format=int(await check_format(store) or FORMAT), made_at=time.time())
    advance, tables = track("Backing up", None), set()
    with private_file(path) as file, _writing(file, header) as writer:
        async for item in store.snapshot():
            if is_content(item.key):
                writer.add(item)
                advance(1)
            if item.key.startswith(keys.table("")):
                tables.add(item.key)
    return len(tables)


async def restore(path: Path, settings: BotSettings, networks: Collection[str], track: Track = untracked) -> int:
    """Fill a store that holds no game, and return how many tables came back.

    It takes many commits, so the format stamp says "restoring" until the last. No bot opens such a store,
    and the next restore starts it over.
    """
    location, now = settings.store_location, time.time()
    with ExitStack() as files:
        reader = _open(path, files)
        advance, count, tables = track("Checking", None), 0, set()
        for item in reader.items(now):
            advance(1)
            count += 1
            if item.key.startswith(keys.table("")):
                tables.add(item.key)
        async with open_unchecked(location, settings.store_tag, PATIENCE) as store:
            claim = Claim(store, describe(location), networks)
            await claim.take()
            advance = track("Restoring", count)
            for transaction, size in in_commits(reader.items(now)):
                await claim.commit(transaction)
                advance(size)
            await claim.finish(reader.header.store_format)
    return len(tables)


def _open(path: Path, files: ExitStack) -> BackupReader:
    try:
        return BackupReader(files.enter_context(readable_file(path)), name_of(path, "the input"))
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None


class Claim:
    """Sole use of a store. Each commit fails if another restore, or a bot that had it open, has stepped in."""

    def __init__(self, store: Store, name: str, networks: Collection[str]) -> None:
        self._store = store
        self._name = name
        self._networks = networks
        self._stamp = RESTORING + keys.new_id()

    async def take(self) -> None:
        store, claim = self._store, Transaction()
        stamp = await store.value(keys.FORMAT)
        cut_off = bool(stamp and stamp.startswith(RESTORING))
        if not cut_off:
            await check_format(store)
        # Read the holders first: a bot that starts after this changes one, and so makes the claim fail.
        holders = [keys.holder(network) for network in self._networks]
        for key, token in zip(holders, await store.values(holders), strict=True):
            claim.expect_value(key, token)
            claim.delete(key)
        if any([await is_held(store, key) for key in await store.keys(keys.lease(""))]):
            raise SetupError(f"A bot is running on the store at {self._name}. Stop it, and run this again.")
        if not cut_off and any(key.startswith(OF_GAMES) for key in await store.keys()):
            raise SetupError(
                f"The store at {self._name} is not empty: it holds a table, a damaged row or unread messages. "
                "Restore to a new file, Redis database or SENESCAL_STORE_TAG."
            )
        claim.expect_value(keys.FORMAT, stamp)
        claim.put(keys.FORMAT, self._stamp)
        await self._commit(claim)
        await self._sweep()

    async def _sweep(self) -> None:
        found = [key for key in await self._store.keys() if key != keys.FORMAT]
        for start in range(0, len(found), STEPS_IN_A_COMMIT):
            sweep = Transaction()
            for key in found[start : start + STEPS_IN_A_COMMIT]:
                sweep.delete(key)
            await self.commit(sweep)

    async def commit(self, transaction: Transaction) -> None:
        transaction.expect_value(keys.FORMAT, self._stamp)
        for network in self._networks:
            transaction.expect_value(keys.holder(network), None)
        await self._commit(transaction)

    async def finish(self, store_format: int) -> None:
        last = Transaction()
        last.put(keys.FORMAT, str(store_format))
        last.put(keys.RESTORED, str(time.time()))
        await self.commit(last)

    async def _commit(self, transaction: Transaction) -> None:
        try:
            await self._store.commit(transaction)
        except Conflict:
            raise SetupError("Another process used the store meanwhile. Stop it, and run this again.") from None


def in_commits(items: Iterable[Item]) -> Iterator[tuple[Transaction, int]]:
    """Each with the number of items in it."""
    transaction, count, size = Transaction(), 0, 0
    for item in items:
        _write(transaction, item)
        count, size = count + 1, size + len(str(item.content))
        if len(transaction.steps) >= STEPS_IN_A_COMMIT or size >= BYTES_IN_A_COMMIT:
            yield transaction, count
            transaction, count, size = Transaction(), 0, 0
    yield transaction, count


def _write(transaction: Transaction, item: Item) -> None:
    if item.kind == "value":
        transaction.put(item.key, item.content, item.seconds_left)
        return
    for name, value in item.content:
        if item.kind == "fields":
            transaction.set_field(item.key, name, value)
        elif item.kind == "entries":
            transaction.append(item.key, value, name)
        else:
            transaction.score(item.key, name, value)
