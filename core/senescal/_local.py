"""A bot with no network, which the terminal table and the test kit both drive."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import LRUCache

from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.runner import NetworkRunner
from senescal._engine.attempt import Attempt
from senescal._engine.engine import Engine
from senescal._host.host import Host
from senescal._model.records import Draft
from senescal._model.tables import own_table, place_id
from senescal._protocol.adapter import Adapter, Port
from senescal._protocol.arrivals import Arrival, Attachment, Place, Pressed, Said, Sender
from senescal._protocol.errors import Rejected
from senescal._protocol.posts import File, Post
from senescal._settings import BotSettings
from senescal._store import keys
from senescal._store.connection import open_store
from senescal._text.spans import Span, plain
from senescal._text.typed import fold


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
        return {each.emoji: each.label for each in self._post.buttons}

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


PRESSABLE = 200
FILES_KEPT = 20


class LocalAdapter(Adapter):
    limits_senders = False
    merges_posts = False
    shows_pictures = False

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
        store = self._run(
            self._resources.enter_async_context(
                open_store(settings.store_location, settings.store_tag, may_lose_data=settings.allow_data_loss)
            )
        )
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
            self.script = self._runner.intake.script = self.script[attempt.dice._rolled :]

    def _run(self, job: Coroutine[Any, Any, T]) -> T:
        return self._loop.run(job)
