"""What a network tells the core. These wait in the inboxes, so their fields are a stored format."""

from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast

from pydantic import BaseModel, Field

from senescal._text.spans import Span, cut

T = TypeVar("T")

FileKind = Literal["picture", "sticker", "voice", "audio", "video", "file"]


class Place(NamedTuple):
    """Where something is said. A private chat's address is the other person's account."""

    address: str
    topic: str = ""
    private: bool = False


class Sender(NamedTuple):
    """Who speaks. With no `account` they are anonymous, and can own nothing."""

    account: str
    name: str
    handle: str = ""
    """How others mention them in plain text, such as `@ana`."""


class Attachment(BaseModel):
    """A file not yet fetched. Only its adapter understands `ref`; with none, it cannot be fetched."""

    kind: FileKind | Literal["location", "poll", "contact", "dice", "other"]
    ref: str = ""
    name: str = ""
    """The file's name, or a few words on what cannot be fetched: a poll's question, a sticker's emoji."""
    mime: str = ""
    size: int = 0
    spoiler: bool = False


class _Arrival(BaseModel):
    id: str
    """Unique in its network, and the same if the network repeats it."""
    place: Place
    at: float
    """When it was sent or edited, in Unix seconds."""
    title: str = ""
    """The room's name, if known."""
    encrypted: bool = False


class Said(_Arrival):
    """A message, or with `edited` the new content of one."""

    type: Literal["said"] = "said"
    message_id: str
    sender: Sender
    spans: list[Span]
    """A span's `mention` is an account, or a handle if that is all the network gives."""
    attachment: Attachment | None = None
    reply_to: str = ""
    reply_sender: Sender | None = None
    """Who wrote the message replied to, if the network says and it is a person."""
    reply_attachment: Attachment | None = None
    """The file in the message replied to, if the network says."""
    forwarded_from: str = ""
    """For a forward, the name of the person or chat that first said it."""
    thread: str = ""
    """The id of the message that its thread hangs from. Unlike a topic, a thread is part of its room."""
    emote: bool = False
    edited: bool = False
    inert: bool = False
    """Runs no command: a notice, a forward, or another bot's message."""
    addressed: bool = False
    """It began by naming the bot, and the adapter took the name off."""
    bot_handle: str = ""
    """Our own handle, to tell `/t@OurBot` from `/t@OtherBot`."""
    series: str = ""
    """What it shares with the other pieces of its post, such as an album's id."""
    unfinished: bool = False
    """Its sender's next message of the same `series` may be more of this post."""
    unseen: bool = False
    """Only its sender and the bot can see it, although it is in a room."""


class Deleted(_Arrival):
    type: Literal["deleted"] = "deleted"
    message_id: str


class Pressed(_Arrival):
    """A button was tapped, or a reaction added."""

    type: Literal["pressed"] = "pressed"
    message_id: str
    sender: Sender
    emoji: str
    offer: str = ""
    """`Post.offer`, on networks whose buttons can carry it."""
    thread: str = ""
    """The thread of the message, on networks that give `offer` and say so."""
    receipt: str = ""
    """If set, the core calls `Adapter.acknowledge` with it."""


class Joined(_Arrival):
    """The bot was brought into a room."""

    type: Literal["joined"] = "joined"
    by: Sender


class Left(_Arrival):
    """Someone is no longer in a room: `account`, or the bot itself if that is empty."""

    type: Literal["left"] = "left"
    account: str = ""


class Moved(_Arrival):
    """The room that was at `previous` is now at `place`."""

    type: Literal["moved"] = "moved"
    previous: str


class Unreadable(_Arrival):
    """An encrypted message whose key never came or, if it is still `awaited`, is late."""

    type: Literal["unreadable"] = "unreadable"
    sender: Sender
    awaited: bool = False


class Rewound(_Arrival):
    """The store was restored, and what this room said after the backup had already been answered."""

    type: Literal["rewound"] = "rewound"


class Bounced(_Arrival):
    """From the core's own courier: this room would not take its mail."""

    type: Literal["bounced"] = "bounced"
    asked_in: str = ""
    """For a private chat, `Letter.asked_in` of its latest message."""
    expired: int = 0
    """If set, the news is only that so many messages waited too long and were dropped."""


Arrival = Annotated[
    Said | Deleted | Pressed | Joined | Left | Moved | Unreadable | Rewound | Bounced, Field(discriminator="type")
]


# Bounds on strings. The models themselves have none, so that whatever was stored still loads.

TEXT_LENGTH = 2**16
"""No Telegram or Matrix message is longer."""
OTHER_LENGTH = 1024
"""For ids, and any field that is not named below. No real id is as long."""
NAME_LENGTH = 255
ENDING_LENGTH = 16
NAMES = ("name", "title", "handle", "forwarded_from")
USELESS_IF_CUT = {"mime": 255, "link": 2000, "ref": 4096}


def bounded(value: T, field: str = "") -> T:
    """A copy in which no string is too long, or invalid as Unicode."""
    if not value:
        return value
    result: Any = value
    if isinstance(value, str):
        result = _bounded_string(value, field)
    elif isinstance(value, BaseModel):
        result = value.model_copy(update={name: bounded(each, name) for name, each in value})
    elif isinstance(value, list):
        result = [bounded(span) for span in cut(cast("list[Span]", value), 0, TEXT_LENGTH)]
    elif isinstance(value, tuple) and (names := getattr(value, "_fields", None)):
        result = type(value)(*map(bounded, value, names))
    return cast("T", result)


def _bounded_string(text: str, field: str) -> str:
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if field in USELESS_IF_CUT:
        return text if len(text) <= USELESS_IF_CUT[field] else ""
    if field in NAMES and len(text) > NAME_LENGTH:
        # A file's name ends with its type.
        return f"{text[: NAME_LENGTH - ENDING_LENGTH - 1]}…{text[-ENDING_LENGTH:]}"
    return text if field == "text" else text[:OTHER_LENGTH]
