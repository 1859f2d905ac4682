"""Write a file that only its owner can read, whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from senescal._protocol.errors import SetupError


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
