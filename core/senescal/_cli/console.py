"""`senescal console`."""

from contextlib import closing
from typing import Literal

import click

from senescal._cli.startup import Setup, load, log_plugins_left_out, store_option
from senescal._local.table import LocalTable
from senescal._protocol.errors import SetupError
from senescal._store import StoreDown
from senescal._store.opening import unusable


@click.command("console")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
@store_option
def console_command(as_json: bool, store: str | None) -> None:
    """Play at a table in the terminal."""
    setup = load(store)
    log_plugins_left_out(setup)
    open_terminal(setup, "json" if as_json else "text")


def open_terminal(setup: Setup, mode: Literal["text", "json", "sample"]) -> None:
    settings = setup.settings.model_copy(update={"store": ":memory:"}) if mode == "sample" else setup.settings
    try:
        with closing(LocalTable(settings, setup.host)) as table:
            if not setup.host.hooks.caller("senescal_terminal")(table=table, mode=mode):
                raise SetupError("There is no terminal table while SENESCAL_BLOCK holds the console plugin.")
    except StoreDown as error:
        raise unusable(settings.store_location, error) from None
