"""`senescal init` and `senescal doctor`: set an installation up, and check it."""

import asyncio
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click
from pydantic import SecretStr, ValidationError
from pydantic.fields import FieldInfo

from senescal._cli.startup import config_option, load, load_plugins, read_sources, store_option
from senescal._cli.terminal import show_finding
from senescal._logs import configure_logs
from senescal._operations.doctor import diagnose, examine
from senescal._operations.files import add_settings
from senescal._protocol.adapter import Finding, Network
from senescal._protocol.errors import SetupError
from senescal._settings import ANYONE, BotSettings, read_toml


@click.command("init")
@config_option
def init_command() -> None:
    """Set up the networks. It asks for each login, tries it, and adds it to senescal.toml."""
    sources = read_sources(may_be_new=True)
    settings, path, added = sources.core(), sources.toml_file, list[str]()
    configure_logs("error", settings.log_format, ())
    for name, network in load_plugins(settings, sources, configured=False).networks.items():
        given = sources.within(name)
        if name in read_toml(path):
            click.echo(f"{path} already has [{name}], which is left as it is. Edit the file to change it.")
        elif _complete(network, given):
            click.echo(f"{name.capitalize()} is already set up, in the environment or .env.")
        elif click.confirm(f"Set up {name.capitalize()}?", default=True) and _set_up(network, given, settings, path):
            added.append(name)
    if added and settings.allow:
        click.echo(
            f"Only these may bring the bot into a room: {', '.join(settings.allow)}. To add yourself, edit `allow`."
        )
    elif added:
        add_settings(path, {"allow": _ask_who_may_invite(added)})
    click.echo("Start the bot with `senescal run`." if added else "Nothing was changed.")


def _ask_who_may_invite(networks: list[str]) -> list[str]:
    click.echo("Who may bring the bot into a room? Everyone in that room can then play, at your expense.")
    click.echo(f"  Give only your own account, such as @ana or @ana:example.org. {ANYONE} lets anyone.")
    answers = {name: click.prompt(f"  Your account on {name.capitalize()}", value_proc=_accounts) for name in networks}
    return [f"{name}:{each}" for name, accounts in answers.items() for each in accounts]


def _accounts(typed: str) -> list[str]:
    accounts = typed.replace(",", " ").split()
    if not accounts or not all(
        each == ANYONE or each.isdecimal() or each.startswith("@") or "." in each for each in accounts
    ):
        raise click.UsageError("an account starts with @, or is a number or a server's name")
    return accounts


def _show(findings: list[Finding], *, may_ask: bool) -> None:
    for finding in findings:
        show_finding(finding)
        if may_ask and finding.mend and click.confirm(f"       {finding.offer}", default=True):
            show_finding(asyncio.run(finding.mend()))


def _set_up(network: Network, given: dict[str, Any], settings: BotSettings, path: Path) -> bool:
    """Settings in `given` come from the environment and override the file, so they are not asked for."""
    while True:
        typed = _ask(network, given)
        if not _complain(network, typed | given):
            section = network.settings.model_validate(typed | given)
            findings = asyncio.run(diagnose(network, section, settings.data_dir))
            _show(findings, may_ask=True)
            if not any(finding.fatal for finding in findings) or click.confirm("Save it anyway?"):
                add_settings(path, typed, network.name)
                click.echo(f"Saved in {path}, which only you can read.")
                return True
        if not click.confirm("Try again?", default=True):
            return False


def _ask(network: Network, given: dict[str, Any]) -> dict[str, str]:
    """Ask for every required setting, then for optional secrets until the section is complete.

    The questions come from the adapter's settings class, so this knows no network.
    """
    typed: dict[str, str] = {}
    fields = {name: field for name, field in network.settings.model_fields.items() if name not in given}
    for name, field in sorted(fields.items(), key=lambda item: not item[1].is_required()):
        needed = field.is_required() or (_is_secret(field) and _lacks_a_secret(network, typed | given))
        while needed:
            typed.pop(name, None)
            if answer := _prompt(name, field):
                typed[name] = answer
            needed = _complain(network, typed | given, about=name)
    return typed


def _prompt(name: str, field: FieldInfo) -> str:
    click.echo(f"  {field.description or name}" + ("" if field.is_required() else " Enter skips it."))
    # With piped answers, a hidden prompt would read the terminal instead of the pipe.
    hidden = _is_secret(field) and sys.stdin.isatty()
    default = None if field.is_required() else ""
    answer: str = click.prompt(f"  {name}", default, hide_input=hidden, show_default=False)
    return answer.strip()


def _is_secret(field: FieldInfo) -> bool:
    return SecretStr in (field.annotation, *get_args(field.annotation))


def _lacks_a_secret(network: Network, values: dict[str, Any]) -> bool:
    """Whether the fields are valid but the section is not, as when it needs a password or a token."""
    try:
        network.settings.model_validate(values)
    except ValidationError as error:
        return not any(problem["loc"] for problem in error.errors())
    return False


def _complete(network: Network, values: dict[str, Any]) -> bool:
    with suppress(ValidationError):
        return bool(values and network.settings.model_validate(values))
    return False


def _complain(network: Network, values: dict[str, Any], about: str = "") -> bool:
    """Show what is wrong with one setting, or with all, and say whether anything is."""
    try:
        network.settings.model_validate(values)
    except ValidationError as error:
        problems = [each for each in error.errors() if not about or each["loc"][:1] == (about,)]
        for problem in problems:
            click.echo(f"  {': '.join([*map(str, problem['loc']), problem['msg'].removeprefix('Value error, ')])}")
        return bool(problems)
    return False


@click.command("doctor")
@store_option
def doctor_command(store: str | None) -> None:
    """Check the store, the networks and the plugins. It says how to mend each problem."""
    setup, sound = load(store, needs_networks=True), True
    for part, findings in examine(setup.settings, setup.host, setup.networks, setup.secrets, setup.files):
        click.secho(part, bold=True)
        _show(findings, may_ask=sys.stdin.isatty())
        sound &= not any(each.fatal for each in findings)
    if not sound:
        sys.exit(1)


@click.command("appservice")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@config_option
def appservice_command(file: Path) -> None:
    """Write the Matrix application service's file.

    It is the registration under which each speaker is a user of their own on Matrix. It contacts nothing.
    """
    setup = load()
    name = next((name for name, each in setup.host.networks.items() if "appservice" in each.files), "")
    if name not in setup.networks:
        raise setup.misconfigured.get(name) or SetupError("Set up Matrix first, with `senescal init`.")
    text = setup.host.networks[name].files["appservice"](setup.networks[name])
    try:
        with open(file, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as output:
            output.write(text)
    except OSError as error:
        raise SetupError(f"{file} was not written: {error.strerror}.") from None
    click.echo(f"Wrote {file}, which holds two secret tokens. Now:")
    click.echo("  1. Give the homeserver a copy that it can read. For Synapse, list it in app_service_config_files.")
    click.echo(f"  2. Restart the homeserver, set {name}.appservice to {file.resolve()}, and restart Senescal.")
