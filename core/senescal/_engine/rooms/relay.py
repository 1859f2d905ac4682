"""Carry chat to the other rooms of its channel, and into the chronicle."""

import asyncio
from typing import Any

from senescal._engine.rooms import mail, quotas
from senescal._engine.scope import Scope
from senescal._engine.waits import Backoff
from senescal._model.declarations import Limit
from senescal._model.events import EVERY_CHANNEL
from senescal._model.journal import ChatLine, load_line
from senescal._model.letters import MAP_SECONDS, Copy, Shown
from senescal._protocol.arrivals import Attachment, Said
from senescal._protocol.errors import Rejected, RoomClosed, RoomMoved, TooLarge, Unavailable
from senescal._protocol.faces import BOT_NAME, Speaker
from senescal._protocol.posts import File
from senescal._store import keys
from senescal._text.spans import Span
from senescal._text.speech import under_a_name
from senescal._text.text import Text, italic, phrase
from senescal._text.typed import fold, person_name

MEDIA_BYTES = Limit("media_bytes", 10 * 2**20)
DOWNLOAD_TRIES = 8


async def relay(scope: Scope, said: Said, shown: Shown) -> None:
    """Send a new message, or follow an edit. `shown.parts` is kept up to date."""
    if said.place.private or not scope.seated:
        return
    message = shown.pieces[0].message
    spans = [_checked(scope, span) for span in said.spans]
    if said.forwarded_from:
        origin = italic(["[", phrase("forwarded", name=person_name(said.forwarded_from)), "]"])
        spans = scope.renderer().render([origin, "\n" if spans else "", spans])
    if scope.table.keeps_chat:
        await _keep(scope, said, message, spans)
    rooms = _other_rooms(scope, scope.channel)
    # What stayed in its room when it was said is not sent out by an edit, to rooms that were not its audience.
    if not (rooms and scope.table.relay) or (shown.prose and not shown.parts):
        return
    target = said.reply_to or shown.thread
    replied = await scope.shown(target) if target else None
    reply_to = replied.pieces[-1].message if replied and replied.pieces else ""
    name = f"«{BOT_NAME}»" if fold(scope.person.name) == fold(BOT_NAME) else scope.person.name
    speaker = Speaker(scope.account_id or keys.id_of(name), name, scope.network)
    fields: dict[str, Any] = {"chat": True, "message": message, "reply_to": reply_to, "speaker": speaker}
    if said.attachment:
        if said.edited and shown.parts:
            note = "" if shown.caption else _described(said.attachment)
        else:
            file, note = await fetch(scope, said.attachment)
            fields["file"] = file and await quotas.enclose(scope, file)
            shown.caption = bool(fields["file"])
            if file and not shown.caption:
                note = _described(said.attachment, phrase("attached-no-space"))
                mail.notify(scope, mail.here(scope), phrase("file-not-relayed"), native=said.message_id)
        spans = scope.renderer().render([note, " " if note and spans else "", spans])
    parts = under_a_name(name, spans, emote=said.emote, with_file=shown.caption, longest=scope.longest_message)
    parts = parts if spans or shown.caption else []
    for room in rooms:
        thread = await _thread_of(scope, room, reply_to)
        mail.post(scope, room, parts, kind="edit" if shown.parts else "post", thread=thread, **fields)
    _retract(scope, message, range(len(parts), shown.parts))
    shown.parts = len(parts)
    original = Copy(address=said.place.address, native=said.message_id, thread=shown.thread)
    scope.attempt.transaction.put(keys.copy(scope.room_id, message, 0), original.dump(), MAP_SECONDS)


def on_deleted(scope: Scope, shown: Shown | None, *, here_too: bool = False) -> None:
    if shown and shown.author:
        _withdraw(scope, shown, here_too=here_too)
        scope.attempt.transaction.delete(keys.shown(shown.pieces[0].message))


async def take_back_file(scope: Scope, native: str) -> None:
    """A file that a command takes was not meant as talk. Only its sender or a Narrador can say so."""
    shown = await scope.shown(native)
    if shown and shown.prose and shown.file and may_retract(scope, shown):
        _withdraw(scope, shown)
        shown.parts, shown.file_withheld = 0, True
        scope.attempt.transaction.put(keys.shown(shown.pieces[0].message), shown.dump(), MAP_SECONDS)


def may_retract(scope: Scope, shown: Shown) -> bool:
    accounts = [each.account for each in scope.people.accounts(scope.person.id)]
    return bool(shown.author) and (scope.is_narrator or shown.author in accounts)


def _withdraw(scope: Scope, shown: Shown, *, here_too: bool = False) -> None:
    for piece in shown.pieces:
        _retract(scope, piece.message, range(shown.parts), here_too=here_too)
        scope.attempt.transaction.set_field(keys.chat(scope.table_id), piece.message, None)


def _other_rooms(scope: Scope, channel: str) -> list[mail.Destination]:
    return [room for room in mail.rooms_of(scope.table, channel) if room.room_id != scope.room_id]


async def _thread_of(scope: Scope, room: mail.Destination, message: str) -> str:
    """The thread in which that room shows a message."""
    copy = message and await Copy.read(scope.attempt.store, keys.copy(room.room_id, message, 0))
    return copy.thread if copy else ""


def _retract(scope: Scope, message: str, parts: range, *, here_too: bool = False) -> None:
    # A room that has a copy may have changed channel since.
    for room in [*_other_rooms(scope, EVERY_CHANNEL), *(mail.here(scope) if here_too else ())]:
        for part in parts:
            scope.attempt.mail(room.network, room.room_id, kind="retract", message=message, part=part)


def _checked(scope: Scope, span: Span) -> Span:
    person = scope.people.mentioned(scope.network, span.mention) if span.mention else ""
    return Span(span.text, span.styles, span.link, person)


async def _keep(scope: Scope, said: Said, message: str, spans: list[Span]) -> None:
    key, at, channel = keys.chat(scope.table_id), scope.attempt.now, scope.channel
    earlier: dict[str, str] = {}
    if said.edited:
        earlier = await scope.attempt.store.fields(key, [message])
        if not earlier:
            return
        original = load_line(scope.table_id, message, earlier[message])
        at, channel = original.at, original.channel
    if not (spans or said.attachment):  # an edit left only a command
        scope.attempt.transaction.set_field(key, message, None)
        return
    if said.attachment:
        spans = scope.renderer().render([_described(said.attachment), " ", spans])
    person = scope.person
    line = ChatLine(at=at, channel=channel, person=person.id, name=person.name, spans=spans, emote=said.emote)
    stored = line.dump()
    if await quotas.charge_chat(scope, len(stored.encode()) - len(earlier.get(message, "").encode())):
        scope.attempt.transaction.set_field(key, message, stored)


def _described(attachment: Attachment, problem: Text = "") -> Text:
    name = attachment.name and f": {' '.join(attachment.name.split())[:200]}"
    return italic(["[", phrase(f"attached-{attachment.kind}"), name, problem and [", ", problem], "]"])


async def fetch(scope: Scope, attachment: Attachment) -> tuple[File | None, Text]:
    """The file, or else a few words in its place."""
    kind, limit, backoff = attachment.kind, scope.attempt.limit(MEDIA_BYTES), Backoff()
    if not attachment.ref or kind in ("location", "poll", "contact", "dice", "other"):
        return None, _described(attachment)
    for _ in range(DOWNLOAD_TRIES):
        try:
            data = await scope.attempt.request.download(attachment, limit)
        except TooLarge:
            return None, _described(attachment, phrase("attached-too-large", megabytes=round(limit / 2**20, 2)))
        except Unavailable as busy:
            await asyncio.sleep(busy.retry_after or backoff.next())
        except (Rejected, RoomClosed, RoomMoved):
            break
        else:
            mime = attachment.mime or "application/octet-stream"
            return File(attachment.name or kind, data, mime, kind, spoiler=attachment.spoiler), ""
    return None, _described(attachment, phrase("attached-lost"))
