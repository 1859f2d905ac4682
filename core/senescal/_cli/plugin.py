"""`senescal plugin`."""

import click

from senescal._cli.startup import load
from senescal._host.hooks import hook_name
from senescal._scaffold.project import check_name, next_steps, write_project


@click.group("plugin")
def plugin_command() -> None:
    """Work with plugins."""


@plugin_command.command("list")
def list_command() -> None:
    """Show each plugin's origin, commands and hooks, or why it is left out."""
    setup = load()
    for plugin in setup.host.plugins:
        click.echo(f"{click.style(plugin.name, bold=True)} ({plugin.origin})")
        if plugin.problem:
            click.echo(f"  {click.style('left out', fg='red')}: {plugin.problem}")
            continue
        commands = [f"/{each.name(setup.settings.language)}" for each in plugin.commands if not each.hidden]
        _show("commands", commands)
        _show("hooks", [hook_name(each) for each in plugin.hooks])
        _show("declares", [each.__name__ for each in plugin.specs])


@plugin_command.command("new")
@click.argument("name")
def new_command(name: str) -> None:
    """Write an installable plugin, with its tests, in the folder senescal-NAME."""
    host = load().host
    check_name(name, host)
    folder = write_project(name)
    click.echo(f"Wrote {folder}. Install it beside Senescal, and run its tests:\n")
    for step in next_steps(folder):
        click.echo(f"  {step}")
    click.echo(f"\nFrom its next start the bot answers /{name}, and so does `senescal console`.")
    if name in host.commands.built_in:
        click.echo(f"/{name} is also a built-in command. The plugin takes that name at the tables where it is on.")


def _show(label: str, names: list[str]) -> None:
    if names:
        line = " ".join(sorted(set(names)))
        click.echo(click.wrap_text(line, 100, f"  {label + ':':<10}", " " * 12))
