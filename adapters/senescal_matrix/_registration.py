"""The file that registers Senescal with a homeserver as an application service."""

import re
import secrets
from pathlib import Path
from typing import NamedTuple

import yaml

from senescal.adapter import SetupError
from senescal_matrix._settings import MatrixSettings, localpart


class Registration(NamedTuple):
    token: str
    prefix: str
    """What the names of its users start with."""


def new_registration(settings: MatrixSettings) -> str:
    name = re.sub("[^a-z0-9]+", "_", localpart(settings.user).lower())
    server = settings.user.partition(":")[2]
    users = {"regex": f"@_{name}_.*:{re.escape(server) or '.*'}", "exclusive": True}
    registration = {
        "id": name,
        "url": None,
        "as_token": secrets.token_urlsafe(32),
        "hs_token": secrets.token_urlsafe(32),
        "sender_localpart": f"_{name}_",
        "rate_limited": False,
        "namespaces": {"users": [users], "aliases": [], "rooms": []},
    }
    return yaml.safe_dump(registration, sort_keys=False)


def read_registration(path: Path) -> Registration:
    try:
        fields = yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise SetupError(f"matrix.appservice: {path} cannot be read ({error.strerror}).") from None
    except yaml.YAMLError:  # Its text would quote the tokens.
        fields = None
    match fields:
        case {"as_token": str(token), "sender_localpart": str(prefix)} if token.isascii() and token.isprintable():
            return Registration(token, prefix)
    raise SetupError(f"matrix.appservice: {path} is not a registration. Write one with `senescal appservice FILE`.")
