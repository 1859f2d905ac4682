"""Hand one line at a time to the real engine, and wait for all that follows from it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from typing import Any, TypeVar

from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.runner import NetworkRunner
from senescal._engine.attempt import Attempt
from senescal._engine.engine import Engine
from senescal._host.host import Host
from senescal._local.adapter import LocalAdapter
from senescal._local.replies import Message, Reply
from senescal._model.records import Draft
from senescal._model.tables import own_table, place_id
from senescal._protocol.arrivals import Arrival, Attachment, Place, Pressed, Said, Sender
from senescal._protocol.posts import File
from senescal._settings import BotSettings
from senescal._store import keys
from senescal._store.connection import open_store
from senescal._words.spans import Span
from senescal._words.typed import fold

T = TypeVar("T")
NETWORK = "console"
MAIN_ROOM = "main"
TICK = 0.001
"""Each line takes this long, so that a clock that stands still keeps them in order."""


class LocalTable:
    """The room that has a person's name is their private chat."""

    def __init__(self, settings: BotSettings, host: Host, clock: Callable[[], float] = time.time) -> None:
        self.admins: set[str] = set()
        self.script: list[int] = []
        """The dice that fall next."""
        self._ahead = 0.0
        self._reply = Reply()
        self._adapter = LocalAdapter(self.admins)
        self._loop = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._resources = AsyncExitStack()
        store = self._run(self._resources.enter_async_context(open_store(settings.store_location, settings.store_tag)))
        self._engine = Engine(settings, host, store, lambda: clock() + self._ahead)
        dispatcher = Dispatcher(self._engine, shared=False)
        dispatcher.observers.append(self._observe)
        self._runner = NetworkRunner(dispatcher, NETWORK, self._adapter)

    def close(self) -> None:
        self._run(self._resources.aclose())
        self._loop.close()

    def say(
        self, name: str, text: str, room: str = MAIN_ROOM, file: File | None = None, reply_to: Message | None = None
    ) -> Reply:
        said = Said(
            **self._arrival(name, room),
            message_id=keys.new_id(),
            spans=[Span(text)] if text else [],
            attachment=self._attach(file),
            reply_attachment=self._attach(reply_to.file if reply_to else None),
            reply_to=reply_to._id if reply_to else "",
        )
        return self._run(self._play([said]))

    def press(self, name: str, button: str, room: str = MAIN_ROOM, on: Message | None = None) -> Reply:
        for message in [on] if on else [each for each in self._adapter.with_buttons if each.room == room]:
            for emoji, label in message.buttons.items():
                if fold(button) in (fold(emoji), fold(label), fold(f"{emoji} {label}")):
                    where = self._arrival(name, message.room)
                    pressed = Pressed(**where, message_id=message._id, emoji=emoji, offer=message._post.offer)
                    return self._run(self._play([pressed]))
        raise LookupError(f"no message in {room} has the button {button!r}")

    def wait(self, seconds: float) -> Reply:
        self._ahead += seconds
        return self._run(self._play([]))

    def records(self, room: str = MAIN_ROOM) -> Draft:
        key = keys.table(own_table(place_id(NETWORK, Place(room))))
        document = self._loop.get_loop().run_until_complete(self._engine.documents.get(key))
        return Draft(document, self._engine.host.record_name)

    def _attach(self, file: File | None) -> Attachment | None:
        if not file:
            return None
        self._adapter.attached[ref := keys.new_id()] = file
        return Attachment(kind=file.kind, ref=ref, name=file.name, mime=file.mime, size=len(file.data))

    def _arrival(self, name: str, room: str) -> dict[str, Any]:
        self._ahead += TICK
        place, sender = Place(room, private=room == name), Sender(name, name, f"@{name}")
        return {"id": keys.new_id(), "at": self._engine.clock(), "place": place, "title": room, "sender": sender}

    async def _play(self, arrivals: list[Arrival]) -> Reply:
        runner = self._runner
        reply = self._reply = Reply(messages=self._adapter.delivered, dice_left=len(self.script))
        # Held for one line only, so that two terminals can share a store.
        while not await runner.lease.acquire():  # noqa: ASYNC110 - another process gives no signal
            await asyncio.sleep(0.02)
        try:
            runner.intake.script = self.script
            await runner.intake.receive(arrivals)
            await runner.settle()
        finally:
            await runner.lease.release()
        self._adapter.delivered = []
        return reply

    def _observe(self, attempt: Attempt, seconds: float) -> None:
        outcome, reply = attempt.outcome, self._reply
        reply.ok &= outcome.label == "ok"
        reply._error = reply._error or outcome.error
        reply._cause = reply._cause or outcome.cause
        reply.events += outcome.events
        if attempt.request.script:
            reply.dice_left -= attempt.dice._rolled
            self.script = self.script[attempt.dice._rolled :]

    def _run(self, job: Coroutine[Any, Any, T]) -> T:
        return self._loop.run(job)
