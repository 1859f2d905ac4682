"""Find the file for a command. Some clients send a file with no caption, so it may be in another message."""

from senescal._engine.scope import Scope
from senescal._model.letters import AwaitedFile, LatestFile
from senescal._protocol.arrivals import Attachment, Said
from senescal._store import keys

JUST_SENT_SECONDS = 5 * 60
AWAITED_SECONDS = 10 * 60
KEPT_SECONDS = keys.DAY
"""Longer than either, since a message that was sent in time may arrive after an outage."""


def file_in(said: Said) -> Attachment | None:
    """A sticker or a voice note is part of the talk, and never meant for a command in another message."""
    attached = said.attachment
    return attached if attached and attached.ref and attached.kind not in ("sticker", "voice") else None


async def file_for(scope: Scope, said: Said) -> Attachment | None:
    """The file that the command is the caption of, or replies to, or that its sender has just sent."""
    request = scope.attempt.request
    if said.attachment and said.attachment.ref:
        return said.attachment
    replied = await scope.shown(said.reply_to) if said.reply_to else None
    own = said.reply_attachment if said.reply_attachment and said.reply_attachment.ref else None
    if file := own or (replied.file if replied else None):
        request.file_source = said.reply_to
        return file
    latest = await _latest(scope, said)
    # Whoever repeats a command that refused a file has another one to send.
    if latest and latest.refused_by != request.line and (sent := await scope.shown(latest.native)):
        request.file_source = latest.native
        return sent.file
    return None


async def command_awaiting(scope: Scope, said: Said) -> str:
    """The command line that asked for the file in this message, if one did."""
    if said.edited or not file_in(said):
        return ""
    awaited = await AwaitedFile.read(scope.attempt.store, keys.awaited_file(scope.room_id, scope.account_id))
    return awaited.command if awaited and said.at - awaited.at <= AWAITED_SECONDS else ""


def note_command(scope: Scope, said: Said, *, wants_file: bool) -> None:
    """Start the wait for a file. Any other command ends it."""
    key, attempt = keys.awaited_file(scope.room_id, scope.account_id), scope.attempt
    if wants_file:
        attempt.transaction.put(key, AwaitedFile(at=said.at, command=attempt.request.line).dump(), KEPT_SECONDS)
    else:
        attempt.transaction.delete(key)


async def note_latest(scope: Scope, said: Said, *, refused: bool) -> None:
    key, attempt = keys.latest_file(scope.room_id, scope.account_id), scope.attempt
    took_file = attempt.request.took_file
    latest = None
    if took_file and not refused:
        attempt.transaction.delete(key)
    elif scope.account_id and file_in(said) and not said.edited:
        latest = LatestFile(at=said.at, native=said.message_id)
    elif took_file:
        latest = await _latest(scope, said)
    if latest:
        latest.refused_by = attempt.request.line if took_file else ""
        attempt.transaction.put(key, latest.dump(), KEPT_SECONDS)


async def _latest(scope: Scope, said: Said) -> LatestFile | None:
    latest = await LatestFile.read(scope.attempt.store, keys.latest_file(scope.room_id, scope.account_id))
    return latest if latest and said.at - latest.at <= JUST_SENT_SECONDS else None
