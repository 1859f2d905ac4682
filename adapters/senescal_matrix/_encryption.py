"""End-to-end encryption: nio's Olm machine, and the upkeep of the bot's own keys."""

from uuid import uuid4

import structlog
from nio import (
    EncryptionError,
    KeysUploadResponse,
    MegolmEvent,
    ToDeviceEvent,
    ToDeviceResponse,
)
from nio.crypto import Olm, OutboundGroupSession

from senescal.adapter import Rejected, Unavailable
from senescal_matrix._events import Json, encode, part, text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._identity import CrossSigning
from senescal_matrix._keystore import KeyStore
from senescal_matrix._room_keys import MEGOLM, RoomKeys

log = structlog.get_logger()


class Encryption:
    def __init__(self, server: Homeserver, olm: Olm, signing: CrossSigning, store: KeyStore) -> None:
        self.room_keys = RoomKeys(server, olm, store)
        self._server = server
        self._olm = olm
        self._signing = signing
        self._lacks_fallback_key = False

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
            self.room_keys.devices_changed(changed)
        if isinstance(unused := sync.get("device_unused_fallback_key_types"), list):
            self._lacks_fallback_key = "signed_curve25519" not in unused

    def decrypt(self, room_id: str, event: Json) -> Json | None:
        """The event with its true type and content, or None if we lack the key."""
        content = {"device_id": ""} | part(event, "content")
        # nio needs these two fields, which senders may now leave out.
        if "sender_key" not in content:
            sessions = self._olm.inbound_group_store[room_id].items()
            content["sender_key"] = next((key for key, ids in sessions if text(content, "session_id") in ids), "?")
        encrypted = MegolmEvent.from_dict({**event, "content": content, "room_id": room_id})
        if not isinstance(encrypted, MegolmEvent):
            return None
        try:
            opened = self._olm.decrypt_megolm_event(encrypted, room_id).source
        except EncryptionError:
            return None
        return {**event, "type": opened.get("type"), "content": opened.get("content")}

    def encrypt(self, room_id: str, session: OutboundGroupSession, kind: str, content: Json) -> Json:
        # nio's `group_encrypt` escapes all but ASCII, which can push a long message over the size limit.
        plaintext = encode({"type": kind, "content": content, "room_id": room_id}).decode()
        encrypted = {
            "algorithm": MEGOLM,
            "sender_key": self._olm.account.identity_keys["curve25519"],
            "device_id": self._olm.device_id,
            "session_id": session.id,
            "ciphertext": session.encrypt(plaintext),
        }
        return encrypted | ({"m.relates_to": content["m.relates_to"]} if "m.relates_to" in content else {})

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

    async def _publish_fallback_key(self) -> None:
        """With it, people can still reach the bot when its one-time keys have run out, as in a long outage."""
        olm, account = self._olm, self._olm.account._account  # nio has no call for it
        if not account.fallback_key:
            account.generate_fallback_key()
        olm.save_account()
        keys = {}
        for key_id, key in account.fallback_key.items():
            signed = {"key": key.to_base64(), "fallback": True}
            signatures = {olm.user_id: {f"ed25519:{olm.device_id}": olm.sign_json(signed)}}
            keys[f"signed_curve25519:{key_id}"] = signed | {"signatures": signatures}
        await self._server.post(endpoint("keys", "upload"), {"fallback_keys": keys})
        olm.mark_keys_as_published()
        olm.save_account()
        self._lacks_fallback_key = False

    async def maintain_keys(self) -> None:
        """Top up our keys, repair broken sessions and ask for missing keys. A failed request is only logged."""
        olm = self._olm
        try:
            await self.publish_keys()
            if self._lacks_fallback_key:
                await self._publish_fallback_key()
            await self._signing.ensure(olm.account.identity_keys)
            if unknown := list(olm.users_for_key_query):
                olm.users_for_key_query.clear()
                await self.room_keys.learn_devices(unknown)
            if olm.wedged_devices or olm.key_request_devices_no_session:
                await self.room_keys.open_sessions(olm.get_users_for_key_claiming())
                olm.wedged_devices.clear()
                olm.key_request_devices_no_session.clear()
            for message in list(olm.outgoing_to_device_messages):
                olm.handle_response(ToDeviceResponse(message))
                await self._server.put(endpoint("sendToDevice", message.type, uuid4().hex), message.as_dict())
        except (Unavailable, Rejected) as error:
            log.info("matrix key upkeep put off", reason=str(error))

    async def close(self) -> None:
        await self.room_keys.close()
        self._olm.store.database.close()

    def _open_device_message(self, message: Json) -> None:
        try:
            self._olm.handle_to_device_event(ToDeviceEvent.parse_event(message))
        except Exception as error:
            log.warning("matrix device message skipped", sender=message.get("sender"), error=type(error).__name__)
