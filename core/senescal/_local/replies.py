"""What a local table answers."""

from dataclasses import dataclass, field
from typing import Any

from senescal._protocol.posts import File, Post
from senescal._words.spans import plain


@dataclass(frozen=True)
class Message:
    """One message that a room received, or a new version of one."""

    room: str
    _id: str = field(repr=False)
    _post: Post = field(repr=False)
    text: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", plain(self._post.spans))

    @property
    def buttons(self) -> dict[str, str]:
        """The label of each emoji."""
        return dict(self._post.buttons)

    @property
    def file(self) -> File | None:
        """The file that it carries."""
        return self._post.file


@dataclass
class Reply:
    """All that came of one message, press or wait. `ok` is false for a refusal."""

    ok: bool = True
    messages: list[Message] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    dice_left: int = 0
    _error: BaseException | None = field(default=None, repr=False)
    _cause: str = field(default="", repr=False)

    @property
    def text(self) -> str:
        """Every message, one below the other."""
        return "\n".join(message.text for message in self.messages)

    def text_in(self, room: str) -> str:
        """What one room received."""
        return "\n".join(message.text for message in self.messages if message.room == room)

    def event(self, kind: str, /) -> dict[str, Any]:
        """The last event of this type. It raises `LookupError` if there was none."""
        for event in self.events[::-1]:
            if event["type"] == kind:
                return event
        raise LookupError(f"there was no {kind} event; the reply was: {self.text}")
