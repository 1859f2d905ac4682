"""The adapter with a recording port in place of the core."""

import asyncio
from contextlib import suppress
from uuid import uuid4

from senescal.adapter import Joined, Place, Post, Said, Span, Unavailable, plain
from senescal_matrix import senescal_networks


class RecordingPort:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.arrivals = []
        self.notes = {}
        self.unwelcome = set()
        self.stalled = False
        self.stalled_batches = []

    async def receive(self, arrivals, notes=None):
        if self.stalled and arrivals:
            self.stalled_batches.append(arrivals)
            await asyncio.Event().wait()
        self.arrivals += [type(each).model_validate_json(each.model_dump_json()) for each in arrivals]
        self.notes.update(notes or {})

    async def restored_at(self):
        return 0

    async def recall(self, note):
        return self.notes.get(note)

    def allows(self, account, handle=""):
        return account not in self.unwelcome


def build(**settings):
    [network] = senescal_networks()
    return network.build(network.settings(**settings))


def unique(name):
    return f"{name}-{uuid4().hex[:8]}"


def post(*spans, **fields):
    return Post(uuid4().hex, [Span(span) if isinstance(span, str) else span for span in spans], **fields)


async def until(condition):
    async with asyncio.timeout(20):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


class Bot:
    def __init__(self, server, data_dir):
        self.account = server.register(unique("senescal"))
        self.id = self.account.id
        self.port = RecordingPort(data_dir)
        self.settings = {"homeserver": server.url, "user": self.id, "password": self.account.password}
        self.adapter = None
        self._polling = None

    async def start(self):
        self.adapter = build(**self.settings)
        await self.adapter.connect(self.port)
        self.resume()

    async def stop(self):
        await self.pause()
        if self.adapter:
            await self.adapter.close()

    def resume(self):
        self._polling = asyncio.create_task(self._poll_forever())

    async def pause(self):
        polling, self._polling = self._polling, None
        if polling:
            polling.cancel()
            with suppress(asyncio.CancelledError):
                await polling

    def heard(self, kind):
        return [arrival for arrival in self.port.arrivals if isinstance(arrival, kind)]

    def texts(self):
        return [plain(said.spans) for said in self.heard(Said)]

    async def hears(self, kind=object, **fields):
        def matches(arrival):
            return all(getattr(arrival, name, None) == value for name, value in fields.items())

        try:
            return await until(lambda: next(filter(matches, self.heard(kind)), None))
        except TimeoutError:
            raise AssertionError(f"no {kind.__name__} with {fields} in {self.port.arrivals}") from None

    async def enter(self, player, *, direct=False, **options):
        """A new room of the player's, with the bot in it."""
        before = len(self.heard(Joined))
        room = player.create_room(invite=[self.id], direct=direct, **options)
        await until(lambda: len(self.heard(Joined)) > before)
        player.wait_for_member(room, self.id)
        return room

    async def say(self, room, *spans, **fields):
        return await self.adapter.send(Place(room), post(*spans, **fields))

    async def whisper(self, player, *spans):
        return await self.adapter.send(Place(player.id, private=True), post(*spans))

    async def _poll_forever(self):
        while True:
            try:
                await self.adapter.poll()
            except Unavailable:
                await asyncio.sleep(0.1)
