"""What the operator's subcommands show and ask."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click

from senescal._delivery.protocol import Finding
from senescal._operations.progress import Advance, Track, untracked

yes_option = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@contextmanager
def progress_bars() -> Iterator[Track]:
    """Only on a terminal, so that a log or a mail from cron gets none."""
    if not sys.stderr.isatty():
        yield untracked
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def track(name: str, total: int | None) -> Advance:
            for earlier in bars.task_ids:
                bars.remove_task(earlier)
            return partial(bars.advance, bars.add_task(name, total=total))

        yield track


def show_finding(finding: Finding) -> None:
    mark, colour = ("FAIL", "red") if finding.fatal else ("warn", "yellow") if finding.remedy else ("ok  ", "green")
    click.echo(f"  {click.style(mark, fg=colour)} {finding.text}")
    if finding.remedy:
        click.echo(f"       {finding.remedy}")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
