import asyncio
import json
from pathlib import Path
from uuid import uuid4

from senescal.adapter import Place
from senescal.testing import check_network

PLUGINS = Path(__file__).parents[1] / "plugins"


class Ana:
    """The server's end of the bot's connection, with one person in one room."""

    place = Place("taberna")

    def __init__(self):
        self.connected = asyncio.Event()

    def accept(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.connected.set()

    async def say(self, text):
        await self.connected.wait()
        self.writer.write(
            json.dumps({"id": uuid4().hex, "room": "taberna", "from": "ana", "text": text}).encode() + b"\n"
        )

    async def hear(self):
        return json.loads(await self.reader.readline())["text"]

    async def drop(self):
        self.connected.clear()
        self.writer.close()


async def test_it_does_an_adapters_duties():
    ana = Ana()
    async with await asyncio.start_server(ana.accept, "127.0.0.1", 0) as server:
        await check_network("linechat", {"port": server.sockets[0].getsockname()[1]}, ana, plugin_dir=PLUGINS)
        await ana.drop()
