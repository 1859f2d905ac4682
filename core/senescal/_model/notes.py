"""A person's notes. They are core records, so neither the journal nor an undo step ever holds their text."""

from typing import ClassVar

from senescal._model.records import Draft, Record


class Note(Record):
    """Keyed by its author and its number."""

    record_name: ClassVar[str] = "core.Note"
    at: float
    text: str


NOTE_FIELD = f"{Note.record_name}:"


def note_key(person: str, number: int) -> str:
    return f"{person} {number}"


def note_numbers(records: Draft, person: str) -> list[int]:
    """Oldest first. It parses no note."""
    keys = (key.partition(" ") for key in records.keys(Note))
    return sorted(int(number) for author, _, number in keys if author == person and number.isdecimal())


def is_anothers_note(field: str, reader: str) -> bool:
    return field.startswith(NOTE_FIELD) and not field.startswith(f"{NOTE_FIELD}{reader} ")
