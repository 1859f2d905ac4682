"""What every subcommand does first: read the settings, start the logs and load the plugins."""

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import click
import structlog
from pydantic import BaseModel

from senescal._engine.trial import try_plugins
from senescal._host.host import Host
from senescal._logs import configure_logs
from senescal._model.declarations import secrets_in
from senescal._protocol.errors import SetupError
from senescal._settings import BotSettings, Sources, export_library_variables
from senescal._store.connection import passwords

F = TypeVar("F", bound=Callable[..., object])
log = structlog.get_logger()


def _note_config(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    ctx.meta["config"] = path or ctx.meta.get("config")


config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_note_config,
    expose_value=False,
    help="The settings file, in place of ./senescal.toml.",
)


def store_option(command: F) -> F:
    """Whatever opens the store reads the settings, so it takes `--config` too."""
    store = click.option("--store", metavar="URL", help="A redis:// URL, a file or :memory:. [SENESCAL_STORE]")
    return store(config_option(command))


def read_sources(store: str | None = None, *, may_be_new: bool = False) -> Sources:
    ctx = click.get_current_context(silent=True)
    config: Path | None = ctx.meta.get("config") if ctx else None
    if config and not (may_be_new or os.access(config, os.F_OK)):
        raise SetupError(f"--config: {config} does not exist, or this user cannot reach it.")
    return Sources(config, store=store)


@dataclass
class Setup:
    settings: BotSettings
    host: Host
    networks: dict[str, BaseModel]
    """The settings of each network that has any."""
    secrets: list[str] = field(repr=False)
    misconfigured: dict[str, SetupError]
    """The networks whose settings are not valid, which `networks` lacks."""
    files: list[Path]
    """Where settings are read from."""


def load_plugins(settings: BotSettings, sources: Sources, *, configured: bool = True) -> Host:
    export_library_variables(sources.env_file)  # some libraries read them as they are imported
    with redirect_stdout(sys.stderr):  # a plugin may print as it loads
        return try_plugins(Host(settings.plugin_dir, settings.block, sources.of_plugin if configured else None))


def load(store: str | None = None, *, needs_networks: bool = False) -> Setup:
    sources = read_sources(store)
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
            if needs_networks:
                raise
            misconfigured[name] = error
    secrets = [each for section in (*networks.values(), *host.settings.values()) for each in secrets_in(section)]
    secrets += passwords(settings.store)
    configure_logs(settings.log_level, settings.log_format, secrets)
    return Setup(settings, host, networks, secrets, misconfigured, [sources.toml_file, sources.env_file])


def log_plugins_left_out(setup: Setup) -> None:
    for plugin in setup.host.plugins:
        if plugin.problem and not plugin.blocked:
            log.error("A plugin is left out", plugin=plugin.name, origin=plugin.origin, reason=plugin.problem)
