"""Try each added plugin at an empty table as the bot starts, so that a mistake in its data reaches its author."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast, get_type_hints

from pydantic import TypeAdapter, ValidationError

from senescal._engine.attempt import Attempt, Request
from senescal._engine.context import Context
from senescal._engine.engine import Engine
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._host.discovery import Plugin, Unfit
from senescal._host.host import Host
from senescal._model.events import Refusal
from senescal._model.records import Draft
from senescal._protocol.adapter import Adapter
from senescal._settings import BotSettings
from senescal._store.contract import Store
from senescal._store.documents import Document

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def try_plugins(host: Host) -> Host:
    """Each is tried with those before it, which have passed, so any fault is its own."""
    for plugin in [each for each in host.active if not each.built_in]:
        copy_context().run(host.check, partial(_try, host), plugin)
    return host


def _try(host: Host, plugin: Plugin) -> None:
    # A hook is a plain function, so it can reach neither the store nor a network.
    engine = Engine(BotSettings(language="en"), host, cast(Store, None))
    attempt = Attempt(engine, Request("", cast(Adapter, None)))
    scope = Scope(attempt, "", Draft(Document("", {}), host.record_name), "")
    scope.table.plugins_on = [each.name for each in host.plugins]
    scope.table.plugins_off = [each.name for each in host.plugins[host.plugins.index(plugin) + 1 :]]
    with suppress(Refusal):  # A plugin may well refuse a table that has nobody at it.
        Run(scope).call("senescal_check")


def check_data(ctx: Context, item: "DataclassInstance", **readers: Callable[[Any], object]) -> None:
    """Check the types of a dataclass's fields that were given. Each reader gets the one of its name, and may refuse."""
    names = getattr(item, "names", "")
    title = f"the {type(item).__name__} {names[0] if names and isinstance(names, tuple | list) else names!r}"
    for field in fields(item):
        if (value := getattr(item, field.name)) is field.default:
            continue
        try:
            _adapter(get_type_hints(type(item))[field.name]).validate_python(value)
            if field.name in readers:
                readers[field.name](value)
        except ValidationError as error:
            raise Unfit(f"{title} has a bad `{field.name}`, {value!r}: {error.errors()[0]['msg']}") from None
        except Refusal as refusal:
            raise Unfit(f"{title} has a bad `{field.name}`, {value!r}: {ctx.plain(refusal.text)}") from None
    if not names:
        raise Unfit(f"a {type(item).__name__} has no `names`")


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
