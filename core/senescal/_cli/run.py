"""`senescal run` and `senescal console`: play over the networks, or in the terminal."""

import asyncio
import gc
import os
import select
import signal
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from importlib.metadata import version
from io import BufferedReader
from pathlib import Path
from typing import Literal

import click
import structlog

from senescal._cli.startup import Setup, load, log_plugins_left_out, store_option
from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.runner import NetworkRunner, log_failed, run_networks
from senescal._engine.engine import Engine
from senescal._local import LocalTable
from senescal._protocol.adapter import Adapter
from senescal._protocol.errors import SetupError
from senescal._settings import BotSettings
from senescal._store import StoreDown, keys
from senescal._store.connection import check_format, describe, open_store, open_unchecked, unusable

log = structlog.get_logger()


@click.command("console")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
@store_option
def console_command(as_json: bool, store: str | None) -> None:
    """Play at a table in the terminal."""
    setup = load(store)
    log_plugins_left_out(setup)
    _open_terminal(setup, "json" if as_json else "text")


def _open_terminal(setup: Setup, mode: Literal["text", "json", "sample"]) -> None:
    settings = setup.settings.model_copy(update={"store": ":memory:"}) if mode == "sample" else setup.settings
    try:
        with closing(LocalTable(settings, setup.host)) as table:
            if not setup.host.hooks.caller("senescal_terminal")(table=table, mode=mode):
                raise SetupError("There is no terminal table while SENESCAL_BLOCK holds the console plugin.")
    except StoreDown as error:
        raise unusable(settings.store_location, error) from None


@click.command("run")
@click.option("--only", multiple=True, metavar="NETWORK", help="Serve just this network: telegram or matrix.")
@store_option
def run_command(only: tuple[str, ...], store: str | None) -> None:
    """Serve the configured networks. With none, open a sample table in the terminal."""
    setup = load(store)
    configured = [*setup.networks, *setup.misconfigured]
    log_plugins_left_out(setup)
    for name in only:
        if name not in setup.host.networks:
            raise SetupError(f"--only takes {' or '.join(setup.host.networks)}, not {name!r}.")
        if name not in configured:
            raise SetupError(f"--only {name}: it has no settings. Run `senescal init`.")
    if not configured:
        if _nobody_can_type():
            raise SetupError(
                "No network is set up, and there is no terminal for a sample table. "
                "Run `senescal init` in this folder, or set SENESCAL_TELEGRAM__TOKEN."
            )
        _open_terminal(setup, "sample")
        return
    names = list(dict.fromkeys(only or configured))
    adapters = _build(setup, names)
    asyncio.run(_serve(setup, adapters, [name for name in names if name not in adapters]))


class NeedsMending(click.ClickException):
    """Starting again would not help, so the systemd unit does not."""

    exit_code = 78  # EX_CONFIG


def _nobody_can_type() -> bool:
    """Whether input has already ended, as under systemd. A pipe that has lines, or is still open, counts as typing."""
    if sys.stdin is None:
        return True
    source = sys.stdin.buffer
    if isinstance(source, BufferedReader) and not source.isatty():
        with suppress(OSError):  # Windows selects only sockets
            return bool(select.select([source], [], [], 0)[0]) and not source.peek(1)
    return False


def _build(setup: Setup, names: Sequence[str]) -> dict[str, Adapter]:
    """The adapters that can be built, which must be one at least."""
    adapters: dict[str, Adapter] = {}
    for name in names:
        try:
            if name in setup.misconfigured:
                raise setup.misconfigured[name]
            adapters[name] = setup.host.networks[name].build(setup.networks[name])
        except SetupError as error:
            if not adapters and name == names[-1]:
                raise
            log_failed(name, error)
    return adapters


async def _serve(setup: Setup, adapters: dict[str, Adapter], unbuilt: Sequence[str]) -> None:
    settings, stop = setup.settings, asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await _refuse_an_emptied_store(settings)
    async with open_store(settings.store_location, settings.store_tag, may_lose_data=settings.allow_data_loss) as store:
        for finding in await store.durability():
            if finding.remedy:
                log.warning(finding.text, remedy=finding.remedy)
        dispatcher = Dispatcher(Engine(settings, setup.host, store))
        runners = [NetworkRunner(dispatcher, name, adapter) for name, adapter in adapters.items()]
        with _http_port(settings, dispatcher, runners, unbuilt):
            where = describe(settings.store_location)
            log.info("Starting", version=version("senescal"), networks=",".join(adapters), store=where)
            _remember_store(settings)
            gc.freeze()  # What is loaded by now lasts to the end, and searching it for garbage would stall every table.
            try:
                await run_networks(runners, stop)
            except SetupError as error:
                raise NeedsMending(str(error)) from None
    log.info("Stopped")


def _mark_of_use(settings: BotSettings) -> Path:
    return settings.data_dir / f"served-{keys.id_of(describe(settings.store_location), settings.store_tag)}"


def _remember_store(settings: BotSettings) -> None:
    if "://" in settings.store_location:
        with suppress(OSError):  # With Redis and Telegram alone, nothing else needs the data folder.
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            _mark_of_use(settings).touch()


async def _refuse_an_emptied_store(settings: BotSettings) -> None:
    """Otherwise a bot that is restarted would play on, and its new tables would be in the way of a restore."""
    if settings.allow_data_loss or not os.access(mark := _mark_of_use(settings), os.F_OK):
        return
    async with open_unchecked(settings.store_location, settings.store_tag) as store:
        if await check_format(store) is None:
            raise NeedsMending(
                f"The store at {describe(settings.store_location)} was in use, and is now empty. "
                f"Bring the games back with `senescal restore`, or delete {mark} to start afresh."
            )


def _http_port(
    settings: BotSettings, dispatcher: Dispatcher, runners: list[NetworkRunner], unbuilt: Sequence[str]
) -> AbstractContextManager[None]:
    if not settings.http_port:
        return nullcontext()
    from senescal._operations.monitor import Monitor, http_port

    return http_port(settings.http_host, settings.http_port, Monitor(dispatcher, runners, unbuilt))
