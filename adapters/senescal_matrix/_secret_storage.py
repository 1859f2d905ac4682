"""Secrets in the account's data, encrypted with a recovery key, as every Matrix client keeps them."""

import hmac
import secrets
from base64 import b64decode
from contextlib import suppress

from Crypto.Cipher import AES

from senescal_matrix._errors import Refused
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._identity import derive, unpadded

_DEFAULT_KEY = "m.secret_storage.default_key"


class SecretStorage:
    def __init__(self, server: Homeserver, account: str) -> None:
        self._server = server
        self._account = account

    async def exists(self) -> bool:
        return bool(text(await self._get(_DEFAULT_KEY), "key"))

    async def read(self, name: str, recovery_key: bytes) -> bytes | None:
        """The secret, if it is stored and this key opens it."""
        copies = part(await self._get(name), "encrypted")
        for key_id in copies:
            with suppress(ValueError):
                return _from_base64(_decrypt(recovery_key, name, part(copies, key_id)).decode())
        return None

    async def create(self, recovery_key: bytes, values: dict[str, bytes]) -> None:
        key_id = secrets.token_hex(16)
        # Clients check a key that was typed by encrypting zeros with it.
        check = _encrypt(recovery_key, "", bytes(32))
        description = {"algorithm": "m.secret_storage.v1.aes-hmac-sha2", "iv": check["iv"], "mac": check["mac"]}
        await self._put(f"m.secret_storage.key.{key_id}", description)
        for name, value in values.items():
            await self._put(name, {"encrypted": {key_id: _encrypt(recovery_key, name, unpadded(value).encode())}})
        await self._put(_DEFAULT_KEY, {"key": key_id})

    async def _get(self, name: str) -> Json:
        try:
            return await self._server.get(endpoint("user", self._account, "account_data", name))
        except Refused as error:
            if error.status != 404:
                raise
            return {}

    async def _put(self, name: str, content: Json) -> None:
        await self._server.put(endpoint("user", self._account, "account_data", name), content)


def _encrypt(recovery_key: bytes, name: str, plaintext: bytes) -> Json:
    keys = derive(recovery_key, name, 64)
    # Bit 63 is clear, so that clients whose counter has 64 bits and those with 128 agree.
    iv = (secrets.randbits(128) & ~(1 << 63)).to_bytes(16)
    ciphertext = AES.new(keys[:32], AES.MODE_CTR, nonce=b"", initial_value=iv).encrypt(plaintext)
    mac = hmac.digest(keys[32:], ciphertext, "sha256")
    return {"iv": unpadded(iv), "ciphertext": unpadded(ciphertext), "mac": unpadded(mac)}


def _decrypt(recovery_key: bytes, name: str, stored: Json) -> bytes:
    keys = derive(recovery_key, name, 64)
    iv, ciphertext, mac = [_from_base64(text(stored, field)) for field in ("iv", "ciphertext", "mac")]
    if not hmac.compare_digest(mac, hmac.digest(keys[32:], ciphertext, "sha256")):
        raise ValueError("encrypted with another key")
    return AES.new(keys[:32], AES.MODE_CTR, nonce=b"", initial_value=iv).decrypt(ciphertext)


def _from_base64(encoded: str) -> bytes:
    """Clients differ in whether they pad it."""
    return b64decode(encoded + "==")
