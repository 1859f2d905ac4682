"""`senescal doctor`."""

import asyncio
import sys

import click

from senescal._cli.startup import Setup, load, store_option
from senescal._cli.terminal import show_finding
from senescal._operations.doctor import examine


@click.command("doctor")
@store_option
def doctor_command(store: str | None) -> None:
    """Check the store, the networks and the plugins. It says how to mend each problem."""
    if not asyncio.run(_report(load(store))):
        sys.exit(1)


async def _report(setup: Setup) -> bool:
    sound = True
    async for part, findings in examine(setup.settings, setup.host, setup.networks, setup.secrets):
        click.secho(part, bold=True)
        for finding in findings:
            show_finding(finding)
            sound &= not finding.fatal
    return sound
