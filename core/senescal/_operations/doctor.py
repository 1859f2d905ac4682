"""Check an installation without changing it or disturbing a bot that is running."""

import asyncio
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pydantic import BaseModel

from senescal._delivery.lease import is_held
from senescal._host.discovery import CORE
from senescal._host.host import Host
from senescal._protocol.adapter import Finding, Network
from senescal._protocol.errors import SetupError
from senescal._settings import BotSettings
from senescal._store import Store, keys
from senescal._store.connection import check_format, describe, is_file, open_unchecked

SEE_ASIDE = "`senescal aside list` says why, and `senescal aside retry ID` tries one again."


def examine(
    settings: BotSettings, host: Host, networks: Mapping[str, BaseModel], secrets: list[str], files: list[Path]
) -> Iterator[tuple[str, list[Finding]]]:
    """Each part's name and findings, as they come."""
    yield "Settings", [*_exposed_files(files, secrets), _networks_set(list(networks)), *_open_doors(settings, networks)]
    yield "Store", asyncio.run(_store(settings, list(networks)))
    for name, section in networks.items():
        yield name.capitalize(), asyncio.run(diagnose(host.networks[name], section, settings.data_dir))
    yield "Plugins", _plugins(settings, host)


def _open_doors(settings: BotSettings, networks: Iterable[str]) -> list[Finding]:
    remedy = "Set `allow` to your own accounts. The rooms that the bot is in already are not affected."
    anyone = [name.capitalize() for name in networks if settings.allows(name, None)]
    return [Finding(f"Anyone on {' or '.join(anyone)} may bring the bot into a room.", remedy)] if anyone else []


async def diagnose(network: Network, section: BaseModel, data_dir: Path) -> list[Finding]:
    try:
        return await network.build(section).diagnose(data_dir)
    except SetupError as error:
        return [Finding("Its settings cannot be used.", str(error), fatal=True)]


def _networks_set(names: list[str]) -> Finding:
    if not names:
        return Finding("No network is set up.", "Run `senescal init`.")
    return Finding(f"Networks set up: {', '.join(names)}.")


def _exposed_files(files: list[Path], secrets: list[str]) -> list[Finding]:
    paths = [path for path in files if os.name == "posix" and path.is_file()]
    return [
        Finding(f"{path} holds a secret, and any user of this machine can read it.", f"Run `chmod 600 {path}`.")
        for path in paths
        if path.stat().st_mode & 0o004 and any(each.encode() in path.read_bytes() for each in secrets if each)
    ]


async def _store(settings: BotSettings, networks: list[str]) -> list[Finding]:
    location = settings.store_location
    if is_file(location) and (finding := _file_to_come(Path.cwd() / location)):
        return [finding]
    try:
        async with open_unchecked(location, settings.store_tag) as store:
            await check_format(store)
            tables = len(await store.keys(keys.table("")))
            findings = [Finding(f"{describe(location)} answers. Tables: {tables}.")]
            findings += [
                each._replace(fatal=each.fatal and not settings.allow_data_loss) for each in await store.durability()
            ]
            for network in networks:
                findings += await _traffic(store, network)
            if count := sum([len(await store.fields(key)) for key in await store.keys(keys.damaged(""))]):
                findings.append(Finding(f"Damaged rows that were set aside: {count}.", SEE_ASIDE))
            return findings
    except SetupError as error:
        return [Finding("The store cannot be used.", str(error), fatal=True)]


def _file_to_come(path: Path) -> Finding | None:
    """What to say of a SQLite file that is missing or cannot be written. None if it can be opened."""
    nearest = next(each for each in (path, *path.parents) if os.access(each, os.F_OK))
    needed = (path, path.parent) if nearest == path else (nearest,)
    if not (needed[-1].is_dir() and all(os.access(each, os.W_OK) for each in needed)):
        remedy = "Make it and its folder writable for this user, or change SENESCAL_DATA_DIR."
        return Finding(f"The store cannot be kept at {path}.", remedy, fatal=True)
    return None if nearest == path else Finding(f"The store will be made at {path}.")


async def _traffic(store: Store, network: str) -> list[Finding]:
    served = await is_held(store, keys.lease(network))
    findings = [Finding(f"{'A' if served else 'No'} process is serving {network}.")]
    if count := await store.length(keys.set_aside(network)):
        findings.append(Finding(f"Messages of {network} that were set aside: {count}.", SEE_ASIDE))
    return findings


def _plugins(settings: BotSettings, host: Host) -> list[Finding]:
    findings = [Finding(f"Loaded: {', '.join(plugin.name for plugin in host.active)}.")]
    for plugin in host.plugins:
        if plugin.blocked:
            findings.append(Finding(f"{plugin.name} is blocked by SENESCAL_BLOCK."))
        elif plugin.problem:
            remedy = f"Mend or remove it ({plugin.origin}), or add it to SENESCAL_BLOCK."
            findings.append(Finding(f"{plugin.name} is left out: {plugin.problem}", remedy, fatal=True))
        elif taken := host.names_taken(plugin):
            note = "Built-in commands and options keep their other names."
            findings.append(Finding(f"{plugin.name} has these built-in names: {', '.join(taken)}. {note}"))
    for plugin in host.active:
        for given in map(host.settings_of, plugin.settings):
            listed = [f"{name} ({'set' if name in given.model_fields_set else 'default'})" for name, _ in given]
            findings.append(Finding(f"Settings of {plugin.name}: {', '.join(listed)}."))
    blockable = {plugin.name for plugin in host.plugins} - {CORE}
    remedy = "`senescal plugin list` shows the names."
    idle = [name for name in settings.block if name not in blockable]
    return findings + [Finding(f"SENESCAL_BLOCK names {name}, which blocks nothing.", remedy) for name in idle]
