"""What every subcommand does first: read the settings, start the logs and load the plugins."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field

import click
import structlog
from pydantic import BaseModel

from senescal._host.host import Host
from senescal._logs import configure_logs
from senescal._model.declarations import secrets_in
from senescal._protocol.errors import SetupError
from senescal._settings import BotSettings, Sources, export_library_variables
from senescal._store.connection import passwords

log = structlog.get_logger()
store_option = click.option("--store", metavar="URL", help="A redis:// URL, a file or :memory:. [SENESCAL_STORE]")


@dataclass
class Setup:
    settings: BotSettings
    host: Host
    networks: dict[str, BaseModel]
    """The settings of each network that has any."""
    secrets: list[str] = field(repr=False)
    misconfigured: dict[str, SetupError]
    """The networks whose settings are not valid, which `networks` lacks."""


def load_plugins(settings: BotSettings, sources: Sources | None = None) -> Host:
    export_library_variables()  # some libraries read them as they are imported
    with redirect_stdout(sys.stderr):  # a plugin may print as it loads
        return Host(settings.plugin_dir, settings.block, sources.of_plugin if sources else None)


def load(store: str | None = None, *, allow_misconfigured: bool = False) -> Setup:
    sources = Sources(store=store)
    settings = sources.core()
    host = load_plugins(settings, sources)
    limits = list(host.limits.at())
    # A plugin that did not load may have settings all the same.
    configurable = [plugin.section for plugin in host.plugins if plugin.settings or plugin.problem]
    sources.check_names([*host.networks, *settings.block, *configurable], limits)
    networks, misconfigured = {}, {}
    for name, network in host.networks.items():
        try:
            if section := sources.section(name, network.settings):
                networks[name] = section
        except SetupError as error:
            if not allow_misconfigured:
                raise
            misconfigured[name] = error
    secrets = [each for section in (*networks.values(), *host.settings.values()) for each in secrets_in(section)]
    secrets += passwords(settings.store)
    configure_logs(settings.log_level, settings.log_format, secrets)
    return Setup(settings, host, networks, secrets, misconfigured)


def log_plugins_left_out(setup: Setup) -> None:
    for plugin in setup.host.plugins:
        if plugin.problem and not plugin.blocked:
            log.error("A plugin is left out", plugin=plugin.name, origin=plugin.origin, reason=plugin.problem)
