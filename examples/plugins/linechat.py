"""An adapter for a toy network, whose messages are lines of JSON on one TCP connection."""

import asyncio
import json
import time

from pydantic import BaseModel

from senescal import hookimpl
from senescal.adapter import (
    Adapter,
    Attachment,
    Network,
    Place,
    Port,
    Post,
    Rejected,
    Said,
    Sender,
    Span,
    Unavailable,
    plain,
)


class Server(BaseModel):
    host: str = "127.0.0.1"
    port: int
    admins: list[str] = []


class LineChat(Adapter):
    shows_pictures = False

    def __init__(self, server: Server) -> None:
        self._server = server
        self._writer: asyncio.StreamWriter | None = None

    async def connect(self, port: Port) -> None:
        self._port = port
        try:
            self._reader, self._writer = await asyncio.open_connection(self._server.host, self._server.port)
        except OSError as error:
            raise Unavailable(str(error)) from error

    async def poll(self) -> None:
        try:
            message = json.loads(await self._reader.readuntil())
        except (OSError, EOFError) as error:
            raise Unavailable("the server hung up") from error
        # A private chat's room is the account of the person in it.
        place = Place(message["room"], private=message["room"] == message["from"])
        sender, spans = Sender(message["from"], message["from"]), [Span(message["text"])]
        said = Said(id=message["id"], message_id=message["id"], place=place, at=time.time(), sender=sender, spans=spans)
        await self._port.receive([said])

    async def close(self) -> None:
        if self._writer:
            self._writer.close()

    async def send(self, place: Place, post: Post) -> str:
        if post.file:
            raise Rejected("this network carries no files")
        await self.edit(place, post.transaction, post, caption=False)
        return post.transaction

    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        # A line replaces any earlier one with the same id, so a send that is tried twice shows once.
        choices = [f"/{button.number} {button.label}" for button in post.buttons]
        await self._write(id=message_id, room=place.address, text=plain(post.spans), choices=choices)

    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        await self._write(id=message_id, room=place.address, text=None)

    async def is_admin(self, place: Place, account: str) -> bool:
        return account in self._server.admins

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        raise Rejected("this network carries no files")

    async def _write(self, **message: object) -> None:
        assert self._writer, "The core connects before it sends."
        try:
            self._writer.write(json.dumps(message).encode() + b"\n")
            await self._writer.drain()
        except OSError as error:
            raise Unavailable(str(error)) from error


@hookimpl
def senescal_networks() -> list[Network]:
    return [Network("linechat", Server, LineChat, longest_message=400)]
