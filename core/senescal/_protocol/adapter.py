"""What the core asks of an adapter, and what it offers in return."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel

from senescal._protocol.arrivals import Arrival, Attachment, Place
from senescal._protocol.errors import Rejected
from senescal._protocol.posts import Button, Post
from senescal._text.spans import MAX_UNITS

SHORTEST_MESSAGE = 300
"""A part of a relayed message must have room for its author's name, and for some of its words."""


class Rate(NamedTuple):
    """After `burst` quick calls, one call every `interval` seconds."""

    interval: float
    burst: int = 1


class Finding(NamedTuple):
    """One line of `senescal doctor`. With a `remedy`, it is a problem."""

    text: str
    remedy: str = ""
    fatal: bool = False
    offer: str = ""
    """A question for the operator. A yes runs `mend`, which says how it went."""
    mend: Callable[[], Coroutine[Any, Any, "Finding"]] | None = None


class Port(Protocol):
    """An adapter's way into the core. Its coroutines wait out a store that is down."""

    @property
    def data_dir(self) -> Path:
        """A folder for what cannot live in the store. It may not exist yet."""

    async def receive(self, arrivals: Sequence[Arrival], notes: dict[str, str | None] | None = None) -> None:
        """Store a batch, less what was seen before, in one commit with `notes`.

        Notes are the adapter's own durable strings, such as its cursor. `None` removes one.
        """

    async def recall(self, note: str) -> str | None:
        """Read one note."""

    async def restored_at(self) -> float:
        """When the store was restored from a backup, or 0. The notes are then older than what the bot has answered."""

    def allows(self, account: str, handle: str = "") -> bool:
        """Whether this person may bring the bot into a room."""

    async def knows(self, place: Place) -> bool:
        """Whether the bot was ever let into this room."""

    def menu(self, language: str, *, narrator: bool = True) -> list[tuple[str, str]]:
        """Commands for a Narrador's menu or a player's, in `es` or `en`: ASCII name and one line of help."""

    def is_secret(self, command: str) -> bool:
        """Whether what follows this command's name is for nobody else in the room."""


class Adapter(ABC):
    """One chat network. The core does the looping, waiting, pacing, merging and retrying.

    A call that reaches the network raises only the exceptions in `errors`.
    """

    account_rates: Sequence[Rate] = ()
    limits_senders = True
    """Whether each person's commands a minute are capped."""
    merges_posts = True
    """Whether a room's waiting posts are sent as one."""
    buttons_are_reactions = False
    """If so, the adapter lists them in the text, and the core calls `react` for each if there are sends to spare."""
    usual_limit: Rate | None = None
    """The account's limit on most servers. Once a server has refused a send, extras keep well within it."""
    parts_messages = False
    """Whether each speaker's line, and a call to someone, is a message of its own while there are sends to spare."""
    shows_pictures = True
    keeps_a_connection = True
    """If so, a `poll` that fails is followed by `close` and `connect`, and nothing is sent meanwhile."""

    @abstractmethod
    async def connect(self, port: Port) -> None:
        """Log in. When this returns the adapter can send. It may be called again after `close`."""

    @abstractmethod
    async def poll(self) -> None:
        """Wait for one batch from the network and hand it to the port. It may be cancelled."""

    @abstractmethod
    async def close(self) -> None:
        """Let go of connections, whether or not `connect` succeeded."""

    @abstractmethod
    async def send(self, place: Place, post: Post) -> str:
        """Send a post and return the network's id for it."""

    @abstractmethod
    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        """Replace the text of a message of ours. With `caption`, that message holds a file."""

    @abstractmethod
    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        """Remove a message, ours or a person's. `Rejected` if the bot may not."""

    @abstractmethod
    async def is_admin(self, place: Place, account: str) -> bool:
        """Whether this account runs the room, as the network says now."""

    @abstractmethod
    async def download(self, attachment: Attachment, limit: int) -> bytes:
        """Fetch a file of at most `limit` bytes."""

    async def react(self, place: Place, message_id: str, button: Button, transaction: str) -> None:
        """Add a reaction to a message of ours."""
        raise Rejected("this network has no reactions")

    async def set_buttons(self, place: Place, message_id: str, buttons: Sequence[Button], offer: str) -> None:
        """Take the buttons off a message of ours, or put them back after an undo."""
        return

    async def pin(self, place: Place, message_id: str, *, pinned: bool) -> None:
        """Pin a message of ours quietly, or unpin it. `Rejected` if the bot may not."""
        return

    def has_voices(self, place: Place) -> bool:
        """Whether a post with a speaker is sent there by a user of their own, who is under no limit."""
        return False

    async def acknowledge(self, receipt: str, text: str) -> None:
        """Tell whoever pressed a button that it was heard, showing them `text` if there is any."""
        raise Rejected("this network has no receipts")

    async def is_member(self, place: Place, account: str) -> bool | None:
        """Asked before a private chat reaches a table, or gets its mail. None if the network will not say."""
        return True

    async def hears_chat(self, place: Place) -> bool:
        """False if the network hides this room's ordinary messages from the bot."""
        return True

    def rates(self, place: Place) -> Sequence[Rate]:
        """Limits on sending to one address."""
        return ()

    def private_link(self) -> str:
        """A URL that opens a private chat with the bot."""
        return ""

    async def diagnose(self, data_dir: Path) -> list[Finding]:
        """Check the set-up without `connect`, disturbing no bot that is running."""
        return []


@dataclass(frozen=True)
class Network:
    """An adapter that can be started. `build` takes the settings, and only then imports its library."""

    name: str
    settings: type[BaseModel]
    """Read from `[name]` in senescal.toml and from `SENESCAL_NAME__…`. With none set, it stays off."""
    build: Callable[[Any], Adapter]
    files: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    """By name, what `senescal NAME FILE` writes from the settings."""
    longest_message: int = MAX_UNITS
    """In UTF-16 units. Every room of a table that has one on this network gets its messages cut to fit."""

    def __post_init__(self) -> None:
        if self.longest_message < SHORTEST_MESSAGE:
            raise ValueError(f"the network {self.name} needs a longest_message of at least {SHORTEST_MESSAGE}")
