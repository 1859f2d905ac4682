"""The backup file: gzip around lines of JSON. A header, one line for each item, and a checksum of all before it."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.metadata import version
from typing import IO, Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from senescal._protocol.errors import SetupError
from senescal._store import Item
from senescal._store.opening import FORMAT

NAME = "senescal-backup"
VERSION = 1
OPENING = to_json({"format": NAME})[:-1]
LONGEST_HEADER = 4096
EntryId = Annotated[str, Field(pattern=r"^[0-9]{1,18}-[0-9]{1,18}$")]
Line = (
    tuple[Literal["value"], str, str, float]
    | tuple[Literal["fields"], str, list[tuple[str, str]]]
    | tuple[Literal["entries"], str, list[tuple[EntryId, str]]]
    | tuple[Literal["members"], str, list[tuple[str, float]]]
)
"""A value ends with the Unix time when it expires, or 0."""
LINE: TypeAdapter[Line] = TypeAdapter(Line)


class Header(BaseModel):
    format: str = NAME
    version: int = VERSION
    store_format: int
    made_at: float
    made_by: str = Field(default_factory=lambda: version("senescal"))


def is_backup(beginning: bytes) -> bool:
    with suppress(zlib.error):
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(beginning, len(OPENING)) == OPENING
    return False


class Writer:
    def __init__(self, packed: gzip.GzipFile, header: Header) -> None:
        self._packed = packed
        self._made_at = header.made_at
        self.digest = sha256()
        self._write(header)

    def add(self, item: Item) -> None:
        expires = item.seconds_left and round(self._made_at + item.seconds_left, 3)
        self._write((*item[:3], expires) if item.kind == "value" else item[:3])

    def _write(self, content: object) -> None:
        self.digest.update(line := to_json(content) + b"\n")
        self._packed.write(line)


@contextmanager
def writing(file: IO[bytes], header: Header) -> Iterator[Writer]:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        yield (writer := Writer(packed, header))
        packed.write(to_json({"sha256": writer.digest.hexdigest()}) + b"\n")


class Reader:
    """It holds the file open, so that every pass reads the same one even if a new backup takes its name."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name
        if not is_backup(file.read(LONGEST_HEADER)):
            raise SetupError(f"{name} is not a file from `senescal backup`, or it was unpacked or damaged.")
        with self._unpacked() as lines:
            first = lines.readline(LONGEST_HEADER)
            fields = from_json(first)
            if fields["version"] > VERSION or fields["store_format"] > FORMAT:
                raise SetupError(f"{name} is from a newer Senescal, in a format that this one cannot read. Upgrade.")
            self.header = Header.model_validate_json(first)

    def items(self, now: float) -> Iterator[Item]:
        """Those that have not expired. The file is known to be whole only once they have run out."""
        with self._unpacked() as lines:
            digest = sha256(lines.readline())
            while (line := lines.readline()).startswith(b"["):
                digest.update(line)
                kind, key, content, *rest = LINE.validate_json(line)
                expires = rest[0] if rest else 0
                if not expires or expires > now:
                    yield Item(kind, key, content, expires and expires - now)
            if from_json(line)["sha256"] != digest.hexdigest() or lines.read(1):
                raise ValueError("the checksum differs")

    @contextmanager
    def _unpacked(self) -> Iterator[gzip.GzipFile]:
        try:
            self._file.seek(0)
            with gzip.GzipFile(fileobj=self._file, mode="rb") as lines:
                yield lines
        except (OSError, EOFError, zlib.error, ValidationError, ValueError, KeyError, TypeError):
            raise SetupError(f"{self._name} is damaged or cut short. Use another backup.") from None
