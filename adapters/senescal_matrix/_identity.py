"""An account's cross-signing keys, and the signatures that they make."""

from base64 import b64encode

from Crypto.Hash import SHA256
from Crypto.Protocol.KDF import HKDF
from Crypto.Signature import eddsa
from nio import Api

from senescal_matrix._events import Json, part

SEED_BYTES = 32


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
