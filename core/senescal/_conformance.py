"""Try an adapter under the real core, against a server that its author provides."""

import asyncio
from collections.abc import Awaitable
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.runner import NetworkRunner, first_of
from senescal._engine.engine import Engine
from senescal._host.host import Host
from senescal._protocol.adapter import Adapter, Network
from senescal._protocol.arrivals import Place
from senescal._protocol.posts import Post
from senescal._settings import BotSettings
from senescal._store.connection import open_store
from senescal._text.spans import Span, units

PATIENCE_SECONDS = 30
AWKWARD_TEXT = "<b>ñ</b>&amp;*🦇*_"


class Chat(Protocol):
    """One person in one group on the network under test."""

    place: Place

    async def say(self, text: str) -> None:
        """Send a message, once the bot is there to get it."""

    async def hear(self) -> str:
        """Wait for the bot's next message, and return the text that this person sees."""

    async def drop(self) -> None:
        """Cut the bot's connection, as a server that restarts does."""


async def serve_and_check(host: Host, network: Network, settings: dict[str, Any], chat: Chat) -> None:
    adapter = network.build(network.settings.model_validate(settings))
    with TemporaryDirectory() as folder:
        async with open_store(":memory:") as store:
            engine = Engine(BotSettings.model_validate({"data_dir": folder}), host, store)
            runner = NetworkRunner(Dispatcher(engine), network.name, adapter)
            await first_of(runner.run(), _converse(network, adapter, chat))


async def _converse(network: Network, adapter: Adapter, chat: Chat) -> None:
    for duty in ("answer a command", "answer the same words a second time"):
        await _expect(chat, chat.say("/tirar 3 # cuervo"), "cuervo", duty)
    longest = AWKWARD_TEXT * (network.longest_message // units(AWKWARD_TEXT))
    longest += "x" * (network.longest_message - units(longest))
    sending = adapter.send(chat.place, Post("longest", [Span(longest)]))
    await _expect(chat, sending, longest, "carry its longest message whole, and as plain text")
    await chat.drop()
    await _expect(chat, chat.say("/tirar 3 # lobo"), "lobo", "answer after a dropped connection")


async def _expect(chat: Chat, cause: Awaitable[object], text: str, duty: str) -> None:
    heard: list[str] = []
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await cause
            while not (heard and text in heard[-1]):
                heard.append(await chat.hear())
    except TimeoutError:
        raise AssertionError(f"The adapter did not {duty}. The chat heard {heard}.") from None
