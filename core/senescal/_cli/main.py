"""Find the subcommand, importing only that one."""

import sys
from importlib import import_module
from io import TextIOWrapper

import click

from senescal._delivery.protocol import SetupError

SUBCOMMANDS = {
    "run": "run",
    "console": "console",
    "init": "init",
    "doctor": "doctor",
    "plugin": "plugin",
    "backup": "backup",
    "restore": "restore",
    "table": "table",
    "forget": "forget",
}
"""The module of `senescal._cli` that holds each, under the name `NAME_command`."""


class Senescal(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        found: click.Command = getattr(import_module(f"senescal._cli.{SUBCOMMANDS[cmd_name]}"), f"{cmd_name}_command")
        return found

    def invoke(self, ctx: click.Context) -> object:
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
