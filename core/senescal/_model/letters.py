"""Outgoing mail, and the map between our messages and a network's. Both are stored formats."""

from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from senescal._model.records import Damaged, Row
from senescal._protocol.arrivals import Attachment, FileKind
from senescal._protocol.faces import Speaker
from senescal._protocol.posts import Button
from senescal._store import Store, keys
from senescal._text.spans import Span

MAIL_SECONDS = 7 * keys.DAY
MAP_SECONDS = 30 * keys.DAY
NONCE_LENGTH = 8
"""An offer is its name and then a nonce, which changes each time that name is offered."""
BY_BUTTON = "*"
"""Among the lines that ran, one that was refused and then run by its button."""
RECEIPTS = ".receipts"
"""Ends the name of a room's second outbox, so that a button's answer never waits behind its mail."""


class Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @classmethod
    def load(cls, text: str, row: Row) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise Damaged(row, text) from None

    @classmethod
    async def read(cls, store: Store, key: str) -> Self | None:
        text = await store.value(key)
        return cls.load(text, Row("value", key)) if text else None


class Enclosure(NamedTuple):
    blob: str
    name: str
    mime: str
    kind: FileKind
    spoiler: bool = False


class Letter(Stored):
    kind: Literal["post", "edit", "board", "retract", "erase", "react", "receipt", "buttons", "pin", "poll"]
    """`edit` and `retract` follow a chat line; `board` edits, or else posts; `erase` deletes a person's message.

    The `message` of `buttons` is an offer. A `poll` is older stored data, and is dropped.
    """
    id: str
    at: float
    message: str = ""
    """Our id for the message, the same in every room."""
    part: int = 0
    spans: list[Span] = []
    reply_to: str = ""
    """Our id of another message."""
    native: str = ""
    """The network's id of what this replies to, erases, reacts to or acknowledges."""
    file: Enclosure | None = None
    without_file: list[Span] = []
    """What is added if the file cannot be sent."""
    buttons: list[Button] = []
    offer: str = ""
    entry: str = ""
    """For a result, its journal's `Count.series` and its entry."""
    asked_in: str = ""
    """For private mail: the network, room and table where it was caused."""
    origin: str = ""
    """The network and room that are told if it is never delivered."""
    chat: bool = False
    awaits: list[str] = []
    """The accounts that it highlights for."""
    thread: str = ""
    question: bool = False
    """A post that takes the place of an earlier one with the same `message`, and can be answered by typing."""

    member_of: list[str] = []
    """For private mail: it is sent only if its reader is in one of the rooms with these addresses."""
    more: bool = False
    """The post that it answers has further commands, whose results may join it."""
    speaker: Speaker | None = None
    call: bool = False
    """It calls on whoever must answer the result before it."""
    on: bool = False
    """Whether a board is pinned, or the buttons of an offer show."""

    @property
    def merges(self) -> bool:
        return self.kind == "post" and not (self.file or self.question)


class Piece(Stored):
    message: str
    part: int = 0
    entry: str = ""
    spans: list[Span] = []
    """Kept only in a merged message, which must be rebuilt when one of its pieces changes."""


class Shown(Stored):
    """What one message in a network holds: pieces of ours, or one person's own message."""

    pieces: list[Piece] = []
    offer: str = ""
    buttons: list[Button] = []
    told: list[str] = []
    """The people who have heard that its buttons are not for them, or no longer work."""
    pinned: bool = False
    speaker: Speaker | None = None
    caption: bool = False
    author: str = ""
    digest: str = ""
    parts: int = 0
    """How many parts its copies have."""
    prose: bool = False
    """It has held chat, whether or not that was relayed."""
    ran: bool = False
    """No edit of it runs a command."""
    lines_run: list[str] = []
    """A digest of each of its commands that took effect."""
    line_refused: str = ""
    is_tail: bool = False
    """It goes on with a command or a secret that an earlier message began, so an edit cannot be read alone."""
    file: Attachment | None = None
    """For a later command that asks for it."""
    file_withheld: bool = False
    """Its file was for a command, so no edit relays it."""
    thread: str = ""


class LatestFile(Stored):
    """The last file that someone sent to a room, until a command accepts it."""

    at: float
    native: str
    refused_by: str = ""
    """A command line."""


class AwaitedFile(Stored):
    """A command line that runs again with its sender's next file."""

    at: float
    command: str


class Copy(Stored):
    address: str
    native: str
    thread: str = ""


def shown_id(network: str, address: str, native: str) -> str:
    """For a person's own message, this is also our id for it."""
    return keys.id_of(network, address, native)
