"""End-to-end encryption: nio's Olm machine, and the key traffic that it needs."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from uuid import uuid4

import structlog
from nio import (
    EncryptionError,
    KeysClaimResponse,
    KeysQueryResponse,
    KeysUploadResponse,
    MegolmEvent,
    ToDeviceEvent,
    ToDeviceResponse,
)
from nio.crypto import Olm

from senescal.adapter import Rejected, Unavailable
from senescal_matrix._events import Json, encode, part
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._identity import CrossSigning

log = structlog.get_logger()

_FEDERATION_WAIT_MS = 10_000


class Encryption:
    def __init__(self, server: Homeserver, olm: Olm, signing: CrossSigning) -> None:
        self._server = server
        self._olm = olm
        self._signing = signing
        self._readers: dict[str, frozenset[str]] = {}
        self._sharing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def save_keys(self, sync: Json) -> None:
        """Save the keys that came in a sync. The homeserver forgets them once it is asked for the next sync."""
        if messages := part(sync, "to_device").get("events"):
            # A device message can be decrypted only once, so the session and the room key are saved together.
            with self._olm.store.database.atomic():
                for message in messages:
                    self._open_device_message(message)
                self._olm.save_account()
            self._olm.collect_key_requests()
            self._olm.clear_verifications()
        if "device_one_time_keys_count" in sync:
            counts = part(sync, "device_one_time_keys_count")
            self._olm.uploaded_key_count = counts.get("signed_curve25519", 0)
        if changed := part(sync, "device_lists").get("changed"):
            self._readers = {room: them for room, them in self._readers.items() if them.isdisjoint(changed)}

    def decrypt(self, room_id: str, event: Json) -> Json | None:
        """The event with its true type and content, or None if we lack the key."""
        encrypted = MegolmEvent.from_dict({**event, "room_id": room_id})
        if not isinstance(encrypted, MegolmEvent):
            return None
        try:
            opened = self._olm.decrypt_megolm_event(encrypted, room_id).source
        except EncryptionError:
            return None
        return {**event, "type": opened.get("type"), "content": opened.get("content")}

    async def encrypt(self, room_id: str, readers: frozenset[str], kind: str, content: Json) -> Json:
        async with self._sharing[room_id]:
            if self._readers.get(room_id) != readers or self._olm.should_share_group_session(room_id):
                await self._share_new_key(room_id, readers)
            session = self._olm.outbound_group_sessions[room_id]
            # nio's `group_encrypt` escapes all but ASCII, which can push a long message over the size limit.
            plaintext = encode({"type": kind, "content": content, "room_id": room_id}).decode()
            encrypted = {
                "algorithm": "m.megolm.v1.aes-sha2",
                "sender_key": self._olm.account.identity_keys["curve25519"],
                "device_id": self._olm.device_id,
                "session_id": session.id,
                "ciphertext": session.encrypt(plaintext),
            }
        if "m.relates_to" in content:
            encrypted["m.relates_to"] = content["m.relates_to"]
        return encrypted

    async def publish_keys(self) -> None:
        if not self._olm.should_upload_keys:
            return
        keys = self._olm.share_keys()
        # Save before uploading, or a crash would leave published keys whose private halves are lost.
        self._olm.save_account()
        try:
            answer = await self._server.post(endpoint("keys", "upload"), keys)
        except Rejected:
            # A key store restored from a backup reuses key ids. Skip them, so that the next upload has new ones.
            self._olm.mark_keys_as_published()
            raise
        count = part(answer, "one_time_key_counts").get("signed_curve25519", 0)
        self._olm.handle_response(KeysUploadResponse(0, count))

    async def maintain_keys(self) -> None:
        """Top up our keys, repair broken sessions and ask for missing keys. A failed request is only logged."""
        olm = self._olm
        try:
            await self.publish_keys()
            await self._signing.ensure(olm.account.identity_keys)
            if unknown := list(olm.users_for_key_query):
                olm.users_for_key_query.clear()
                await self._learn_devices(unknown)
            if olm.wedged_devices or olm.key_request_devices_no_session:
                await self._open_sessions(olm.get_users_for_key_claiming())
                olm.wedged_devices.clear()
                olm.key_request_devices_no_session.clear()
            for message in list(olm.outgoing_to_device_messages):
                olm.handle_response(ToDeviceResponse(message))
                await self._send_to_devices(message.type, message.as_dict())
        except (Unavailable, Rejected) as error:
            log.info("matrix key upkeep put off", reason=str(error))

    def close(self) -> None:
        self._olm.store.database.close()

    def _open_device_message(self, message: Json) -> None:
        try:
            self._olm.handle_to_device_event(ToDeviceEvent.parse_event(message))
        except Exception as error:
            log.warning("matrix device message skipped", sender=message.get("sender"), error=type(error).__name__)

    async def _share_new_key(self, room_id: str, readers: frozenset[str]) -> None:
        self._olm.outbound_group_sessions.pop(room_id, None)
        self._readers[room_id] = readers
        # Always ask for devices: a sync omits invited people's new ones, and those added before a restart.
        await self._learn_devices(readers)
        if without_session := self._olm.get_missing_sessions(list(readers)):
            await self._open_sessions(without_session)
        with self._olm.store.database.atomic():
            shares = list(
                self._olm.share_group_session_parallel(room_id, list(readers), ignore_unverified_devices=True)
            )
        for _, messages in shares:
            await self._send_to_devices("m.room.encrypted", messages)
        self._olm.outbound_group_sessions[room_id].shared = True

    async def _learn_devices(self, accounts: Iterable[str]) -> None:
        query = {"device_keys": {account: [] for account in accounts}, "timeout": _FEDERATION_WAIT_MS}
        answer = await self._server.post(endpoint("keys", "query"), query)
        for account, devices in part(answer, "device_keys").items():
            self._take_keys(account, KeysQueryResponse({account: devices}, {}))

    async def _open_sessions(self, devices: dict[str, list[str]]) -> None:
        wanted = {account: dict.fromkeys(ids, "signed_curve25519") for account, ids in devices.items()}
        claim = {"one_time_keys": wanted, "timeout": _FEDERATION_WAIT_MS}
        answer = await self._server.post(endpoint("keys", "claim"), claim)
        for account, keys in part(answer, "one_time_keys").items():
            self._take_keys(account, KeysClaimResponse({account: keys}, {}))

    def _take_keys(self, account: str, keys: KeysQueryResponse | KeysClaimResponse) -> None:
        """One account at a time, so that one person's malformed keys do not silence a room."""
        try:
            self._olm.handle_response(keys)
        except Exception as error:
            log.warning("matrix device keys skipped", account=account, error=type(error).__name__)

    async def _send_to_devices(self, kind: str, messages: Json) -> None:
        await self._server.put(endpoint("sendToDevice", kind, uuid4().hex), messages)
