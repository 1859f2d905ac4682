"""What the core gives a network to send."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from senescal._protocol.arrivals import FileKind
from senescal._protocol.faces import Speaker
from senescal._text.spans import Span


@dataclass(frozen=True)
class File:
    """A file with its content."""

    name: str
    data: bytes
    mime: str = "application/octet-stream"
    kind: FileKind = "file"
    spoiler: bool = field(default=False, kw_only=True)
    """A picture or video that stays covered until it is opened."""


class Button(NamedTuple):
    emoji: str
    label: str
    number: int = 0
    """What `/1`, `/2` and so on choose it by. A room may be shown only some of a prompt's buttons."""
    stock: str = ""
    """The part of its label that holds nobody's text, for a network that cannot keep buttons secret."""


@dataclass(frozen=True)
class Post:
    """One message, which already fits the network. With a file, the text is at most 1,000 UTF-16 units."""

    transaction: str
    """The same on every try of the same post."""
    spans: Sequence[Span]
    reply_to: str = ""
    file: File | None = None
    buttons: Sequence[Button] = ()
    offer: str = ""
    """Names this set of buttons, in at most 32 ASCII characters."""
    chat: bool = False
    """It holds people's relayed words, and notifies as any chat does."""
    awaits: Sequence[str] = ()
    """The accounts to highlight it for. A post with neither this nor `chat` may arrive quietly."""
    thread: str = ""
    """The `Said.thread` that it goes into."""
    speaker: Speaker | None = None
    """Set if it holds only this speaker's words, under a `lead`."""
