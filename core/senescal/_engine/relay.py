"""Carry chat to the other rooms of its channel, and into the chronicle."""

import asyncio
from typing import Any

from senescal._delivery.arrivals import Attachment, Said
from senescal._delivery.backoff import Backoff
from senescal._delivery.letters import MAP_SECONDS, Copy, Shown, Stored
from senescal._delivery.protocol import File, Rejected, RoomClosed, RoomMoved, TooLarge, Unavailable
from senescal._engine import mail
from senescal._engine.bylines import under_a_name
from senescal._engine.events import EVERY_CHANNEL
from senescal._engine.stage import Stage
from senescal._host.declarations import Limit
from senescal._store import keys
from senescal._words.spans import Span
from senescal._words.text import Text, italic, phrase

MEDIA_BYTES = Limit("media_bytes", 10 * 2**20)
DOWNLOAD_TRIES = 8
LONGEST_LINK = 2000


class ChatLine(Stored):
    """A line that the chronicle keeps."""

    at: float
    channel: str
    person: str
    name: str
    spans: list[Span]
    emote: bool = False


async def relay(stage: Stage, said: Said, shown: Shown, reply_to: str) -> None:
    """Send a new message, or follow an edit. `shown.parts` is kept up to date."""
    if said.place.private or not stage.seated:
        return
    message = shown.pieces[0].message
    spans = [_checked(stage, span) for span in said.spans]
    if stage.table.keeps_chat:
        await _keep(stage, said, message, spans)
    rooms = _other_rooms(stage, stage.channel)
    # What stayed in its room when it was said is not sent out by an edit, to rooms that were not its audience.
    if not (rooms and stage.table.relay) or (shown.prose and not shown.parts):
        return
    fields: dict[str, Any] = {"message": message, "reply_to": reply_to}
    if said.attachment:
        if said.edited and shown.parts:
            note = "" if shown.caption else _described(said.attachment)
        else:
            file, note = await _fetch(stage, said.attachment)
            fields["file"], shown.caption = file and stage.work.enclose(file), bool(file)
        spans = stage.renderer().render([note, " " if note and spans else "", spans])
    name = stage.person.name
    parts = under_a_name(name, spans, emote=said.emote, with_file=shown.caption) if spans or shown.caption else []
    for room in rooms:
        mail.post(stage, room, parts, kind="edit" if shown.parts else "post", **fields)
    _retract(stage, message, range(len(parts), shown.parts))
    shown.parts = len(parts)
    original = Copy(address=said.place.address, native=said.message_id)
    stage.work.transaction.put(keys.copy(stage.room_id, message, 0), original.dump(), MAP_SECONDS)


def on_deleted(stage: Stage, shown: Shown | None) -> None:
    if shown and shown.author:
        message = shown.pieces[0].message
        _retract(stage, message, range(shown.parts))
        stage.work.transaction.set_field(keys.chat(stage.table_id), message, None)
        stage.work.transaction.delete(keys.shown(message))


def _other_rooms(stage: Stage, channel: str) -> list[mail.Destination]:
    return [room for room in mail.rooms_of(stage, channel) if room.room_id != stage.room_id]


def _retract(stage: Stage, message: str, parts: range) -> None:
    for room in _other_rooms(stage, EVERY_CHANNEL):  # a room that has a copy may have changed channel since
        for part in parts:
            stage.work.mail(room.network, room.room_id, kind="retract", message=message, part=part)


def _checked(stage: Stage, span: Span) -> Span:
    person = stage.people.mentioned(stage.network, span.mention) if span.mention else ""
    return Span(span.text, span.styles, span.link if len(span.link) <= LONGEST_LINK else "", person)


async def _keep(stage: Stage, said: Said, message: str, spans: list[Span]) -> None:
    key, at, channel = keys.chat(stage.table_id), stage.work.now, stage.channel
    if said.edited:
        earlier = await stage.work.engine.store.fields(key, [message])
        if not earlier:
            return
        original = ChatLine.model_validate_json(earlier[message])
        at, channel = original.at, original.channel
    if said.attachment:
        spans = stage.renderer().render([_described(said.attachment), " ", spans])
    person = stage.person
    line = ChatLine(at=at, channel=channel, person=person.id, name=person.name, spans=spans, emote=said.emote)
    stage.work.transaction.set_field(key, message, line.dump())


def _described(attachment: Attachment, problem: Text = "") -> Text:
    name = attachment.name and f": {' '.join(attachment.name.split())[:200]}"
    return italic(["[", phrase(f"attached-{attachment.kind}"), name, problem and [", ", problem], "]"])


async def _fetch(stage: Stage, attachment: Attachment) -> tuple[File | None, Text]:
    """The file, or else a few words in its place."""
    kind, limit, backoff = attachment.kind, stage.work.engine.limit(MEDIA_BYTES), Backoff()
    if not attachment.ref or kind in ("location", "poll", "contact", "dice", "other"):
        return None, _described(attachment)
    for _ in range(DOWNLOAD_TRIES):
        try:
            data = await stage.work.visit.download(attachment, limit)
        except TooLarge:
            return None, _described(attachment, phrase("attached-too-large", megabytes=round(limit / 2**20, 2)))
        except Unavailable as busy:
            await asyncio.sleep(busy.retry_after or backoff.next())
        except (Rejected, RoomClosed, RoomMoved):
            break
        else:
            return File(attachment.name or kind, data, attachment.mime or "application/octet-stream", kind), ""
    return None, _described(attachment, phrase("attached-lost"))
