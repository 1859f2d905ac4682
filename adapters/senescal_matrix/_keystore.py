"""The folder that holds the bot's device: its token and its encryption keys."""

import os
import secrets
from pathlib import Path
from urllib.parse import quote

from nio.crypto import Olm
from nio.store import SqliteStore
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from senescal.adapter import SetupError
from senescal_matrix._settings import MatrixSettings, read_recovery_key, write_recovery_key


class Device(BaseModel):
    homeserver: str
    account: str
    id: str
    token: str = Field(repr=False)


class SharedKey(BaseModel):
    """A room's key as it was before its first message, and who has it."""

    content: dict[str, str] = Field(repr=False)
    made_at: float
    lacking: set[str]
    """Accounts that may have a device without it."""
    holders: dict[str, set[str]] = {}
    """Device ids, by account."""


_OWED = TypeAdapter(list[SharedKey])


class KeyStore:
    def __init__(self, data_dir: Path, settings: MatrixSettings) -> None:
        self.folder = data_dir / "matrix"
        self._settings = settings
        self._device_file = self.folder / "device.json"
        self.recovery_key_file = self.folder / "recovery.key"

    def saved_device(self, url: str) -> Device | None:
        """The device of the last login, unless that was to another account, or to a homeserver other than `url`."""
        try:
            device = Device.model_validate_json(self._device_file.read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            return None
        ours = device.homeserver in (self._settings.homeserver, url) and self._settings.names(device.account)
        return device if ours else None

    def save_device(self, device: Device) -> None:
        _write_secret(self._device_file, device.model_dump_json())

    def recovery_key(self) -> bytes | None:
        file = self.recovery_key_file
        return read_recovery_key(file.read_text(errors="replace")) if file.exists() else None

    def save_recovery_key(self, key: bytes) -> None:
        _write_secret(self.recovery_key_file, write_recovery_key(key) + "\n")

    def owed_keys(self) -> list[SharedKey]:
        try:
            return _OWED.validate_json((self.folder / "owed.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return []

    def save_owed_keys(self, keys: list[SharedKey]) -> None:
        _write_secret(self.folder / "owed.json", _OWED.dump_json(keys).decode())

    def has_keys(self, device: Device) -> bool:
        return self._database(device).exists()

    def is_writable(self) -> bool:
        nearest = next(path for path in (self.folder, *self.folder.absolute().parents) if path.exists())
        files = list(self.folder.iterdir()) if nearest == self.folder and os.access(nearest, os.R_OK) else []
        return nearest.is_dir() and all(os.access(path, os.R_OK | os.W_OK) for path in (nearest, *files))

    def create(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def open_keys(self, device: Device) -> Olm:
        """The device's keys, which are made if it has none."""
        database, pickle_key = self._database(device), self._pickle_key()
        database.touch(mode=0o600)
        try:
            store = SqliteStore(device.account, device.id, str(self.folder), pickle_key, database.name)
            return Olm(device.account, device.id, store)
        except Exception:
            raise SetupError(
                f"The Matrix keys in {self.folder} cannot be opened: set matrix.pickle_key as it was, "
                "or delete its .db files to start as a new device."
            ) from None

    def _database(self, device: Device) -> Path:
        return self.folder / f"keys-{quote(device.id, safe='')}.db"

    def _pickle_key(self) -> str:
        if self._settings.pickle_key:
            return self._settings.pickle_key.get_secret_value()
        file = self.folder / "pickle.key"
        if not file.exists():
            _write_secret(file, secrets.token_urlsafe(32))
        return file.read_text()


def _write_secret(file: Path, content: str) -> None:
    draft = file.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as out:
        out.write(content)
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
