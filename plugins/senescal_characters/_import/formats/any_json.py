"""JSON that may hold anything: parse it safely, look into it, and read it by its keys if no known program wrote it."""

import json
import re
from typing import Any, TypeAlias

from senescal import Refusal, fold, phrase
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.labels import HUMANITY, ITEMS, NOTES, label_of
from senescal_characters._import.reader.markup import RATING
from senescal_characters._import.reader.refusals import Unreadable, no_sheet, too_much
from senescal_characters._import.reader.sections import Sections, is_an_item, vouching
from senescal_characters._import.reader.text import read_line
from senescal_characters._import.reader.values import is_value
from senescal_characters._lore import squeeze

Document: TypeAlias = dict[str, Any]
DEEPEST = 30
MOST_VALUES = 100_000
_OPENS = re.compile(r'\s*+(?>(?:(?://|/\*|#).*+\s*+)*)(?>(?:\[\s*+)*)[{]\s*+["“}]|\s*+(?:\[\s*+){3}')
_PHONE_QUOTES = str.maketrans("“”", '""')

_NAMES = ("name", "nombre", "full", "completo", "fullname", "nombrecompleto")
_OWN_PARTS = (
    *("character", "sheet", "data", "info", "basicinfo", "identity", "profile", "details", "stats", "mechanics"),
    *("personaje", "ficha", "datos", "perfil"),
)


def is_json(text: str) -> bool:
    return bool(_OPENS.match(text))


def parse_json(text: str, findings: Findings) -> Document:
    text = text if '"' in text else text.translate(_PHONE_QUOTES)
    if text.count(",") + text.count("[") + text.count("{") > MOST_VALUES:
        raise too_much()
    try:
        document = _cleaned(json.loads(text, object_pairs_hook=tuple, strict=False), findings, DEEPEST)
    except json.JSONDecodeError as error:
        raise Unreadable(phrase("import-bad-json", line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise Unreadable(phrase("import-too-deep", limit=DEEPEST)) from None
    except ValueError:  # a number of thousands of digits
        raise too_much() from None
    if isinstance(document, list) and len(document) > 1:
        raise Unreadable(phrase("import-several"))
    document = document[0] if isinstance(document, list) and document else document
    if not isinstance(document, dict):
        raise no_sheet()
    return document


def _cleaned(value: object, findings: Findings, room: int) -> Any:
    if room < 0:
        raise RecursionError
    if isinstance(value, list):
        return [_cleaned(each, findings, room - 1) for each in value]
    if not isinstance(value, tuple):
        return findings.clean(value) if isinstance(value, str) else value
    document: Document = {}
    for written, each in value:
        key, item = findings.clean(written), _cleaned(each, findings, room - 1)
        if document.setdefault(key, item) is not item and document[key] != item:
            if label_of(key) or not isinstance(item, str) or is_value(item):
                raise Refusal(phrase("import-key-twice", key=key[:40]))
            findings.skip(f"{key}: {item}")
    return document


def part(document: object, *path: str) -> Document:
    """The object at the end of a path, or an empty one."""
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}


def text_of(value: object) -> str:
    """A value as a sheet would show it. A list or an object becomes `{…}`, which is never read as a rating."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value.strip()
    return "{…}" if isinstance(value, dict | list) else str(value)


def read_other_json(document: Document, findings: Findings, section: str = "") -> None:
    """An object that may be someone else's, such as a sire with a clan and traits, is listed and not read."""
    for key, value in document.items():
        _read(key, value, section, findings)


def _read(key: str, value: object, section: str, findings: Findings) -> None:
    label = label_of(key)
    heading = label if label and label.role == "heading" else None
    if heading and heading.key == "sums":
        findings.skip(f"{key}: {text_of(value)}")
    elif isinstance(value, list) and heading:
        for each in value:
            _read(key, each, section, findings)
    elif isinstance(value, dict):
        _read_object(key, value, section, findings)
    elif value in (None, "", []):
        return
    elif heading:
        read_line(f"{key}: {' '.join(text_of(value).split())}", findings, Sections())
    elif is_an_item(section, label, key, text_of(value)):
        findings.item(section, f"{key} {text_of(value)}")
    elif isinstance(value, list):
        findings.skip(f"{key}: {', '.join(map(text_of, value))}")
    else:
        findings.entry(key, text_of(value), section=section if label else vouching(section, key))


def _read_named(name: str, points: str, section: str, findings: Findings) -> None:
    if points:
        _read(name, points, section, findings)
    elif section in ITEMS:
        findings.item(section, name)
    else:
        findings.skip(name)


def _are_pools(fields: Document) -> bool:
    """Whether an object holds only such things as Willpower and blood. Anyone else would have a name or Attributes."""
    labels = list(filter(None, map(label_of, fields)))
    return bool(labels) and all(
        each.group in ("rating", "virtue", "resource") or (each.role == "number" and each.key != "generation")
        for each in labels
    )


def _read_object(key: str, fields: Document, section: str, findings: Findings) -> None:
    label = label_of(key)
    name = next((each for each in fields if squeeze(each) in _NAMES), "")
    rating = next((each for each in fields if (found := RATING.fullmatch(fold(each))) and not found[1]), "")
    if squeeze(key) in _OWN_PARTS or (
        not (name or rating) and (label == HUMANITY or (not label and _are_pools(fields)))
    ):
        read_other_json(fields, findings)
        return
    if label and label.role == "heading" and label != NOTES:
        findings.heading(label, key)
        if not name:
            read_other_json(fields, findings, label.key)
            return
        # An item's `level` does not say how many are carried.
        points = "" if label.key == "gear" else text_of(fields.get(rating))
        _read_named(text_of(fields[name]), points, label.key, findings)
        taken = [name, rating] if points else [name]
    elif label and label.worded and name:
        _read(key, fields[name], section, findings)
        taken = [name]
    elif rating and not name:
        _read(key, fields[rating], section, findings)
        taken = [rating]
    else:
        taken = []
    for field, value in fields.items():
        # A nested key is read if it makes a known label with its parent: `willpower current`, but not `sire clan`.
        if label and label.rated and label_of(f"{key} {field}"):
            _read(f"{key} {field}", value, section, findings)
        elif field not in taken and value not in (None, "", [], {}):
            findings.skip(f"{key} {field}: {text_of(value)}")
