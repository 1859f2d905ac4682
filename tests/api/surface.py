"""Everything that plugins and players rely on. `python -m tests.api.surface` rewrites the kept copy."""

import dataclasses
import inspect
import re
import typing
from functools import cache
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

from senescal import Event, Text
from senescal._engine.dice import Dice
from senescal._host import hookspecs
from senescal._host.discovery import GAME_ORDER
from senescal._host.host import Host

KEPT = Path(__file__).with_name("surface.txt")
MODULES = (
    "senescal",
    "senescal.grammar",
    "senescal.testing",
    "senescal_characters.parameters",
    *(f"senescal_{name}" for name in GAME_ORDER),
)
PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
PROVISIONAL_HOOKS = re.findall(r"^\| `(\w+)\(.*\| Provisional\.", PAGE, re.MULTILINE)


@cache
def host():
    return Host()


def exported():
    """By module and name. `Dice` is not exported, but every plugin gets one."""
    modules = {name: import_module(name) for name in MODULES}
    found = {(name, each): getattr(module, each) for name, module in modules.items() for each in module.__all__}
    return found | {("senescal", "Dice"): Dice}


def hooks():
    core = [each for each in vars(hookspecs).values() if hasattr(each, "senescal_spec")]
    return {each.__name__: each for each in [*core, *(spec for plugin in host().plugins for spec in plugin.specs)]}


def events():
    """By type, exported or not."""
    built_in = [plugin for plugin in host().plugins if plugin.built_in]
    ours = [
        kind
        for kind in Event.__subclasses__()
        if kind.__module__.startswith("senescal.") or any(plugin.owns(kind.__module__) for plugin in built_in)
    ]
    return {kind.model_fields["type"].default: kind for kind in ours}


def section(text, heading):
    """Up to the next heading of the same level or above."""
    level = len(heading.split()[0])
    found = re.search(rf"^{re.escape(heading)}\n(.*?)(?=^#{{1,{level}}} |\Z)", text, re.DOTALL | re.MULTILINE)
    return found[1] if found else ""


def internal_fields(kind):
    """Those that follow `Internal:` in docs/api.md, at the end of the class's section or row."""
    in_section = re.search(r"^Internal: (.*)", section(PAGE, f"### `{kind.__name__}`"), re.DOTALL | re.MULTILINE)
    found = in_section or re.search(rf"^\| `{kind.__name__}\b.* Internal: (.*)", PAGE, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", found[1])) if found else set()


def members(kind):
    """The public fields, properties and methods that the class itself adds, each with its description."""
    notes = {name: note for name, note in inspect.get_annotations(kind).items() if name != "_"}
    found = {name: f": {_spelt(note)}{_default(kind, name)}" for name, note in notes.items()}
    for name, value in vars(kind).items():
        if isinstance(value, property):
            found[name] = f": {_spelt(value.fget.__annotations__['return'])} ({'settable' if value.fset else 'read'})"
        elif inspect.isfunction(value) or isinstance(value, classmethod):
            found[name] = signature(getattr(kind, name))
    for name in internal_fields(kind):
        del found[name]
    return {name: text for name, text in found.items() if not name.startswith(("_", "model_"))}


def signature(function):
    """The same on every version of Python, and whichever internal module a type lives in."""
    whole = inspect.signature(function)
    parameters = [each.replace(annotation=_Verbatim.of(each.annotation)) for each in whole.parameters.values()]
    text = str(whole.replace(parameters=parameters, return_annotation=_Verbatim.of(whole.return_annotation)))
    return text + (" (async)" if inspect.iscoroutinefunction(function) else "")


class _Verbatim(str):
    __repr__ = str.__str__

    @classmethod
    def of(cls, note):
        return note if note is inspect.Signature.empty else cls(_spelt(note))


def _spelt(note):
    origin, arguments = typing.get_origin(note), typing.get_args(note)
    if isinstance(note, str | typing.ForwardRef):
        return getattr(note, "__forward_arg__", note)
    if isinstance(note, typing.ParamSpecArgs | typing.ParamSpecKwargs):
        return repr(note)
    if origin is typing.Annotated:
        return _spelt(arguments[0])
    if origin is typing.Literal:
        return " | ".join(map(repr, arguments))
    if origin in (typing.Union, type(int | str)):
        text = set(typing.get_args(Text))
        parts = ["Text", *(each for each in arguments if each not in text)] if text <= set(arguments) else arguments
        return " | ".join(map(_spelt, parts))
    if isinstance(note, list):
        return f"[{', '.join(map(_spelt, note))}]"
    if origin:
        return f"{_spelt(origin)}{_spelt(list(arguments))}"
    return {None: "None", type(None): "None", ...: "..."}.get(note) or getattr(note, "__name__", None) or note._name


def _default(kind, name):
    if issubclass(kind, BaseModel) and name in kind.model_fields:
        field = kind.model_fields[name]
        return "" if field.is_required() else f" = {field.get_default(call_default_factory=True)!r}"
    if dataclasses.is_dataclass(kind):
        field = kind.__dataclass_fields__[name]
        value = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        return "" if value is dataclasses.MISSING else f" = {value!r}"
    return f" = {getattr(kind, name)!r}" if hasattr(kind, name) else ""


def _class_lines(name, kind):
    bases = [base.__name__ for base in kind.__bases__ if base is not object]
    heading = f"class {name}({', '.join(bases)})"
    if dataclasses.is_dataclass(kind):
        positional = [each.name for each in dataclasses.fields(kind) if each.init and not each.kw_only]
        heading += f" positional: {' '.join(each for each in positional if each[0] != '_') or 'none'}"
        heading += " (frozen)" * kind.__dataclass_params__.frozen
    elif name.endswith((".Table", ".Refusal")):
        heading += f" made with {signature(kind).removesuffix(' -> None')}"
    return [heading, *(f"    {member}{text}" for member, text in sorted(members(kind).items()))]


def _export_lines(name, value):
    if inspect.isclass(value):
        return _class_lines(name, value)
    if inspect.isfunction(value):
        return [f"def {name}{signature(value)}"]
    return [f"type {name} = {_spelt(value)}" if typing.get_origin(value) else f"{name}: {type(value).__name__}"]


def surface():
    lines = [line for key, value in sorted(exported().items()) for line in _export_lines(".".join(key), value)]
    for name, spec in sorted(hooks().items()):
        if name not in PROVISIONAL_HOOKS:
            lines.append(f"hook {name}{signature(spec)}" + " (first result)" * spec.senescal_spec["firstresult"])
    for name, kind in sorted(events().items()):
        fields = [each + text for each, text in sorted(members(kind).items()) if each != "type"]
        lines.append(f"event {name}({', '.join(fields)})")
    for plugin in host().plugins:
        typed = [each for each in plugin.commands if not each.hidden]
        lines += sorted(f"command {' '.join(each.names)}" + " (Narrador)" * each.narrator for each in typed)
    lines += sorted({f"option {each.name} {each.english} {dict(each.values)}" for each in host().options.at().values()})
    lines += sorted(f"limit {each.name} = {each.default}" for each in host().limits.at().values())
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    KEPT.write_text(surface(), "utf-8")
