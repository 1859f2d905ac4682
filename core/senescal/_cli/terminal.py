"""What the operator's subcommands show and ask."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from senescal._operations.stores import Advance, Track
from senescal._protocol.adapter import Finding

yes_option = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@contextmanager
def progress_bars() -> Iterator[Track]:
    """Bars are drawn only on a terminal, so that they stay out of logs."""
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    console = Console(stderr=True, quiet=not sys.stderr.isatty())
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:

        def track(name: str, total: int | None) -> Advance:
            for earlier in bars.task_ids:
                bars.remove_task(earlier)
            return partial(bars.advance, bars.add_task(name, total=total))

        yield track


def show_finding(finding: Finding) -> None:
    mark, colour = ("warn", "yellow") if finding.remedy else ("ok  ", "green")
    if finding.fatal:
        mark, colour = "FAIL", "red"
    click.echo(f"  {click.style(mark, fg=colour)} {finding.text}")
    if finding.remedy:
        click.echo(f"       {finding.remedy}")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
