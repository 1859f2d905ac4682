"""Write to a place: find its room, then send, edit, delete or react there."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from senescal.adapter import Button, Face, Place, Post, Rejected, RoomClosed, RoomMoved, Span, Unavailable
from senescal_matrix import _content, _media
from senescal_matrix._content import Look
from senescal_matrix._encryption import Encryption
from senescal_matrix._events import SENT_BY, Json, part, sent_at, text
from senescal_matrix._faces import Faces
from senescal_matrix._homeserver import Homeserver, Refused, endpoint, writing_to_a_room
from senescal_matrix._rooms import DIRECT_MARK, Room, Rooms, SavedState, may_write
from senescal_matrix._voices import Voices

UPGRADE_WAIT_SECONDS = 300.0
"""How long outgoing messages wait for the bot to be let into the room that replaces an upgraded one."""

UNKNOWN_WAIT_SECONDS = 5.0
# It must pass the mail that waits for this very person, so the core cannot word it.
_UNSIGNED = (
    ": tu cuenta tiene una sesión sin verificar, y no le envío las claves de mis mensajes. "
    "Verifícala o ciérrala en Ajustes → Sesiones.\n"
    "Your account has an unverified session, which gets no keys to my messages. "
    "Verify it or sign it out in Settings → Sessions."
)
_ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class Target(NamedTuple):
    room: Room
    readers: frozenset[str]
    only_reader: str = ""
    """In a private chat, the person."""


class RoomFinder:
    """Finds the room in which to write to a place. For a private chat it may have to open one."""

    def __init__(self, server: Homeserver, rooms: Rooms, saved: SavedState) -> None:
        self._server = server
        self._rooms = rooms
        self._saved = saved
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def for_new_message(self, place: Place) -> Target:
        if not place.private:
            return self._game_room(place)
        async with self._opening[place.address]:
            room = await self._direct_room(place.address) or await self._open_direct_room(place.address)
        return Target(room, frozenset({self._rooms.me, place.address}), place.address)

    async def of_message(self, place: Place, message_id: str) -> Target:
        if not place.private:
            return self._game_room(place)
        pair = frozenset({self._rooms.me, place.address})
        for room in self._rooms.direct_with(place.address):
            with suppress(Refused):
                await self._server.get(endpoint("rooms", room.id, "event", message_id))
                if await self._members_now(room) <= pair:
                    return Target(room, pair, place.address)
        raise Rejected("the message is in no private room")

    async def explain_refusal(self, room: Room, refusal: Refused) -> None:
        """Raises a truer error if a refused send does not mean that the room is closed."""
        # An upgrade mutes the old room, so a send may be refused before a sync reports the upgrade.
        if not room.successor:
            with suppress(Refused):
                tombstone = await self._server.get(endpoint("rooms", room.id, "state", "m.room.tombstone", ""))
                if text(tombstone, "replacement_room"):
                    raise Unavailable("the room is being upgraded")
        if refusal.may_be_about_the_content and await may_write(self._server, room, self._rooms.me):
            raise Rejected(f"{refusal}, for this message alone")

    def _game_room(self, place: Place) -> Target:
        room = self._rooms.joined.get(place.address)
        if room is None:
            raise RoomClosed("the bot is not in the room")
        if not room.creation:
            raise Unavailable("the room's state is not known yet", UNKNOWN_WAIT_SECONDS)
        if new := self._rooms.upgrade_of(room):
            raise RoomMoved(new.id)
        if room.successor and time.time() < sent_at(room.tombstone) + UPGRADE_WAIT_SECONDS:
            raise Unavailable("the room is being upgraded")
        return Target(room, frozenset(room.members))

    async def _direct_room(self, person: str) -> Room | None:
        me = self._rooms.me
        abandoned = None
        for room in self._rooms.direct_with(person):
            if not (room.creation or room.encrypted):
                raise Unavailable("the room's state is not known yet", UNKNOWN_WAIT_SECONDS)
            members = set() if room.successor else await self._members_now(room)
            if members == {me, person}:
                return room
            if members == {me} and room.creation.get("sender") == me:
                abandoned = room
        if abandoned:
            invite = {"membership": "invite", "is_direct": True}
            await self._server.put(endpoint("rooms", abandoned.id, "state", "m.room.member", person), invite)
        return abandoned

    async def _members_now(self, room: Room) -> set[str]:
        """Asks the server, because the last sync may miss a new member who must not read a private message."""
        try:
            answer = await self._server.get(endpoint("rooms", room.id, "members"))
        except Refused:
            return set()
        events = answer.get("chunk", [])
        members = {each["state_key"] for each in events if part(each, "content")["membership"] in ("join", "invite")}
        return {each for each in members if not self._rooms.is_voice(each)}

    async def _open_direct_room(self, person: str) -> Room:
        request = {
            "preset": "private_chat",
            "is_direct": True,
            "invite": [person],
            "creation_content": {DIRECT_MARK: person},
            "initial_state": [_ENCRYPTION],
        }
        room_id = text(await self._server.post(endpoint("createRoom"), request), "room_id")
        self._saved.direct_rooms[room_id] = person
        return self._rooms.update(room_id, [_ENCRYPTION])


class RoomWriter:
    def __init__(
        self, server: Homeserver, rooms: Rooms, encryption: Encryption, saved: SavedState, voices: Voices
    ) -> None:
        self._me, self._saved = rooms.me, saved
        self._mark = {SENT_BY: rooms.me}
        self._server = server
        self._finder = RoomFinder(server, rooms, saved)
        self._encryption = encryption
        self._faces, self._voices = Faces(server, saved), voices
        self._uploads: LRUCache[tuple[str, bool], Json] = LRUCache(100)

    async def send(self, place: Place, post: Post) -> str:
        with writing_to_a_room():
            target = await self._finder.for_new_message(place)
        file_fields = await self._upload(post, encrypted=target.room.encrypted)
        if post.speaker and not place.private and self._voices.speak_in(target.room):
            content = _content.message(post, file_fields, Look(is_voiced=True))
            if sent := await self._voices.send(target.room, post.speaker, post.transaction, content):
                return sent
        content = _content.message(post, file_fields, await self._look_of(post, target.room))
        return await self._send_message(target, content, post.transaction)

    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        target = await self._finder.of_message(place, message_id)
        file_fields = await self._file_in(target.room.id, message_id) if caption else {}
        # Once a room is encrypted, a voice could edit its line only in the clear.
        if post.speaker and (voice := await self._voice_of(target.room, message_id)) and not target.room.encrypted:
            content = _content.replacement(message_id, post, file_fields, Look(is_voiced=True))
            await self._voices.put(
                voice, ("rooms", target.room.id, "send", "m.room.message", post.transaction), content
            )
            return
        content = _content.replacement(message_id, post, file_fields, await self._look_of(post, target.room))
        await self._send_message(target, content, post.transaction)

    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        target = await self._finder.of_message(place, message_id)
        path = ("rooms", target.room.id, "redact", message_id, transaction)
        if voice := await self._voice_of(target.room, message_id):
            await self._voices.put(voice, path, {})
        else:
            await self._server.put(endpoint(*path), {})

    async def pin(self, place: Place, message_id: str, *, pinned: bool) -> None:
        room = (await self._finder.of_message(place, message_id)).room
        path = endpoint("rooms", room.id, "state", "m.room.pinned_events", "")
        try:
            state = await self._server.get(path)
        except Refused as error:
            if error.status != 404:
                raise
            state = {}
        before = state["pinned"] if isinstance(state.get("pinned"), list) else []
        if (now := [each for each in before if each != message_id] + [message_id] * pinned) != before:
            await self._server.put(path, state | {"pinned": now})

    async def _look_of(self, post: Post, room: Room) -> Look:
        pictures = await self._faces.of_speakers(post.spans)
        avatar = await self._faces.avatar_of(post.speaker, encrypted=room.encrypted) if post.speaker else {}
        if post.speaker and "avatar_url" in avatar:
            pictures[Face.of(post.speaker.name)] = avatar["avatar_url"]
        return Look(pictures, avatar)

    async def _voice_of(self, room: Room, message_id: str) -> str:
        """The application service's user who sent this message, if one did."""
        if not any(map(self._voices.owns, room.names)):
            return ""
        sender = text(await self._server.get(endpoint("rooms", room.id, "event", message_id)), "sender")
        return sender if self._voices.owns(sender) else ""

    async def react(self, place: Place, message_id: str, button: Button, transaction: str) -> None:
        target = await self._finder.of_message(place, message_id)
        content = _content.reaction(message_id, button, encrypted=target.room.encrypted) | self._mark
        try:
            await self._server.put(endpoint("rooms", target.room.id, "send", "m.reaction", transaction), content)
        except Refused as error:
            if error.code != "M_DUPLICATE_ANNOTATION":
                raise

    async def _send_message(self, target: Target, content: Json, transaction: str) -> str:
        room, kind = target.room, "m.room.message"
        if room.encrypted:
            try:
                keys = self._encryption.room_keys
                session = await keys.session_for(room.id, target.readers, must_reach=target.only_reader)
                kind, content = "m.room.encrypted", self._encryption.encrypt(room.id, session, kind, content)
            except Unavailable:
                await self._tell_of_unsigned_devices(target)
                raise
            await self._tell_of_unsigned_devices(target)
        content = content | self._mark
        with writing_to_a_room():
            try:
                answer = await self._server.put(endpoint("rooms", room.id, "send", kind, transaction), content)
            except Refused as refusal:
                await self._finder.explain_refusal(room, refusal)
                raise
        return text(answer, "event_id")

    async def _tell_of_unsigned_devices(self, target: Target) -> None:
        room_id, keys, told = target.room.id, self._encryption.room_keys, self._saved.told_of_unsigned
        for account in [each for each in sorted(target.readers - {self._me, *told}) if keys.has_unsigned(each)]:
            post = Post(
                "",
                [Span("🔑 "), Span(target.room.sender(account).name, mention=account), Span(_UNSIGNED)],
                awaits=[account],
            )
            with suppress(Unavailable, Rejected):  # The next message tries again.
                session = await keys.session_for_any_device(room_id, target.readers)
                content = self._encryption.encrypt(
                    room_id, session, "m.room.message", _content.message(post, {}, Look())
                )
                path = endpoint("rooms", room_id, "send", "m.room.encrypted", f"unsigned {account}")
                await self._server.put(path, content | self._mark)
                told.append(account)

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
