"""The plugins of one running bot. One that is wrong in any way is left out whole."""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path
from traceback import walk_tb
from types import SimpleNamespace
from typing import Any, TypeVar

import pluggy
from pydantic import ValidationError

from senescal._delivery.protocol import Network
from senescal._engine.records import Record
from senescal._host import hookspecs
from senescal._host.calling import Caller, caller_of
from senescal._host.declarations import Command, Limit, Option
from senescal._host.discovery import CORE, Plugin, discover
from senescal._words.catalogue import LANGUAGES, CatalogueError, Catalogues
from senescal._words.typed import fold, suggest

T = TypeVar("T")


class Unfit(Exception):
    """Why a plugin is left out."""


class Host:
    def __init__(self, folder: Path | None = None, blocked: Collection[str] = ()) -> None:
        self.plugins = discover(folder, blocked)
        self.catalogues = Catalogues()
        self.commands: dict[str, Command] = {}
        """By each folded name."""
        self.options: dict[str, Option] = {}
        self.limits: dict[str, Limit] = {}
        self.networks: dict[str, Network] = {}
        self.owners: dict[object, Plugin] = {}
        """Who declared each command, option, record, limit and network."""
        self.caller = cache(self._caller)
        self.record_name = cache(self._record_name)
        self._manager = pluggy.PluginManager("senescal")
        self._manager.add_hookspecs(hookspecs)
        self._holders: dict[str, list[object]] = {}
        # Every spec comes first, so that a plugin may implement a hook of one that loads later.
        for step in (self._add_specs, self._admit):
            for plugin in self.active:
                self._try(step, plugin)

    @property
    def active(self) -> list[Plugin]:
        return [plugin for plugin in self.plugins if not plugin.problem]

    def _caller(self, hook: str, *switched_off: str) -> Caller:
        absent = [holder for name in switched_off for holder in self._holders.get(name, ())]
        return caller_of(self._manager.subset_hook_caller(hook, absent))

    def _record_name(self, kind: type[Record]) -> str:
        plugin = self._plugin_of(kind.__module__)
        owner = plugin.name if plugin else kind.__module__.partition(".")[0]
        return vars(kind).get("record_name") or f"{owner}.{kind.__name__}"

    def blame(self, error: BaseException, commands: Iterable[Command]) -> str:
        """The plugin nearest to an error that came while these commands ran. An operator's comes before ours."""
        # A time-out or an invalid record is noticed when the plugin is no longer on the stack.
        found = [self.owners[command] for command in commands]
        if isinstance(error, ValidationError):
            found += [plugin for plugin in self.active if error.title in [kind.__name__ for kind in plugin.records]]
        frames = [frame for frame, _ in walk_tb(error.__traceback__)]
        found += [plugin for frame in frames if (plugin := self._plugin_of(frame.f_globals.get("__name__", "")))]
        suspects = [plugin for plugin in found if not plugin.built_in] or found
        return suspects[-1].name if suspects else CORE

    def _plugin_of(self, module: str) -> Plugin | None:
        return next((plugin for plugin in self.plugins if plugin.owns(module)), None)

    def _try(self, step: Callable[[Plugin], None], plugin: Plugin) -> None:
        try:
            step(plugin)
        except (Exception, SystemExit) as error:
            if plugin.built_in:
                raise
            kind = "" if isinstance(error, Unfit | CatalogueError) else f"{type(error).__name__}: "
            plugin.problem = kind + " ".join(str(error).split())
            for holder in self._holders.pop(plugin.name, ()):
                if self._manager.is_registered(holder):
                    self._manager.unregister(holder)

    def _add_specs(self, plugin: Plugin) -> None:
        for spec in plugin.specs:
            if spec.__name__ in self._specs():
                raise Unfit(f"the hook {spec.__name__} is already declared")
            self._manager.add_hookspecs(SimpleNamespace(**{spec.__name__: spec}))  # type: ignore[arg-type]

    def _specs(self) -> dict[str, tuple[str, ...]]:
        """The arguments of each hook."""
        return {name: caller.spec.argnames for name, caller in vars(self._manager.hook).items() if caller.spec}

    def _admit(self, plugin: Plugin) -> None:
        """Check everything before keeping anything."""
        self._register_hooks(plugin)
        commands = [(fold(name), each) for each in plugin.commands for name in each.names]
        options = self._ask(plugin, "senescal_options", Option)
        spellings = [(fold(name), each) for each in options for name in (each.name, each.english)]
        records = [(self.record_name(kind), kind) for kind in plugin.records]
        stored = {
            self.record_name(kind): kind for other in self.plugins for kind in other.records if kind in self.owners
        }
        self._check_free("command", commands, self.commands)
        self._check_free("option", spellings, self.options)
        self._check_free("stored record name", records, stored)
        if plugin.name != CORE and any(name.startswith(f"{CORE}.") or ":" in name for name, _ in records):
            raise Unfit(f"a record's name may not start with '{CORE}.' or hold a colon")
        limits = [(each.name, each) for each in self._ask(plugin, "senescal_limits", Limit)]
        networks = [(each.name, each) for each in self._ask(plugin, "senescal_networks", Network)]
        self._check_free("limit", limits, self.limits)
        self._check_free("network", networks, self.networks)
        folders = self._ask(plugin, "senescal_catalogues", Path)
        if not plugin.built_in:
            _check_words(plugin, options, folders)
        self.catalogues.add(folders, "" if plugin.built_in else plugin.package)
        self.commands.update(commands)
        self.options.update(spellings)
        self.limits.update(limits)
        self.networks.update(networks)
        self.owners.update((item, plugin) for _, item in (*commands, *spellings, *records, *limits, *networks))

    def _register_hooks(self, plugin: Plugin) -> None:
        known = self._specs()
        for number, function in enumerate(plugin.hooks):
            options = function.senescal_impl  # type: ignore[attr-defined]
            name = hook_name(function)
            if name not in known and not options["optionalhook"]:
                near = suggest(name, known)
                raise Unfit(f"there is no hook {name}" + (f"; did you mean {near}?" if near else ""))
            for argument in inspect.signature(function).parameters.values():
                if name in known and argument.name not in known[name] and argument.default is argument.empty:
                    raise Unfit(f"{name} has no argument {argument.name}; it has {', '.join(known[name]) or 'none'}")
            if inspect.iscoroutinefunction(function):
                raise Unfit(f"the hook {name} is async, and hooks must be plain functions")
            holder = type(plugin.name, (), {name: staticmethod(function)})
            self._holders.setdefault(plugin.name, []).append(holder)
            self._manager.register(holder, f"{plugin.name}#{number}")

    def _ask(self, plugin: Plugin, hook: str, kind: type[T]) -> list[T]:
        answers = [function() for function in plugin.hooks if hook_name(function) == hook]
        if not all(isinstance(answer, list) and all(isinstance(item, kind) for item in answer) for answer in answers):
            raise Unfit(f"{hook} must return a list of {kind.__name__}")
        return [item for answer in answers for item in answer]

    def _check_free(self, what: str, wanted: list[tuple[str, T]], taken: dict[str, T]) -> None:
        own: dict[str, T] = {}
        for name, item in wanted:
            if name in taken:
                raise Unfit(f"the {what} {name!r} is already used by the plugin {self.owners[taken[name]].name}")
            if own.setdefault(name, item) is not item:
                raise Unfit(f"it uses the {what} {name!r} twice")


def _check_words(plugin: Plugin, options: list[Option], folders: list[Path]) -> None:
    """These messages appear in everyone's help and menus, so one that cannot be worded would break them all."""
    own = Catalogues()
    own.add(folders, check=True)
    shared = [f"plugin-{plugin.name}", f"first-step-{plugin.name}"]
    shared += [f"help-{fold(each.names[0])}" for each in plugin.commands]
    shared += [f"{kind}-{each.name}" for each in options for kind in ("option", "recommend")]
    for key in filter(own.__contains__, shared):
        for language in LANGUAGES:
            own.template("", language, key, ())


def hook_name(function: Any) -> str:
    return str(function.senescal_impl.get("specname") or function.__name__)
