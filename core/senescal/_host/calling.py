"""Call the implementations of one hook, in pluggy's order."""

from collections.abc import Callable
from typing import Any

import pluggy

Caller = Callable[[dict[str, object]], Any]


def caller_of(hook: pluggy.HookCaller) -> Caller:
    """pluggy's general loop costs more than most hooks do, so the simple case is a plain loop.

    Simple means that the hook gives no answer, has no wrapper, and is implemented and called just as it is declared.
    """
    spec, implementations = hook.spec, hook.get_hookimpls()
    if not spec or spec.opts["firstresult"] or not all(_is_plain(each, spec.argnames) for each in implementations):
        return lambda arguments: hook(**arguments)
    names, functions = spec.argnames, [each.function for each in reversed(implementations)]

    def call(arguments: dict[str, object]) -> Any:
        if tuple(arguments) != names:
            return hook(**arguments)
        values = tuple(arguments.values())
        for function in functions:
            function(*values)
        return None

    return call


def _is_plain(implementation: pluggy.HookImpl, names: tuple[str, ...]) -> bool:
    is_wrapper = implementation.wrapper or implementation.hookwrapper
    return implementation.argnames == names and not (is_wrapper or implementation.kwargnames)
