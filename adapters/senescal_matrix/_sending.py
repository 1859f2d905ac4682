"""Writes to rooms."""

from cachetools import LRUCache

from senescal.adapter import Place, Post, Rejected
from senescal_matrix import _media, _outgoing, _votes
from senescal_matrix._addressing import Addressing, Target
from senescal_matrix._encryption import Encryption
from senescal_matrix._errors import Refused, writing_to_a_room
from senescal_matrix._events import SENT_BY, Json, part, text
from senescal_matrix._homeserver import Homeserver, endpoint


class RoomWriter:
    def __init__(self, server: Homeserver, addressing: Addressing, encryption: Encryption, me: str) -> None:
        self._mark = {SENT_BY: me}
        self._server = server
        self._addressing = addressing
        self._encryption = encryption
        self._uploads: LRUCache[tuple[str, bool], Json] = LRUCache(100)

    async def send(self, place: Place, post: Post) -> str:
        with writing_to_a_room():
            target = await self._addressing.for_new_message(place)
        content = _outgoing.message(post, await self._upload(post, encrypted=target.room.encrypted))
        return await self._send_message(target, content, post.transaction)

    async def send_poll(self, place: Place, message_id: str, post: Post) -> str:
        target = await self._addressing.of_message(place, message_id)
        return await self._send_message(
            target, _votes.poll(post) | _outgoing.relation(post), post.transaction, _votes.START
        )

    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        target = await self._addressing.of_message(place, message_id)
        file_fields = await self._file_in(target.room.id, message_id) if caption else {}
        await self._send_message(target, _outgoing.replacement(message_id, post, file_fields), post.transaction)

    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        target = await self._addressing.of_message(place, message_id)
        await self._server.put(endpoint("rooms", target.room.id, "redact", message_id, transaction), {})

    async def react(self, place: Place, message_id: str, emoji: str, transaction: str) -> None:
        target = await self._addressing.of_message(place, message_id)
        # Not encrypted, since a relation travels in the clear anyway.
        content = {"m.relates_to": {"rel_type": "m.annotation", "event_id": message_id, "key": emoji}, **self._mark}
        try:
            await self._server.put(endpoint("rooms", target.room.id, "send", "m.reaction", transaction), content)
        except Refused as error:
            if error.code != "M_DUPLICATE_ANNOTATION":
                raise

    async def _send_message(self, target: Target, content: Json, transaction: str, kind: str = "m.room.message") -> str:
        room = target.room
        if room.encrypted:
            kind, content = (
                "m.room.encrypted",
                await self._encryption.encrypt(room.id, target.readers, kind, content),
            )
        content = content | self._mark
        with writing_to_a_room():
            try:
                answer = await self._server.put(endpoint("rooms", room.id, "send", kind, transaction), content)
            except Refused as refusal:
                await self._addressing.explain_refusal(room, refusal)
                raise
        return text(answer, "event_id")

    async def _upload(self, post: Post, *, encrypted: bool) -> Json:
        """Remembered, so that a post held up by the rate limit is not uploaded on every try."""
        if post.file is None:
            return {}
        key = post.transaction, encrypted
        if key not in self._uploads:
            self._uploads[key] = await _media.upload(self._server, post.file, encrypted=encrypted)
        return self._uploads[key]

    async def _file_in(self, room_id: str, message_id: str) -> Json:
        event = await self._server.get(endpoint("rooms", room_id, "event", message_id))
        if event.get("type") == "m.room.encrypted":
            event = self._encryption.decrypt(room_id, event) or {}
        if not (fields := _media.file_fields(part(event, "content"))):
            raise Rejected("the message is gone, or its key is")
        return fields
