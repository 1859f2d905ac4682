"""Import plugins, from entry points and from the drop-in folder, and list what each one defines."""

import importlib.util
import re
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from itertools import takewhile
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from senescal._grammar.commands import Command
from senescal._model.declarations import Limit, Option, Settings
from senescal._model.records import Record

CORE = "core"
DISTRIBUTION = "senescal"
GAME_ORDER = (
    *("characters", "rolling", "resources", "v20.phrasings", "combat"),
    *("v20.effects", "v20.tasks", "v20.manoeuvres", "v20.beast", "v20.powers", "v20.physical", "v20.story"),
    "v20.variants",
)
NEEDED_BY_V20 = ("characters", "rolling", "resources", "combat", "v20.effects")


class Unfit(Exception):
    """Why a plugin is left out."""


@dataclass(eq=False)
class Plugin:
    name: str
    origin: str
    built_in: bool = False
    package: str = ""
    problem: str = ""
    """Why it is left out."""
    blocked: bool = False
    """The operator asked for that, so it is no fault."""
    opt_in: bool = False
    """It is off until a table turns it on."""
    commands: list[Command] = field(default_factory=list)
    records: list[type[Record]] = field(default_factory=list)
    specs: list[Callable[..., Any]] = field(default_factory=list)
    hooks: list[Callable[..., Any]] = field(default_factory=list)
    jobs: list[Callable[..., Any]] = field(default_factory=list)
    settings: list[type[Settings]] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    catalogues: list[Path] = field(default_factory=list)

    @property
    def section(self) -> str:
        """Its name as an environment variable can hold it."""
        return re.sub(r"[\W_]+", "_", self.name.lower())

    def owns(self, module: str) -> bool:
        return bool(self.package) and (module + ".").startswith(self.package + ".")


def discover(folder: Path | None, blocked: Collection[str], only: Collection[str] | None = None) -> list[Plugin]:
    """With `only`, the other added plugins are not even imported."""
    plugins: list[Plugin] = []
    for plugin, load in [*_installed(), *_dropped_in(folder)]:
        if not (only is None or plugin.built_in or plugin.name in only):
            continue
        if twin := next((other for other in plugins if other.name == plugin.name), None):
            plugin.problem = f"its name is taken by the plugin from {twin.origin}"
        elif plugin.name in blocked and plugin.name != CORE:
            plugin.problem, plugin.blocked = "blocked by SENESCAL_BLOCK", True
        elif needed := [each for each in _needed_by(plugin.name) if each in blocked]:
            plugin.problem, plugin.blocked = f"it needs {needed[0]}, which is blocked", True
        else:
            _import(plugin, load)
        plugins.append(plugin)
    _collect_values(plugins)
    return plugins


def _needed_by(name: str) -> list[str]:
    """A `v20.` plugin is blocked along with any of these that loads before it."""
    earlier = takewhile(lambda each: each != name, GAME_ORDER) if name.startswith("v20.") else ()
    return [each for each in earlier if each in NEEDED_BY_V20]


def _installed() -> Iterator[tuple[Plugin, Callable[[], ModuleType]]]:
    yield Plugin(CORE, "built in", built_in=True), partial(import_module, "senescal._builtin")
    found, points = [], entry_points(group="senescal")
    # Each look at a distribution parses its metadata again.
    releases = {each: (each.name, each.version) for each in {point.dist for point in points} if each}
    for point in points:
        name, version = releases[point.dist] if point.dist else ("?", "")
        ours = name == DISTRIBUTION
        plugin = Plugin(point.name, "built in" if ours else f"{name} {version}", built_in=ours)
        rank = GAME_ORDER.index(point.name) if point.name in GAME_ORDER else len(GAME_ORDER)
        found.append(((not ours, rank, point.name), plugin, partial(import_module, point.module)))
    for _, plugin, load in sorted(found, key=lambda item: item[0]):
        yield plugin, load


def _dropped_in(folder: Path | None) -> Iterator[tuple[Plugin, Callable[[], ModuleType]]]:
    for path in sorted(folder.iterdir()) if folder else ():
        source = path / "__init__.py" if path.is_dir() else path
        if source.suffix == ".py" and source.is_file() and path.name[0] not in "._":
            yield Plugin(path.stem, str(path)), partial(_import_file, f"senescal_dropin_{path.stem}", source)


def _import_file(name: str, source: Path) -> ModuleType:
    for stale in [module for module in sys.modules if (module + ".").startswith(name + ".")]:
        del sys.modules[stale]
    spec = importlib.util.spec_from_file_location(name, source)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.modules[name] = sys.modules.pop(name)  # as `import` does; see `_collect_values`
    return module


def _import(plugin: Plugin, load: Callable[[], ModuleType]) -> None:
    try:
        package = load()
    except (Exception, SystemExit) as error:
        if plugin.built_in:
            raise
        frames = [frame for frame in extract_tb(error.__traceback__)[1:] if "importlib" not in frame.filename]
        frames = [frame for frame in frames if not Path(frame.filename).is_relative_to(Path(__file__).parents[1])]
        where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
        plugin.problem = f"it does not import: {type(error).__name__}: {error}{where}"
        return
    plugin.package, plugin.opt_in = package.__name__, bool(getattr(package, "OFF_BY_DEFAULT", False))
    alike = [name for name in list(sys.modules) if name.startswith(plugin.package)]
    for name in sorted(filter(plugin.owns, alike)):
        _collect(plugin, module := sys.modules[name])
        folders = [Path(each, "words") for each in getattr(module, "__path__", ())]
        plugin.catalogues += [each for each in folders if any(each.glob("e[ns].ftl"))]


def _collect_values(plugins: list[Plugin]) -> None:
    """An option or a limit belongs to the module that made it, and not to those that import it.

    Python lists a module in `sys.modules` once it has run, so the one that made it comes first.
    """
    packages, seen = tuple(plugin.package for plugin in plugins if plugin.package), set[int]()
    for name in [name for name in sys.modules if name.startswith(packages)]:
        for plugin in (each for each in plugins if each.owns(name)):
            values = [each for each in vars(sys.modules[name]).values() if id(each) not in seen]
            plugin.options += dict.fromkeys(each for each in values if isinstance(each, Option))
            plugin.limits += dict.fromkeys(each for each in values if isinstance(each, Limit))
            seen.update(map(id, values))


def _collect(plugin: Plugin, module: ModuleType) -> None:
    for value in {id(value): value for value in vars(module).values()}.values():
        definition = value.handler if isinstance(value, Command) else value
        if not callable(definition) or getattr(definition, "__module__", None) != module.__name__:
            continue
        if isinstance(value, Command):
            plugin.commands.append(value)
        elif isinstance(value, type):
            plugin.records += [value] if issubclass(value, Record) else []
            plugin.settings += [value] if issubclass(value, Settings) else []
        elif hasattr(value, "senescal_job"):
            plugin.jobs.append(value)
        elif hasattr(value, "senescal_spec"):
            plugin.specs.append(value)
        elif hasattr(value, "senescal_impl"):
            plugin.hooks.append(value)
        elif getattr(value, "__name__", "").startswith("senescal_"):
            plugin.problem = f"{value.__name__} is named like a hook but lacks @hookimpl"
