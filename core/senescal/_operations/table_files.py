"""Read and check an exported table, which may be larger than the memory to spare."""

import codecs
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Annotated, Any, NamedTuple

import ijson
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json, to_json

from senescal._model.archive import ARCHIVE_FORMAT, ARCHIVE_VERSION
from senescal._model.journal import ChatLine, Count, JournalEntry, position
from senescal._model.notes import Note
from senescal._model.prompts import Board, Offer, Question
from senescal._model.records import Draft
from senescal._model.tables import (
    Handle,
    Member,
    Rules,
    Table,
)
from senescal._model.timers import Timer
from senescal._operations.backup import is_backup
from senescal._operations.files import readable_file
from senescal._operations.stores import Track, untracked
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import SetupError
from senescal._store import keys
from senescal._store.documents import Document

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]
_ENTRY_ID = re.compile(r"(0|[1-9][0-9]{0,17})-(0|[1-9][0-9]{0,17})")
FieldName = Annotated[str, Field(pattern=r"^[^@\t\n][^\t\n]*$")]


class Head(BaseModel):
    """All of the file but its journal and its chat."""

    table: Id
    places: dict[Id, Place]
    records: dict[FieldName, str]

    def draft(self) -> Draft:
        return Draft(Document(keys.table(self.table), self.records), lambda kind: kind.record_name)


class Archive(NamedTuple):
    head: Head
    rows: sqlite3.Connection
    """A temporary database, which also sorts a journal whose order an editor has changed."""
    length: int

    def log(self, name: str) -> Iterator[tuple[str, str]]:
        """The ids and stored texts of the `journal` or the `chat`."""
        return self.rows.execute("SELECT id, text FROM row WHERE log = ? ORDER BY public, private, id", [name])


@contextmanager
def read_archive(path: Path, track: Track = untracked) -> Iterator[Archive]:
    with closing(sqlite3.connect("")) as rows:
        rows.execute("CREATE TABLE row (log, public, private, id, text, PRIMARY KEY (log, public, private, id))")
        with _explaining_faults(path), readable_file(path) as file:
            head, advance = _read_head(file, path), track("Checking", None)
            for row in _checked_rows(file, head):
                rows.execute("REPLACE INTO row VALUES (?, ?, ?, ?, ?)", row)
                advance(1)
        yield Archive(head, rows, rows.execute("SELECT count(*) FROM row").fetchone()[0])


@contextmanager
def _explaining_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    except UnicodeError:
        raise SetupError(f"{path} is not UTF-8 text, as an exported table is.") from None
    except (ijson.JSONError, RecursionError) as error:
        raise SetupError(
            f"{path} is not an exported table, or it is damaged: {str(error).splitlines()[0].rstrip('.')}."
        ) from None
    except ValueError as error:
        reason = str(error)
        if isinstance(error, ValidationError):
            problem = error.errors()[0]
            reason = f"{error.title} {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        reason = " ".join(reason.split())[:200]
        raise SetupError(f"{path} cannot be imported ({reason}). Export the table again.") from None


def _from_the_start(file: IO[bytes]) -> Any:
    """An editor may have saved it as UTF-16, or with a byte order mark."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return SimpleNamespace(read=codecs.EncodedFile(file, "utf-8", encoding).read)  # Its `readinto` would not recode.


def _read_head(file: IO[bytes], path: Path) -> Head:
    def field(name: str) -> Any:
        return next(ijson.items(_from_the_start(file), name, use_float=True), None)

    if is_backup(file.read(4096)):
        raise SetupError(f"{path} is a backup of a whole store. Use `senescal restore`.")
    if field("format") != ARCHIVE_FORMAT:
        raise SetupError(f"{path} is not a table from `/table export` or `senescal table export`.")
    # Older stored data: people keep exports, so every earlier version must open.
    if field("version") not in range(1, ARCHIVE_VERSION + 1):
        raise SetupError(f"{path} is not in a version from 1 to {ARCHIVE_VERSION}. A newer Senescal may read it.")
    _check(head := Head.model_validate({name: field(name) for name in Head.model_fields}))
    return head


def _check(head: Head) -> None:
    """Check all that the core will rely on, since anyone may have edited the file."""
    for name, stored in head.records.items():
        if not _is_a_record(stored):
            raise ValueError(f"the record {name} is damaged")
    records = head.draft()
    for kind in (Member, Handle, Note, Rules, Timer, Offer, Board, Question):
        records.every(kind)
    if not (table := records.find(Table)):
        raise ValueError("the table's own record is missing")
    if not {*table.rooms, *table.away} <= head.places.keys():
        raise ValueError("a room has no address")


def _checked_rows(file: IO[bytes], head: Head) -> Iterator[tuple[object, ...]]:
    count = head.draft().get(Count)
    for entry_id, entry in ijson.kvitems(_from_the_start(file), "journal", use_float=True):
        JournalEntry.model_validate(entry)
        if not (_ENTRY_ID.fullmatch(entry_id) and (0, 0) < position(entry_id) <= (count.public, count.private)):
            raise ValueError(f"journal entry {entry_id} is outside the table's count")
        yield "journal", *position(entry_id), entry_id, to_json(entry).decode()
    for message, line in ijson.kvitems(_from_the_start(file), "chat", use_float=True):
        ChatLine.model_validate(line)
        yield "chat", 0, 0, message, to_json(line).decode()


def _is_a_record(stored: str) -> bool:
    """Only the version and the JSON are checked, since the record's plugin may not be installed."""
    version, _, body = stored.partition(":")
    try:
        return version.isdecimal() and isinstance(from_json(body), dict)
    except ValueError:
        return False
