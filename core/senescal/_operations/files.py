"""Files that only their owner can read, written whole or not at all: backups, exports and senescal.toml."""

import json
import os
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from senescal._protocol.errors import SetupError
from senescal._settings import read_toml_text

TOML_HEADING = "# Senescal's settings. This file holds secrets: keep it private.\n"


STREAM = Path("-")
"""In place of a file, the standard input or output."""


def name_of(path: Path, stream: str) -> str:
    return stream if path == STREAM else str(path)


@contextmanager
def readable_file(path: Path) -> Iterator[IO[bytes]]:
    """One that can be read twice, even if it comes through a pipe."""
    with tempfile.TemporaryFile() if path == STREAM else path.open("rb") as file:
        if path == STREAM:
            shutil.copyfileobj(sys.stdin.buffer, file)
            file.seek(0)
        yield file


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """What was at `path` stays until the block has ended well and the new content is on disk."""
    if path == STREAM:
        if sys.stdout.isatty():
            raise SetupError("`-` writes to the standard output, which is a terminal. Send it to a file or a pipe.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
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
        if path == STREAM or not path.exists():
            return None
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(4096) or None
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None


def add_settings(path: Path, values: Mapping[str, str | list[str]], section: str = "") -> None:
    """Add a section to the end of senescal.toml, or settings to its top, and leave the rest of the file as it is."""
    # JSON's strings and lists are TOML's too.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
    before = (read_toml_text(path) or TOML_HEADING).rstrip()
    heading = TOML_HEADING if before.startswith(TOML_HEADING.rstrip()) else ""
    parts = [before, "", f"[{section}]", *lines] if section else [heading + "\n".join(lines), before[len(heading) :]]
    try:
        tomllib.loads(text := "\n".join([*parts, ""]))
    except tomllib.TOMLDecodeError:
        raise SetupError(f"{section or ', '.join(values)} cannot be added to {path}. Edit the file instead.") from None
    with private_file(path) as file:
        file.write(text.encode())
