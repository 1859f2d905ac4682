"""Find the subcommand, importing only its module."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper

import click

from senescal._protocol.errors import SetupError

SUBCOMMANDS = {
    "run": "run",
    "console": "run",
    "init": "installation",
    "doctor": "installation",
    "appservice": "installation",
    "plugin": "plugin",
    "backup": "backup",
    "restore": "backup",
    "table": "maintenance",
    "forget": "maintenance",
    "aside": "maintenance",
}
"""The module of `senescal._cli` that holds each one, as `NAME_command`."""
COLLECTOR_THRESHOLDS = (10_000, 1, 1)
"""Each command leaves garbage in cycles. Collected seldom, it piles up until one collection stalls every table."""


class Senescal(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = import_module(f"senescal._cli.{SUBCOMMANDS[cmd_name]}")
        found: click.Command = getattr(module, f"{cmd_name}_command")
        return found

    def invoke(self, ctx: click.Context) -> object:
        # Most objects are the libraries' and last to the end. Searching them for garbage slows both start and exit.
        gc.set_threshold(*COLLECTOR_THRESHOLDS)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Senescal, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="senescal")
def main() -> None:
    """Play Vampire (V20 Dark Ages) at one table across Telegram and Matrix."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
