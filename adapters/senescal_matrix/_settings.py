"""What an operator can set under `[matrix]`, and the written form of a recovery key."""

import re
from functools import reduce
from operator import xor
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator, model_validator

KEY_BYTES = 32
_PREFIX = b"\x8b\x01"
_ALPHABET = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_DIGITS = 48

_SERVER_NAME = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+|\[[0-9a-fA-F:.]+\])(:\d{1,5})?")


class MatrixSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    homeserver: str = Field(description="The server's name or URL: example.org, or https://matrix.example.org.")
    user: str = Field(min_length=1, description="The bot's account: @senescal:example.org, or just senescal.")
    password: SecretStr | None = Field(default=None, description="The account's password.")
    access_token: SecretStr | None = Field(
        default=None, description="Instead of the password, a token that no other client has used."
    )
    pickle_key: SecretStr | None = Field(
        default=None, description="Encrypts the key store. If unset, one is made and kept beside the keys."
    )
    appservice: Path | None = Field(
        default=None, description="The file that `senescal appservice` wrote. With it, each speaker is a Matrix user."
    )
    recovery_key: SecretStr | None = Field(
        default=None, description="The account's recovery key, if it has a cross-signing identity already."
    )
    replace_identity: str | None = Field(
        default=None, description="A cross-signing identity whose recovery key is lost, as `senescal doctor` names it."
    )

    @field_validator("recovery_key")
    @classmethod
    def _is_a_recovery_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not read_recovery_key(key.get_secret_value()):
            raise ValueError("is mistyped, or is a passphrase: a recovery key has 48 characters and starts with Es")
        return key

    @field_validator("homeserver")
    @classmethod
    def _is_a_name_or_url(cls, server: str) -> str:
        server = server.strip().rstrip("/")
        if not (_SERVER_NAME.fullmatch(server) or is_plain_url(server)):
            raise ValueError("must be a plain URL or a server name, such as https://matrix.example.org or example.org")
        return server

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        if not (self.password or self.access_token):
            raise ValueError("set either password or access_token")
        return self

    def names(self, account: str) -> bool:
        """Whether `user` stands for this full Matrix id."""
        return self.user.lower().removeprefix("@") in (account[1:].lower(), localpart(account).lower())


def is_plain_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and "@" not in parts.netloc and not parts.query


def localpart(account: str) -> str:
    return account.removeprefix("@").partition(":")[0]


def write_recovery_key(key: bytes) -> str:
    """As a Matrix client shows it: base 58, in groups of four."""
    number = int.from_bytes(_with_prefix_and_parity(key))
    digits = "".join([_ALPHABET[number // 58**place % 58] for place in reversed(range(_DIGITS))])
    return " ".join([digits[start : start + 4] for start in range(0, _DIGITS, 4)])


def read_recovery_key(written: str) -> bytes | None:
    """The key, however it is spaced, or None if it is mistyped."""
    digits = "".join(written.split())
    if len(digits) != _DIGITS or not set(digits) <= set(_ALPHABET):
        return None
    number = reduce(lambda total, digit: total * 58 + _ALPHABET.index(digit), digits, 0)
    key = ((number >> 8) % 256**KEY_BYTES).to_bytes(KEY_BYTES)
    return key if number == int.from_bytes(_with_prefix_and_parity(key)) else None


def _with_prefix_and_parity(key: bytes) -> bytes:
    return _PREFIX + key + bytes([reduce(xor, _PREFIX + key)])
