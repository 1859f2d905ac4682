"""The people, chats and messages that the server keeps."""

import time
from dataclasses import dataclass, field


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        super().__init__(description)
        self.code = code
        self.description = description
        self.parameters = parameters


def bad_request(description, **parameters):
    return ApiError(400, f"Bad Request: {description}", **parameters)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def entity(kind, text, part, **fields):
    """An entity over the first `part` of `text`. `fields` may be `url`, or `user` with a `User`."""
    return {"type": kind, "offset": units(text[: text.index(part)]), "length": units(part), **fields}


@dataclass(frozen=True)
class User:
    id: int
    name: str
    username: str = ""
    is_bot: bool = False


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    title: str
    is_forum: bool = False
    statuses: dict = field(default_factory=dict, repr=False)
    """By user id, in Telegram's words: `creator`, `administrator`, `member`, `left` or `kicked`."""
    messages: list = field(default_factory=list, repr=False)
    topics: dict = field(default_factory=dict, repr=False)
    migrated_to: "Chat | None" = field(default=None, repr=False)
    hides_members: bool = field(default=False, repr=False)
    """If so, only a bot that is an admin may ask about a member."""
    bot_may_delete: bool = field(default=True, repr=False)
    """Whether the bot, as an admin, has that right. In a basic group every admin has."""
    bot_may_write: bool = field(default=True, repr=False)
    bot_may_send_files: bool = field(default=True, repr=False)

    def status(self, user):
        return self.statuses.get(user.id, "left")

    def is_admin(self, user):
        return self.status(user) in ("creator", "administrator")

    def holds(self, user):
        return self.status(user) not in ("left", "kicked")

    def find(self, message_id):
        message = self.messages[message_id - 1] if 0 < message_id <= len(self.messages) else None
        return None if message is None or message.deleted else message


@dataclass(eq=False)
class Topic:
    chat: Chat
    root: "Message" = field(repr=False)
    name: str
    closed: bool = False
    deleted: bool = False

    @property
    def id(self):
        return self.root.id


@dataclass
class Upload:
    """A file. `kind` is photo, document, voice, audio, video, video_note, animation or sticker."""

    kind: str
    data: bytes = field(repr=False)
    name: str = ""
    mime: str = ""
    fields: dict = field(default_factory=dict, repr=False)
    """Overrides what Telegram says of it, such as `emoji`, `is_animated` or `file_size`."""
    id: str = field(default="", repr=False)


@dataclass(eq=False, repr=False)
class Message:
    """Live: it shows later edits. With a file, `text` is the caption."""

    chat: Chat
    sender: User
    text: str = ""
    entities: list = field(default_factory=list)
    topic: Topic | None = None
    reply_to: "Message | None" = None
    file: Upload | None = None
    keyboard: list = field(default_factory=list)
    link_preview: bool = False
    covered: bool = False
    pinned: bool = False
    sender_chat: Chat | None = None
    extra: dict = field(default_factory=dict)
    date: float = field(default_factory=time.time)
    edit_date: float | None = None
    edits: int = 0
    deleted: bool = False
    arrived: float = field(default_factory=time.monotonic)
    id: int = 0
    update: dict | None = None
    """The latest update that told the bot of it."""

    @property
    def buttons(self):
        return [key["text"] for row in self.keyboard for key in row]

    def marked(self, kind):
        """The pieces of text under entities of this type."""
        encoded = self.text.encode("utf-16-le")
        return [
            encoded[mark["offset"] * 2 : (mark["offset"] + mark["length"]) * 2].decode("utf-16-le")
            for mark in self.entities
            if mark["type"] == kind
        ]

    def __repr__(self):
        where = f"{self.chat.title}/{self.topic.name}" if self.topic else self.chat.title
        details = [self.file, self.buttons, self.extra, "deleted" if self.deleted else ""]
        shown = "".join(f" {detail}" for detail in details if detail)
        return f"<{where} #{self.id} {self.sender.name}: {self.text!r}{shown}>"


@dataclass(eq=False)
class Press:
    id: str
    at: float = field(default_factory=time.time)
    answer: str | None = None
    """`None` until the bot answers, and empty if it showed nothing."""
    update: dict | None = field(default=None, repr=False)
