"""Text as plugins write it: worded later, in the table's language and for each audience."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from senescal._text.spans import Span, Style


@dataclass(slots=True)
class Phrase:
    key: str
    arguments: "dict[str, Text]"
    module: str


@dataclass(slots=True)
class Styled:
    text: "Text"
    style: Style


@dataclass(slots=True)
class Linked:
    text: "Text"
    url: str


@dataclass(slots=True)
class Mention:
    person: str


@dataclass(slots=True)
class Secret:
    text: "Text"
    otherwise: "Text"


@dataclass(slots=True)
class Joined:
    separator: "Text"
    items: "list[Text]"


@dataclass(slots=True)
class Speech:
    name: "Text"
    text: "Text"
    portrait: bytes


Text: TypeAlias = (
    str | int | float | Span | Phrase | Styled | Linked | Mention | Secret | Joined | Speech | Sequence["Text"]
)
"""A string (shown as it is), a number, what the functions below return, or a list of any of these."""


def phrase(key: str, /, **arguments: Text) -> Text:
    """A message from a catalogue. Numbers can choose its plural; other arguments are placed as they are."""
    return Phrase(key, arguments, sys._getframe(1).f_globals.get("__name__", ""))


def bold(text: Text) -> Text:
    """Bold text."""
    return Styled(text, "bold")


def italic(text: Text) -> Text:
    """Italic text."""
    return Styled(text, "italic")


def strike(text: Text) -> Text:
    """Struck-out text."""
    return Styled(text, "strike")


def code(text: Text) -> Text:
    """Monospaced text. If it starts with `/` it is a command, which Matrix shows with `!`."""
    return Styled(text, "code")


def quote(text: Text) -> Text:
    """A block quote. Give it lines of its own."""
    return Styled(text, "quote")


def spoiler(text: Text) -> Text:
    """Text that is covered until tapped."""
    return Styled(text, "spoiler")


def dice(faces: Iterable[int], kind: Literal["success", "failure"] | None = None) -> Text:
    """Dice as they fell. Each network draws successes, failures such as ones, and the rest apart."""
    shown = " ".join(map(str, faces))
    return shown and Styled(shown, kind or "die")


def working(text: Text) -> Text:
    """How a result was worked out. Give it lines of its own: they move to the end, and several are folded."""
    return Styled(text, "working")


def heading(text: Text) -> Text:
    """A title. Give it a line of its own."""
    return Styled(text, "heading")


def speech(name: Text, text: Text, portrait: bytes = b"") -> Text:
    """What a character says. Said by itself, it is a line of chat under that name and JPEG, and notifies."""
    return Speech(name, text, portrait)


def link(text: Text, url: str) -> Text:
    """Text that opens a URL."""
    return Linked(text, url)


def mention(person: str) -> Text:
    """The name of the person with this id, which notifies them on whichever network they use."""
    return Mention(person)


def secret(text: Text, otherwise: Text = "") -> Text:
    """Text for Narradores in private, and in the working they can ask for. Everyone else sees `otherwise`."""
    return Secret(text, otherwise)


def join(separator: Text, items: Iterable[Text]) -> Text:
    """Like `str.join`, leaving out what is empty, and secrets that the reader may not see."""
    kept = [item for item in items if item or item == 0]
    return Joined(separator, kept) if kept[1:] else kept


def first_key(text: Text) -> str:
    """The key of the first catalogue message in a text. It names the cause of a refusal in any language."""
    match text:
        case Phrase():
            return text.key
        case Styled() | Linked() | Secret():
            return first_key(text.text)
        case Joined():
            return first_key(text.items)
        case list():
            return next(filter(None, map(first_key, text)), "")
    return ""


def spoilers(text: str) -> Text:
    """A comment or other typed text, with each `||this||` covered."""
    pieces = re.split(r"\|\|(.+?)\|\|", text, flags=re.DOTALL)
    return [spoiler(piece) if number % 2 else piece for number, piece in enumerate(pieces)]
