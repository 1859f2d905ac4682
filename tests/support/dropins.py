"""Plugins written by a test, and a bot that treats their faults as a running one does."""

from contextlib import closing, contextmanager
from textwrap import dedent

from senescal._engine.trial import try_plugins
from senescal._host.host import Host
from senescal._local import LocalTable
from senescal._settings import BotSettings

TORCH = '''\
from senescal import Context, Record, Refusal, command


class Torches(Record):
    lit: int = 0


@command("antorcha", "torch")
def torch(ctx: Context) -> str:
    """Enciende una antorcha."""
    torches = ctx.state(Torches)
    if torches.lit == 3:
        raise Refusal("No quedan antorchas.")
    torches.lit += 1
    return f"Antorchas encendidas: {torches.lit}"
'''
ORACLE = '''\
import aiohttp

from senescal import Context, Job, Settings, command, job


class Oracle(Settings):
    url: str


@job
async def consult(run: Job, question: str) -> str:
    async with aiohttp.request("GET", run.settings(Oracle).url, params={"q": question}) as answer:
        return await answer.text()


@command("oraculo", "oracle")
def oracle(ctx: Context) -> str:
    """Pregunta a los huesos."""
    ctx.start(consult, question=ctx.text)
    return "Los huesos caen…"
'''
IMPORTS = "import asyncio, sys\nfrom pathlib import Path\nfrom senescal import *\n"


def drop_in(folder, **sources):
    """A folder with these plugins and no others. Each has the API imported."""
    folder = folder / f"plugins-{len(list(folder.glob('plugins-*')))}"
    folder.mkdir()
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source if source in (TORCH, ORACLE) else IMPORTS + dedent(source), "utf-8")
    return folder


@contextmanager
def running(folder, *, block=(), **settings):
    """One start of the bot. Its store outlives it, and marta is the Narrador."""
    settings = BotSettings(store=str(folder.parent / "store.db"), **settings)
    with closing(LocalTable(settings, try_plugins(Host(folder, block)))) as bot:
        bot.admins.add("marta")
        bot.say("marta", "/narrador")
        yield bot


def stored(bot):
    """The stored text of every record that is not the core's."""
    return {name: text for name, text in bot.records().document.fields.items() if "." in name and name[:5] != "core."}
