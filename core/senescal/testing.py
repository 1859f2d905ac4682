"""Test a plugin by playing it. Nothing here needs a server. pytest gets a `table` fixture on its own."""

import traceback
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Self, TextIO

import structlog

from senescal._conformance import Chat, serve_and_check
from senescal._engine.trial import try_plugins
from senescal._host.host import Host
from senescal._local import MAIN_ROOM, LocalTable, Message, Reply
from senescal._model.records import R
from senescal._protocol.posts import File
from senescal._settings import BotSettings

__all__ = ["Chat", "Message", "Player", "Reply", "Table", "check_network", "examples"]

_START = 1_800_000_000


@cache
def _installed() -> Host:
    return try_plugins(Host())


def _load(folder: Path | None, only: Collection[str] | None, settings: dict[str, dict[str, object]]) -> Host:
    host = Host(folder, only=only)
    if missing := set(only or ()) - {plugin.name for plugin in host.plugins}:
        raise LookupError(f"there is no plugin called {min(missing)}")
    kinds = {plugin.name: kind for plugin in host.plugins for kind in plugin.settings}
    for name, values in settings.items():
        if name in kinds:
            host.settings[kinds[name]] = kinds[name].model_validate(values)
        elif not any(plugin.problem for plugin in host.plugins):
            raise LookupError(f"no plugin called {name} has a Settings class")
    return try_plugins(host)


class Table:
    """A bot in memory whose clock stands still. A plugin's exception, or its failure to load, is raised in the test."""

    def __init__(
        self,
        *,
        plugin_dir: Path | None = None,
        plugins: Collection[str] | None = None,
        limits: dict[str, int] | None = None,
        settings: dict[str, dict[str, object]] | None = None,
    ) -> None:
        __tracebackhide__ = True
        _shorten_logs()
        is_plain = not (plugin_dir or settings) and plugins is None
        host = _installed() if is_plain else _load(plugin_dir and Path(plugin_dir), plugins, settings or {})
        if unfit := next((each for each in host.plugins if each.problem), None):
            raise LookupError(f"the plugin {unfit.name} is not loaded: {unfit.problem}")
        self._local = LocalTable(BotSettings(store=":memory:", limits=limits or {}), host, lambda: _START)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._local.close()

    def seat(self, name: str, *, narrator: bool = False, admin: bool = False) -> "Player":
        """Bring someone into the room `main`. An admin runs every room, and a Narrador is one too."""
        player = Player(self, name)
        if narrator or admin:
            self._local.admins.add(name)
        player.say("/narrador" if narrator else "/mesa")
        return player

    def dice(self, *faces: int) -> None:
        """The next dice fall so. Past these they are random."""
        self._local.script = list(faces)

    def wait(self, seconds: float) -> Reply:
        """Move the clock on, and fire the timers that fall due."""
        __tracebackhide__ = True
        return _checked(self._local.wait(seconds))

    def state(self, kind: type[R], key: str = "") -> R:
        """A copy of a record as it is stored, or one with its defaults."""
        return self._local.records().get(kind, key)

    def find(self, kind: type[R], key: str = "") -> R | None:
        """Like `state`, but None if there is none."""
        return self._local.records().find(kind, key)


class Player:
    """Someone at a `Table`, from `Table.seat`."""

    def __init__(self, table: Table, name: str) -> None:
        self._local = table._local
        self.name = name

    def say(
        self, text: str, *, room: str = MAIN_ROOM, file: File | None = None, reply_to: Message | None = None
    ) -> Reply:
        """Type a message. The room with the player's own name is their private chat."""
        __tracebackhide__ = True
        return _checked(self._local.say(self.name, text, room, file, reply_to))

    def press(self, button: str, *, room: str = MAIN_ROOM, on: Message | None = None) -> Reply:
        """Press the button with this emoji, label or both, under `on` or else the room's latest message that has it."""
        __tracebackhide__ = True
        return _checked(self._local.press(self.name, button, room, on))


def examples(plugin: str) -> list[str]:
    """The examples of every command of an installed plugin, for `pytest.mark.parametrize`."""
    found = next((each for each in _installed().plugins if each.name == plugin), None)
    if found is None or found.problem:
        raise LookupError(f"the plugin {plugin} is not loaded: {found.problem if found else 'it is not installed'}")
    return [example for command in found.commands for example in command.examples]


async def check_network(name: str, settings: dict[str, object], chat: Chat, *, plugin_dir: Path | None = None) -> None:
    """Run a bot on that network, and raise `AssertionError` for the first duty that its adapter fails. Provisional."""
    __tracebackhide__ = True
    _shorten_logs()
    host = Host(plugin_dir)
    if name not in host.networks:
        problems = "".join(
            f" The plugin {each.name} is not loaded: {each.problem}" for each in host.plugins if each.problem
        )
        raise LookupError(f"No plugin has a network called {name}.{problems}")
    await serve_and_check(host, host.networks[name], settings, chat)


def _shorten_logs() -> None:
    """By default a logged fault is drawn with every frame and its variables, in hundreds of lines."""

    def last_frames(out: TextIO, fault: structlog.typing.ExcInfo) -> None:
        traceback.print_exception(*fault, limit=-2, file=out)

    if not structlog.is_configured():
        structlog.configure([structlog.dev.ConsoleRenderer(colors=False, exception_formatter=last_frames)])


def _checked(reply: Reply) -> Reply:
    """A fault is raised without the engine's frames that led to the plugin, which would bury the plugin's own."""
    __tracebackhide__ = True
    if not (error := reply._error):
        return reply
    start = error.__traceback__
    while start and _is_machinery(start.tb_frame.f_globals.get("__name__", "")):
        start = start.tb_next
    raise error.with_traceback(start or error.__traceback__)


def _is_machinery(module: str) -> bool:
    package = module.partition(".")[0]
    return package in ("senescal", "pluggy", "asyncio") or _installed().source_of(module) == "built_in"
