"""`senescal backup` and `senescal restore`."""

import asyncio
from functools import partial
from pathlib import Path

import click

from senescal._cli.startup import load, store_option
from senescal._cli.terminal import counted, progress_bars
from senescal._local import NETWORK
from senescal._operations.backup import back_up, restore
from senescal._operations.files import STREAM, name_of
from senescal._operations.stores import on_store
from senescal._store.connection import describe


@click.command("backup")
@click.argument("file", type=Path)
@store_option
def backup_command(file: Path, store: str | None) -> None:
    """Copy the whole store to FILE. With -, it goes to the standard output. The bot may be running."""
    settings = load(store).settings
    with progress_bars() as track:
        tables = on_store(settings, partial(back_up, path=file, track=track))
    click.echo(f"Saved {counted(tables, 'table')} to {name_of(file, 'the output')}.", err=file == STREAM)


@click.command("restore")
@click.argument("file", type=Path)
@store_option
def restore_command(file: Path, store: str | None) -> None:
    """Fill an empty store from the backup FILE. With -, it comes from the standard input."""
    setup = load(store)
    with progress_bars() as track:
        tables = asyncio.run(restore(file, setup.settings, [NETWORK, *setup.host.networks], track))
    click.echo(f"Restored {counted(tables, 'table')} to {describe(setup.settings.store_location)}.")
