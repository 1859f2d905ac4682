"""Who has each name of a command, an option and so on. An operator's command or option may take a built-in one."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from senescal._host.discovery import Plugin, Unfit
from senescal._text.typed import fold

T = TypeVar("T")
FORMAT_1_NAMES = frozenset(Path(__file__).with_name("format_1_names.txt").read_text("utf-8").splitlines())
"""What was built in at the first release, whose buttons, timers and options do not say which plugin they are for."""


class Names(Generic[T]):
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.built_in: dict[str, T] = {}
        self.operators: dict[str, T] = {}
        self._owners: dict[int, Plugin] = {}

    def owner(self, item: T) -> Plugin | None:
        return self._owners.get(id(item))

    def check(self, plugin: Plugin, wanted: list[tuple[str, T]], *, may_take: bool = True) -> None:
        taken = self.operators if may_take and not plugin.built_in else self.at()
        own: dict[str, T] = {}
        for name, item in wanted:
            if name in taken:
                owner = self._owners[id(taken[name])]
                raise Unfit(f"the {self.kind} {name!r} is already used by the plugin {owner.name}")
            if own.setdefault(name, item) is not item:
                raise Unfit(f"it uses the {self.kind} {name!r} twice")

    def add(self, plugin: Plugin, named: list[tuple[str, T]]) -> None:
        (self.built_in if plugin.built_in else self.operators).update(named)
        self._owners.update((id(item), plugin) for _, item in named)

    def at(self, plugins_off: Collection[str] = ()) -> dict[str, T]:
        """What each name stands for at a table that has these plugins switched off."""
        on = {name: item for name, item in self.operators.items() if self._owners[id(item)].name not in plugins_off}
        return self.built_in | on

    def remove(self, plugin: Plugin) -> None:
        self.operators = {name: item for name, item in self.operators.items() if self.owner(item) is not plugin}

    def taken_by(self, plugin: Plugin) -> list[str]:
        """The built-in names that this plugin has."""
        return [name for name, item in self.operators.items() if name in self.built_in and self.owner(item) is plugin]

    def in_format_1(self, name: str) -> bool:
        return f"{self.kind} {name}" in FORMAT_1_NAMES


def usable_name(item: T, spellings: Iterable[str], names: Mapping[str, T]) -> str:
    """The first of its spellings that still stands for it, if any does."""
    return next((each for each in spellings if names.get(fold(each)) is item), "")
