"""Files that only their owner can read, written whole or not at all: backups, exports and senescal.toml."""

import json
import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from senescal._protocol.errors import SetupError
from senescal._settings import TOML_FILE, read_toml_text

TOML_HEADING = "# Senescal's settings. This file holds secrets: keep it private.\n"


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """What was at `path` stays until the block has ended well and the new content is on disk."""
    try:
        target = path.resolve()
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name[:100]}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            _keep_owner(target, draft)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
    _sync_folder(target.parent)


def _keep_owner(target: Path, draft: str) -> None:
    """Root, rewriting a service's file, must not lock the service out."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            former = target.stat()
            os.chown(draft, former.st_uid, former.st_gid)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def first_bytes(path: Path) -> bytes | None:
    """How a file begins, to tell what it is before replacing it. None if there is nothing to lose."""
    try:
        if not path.exists():
            return None
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(4096) or None
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None


def add_section(name: str, values: dict[str, str]) -> None:
    """Add a network to senescal.toml, and leave the rest of the file as it is."""
    # A JSON string is a TOML one.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
    text = "\n".join([(read_toml_text() or TOML_HEADING).rstrip(), "", f"[{name}]", *lines, ""])
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise SetupError(f"[{name}] cannot be added to {TOML_FILE}. Edit the file instead.") from None
    with private_file(Path(TOML_FILE)) as file:
        file.write(text.encode())
