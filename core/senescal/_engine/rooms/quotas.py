"""How much one table may store. Nothing that it has is ever cut to make room."""

from collections.abc import Mapping

from senescal._engine.rooms import mail
from senescal._engine.scope import Scope
from senescal._model import blobs
from senescal._model.declarations import Limit
from senescal._model.events import EVERY_CHANNEL, Refusal
from senescal._model.journal import ChatSize, Count
from senescal._model.letters import Enclosure
from senescal._model.notes import NOTE_FIELD
from senescal._protocol.posts import File
from senescal._store import keys
from senescal._text.text import phrase

MEGABYTE = 2**20
RECORDS_BYTES = Limit("records_bytes", 16 * MEGABYTE)
JOURNAL_BYTES = Limit("journal_bytes", 256 * MEGABYTE)
CHAT_BYTES = Limit("chat_bytes", 128 * MEGABYTE)
WAITING_FILE_BYTES = Limit("waiting_file_bytes", 50 * MEGABYTE)
WAITING_MESSAGES = Limit("waiting_messages", 10_000)
EXPORT_BYTES = Limit("export_bytes", 32 * MEGABYTE)
QUOTAS = (RECORDS_BYTES, JOURNAL_BYTES, CHAT_BYTES, WAITING_FILE_BYTES, WAITING_MESSAGES, EXPORT_BYTES)

SMALLEST_FILE = 64 * 1024
"""Any file counts as this much, which keeps a table's list of them short."""
FREE_UNDO_BYTES = 64 * 1024
"""What an undo step holds beyond this counts as journal."""
WARNING_SHARE = 0.9
RESERVE_SHARE = 1.1


def megabytes(size: int) -> float:
    return round(size / MEGABYTE, 2)


def growth(scope: Scope, changes: Mapping[str, str | None]) -> int:
    """Of notes and the plugins' records alone, so that a full table can still ask for a confirmation."""
    stored = scope.records.document.fields
    names = [name for name in changes if name.startswith(NOTE_FIELD) or not name.startswith("core.")]
    return sum(_size(name, changes[name]) - _size(name, stored.get(name)) for name in names)


def _size(name: str, stored: str | None) -> int:
    return len(name) + len(stored.encode()) if stored else 0


def check_records(scope: Scope, grown: int) -> None:
    limit, fields = scope.attempt.limit(RECORDS_BYTES), scope.records.document.fields
    # Encoding every record at every command would be slow, and no character takes over four bytes.
    if grown <= 0 or grown + 4 * sum(map(len, (*fields, *fields.values()))) <= limit:
        return
    if grown + sum(_size(name, stored) for name, stored in fields.items() if name[0] != "@") > limit:
        raise Refusal(phrase("records-full", megabytes=megabytes(limit)))


def charge_journal(scope: Scope, size: int, *, grown: int, rolled: bool) -> None:
    """A full journal stops play. A deletion always passes, and a reserve is left for running the table."""
    limit, count = scope.attempt.limit(JOURNAL_BYTES), scope.records.get(Count)
    before, count.size = count.size, count.size + size
    if grown >= 0 and count.size > (limit if grown or rolled else limit * RESERVE_SHARE):
        raise Refusal(phrase("journal-full", megabytes=megabytes(limit)))
    if before <= limit * WARNING_SHARE < count.size:
        warning = phrase("journal-nearly-full", megabytes=megabytes(limit))
        mail.notify(scope, mail.rooms_of(scope.table, EVERY_CHANNEL), warning)


async def charge_chat(scope: Scope, size: int) -> bool:
    """False if it does not fit. The chronicle then stops keeping chat, and every room is told."""
    limit = scope.attempt.limit(CHAT_BYTES)
    kept = (await scope.attempt.draft(keys.chat_size(scope.table_id))).get(ChatSize)
    if size > 0 and kept.size + size > limit:
        scope.table.keeps_chat = False
        mail.notify(scope, mail.rooms_of(scope.table, EVERY_CHANNEL), phrase("chat-full", megabytes=megabytes(limit)))
        return False
    kept.size += size
    return True


async def enclose(scope: Scope, file: File, *, export: bool = False) -> Enclosure | None:
    """Store a file until it is delivered. None if it does not fit, which an export always does."""
    attempt, transaction = scope.attempt, scope.attempt.transaction
    held = blobs.Held(blobs.new_id(len(file.data)), max(len(file.data), SMALLEST_FILE), export)
    waiting = [*await blobs.held_by(attempt.store, transaction, scope.table_id), *attempt.files]
    if waiting and held.size + sum(each.size for each in waiting) > attempt.limit(WAITING_FILE_BYTES):
        if not export:
            return None
        for earlier in waiting:
            if earlier.export:
                blobs.discard(transaction, earlier.blob)
    attempt.files.append(held)
    transaction.score(keys.files(scope.table_id), held.member, attempt.now)
    attempt.file_pieces |= blobs.write(transaction, held.blob, file.data)
    return Enclosure(held.blob, file.name, file.mime, file.kind, file.spoiler)
