"""The plugins of one running bot. One that is wrong in any way is left out whole."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from traceback import walk_tb
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from senescal._grammar.commands import Command
from senescal._grammar.wordings import Vocabulary, Wording
from senescal._grammar.words import words_in
from senescal._host.discovery import CORE, Plugin, Unfit, discover
from senescal._host.hooks import Hooks, hook_name
from senescal._host.names import Names
from senescal._model.declarations import Limit, Option, S, Settings, Source
from senescal._model.records import Prepared, Record
from senescal._model.tables import Table
from senescal._protocol.adapter import Network
from senescal._protocol.errors import SetupError
from senescal._text.catalogue import LANGUAGES, CatalogueError, Catalogues
from senescal._text.render import Renderer
from senescal._text.spans import MAX_UNITS, plain
from senescal._text.text import Text
from senescal._text.typed import fold

T = TypeVar("T")
JOB, VERBS = "help-job-", "help-verbs-"


class Host:
    def __init__(
        self,
        folder: Path | None = None,
        blocked: Collection[str] = (),
        read_settings: Callable[[str, type[Settings]], Settings] | None = None,
        only: Collection[str] | None = None,
    ) -> None:
        """Without `read_settings`, no plugin is left out for its settings."""
        self._read_settings = read_settings
        self.settings: dict[type[Settings], Settings] = {}
        self.jobs: Names[Callable[..., Any]] = Names("job")
        self.plugins = discover(folder, blocked, only)
        self.catalogues = Catalogues()
        self.hooks = Hooks()
        self.commands: Names[Command] = Names("command")
        self.options: Names[Option] = Names("option")
        self.limits: Names[Limit] = Names("limit")
        self._records: Names[type[Record]] = Names("stored record name")
        self._networks: Names[Network] = Names("network")
        self.record_name = cache(self._record_name)
        self.commands_for = cache(self._commands_for)
        self._wordings: dict[str, list[Wording]] = {}
        self.vocabulary = cache(self._vocabulary)
        # Every spec comes first, so that a plugin may implement a hook of one that loads later.
        for step in (self.hooks.declare, self._admit):
            for plugin in self.active:
                self.check(step, plugin)

    @property
    def networks(self) -> dict[str, Network]:
        return self._networks.at()

    def longest_message(self, networks: Iterable[str]) -> int:
        """What all of these networks can carry."""
        known = self.networks
        return min([MAX_UNITS, *(known[name].longest_message for name in networks if name in known)])

    def off_at(self, table: Table) -> list[str]:
        """The names of the plugins that are switched off there."""
        waiting = [each.name for each in self.plugins if each.opt_in and each.name not in table.plugins_on]
        return sorted({*table.plugins_off, *waiting})

    def is_only_a_network(self, plugin: Plugin) -> bool:
        return not (plugin.commands or plugin.options) and list(map(hook_name, plugin.hooks)) == ["senescal_networks"]

    @property
    def active(self) -> list[Plugin]:
        return [plugin for plugin in self.plugins if not plugin.problem]

    def _commands_for(self, source: Source, *plugins_off: str) -> dict[str, Command]:
        """What each name means in a line from this source. A built-in button always reaches its own command."""
        commands = self.commands.at(plugins_off)
        for name, ours in self.commands.built_in.items():
            untypable = source == "person" and commands[name].hidden
            if source == "built_in" or untypable or (source == "format_1" and self.commands.in_format_1(name)):
                commands[name] = ours
        return commands

    def _vocabulary(self, source: Source, *plugins_off: str) -> Vocabulary:
        commands = self.commands_for(source, *plugins_off)
        if source != "person":
            return Vocabulary(commands)
        wordings = [each for name, own in self._wordings.items() if name not in plugins_off for each in own]
        for message in self.catalogues.starting(VERBS):
            listed = ",".join(plain(Renderer(self.catalogues, language).render(message)) for language in LANGUAGES)
            wordings += [Wording(verb, message.key.removeprefix(VERBS)) for verb in listed.split(",") if verb.strip()]
        taken = {name for name, each in self.commands.operators.items() if commands.get(name) is each}
        return Vocabulary(commands, wordings, taken)

    def source_of(self, module: str) -> Source:
        plugin = self.plugin_of(module)
        return "built_in" if plugin and plugin.built_in else "operator"

    def is_operators(self, module: str) -> bool:
        """Whether a module belongs to a plugin that an operator added."""
        return any(plugin.owns(module) for plugin in self.plugins if not plugin.built_in)

    def option_key(self, option: Option) -> str:
        """The key of an option's stored value. It has its plugin's name too, unless format 1 could have stored it."""
        owner = self.options.owner(option)
        if not owner or owner.built_in == self.options.in_format_1(option.name):
            return option.name
        return f"{owner.name}:{option.name}"

    def names_taken(self, plugin: Plugin) -> list[str]:
        """The built-in names that an operator's plugin has."""
        return [*(f"/{name}" for name in self.commands.taken_by(plugin)), *self.options.taken_by(plugin)]

    def belonging_to(self, kind: type[Record]) -> list[type[Record]]:
        """The kinds of record that share the keys of this one."""
        return [each for each in self._records.at().values() if each.belongs_to and issubclass(kind, each.belongs_to)]

    def personal_kinds(self) -> list[type[Record]]:
        """Those that say how to forget a person."""
        return [each for each in self._records.at().values() if each.forget is not Record.forget]

    def prepared_kinds(self) -> list[type[Prepared]]:
        return [each for each in self._records.at().values() if issubclass(each, Prepared)]

    def message(self, plugin: Plugin | None, key: str) -> Text:
        """An optional message about something of this plugin's. A built-in one never stands in for an operator's."""
        return self.catalogues.optional("" if not plugin or plugin.built_in else plugin.package, key.replace(".", "-"))

    def settings_of(self, kind: type[S]) -> S:
        return cast("S", self.settings[kind]) if kind in self.settings else kind()

    def job_name(self, job: Callable[..., Any]) -> str:
        plugin = self.plugin_of(job.__module__)
        return f"{plugin.name if plugin else job.__module__}.{job.__name__}"

    def _record_name(self, kind: type[Record]) -> str:
        plugin = self.plugin_of(kind.__module__)
        owner = plugin.name if plugin else kind.__module__.partition(".")[0]
        return vars(kind).get("record_name") or f"{owner}.{kind.__name__}"

    def blame(self, error: BaseException, commands: Iterable[Command]) -> str:
        """The plugin nearest to an error that came while these commands ran. An operator's comes before ours."""
        # A time-out or an invalid record is noticed when the plugin is no longer on the stack.
        found = [owner for command in commands if (owner := self.commands.owner(command))]
        if isinstance(error, ValidationError):
            found += [plugin for plugin in self.active if error.title in [kind.__name__ for kind in plugin.records]]
        # An exit inside an async handler arrives as the cause of another error.
        errors = [error, error.__cause__] if isinstance(error.__cause__, SystemExit) else [error]
        frames = [frame for each in errors for frame, _ in walk_tb(each.__traceback__)]
        found += [plugin for frame in frames if (plugin := self.plugin_of(frame.f_globals.get("__name__", "")))]
        suspects = [plugin for plugin in found if not plugin.built_in] or found
        return suspects[-1].name if suspects else CORE

    def plugin_of(self, module: str) -> Plugin | None:
        return next((plugin for plugin in self.plugins if plugin.owns(module)), None)

    def check(self, step: Callable[[Plugin], None], plugin: Plugin) -> None:
        """Leave the plugin out if the step raises."""
        try:
            step(plugin)
        except (Exception, SystemExit) as error:
            if plugin.built_in:
                raise
            kind = "" if isinstance(error, Unfit | CatalogueError | SetupError) else f"{type(error).__name__}: "
            plugin.problem = kind + " ".join(str(error).split())
            self.hooks.unregister(plugin)
            for names in (self.commands, self.options, self.limits, self._records, self.jobs, self._networks):
                names.remove(plugin)
            self.catalogues.remove(plugin.package)
            self._wordings.pop(plugin.name, None)
            for cached in (self.commands_for, self.vocabulary, self.hooks.caller):
                cached.cache_clear()

    def _admit(self, plugin: Plugin) -> None:
        """Check everything before keeping anything."""
        self.hooks.register(plugin)
        options = self._ask(plugin, "senescal_options", Option, plugin.options)
        wordings = self._ask(plugin, "senescal_wordings", Wording)
        _check_grammar(plugin, wordings)
        records = [(self.record_name(kind), kind) for kind in plugin.records]
        wanted: dict[Names[Any], list[tuple[str, Any]]] = {
            self.commands: [(fold(name), each) for each in plugin.commands for name in each.names],
            self.options: [(fold(name), each) for each in options for name in (each.name, each.english)],
            self.limits: [(each.name, each) for each in self._ask(plugin, "senescal_limits", Limit, plugin.limits)],
            self._records: records,
            self.jobs: [(self.job_name(each), each) for each in plugin.jobs],
            self._networks: [(each.name, each) for each in self._ask(plugin, "senescal_networks", Network)],
        }
        for names, named in wanted.items():
            names.check(plugin, named, may_take=names in (self.commands, self.options))
        if plugin.name != CORE and any(name.startswith(f"{CORE}.") or ":" in name for name, _ in records):
            raise Unfit(f"a record's name may not start with '{CORE}.' or hold a colon")
        folders = self._ask(plugin, "senescal_catalogues", Path, plugin.catalogues)
        if not plugin.built_in:
            _check_words(plugin, options, folders)
        settings = self._settings_for(plugin)
        self.catalogues.add(folders, "" if plugin.built_in else plugin.package)
        for names, named in wanted.items():
            names.add(plugin, named)
        self.settings |= settings
        self._wordings[plugin.name] = wordings

    def _settings_for(self, plugin: Plugin) -> dict[type[Settings], Settings]:
        if len(plugin.settings) > 1:
            raise Unfit("it has more than one Settings class")
        if plugin.settings and plugin.section in ("limits", *self._networks.at()):
            raise Unfit(f"its settings would be taken for those of {plugin.section}, so it needs another name")
        read = self._read_settings
        return {kind: read(plugin.section, kind) for kind in plugin.settings} if read else {}

    def _ask(self, plugin: Plugin, hook: str, kind: type[T], found: Sequence[T] = ()) -> list[T]:
        """A plugin that has the hook says for itself what it registers, in place of what was `found` in it."""
        answers = [function() for function in plugin.hooks if hook_name(function) == hook]
        if not all(isinstance(answer, list) and all(isinstance(item, kind) for item in answer) for answer in answers):
            raise Unfit(f"{hook} must return a list of {kind.__name__}")
        return [item for answer in answers for item in answer] if answers else list(found)


def _check_grammar(plugin: Plugin, wordings: list[Wording]) -> None:
    for form in (form for command in plugin.commands for form in command.forms):
        form.slots  # noqa: B018 - It raises for a parameter that nothing can read.
    for words, line in wordings:
        if not (words_in(words) and line.strip()):
            raise Unfit(f"the wording {words!r} needs words and a line")


def _check_words(plugin: Plugin, options: list[Option], folders: list[Path]) -> None:
    """These messages appear in everyone's help and menus, so one that cannot be worded would break them all."""
    own = Catalogues()
    own.add(folders, check=True)
    shared = [f"plugin-{plugin.name}", f"first-step-{plugin.name}"]
    shared += [f"help-{fold(each.names[0])}" for each in plugin.commands]
    shared += [f"{kind}-{fold(each.name)}" for each in options for kind in ("option", "recommend")]
    shared += [each.key for prefix in (JOB, VERBS) for each in own.starting(prefix)]
    for key in filter(own.__contains__, shared):
        for language in LANGUAGES:
            own.template("", language, key, ())
