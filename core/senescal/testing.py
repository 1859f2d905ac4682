"""Test a plugin by playing it. Nothing here needs a server. pytest gets a `table` fixture on its own."""

from functools import cache
from pathlib import Path
from typing import Self

from senescal._host.host import Host
from senescal._local import MAIN_ROOM, LocalTable, Message, Reply
from senescal._model.records import R
from senescal._protocol.posts import File
from senescal._settings import BotSettings

__all__ = ["Message", "Player", "Reply", "Table", "examples"]

_START = 1_800_000_000


@cache
def _installed() -> Host:
    return Host()


class Table:
    """A bot in memory whose clock stands still. A plugin's exception, or its failure to load, is raised in the test."""

    def __init__(
        self,
        *,
        plugin_dir: Path | None = None,
        limits: dict[str, int] | None = None,
        settings: dict[str, dict[str, object]] | None = None,
    ) -> None:
        host = Host(plugin_dir and Path(plugin_dir)) if plugin_dir or settings else _installed()
        if unfit := next((each for each in host.plugins if each.problem), None):
            raise LookupError(f"the plugin {unfit.name} is not loaded: {unfit.problem}")
        kinds = {plugin.name: kind for plugin in host.plugins for kind in plugin.settings}
        for name, values in (settings or {}).items():
            if name not in kinds:
                raise LookupError(f"no plugin called {name} has a Settings class")
            host.settings[kinds[name]] = kinds[name].model_validate(values)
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
        return _checked(self._local.say(self.name, text, room, file, reply_to))

    def press(self, button: str, *, room: str = MAIN_ROOM, on: Message | None = None) -> Reply:
        """Press the button with this emoji, label or both, under `on` or else the room's latest message that has it."""
        return _checked(self._local.press(self.name, button, room, on))


def examples(plugin: str) -> list[str]:
    """The examples of every command of an installed plugin, for `pytest.mark.parametrize`."""
    found = next((each for each in _installed().plugins if each.name == plugin), None)
    if found is None or found.problem:
        raise LookupError(f"the plugin {plugin} is not loaded: {found.problem if found else 'it is not installed'}")
    return [example for command in found.commands for example in command.examples]


def _checked(reply: Reply) -> Reply:
    if reply._error:
        raise reply._error
    return reply
