"""The real engine and runners, on networks that a test controls call by call."""

import asyncio
import time
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.runner import NetworkRunner
from senescal._engine.engine import Engine
from senescal._host.host import Host
from senescal._model.letters import Letter
from senescal._model.tables import place_id
from senescal._settings import BotSettings
from senescal._store import keys
from senescal.adapter import Adapter, Attachment, Deleted, Place, Pressed, Said, Sender, Span, plain

NETWORK = "scripted"
ANA = Sender("ana", "Ana")


async def until(condition):
    async with asyncio.timeout(60):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return result


class Call(NamedTuple):
    kind: str
    room: str
    text: str
    transaction: str


class ScriptedAdapter(Adapter):
    """Like Synapse, it ignores a transaction id that it has seen. `before` and `after` may wait or raise."""

    limits_senders = False

    def __init__(self):
        self.calls, self.messages, self.room_rates = [], {}, ()
        self.before = self.after = self._nothing
        self._results, self._ids = {}, count()

    def texts(self, room):
        return [plain(post.spans) for where, post in self.messages.values() if where == room]

    def lines(self, room):
        return [line for text in self.texts(room) for line in text.split("\n")]

    async def _nothing(self, *_):
        pass

    connect = close = _nothing

    async def poll(self):
        await asyncio.Event().wait()

    async def is_admin(self, place, account):
        return True

    async def download(self, attachment, limit):
        return b"content"

    def rates(self, place):
        return self.room_rates

    async def send(self, place, post):
        return await self._call("send", place, str(next(self._ids)), post, post.transaction)

    async def edit(self, place, message_id, post, *, caption):
        await self._call("edit", place, message_id, post, post.transaction)

    async def delete(self, place, message_id, transaction):
        await self._call("delete", place, message_id, None, transaction)

    async def set_buttons(self, place, message_id, buttons, offer):
        self.calls.append(Call("buttons", place.address, " ".join(each.emoji for each in buttons), message_id))

    async def pin(self, place, message_id, *, pinned):
        self.calls.append(Call("pin" if pinned else "unpin", place.address, "", message_id))

    async def react(self, place, message_id, button, transaction):
        await self.before(call := Call("react", place.address, button.emoji, transaction))
        self.calls.append(call)

    async def _call(self, kind, place, message_id, post, transaction):
        call = Call(kind, place.address, plain(post.spans) if post else "", transaction)
        await self.before(call)
        self.calls.append(call)
        if transaction not in self._results:
            self._results[transaction] = message_id
            if post:
                self.messages[message_id] = place.address, post
            else:
                del self.messages[message_id]
        await self.after(call)
        return self._results[transaction]


class Gate:
    """A `before` or `after` that holds up the calls to some rooms until it is opened."""

    def __init__(self, *rooms):
        self.rooms, self.held, self._open = rooms, [], asyncio.Event()
        self.open = self._open.set

    async def __call__(self, call):
        if call.room in self.rooms:
            self.held.append(call)
            await self._open.wait()


class Bridge:
    def __init__(self, store):
        self.store, self.adapter, self.ahead = store, ScriptedAdapter(), 0
        self._ids = count()

    async def start(self):
        self.engine = Engine(BotSettings(), Host(), self.store, lambda: time.time() + self.ahead)
        dispatcher = Dispatcher(self.engine)
        self.runner = NetworkRunner(dispatcher, NETWORK, self.adapter)
        self._running = asyncio.create_task(self.runner.run())
        await until(lambda: NETWORK in dispatcher.couriers)

    async def crash(self):
        """Whatever is in hand is abandoned."""
        for workers in (self.runner.intake.workers, self.runner.courier.workers):
            await workers.stop(0)
        self._running.cancel()
        with suppress(asyncio.CancelledError):
            await self._running

    async def link(self, first, *others):
        await self.say(first, "/narrador")
        for room in others:
            await self.say(first, "/vincular")
            await self.settle()
            code = self.adapter.lines(first)[-1].split("/vincular ")[1].split()[0]
            await self.say(room, f"/vincular {code}")
            await self.say(first, "/vincular aceptar")
        await self.settle()
        self.adapter.calls.clear()
        self.adapter.messages.clear()

    async def say(self, room, text, *, file="", **fields):
        """Returns the message's id once the engine has dealt with it."""
        fields = {"message_id": f"said-{next(self._ids)}", "sender": ANA, "spans": [Span(text)]} | fields
        attachment = Attachment(kind="file", ref="1", name=file) if file else None
        await self._receive(Said, room, attachment=attachment, **fields)
        return fields["message_id"]

    async def edit(self, room, message_id, text):
        await self.say(room, text, message_id=message_id, edited=True)

    async def redact(self, room, message_id):
        await self._receive(Deleted, room, message_id=message_id)

    async def press(self, room, message_id, emoji, sender=ANA):
        await self._receive(Pressed, room, message_id=message_id, emoji=emoji, sender=sender)

    async def settle(self):
        await self.runner.settle()
        await self.runner.settle()  # a bounce is an arrival, which may bring more mail

    async def waiting(self, room):
        entries = self.store.walk(keys.outbox(NETWORK, place_id(NETWORK, Place(room))))
        return [plain(Letter.model_validate_json(entry.value).spans) async for entry in entries]

    async def _receive(self, kind, room, **fields):
        arrival = kind(id=str(next(self._ids)), place=Place(room), at=self.engine.clock(), title=room, **fields)
        await self.runner.intake.receive([arrival])
        await self.runner.intake.sweep()
        await self.runner.intake.workers.idle()
