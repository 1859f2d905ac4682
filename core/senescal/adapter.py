"""For writing an adapter to a chat network. Provisional: any release may change this module."""

from senescal._local import LocalTable, Reply
from senescal._protocol.adapter import Adapter, Finding, Network, Port, Rate
from senescal._protocol.arrivals import (
    Arrival,
    Attachment,
    Deleted,
    FileKind,
    Joined,
    Left,
    Moved,
    Place,
    Pressed,
    Rewound,
    Said,
    Sender,
    Unreadable,
)
from senescal._protocol.errors import Rejected, RoomClosed, RoomMoved, SetupError, TooLarge, Unavailable
from senescal._protocol.faces import BOT_AVATAR, BOT_NAME, Face, Speaker, draw
from senescal._protocol.posts import Button, File, Post
from senescal._text.spans import Span, Style, cut, plain, tidy, units
from senescal._text.speech import words_alone

__all__ = [
    "BOT_AVATAR",
    "BOT_NAME",
    "Adapter",
    "Arrival",
    "Attachment",
    "Button",
    "Deleted",
    "Face",
    "File",
    "FileKind",
    "Finding",
    "Joined",
    "Left",
    "LocalTable",
    "Moved",
    "Network",
    "Place",
    "Port",
    "Post",
    "Pressed",
    "Rate",
    "Rejected",
    "Reply",
    "Rewound",
    "RoomClosed",
    "RoomMoved",
    "Said",
    "Sender",
    "SetupError",
    "Span",
    "Speaker",
    "Style",
    "TooLarge",
    "Unavailable",
    "Unreadable",
    "cut",
    "draw",
    "plain",
    "tidy",
    "units",
    "words_alone",
]
