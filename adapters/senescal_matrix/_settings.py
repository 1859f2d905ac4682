"""What the operator tells us about the bot's Matrix account."""

import re
from typing import Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator, model_validator

from senescal_matrix._recovery_key import read_recovery_key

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
    polls: bool = Field(default=True, description="Show buttons as one poll. If false, each is a reaction.")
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
