"""Where a stored text is, and the error for one that cannot be read."""

import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import from_json, to_json

from senescal._slicing import give_way
from senescal._store.documents import Document


class Row(NamedTuple):
    kind: Literal["value", "field", "record", "entry", "queued"]
    key: str
    name: str = ""
    """The field's name, or the entry's id."""


class Damaged(ValueError):
    """Whoever runs the job sets the row aside and runs it again. The message holds none of the row's text."""

    def __init__(self, row: Row, text: str, salvaged: str | None = None) -> None:
        super().__init__(f"{row.key} {row.name}".strip() + " is damaged")
        self.row, self.text = row, text
        self.salvaged = salvaged
        """What can still be read of a record, to take its place."""


class Record(BaseModel):
    """State that a table keeps. Change it in place: what differs when the command ends is committed."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    record_name: ClassVar[str] = ""
    """Pins the stored name, which is otherwise `plugin.Class`."""
    record_version: ClassVar[int] = 1
    belongs_to: ClassVar["type[Record] | None"] = None
    """It has the key of a record of that kind, and is deleted with it."""
    copied: ClassVar[bool] = True
    """Whether a copy of the record that it belongs to gets a copy of it."""

    @classmethod
    def upgrade(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the fields stored by `version` into those of `version + 1`. It is called once for each step."""
        return data

    def forget(self, people: Collection[str]) -> bool:
        """Remove what ties it to these people, for `senescal forget`. Return False to have it deleted."""
        return True

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            # Unknown fields are kept when they are read, but a misspelt one must not be stored for good.
            if name not in self.__pydantic_fields__ and name[0] != "_" and not hasattr(type(self), name):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            super().__setattr__(name, value)


class Prepared(Record):
    """Something with a name that a Narrador may prepare in private. `/revelar` finds every kind of it."""

    name: str
    hidden: bool = False
    """Players do not know of it yet."""


class NewerRecord(ValueError):
    """A later version of its plugin, or of Senescal, wrote it."""


R = TypeVar("R", bound=Record)
# Not `str.isprintable`, which also refuses every emoji that is newer than this Python.
_NOT_IN_A_KEY = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def decode(kind: type[R], stored: str) -> R:
    """A record is stored as its version, a colon and its JSON."""
    give_way()
    prefix, _, body = stored.partition(":")
    version = int(prefix)
    if version == kind.record_version:
        return kind.model_validate_json(body)
    if version > kind.record_version:
        raise NewerRecord(f"{kind.__name__} is stored at version {version}, newer than the code that is installed")
    data = from_json(body)
    for step in range(version, kind.record_version):
        data = kind.upgrade(data, step)
    return kind.model_validate_json(to_json(data))


def encode(record: Record) -> str:
    give_way()
    return f"{record.record_version}:{record.model_dump_json(by_alias=True, warnings=False)}"


def _is_damage(kind: type[Record], stored: str) -> bool:
    """A newer record is sound, and so is an older one whose upgrade fails: there the code is at fault."""
    prefix, _, body = stored.partition(":")
    try:
        version = int(prefix)
        return version == kind.record_version or (version < kind.record_version and type(from_json(body)) is not dict)
    except ValueError:
        return True


def _salvage(kind: type[Record], stored: str, error: ValueError) -> str | None:
    """A core record without its bad fields, so that a table keeps its rooms. A plugin's might mislead the game."""
    if not (kind.record_name.startswith("core.") and isinstance(error, ValidationError)):
        return None
    places = [each["loc"] for each in error.errors()]
    if not all(places):
        return None
    bad = {place[0] for place in places}
    sound = {name: value for name, value in from_json(stored.partition(":")[2]).items() if name not in bad}
    try:
        return encode(kind.model_validate_json(to_json(sound)))
    except ValidationError:
        return None


class Draft:
    """One document as a command sees it. Only the records it touches are parsed."""

    def __init__(self, document: Document, name_of: Callable[[type[Record]], str]) -> None:
        self.document = document
        self.version = document.version
        self._name_of = name_of
        self._open: dict[str, Record] = {}
        self._as_opened: dict[str, str | None] = {}
        self._as_stored: dict[str, Record] = {}
        self._overrides: dict[str, str | None] = {}
        """Deletions, and stored text that an undo puts back."""

    def field(self, kind: type[Record], key: str) -> str:
        give_way()
        if not isinstance(key, str) or _NOT_IN_A_KEY.search(key):
            raise ValueError(f"a record's key must be a string on one line, not {key!r}")
        return f"{self._name_of(kind)}:{key}"

    def stored(self, field: str) -> str | None:
        return self._overrides[field] if field in self._overrides else self.document.fields.get(field)

    def find(self, kind: type[R], key: str = "") -> R | None:
        if isinstance(key, str) and _NOT_IN_A_KEY.search(key):  # It may be what someone typed, and no record has it.
            return None
        field = self.field(kind, key)
        return self._load(kind, field) if self._exists(field) else None

    def get(self, kind: type[R], key: str = "") -> R:
        """The record, or one with its defaults, which is stored only if it is then changed."""
        return self._load(kind, self.field(kind, key))

    def _load(self, kind: type[R], field: str) -> R:
        if field not in self._open:
            stored = self.stored(field)
            self._open[field] = self._decode(kind, field, stored) if stored else kind()
            self._as_opened[field] = encode(self._open[field])
        return self._open[field]  # type: ignore[return-value]

    def _decode(self, kind: type[R], field: str, stored: str) -> R:
        try:
            return decode(kind, stored)
        except ValueError as error:
            if stored != self.document.fields.get(field) or not _is_damage(kind, stored):
                raise
            raise Damaged(Row("record", self.document.key, field), stored, _salvage(kind, stored, error)) from None

    def _exists(self, field: str) -> bool:
        """Defaults that were only looked at do not count."""
        if self.stored(field):
            return True
        if field not in self._open:
            return False
        return self._as_opened[field] is None or encode(self._open[field]) != self._as_opened[field]

    def keys(self, kind: type[Record]) -> list[str]:
        """Sorted, since stores differ in the order of fields."""
        prefix = self.field(kind, "")
        stored = self.document.fields_of(prefix.partition(":")[0])
        fields = {field for field in (*stored, *self._open) if field.startswith(prefix)}
        return sorted(field[len(prefix) :] for field in fields if self._exists(field))

    def every(self, kind: type[R]) -> dict[str, R]:
        return {key: self.get(kind, key) for key in self.keys(kind)}

    def put(self, record: Record, key: str = "") -> None:
        field = self.field(type(record), key)
        self._open[field], self._as_opened[field] = record, None

    def delete(self, kind: type[Record], key: str = "") -> None:
        self.overwrite(self.field(kind, key), None)

    def overwrite(self, field: str, stored: str | None) -> None:
        self._open.pop(field, None)
        self._overrides[field] = stored

    def release(self) -> None:
        self._open.clear()
        self._as_stored.clear()

    def changed(self, kind: type[R]) -> dict[str, tuple[R | None, R | None]]:
        """By key: the record as it is stored, and as it is now."""
        prefix = self.field(kind, "")
        result: dict[str, tuple[R | None, R | None]] = {}
        for field in [field for field in (*self._overrides, *self._open) if field.startswith(prefix)]:
            before, record = self.document.fields.get(field), self._open.get(field)
            if record is None:
                differs = before != self._overrides[field]
            else:
                differs = encode(record) not in (self._as_opened[field], before)
            if differs:
                key = field.removeprefix(prefix)
                if before and field not in self._as_stored:
                    self._as_stored[field] = self._decode(kind, field, before)
                result[key] = (cast("R | None", self._as_stored.get(field)), self.find(kind, key))
        return result

    def changes(self) -> dict[str, str | None]:
        """The text to write for each field that differs, validated again."""
        changes = dict(self._overrides)
        for field, record in self._open.items():
            if (text := encode(record)) != self._as_opened[field]:
                decode(type(record), text)
                changes[field] = text
        return {field: text for field, text in changes.items() if text != self.document.fields.get(field)}
