"""The network of a local table: lists in memory."""

import asyncio
from collections import deque

from cachetools import LRUCache

from senescal._local.replies import Message
from senescal._protocol.adapter import Adapter, Port
from senescal._protocol.arrivals import Attachment, Place
from senescal._protocol.errors import Rejected
from senescal._protocol.posts import File, Post

PRESSABLE = 200
FILES_KEPT = 20


class LocalAdapter(Adapter):
    limits_senders = False
    merges_posts = False

    def __init__(self, admins: set[str]) -> None:
        self.delivered: list[Message] = []
        self.with_buttons: deque[Message] = deque(maxlen=PRESSABLE)
        self.attached: LRUCache[str, File] = LRUCache(FILES_KEPT)
        self._admins = admins

    async def connect(self, port: Port) -> None:
        """There is nothing to log in to."""

    async def poll(self) -> None:
        """The table hands lines in directly, so there is nothing to poll."""
        await asyncio.Event().wait()

    async def close(self) -> None:
        """There is no connection."""

    async def send(self, place: Place, post: Post) -> str:
        self.delivered.append(message := Message(place.address, post.transaction, post))
        if post.buttons:
            self.with_buttons.appendleft(message)
        return message._id

    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        self.delivered.append(message := Message(place.address, message_id, post))
        if post.buttons:
            self.with_buttons.appendleft(message)

    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        """A terminal cannot take back what it printed."""

    async def is_admin(self, place: Place, account: str) -> bool:
        return account in self._admins

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        if attachment.ref not in self.attached:
            raise Rejected("the file went with an earlier terminal")
        return self.attached[attachment.ref].data
