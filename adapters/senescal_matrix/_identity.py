"""Cross-signing: the account's identity, and its signature on the bot's device.

Clients warn of a device that is not signed, or refuse to talk to it.
"""

import hmac
import math
import secrets
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import NamedTuple

import structlog
from Crypto.Cipher import AES
from Crypto.Hash import SHA256
from Crypto.Protocol.KDF import HKDF
from Crypto.Signature import eddsa
from nio import Api

from senescal.adapter import Finding, Rejected, Unavailable
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import Homeserver, LoggedOut, Refused, endpoint
from senescal_matrix._keystore import KeyStore
from senescal_matrix._settings import KEY_BYTES, MatrixSettings, read_recovery_key

SEED_BYTES = 32

_DEFAULT_KEY = "m.secret_storage.default_key"

RETRY_SECONDS = 60.0
_NOT_SIGNED = "The bot's device is not cross-signed, so some players cannot read it or be heard"

log = structlog.get_logger()


def unpadded(data: bytes) -> str:
    return b64encode(data).decode().rstrip("=")


def derive(key: bytes, purpose: str, length: int) -> bytes:
    derived = HKDF(key, length, bytes(32), SHA256, context=purpose.encode())
    assert isinstance(derived, bytes)
    return derived


class SigningKey:
    def __init__(self, account: str, seed: bytes) -> None:
        self.account = account
        self.seed = seed
        self._key = eddsa.import_private_key(seed)
        self.public = unpadded(self._key.public_key().export_key(format="raw"))

    def describe(self, usage: str) -> Json:
        return {"user_id": self.account, "usage": [usage], "keys": {f"ed25519:{self.public}": self.public}}

    def sign(self, document: Json) -> Json:
        signed = {name: value for name, value in document.items() if name not in ("signatures", "unsigned")}
        signature = eddsa.new(self._key, "rfc8032").sign(Api.to_canonical_json(signed).encode())
        signatures = part(document, "signatures", self.account) | {f"ed25519:{self.public}": unpadded(signature)}
        return signed | {"signatures": {self.account: signatures}}


def identity_of(account: str, recovery_key: bytes) -> dict[str, SigningKey]:
    """The keys that the bot makes, by usage. They follow from the recovery key, so it is the only thing to keep.

    Identities that are in use depend on this derivation: it must never change.
    """
    return {
        usage: SigningKey(account, derive(recovery_key, f"senescal {usage} {account}", SEED_BYTES))
        for usage in ("master", "self_signing", "user_signing")
    }


class SecretStorage:
    """Secrets in the account's data, encrypted with a recovery key, as every Matrix client keeps them."""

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


class _Published(NamedTuple):
    """What the homeserver tells everyone about the account. A key that it lacks is empty."""

    master: str
    self_signing: str
    device: Json
    signed: bool

    @property
    def name(self) -> str:
        """Enough of the master key to tell identities apart, and safe in any shell or settings file."""
        return "".join(filter(str.isalpha, self.master))[:10]


class CrossSigning:
    def __init__(
        self, settings: MatrixSettings, server: Homeserver, store: KeyStore, account: str, device_id: str
    ) -> None:
        self._settings = settings
        self._server = server
        self._store = store
        self._account = account
        self._device_id = device_id
        self._secrets = SecretStorage(server, account)
        self._next_try = 0.0

    async def ensure(self, device_keys: dict[str, str]) -> None:
        """Sign the device, once. A failure is only logged, since most players can still play."""
        if time.monotonic() < self._next_try:
            return
        try:
            await self._sign_device(device_keys)
        except (Unavailable, OSError) as error:
            log.warning("matrix cross-signing put off", reason=str(error))
            self._next_try = time.monotonic() + RETRY_SECONDS
            return
        except Rejected as error:
            log.warning(_NOT_SIGNED, reason=str(error))
        self._next_try = math.inf

    async def diagnose(self) -> Finding:
        published = await self._published()
        if not published.master:
            return Finding("The account has no cross-signing identity. One will be made at the next start.")
        if await self._signing_key(published):
            state = "is cross-signed" if published.signed else "will be cross-signed at the next start"
            if await self._opens(published, self._configured_key()):
                return Finding(f"The bot's device {state}, and matrix.recovery_key is right.")
            file = self._store.recovery_key_file
            if self._configured_key():
                remedy = f"Set it to the key in {file}."
                return Finding(f"The bot's device {state}, but matrix.recovery_key is not the account's.", remedy)
            return Finding(f"The bot's device {state}. Keep a copy of the recovery key, {file}.")
        if self._may_replace(published):
            return Finding(f"The cross-signing identity {published.name} will be replaced at the next start.")
        if published.signed:
            return Finding("The bot's device is cross-signed, but a new one could not be.", self._remedy(published))
        return Finding(f"{_NOT_SIGNED}.", self._remedy(published))

    async def _sign_device(self, device_keys: dict[str, str]) -> None:
        published = await self._published()
        if published.signed and not self._may_replace(published):
            return
        key = await self._signing_key(published) or await self._new_identity(published)
        ours = {f"{algorithm}:{self._device_id}": public for algorithm, public in device_keys.items()}
        if part(published.device, "keys") != ours:
            raise Rejected("the homeserver has other keys for this device")
        signed = {self._account: {self._device_id: key.sign(published.device)}}
        if part(await self._server.post(endpoint("keys", "signatures", "upload"), signed), "failures"):
            raise Rejected("the homeserver refused the signature")
        log.info("matrix device cross-signed")

    async def _new_identity(self, published: _Published) -> SigningKey:
        if published.master and not self._may_replace(published):
            raise Rejected(self._remedy(published))
        # A replacement needs a new key: Synapse fails on keys that it has held before.
        recovery_key = None if published.master else self._configured_key() or self._store.recovery_key()
        if not recovery_key:
            recovery_key = secrets.token_bytes(KEY_BYTES)
            # Save before uploading, or a crash would leave an identity that nobody holds.
            self._store.save_recovery_key(recovery_key)
        identity = identity_of(self._account, recovery_key)
        await self._upload(identity, replacing=bool(published.master))
        log.info("matrix cross-signing identity made; `senescal doctor` says where its recovery key is")
        # The bot does not need this copy. It lets the operator verify a login from another client.
        if published.master or not await self._secrets.exists():
            seeds = {f"m.cross_signing.{usage}": key.seed for usage, key in identity.items()}
            await self._secrets.create(recovery_key, seeds)
        return identity["self_signing"]

    async def _upload(self, identity: dict[str, SigningKey], *, replacing: bool) -> None:
        request = {f"{usage}_key": identity["master"].sign(key.describe(usage)) for usage, key in identity.items()}
        # The password goes only with a replacement. Without it, the server refuses to overwrite an identity.
        if replacing and self._settings.password:
            request["auth"] = {
                "type": "m.login.password",
                "identifier": {"type": "m.id.user", "user": self._account},
                "password": self._settings.password.get_secret_value(),
            }
        try:
            await self._server.post(endpoint("keys", "device_signing", "upload"), request)
        except (LoggedOut, Refused) as error:
            raise Rejected(
                f"The new identity was refused ({error}). Replacing one needs matrix.password. "
                "Otherwise set up recovery in a client such as Element, and set matrix.recovery_key."
            ) from None

    async def _signing_key(self, published: _Published) -> SigningKey | None:
        configured = await self._opens(published, self._configured_key())
        return configured or await self._opens(published, self._store.recovery_key())

    async def _opens(self, published: _Published, recovery_key: bytes | None) -> SigningKey | None:
        """The account's self-signing key, if this recovery key leads to it: derived from it, or stored under it."""
        if not recovery_key:
            return None
        key = identity_of(self._account, recovery_key)["self_signing"]
        if key.public != published.self_signing:
            seed = await self._secrets.read("m.cross_signing.self_signing", recovery_key)
            if seed and len(seed) == SEED_BYTES:
                key = SigningKey(self._account, seed)
        return key if key.public == published.self_signing else None

    async def _published(self) -> _Published:
        account = self._account
        answer = await self._server.post(endpoint("keys", "query"), {"device_keys": {account: []}})
        master, self_signing = [
            str(next(iter(part(answer, kind, account, "keys").values()), ""))
            for kind in ("master_keys", "self_signing_keys")
        ]
        device = part(answer, "device_keys", account, self._device_id)
        signed = f"ed25519:{self_signing}" in part(device, "signatures", account)
        return _Published(master, self_signing, device, signed)

    def _configured_key(self) -> bytes | None:
        setting = self._settings.recovery_key
        return read_recovery_key(setting.get_secret_value()) if setting else None

    def _may_replace(self, published: _Published) -> bool:
        return self._settings.replace_identity == published.name

    def _remedy(self, published: _Published) -> str:
        cause = "matrix.recovery_key does not open" if self._settings.recovery_key else "The bot has no key to"
        return (
            f"{cause} the account's identity. Set matrix.recovery_key to the account's current recovery key. "
            f"If that is lost, set matrix.replace_identity to {published.name}, with matrix.password: "
            "players are told that the identity changed, and the account's other logins become unverified."
        )
