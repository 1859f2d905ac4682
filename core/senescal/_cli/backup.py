"""`senescal backup`."""

from functools import partial
from pathlib import Path

import click

from senescal._cli.startup import load, store_option
from senescal._cli.terminal import counted, progress_bars
from senescal._operations.backup import back_up
from senescal._operations.stores import on_store


@click.command("backup")
@click.argument("file", type=Path)
@store_option
def backup_command(file: Path, store: str | None) -> None:
    """Copy the whole store to FILE. The bot may be running."""
    settings = load(store).settings
    with progress_bars() as track:
        tables = on_store(settings, partial(back_up, path=file, track=track))
    click.echo(f"Saved {counted(tables, 'table')} to {file}.")
