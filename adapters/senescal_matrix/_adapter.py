"""The Matrix adapter: it logs in, and hands each of the core's calls to the part that does the job."""

from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from senescal.adapter import Adapter, Attachment, Button, Finding, Place, Port, Post, Rate, Unavailable
from senescal_matrix import _media
from senescal_matrix._encryption import Encryption
from senescal_matrix._faces import Faces
from senescal_matrix._homeserver import Homeserver, LoggedOut, silence_libraries
from senescal_matrix._html import is_account, permalink
from senescal_matrix._identity import CrossSigning
from senescal_matrix._keystore import KeyStore
from senescal_matrix._login import Login
from senescal_matrix._registration import read_registration
from senescal_matrix._rooms import Rooms, is_admin, load_saved_state
from senescal_matrix._settings import MatrixSettings, read_recovery_key, write_recovery_key
from senescal_matrix._sync import Poller
from senescal_matrix._voices import Voices, diagnose
from senescal_matrix._writer import RoomWriter


class _Connection(NamedTuple):
    server: Homeserver
    rooms: Rooms
    poller: Poller
    writer: RoomWriter
    voices: Voices
    cleanup: AsyncExitStack


class MatrixAdapter(Adapter):
    keeps_a_connection = False
    buttons_are_reactions = parts_messages = True
    usual_limit = Rate(5, burst=10)  # Synapse's default

    def __init__(self, settings: MatrixSettings) -> None:
        silence_libraries()
        self._settings = settings
        self._account = settings.user
        self._port: Port | None = None
        self._connection: _Connection | None = None

    async def connect(self, port: Port) -> None:
        await self.close()
        self._port = port
        registration = read_registration(self._settings.appservice) if self._settings.appservice else None
        async with AsyncExitStack() as cleanup:
            server = Homeserver(self._settings.homeserver)
            cleanup.push_async_callback(server.close)
            store = KeyStore(port.data_dir, self._settings)
            keys = await Login(self._settings, server, store).open()
            signing = CrossSigning(self._settings, server, store, keys.user_id, keys.device_id)
            encryption = Encryption(server, keys, signing, store)
            cleanup.push_async_callback(encryption.close)
            await encryption.publish_keys()
            note = f"recovery key {keys.user_id}"
            if not store.recovery_key() and (kept := read_recovery_key(await port.recall(note) or "")):
                store.save_recovery_key(kept)
            await signing.ensure(keys.account.identity_keys)
            # A copy in the store is in every backup, so a restore keeps the account's identity.
            if recovery_key := store.recovery_key():
                await port.receive([], {note: write_recovery_key(recovery_key)})
            self._account = keys.user_id
            saved = await load_saved_state(port, self._account)
            await (faces := Faces(server, saved)).dress(self._account)
            voices = Voices(server, self._account, faces, registration)
            cleanup.push_async_callback(voices.close)
            await voices.open()
            rooms = Rooms(self._account, saved, port.allows, voices.owns)
            poller = Poller(server, port, rooms, saved, encryption)
            cleanup.push_async_callback(poller.close)
            await poller.start()
            writer = RoomWriter(server, rooms, encryption, saved, voices)
            self._connection = _Connection(server, rooms, poller, writer, voices, cleanup.pop_all())

    async def poll(self) -> None:
        if self._connection is None and self._port:
            await self.connect(self._port)
            return
        try:
            await self._connected.poller.poll()
        except LoggedOut:
            await self.close()
            raise

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.cleanup.aclose()

    async def send(self, place: Place, post: Post) -> str:
        return await self._connected.writer.send(place, post)

    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        await self._connected.writer.edit(place, message_id, post, caption=caption)

    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        await self._connected.writer.delete(place, message_id, transaction)

    async def react(self, place: Place, message_id: str, button: Button, transaction: str) -> None:
        await self._connected.writer.react(place, message_id, button, transaction)

    async def pin(self, place: Place, message_id: str, *, pinned: bool) -> None:
        await self._connected.writer.pin(place, message_id, pinned=pinned)

    def has_voices(self, place: Place) -> bool:
        room = self._connection and not place.private and self._connection.rooms.joined.get(place.address)
        return bool(room and self._connected.voices.speak_in(room))

    async def is_admin(self, place: Place, account: str) -> bool:
        room = self._connected.rooms.joined.get(place.address)
        return room is not None and await is_admin(self._connected.server, room, account)

    async def is_member(self, place: Place, account: str) -> bool | None:
        """A departure is reported by the sync. Someone who has yet to join an upgraded room has not left."""
        room = self._connected.rooms.joined.get(place.address)
        return True if room and account in room.members else None

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await _media.download(self._connected.server, attachment, limit)

    def private_link(self) -> str:
        return permalink(self._account) if is_account(self._account) else ""

    async def diagnose(self, data_dir: Path) -> list[Finding]:
        server = Homeserver(self._settings.homeserver)
        try:
            findings = await Login(self._settings, server, KeyStore(data_dir, self._settings)).diagnose()
            if self._settings.appservice and not any(each.fatal for each in findings):
                findings.append(await diagnose(server.url, self._settings.appservice))
            return findings
        finally:
            await server.close()

    @property
    def _connected(self) -> _Connection:
        if self._connection is None:
            raise Unavailable("not logged in to Matrix", account_wide=True)
        return self._connection
