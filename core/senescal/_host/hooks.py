"""Declare, check and call hooks with pluggy."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import pluggy

from senescal._host import hookspecs
from senescal._host.discovery import Plugin, Unfit
from senescal._text.typed import suggest


class Hooks:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("senescal")
        self._manager.add_hookspecs(hookspecs)
        self._holders: dict[str, list[object]] = {}
        self.caller = cache(self._caller)

    def _caller(self, hook: str | Callable[..., object], *switched_off: str) -> pluggy.HookCaller:
        """`hook` is a function marked with `@hookspec`, or the name of a built-in hook."""
        absent = [holder for plugin in switched_off for holder in self._holders.get(plugin, ())]
        return self._manager.subset_hook_caller(hook if isinstance(hook, str) else hook.__name__, absent)

    def declare(self, plugin: Plugin) -> None:
        for spec in plugin.specs:
            if spec.__name__ in self._arguments():
                raise Unfit(f"the hook {spec.__name__} is already declared")
            self._manager.add_hookspecs(_holder(spec.__name__, spec))

    def register(self, plugin: Plugin) -> None:
        for number, function in enumerate(plugin.hooks):
            if self._fits(function):
                holder = _holder(hook_name(function), function)
                self._manager.register(holder, f"{plugin.name}#{number}")
                self._holders.setdefault(plugin.name, []).append(holder)

    def unregister(self, plugin: Plugin) -> None:
        for holder in self._holders.pop(plugin.name, ()):
            self._manager.unregister(holder)

    def _fits(self, function: Any) -> bool:
        """False for an optional hook that is absent. Any other misfit leaves the plugin out."""
        name, declared = hook_name(function), self._arguments()
        if inspect.iscoroutinefunction(function):
            raise Unfit(f"the hook {name} is async, and hooks must be plain functions")
        needed = {each.name for each in inspect.signature(function).parameters.values() if each.default is each.empty}
        fits = name in declared and needed <= set(declared[name])
        if fits or function.senescal_impl["optionalhook"]:
            return fits
        if name in declared:
            wrong = min(needed - set(declared[name]))
            raise Unfit(f"{name} has no argument {wrong}; it has {', '.join(declared[name]) or 'none'}")
        near = suggest(name, declared)
        raise Unfit(f"there is no hook {name}" + (f"; did you mean {near}?" if near else ""))

    def _arguments(self) -> dict[str, tuple[str, ...]]:
        return {name: caller.spec.argnames for name, caller in vars(self._manager.hook).items() if caller.spec}


def _holder(name: str, function: Callable[..., object]) -> Any:
    """pluggy registers objects and looks for hooks among their attributes, so this wraps one function as an object."""
    return type(name, (), {name: staticmethod(function), "__dir__": lambda _: [name]})()


def hook_name(function: Any) -> str:
    return str(function.senescal_impl.get("specname") or function.__name__)
