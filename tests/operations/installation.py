"""One installation of Senescal, driven through its subcommands."""

import asyncio
import json
from collections import defaultdict
from contextlib import contextmanager

from click.testing import CliRunner

from senescal._cli.main import main
from senescal._operations.backup import is_content
from senescal._store.connection import open_unchecked
from senescal._store.contract import Transaction
from tests.support.servers.bot import Bot

TORCHES = """
from senescal import Record, command

class Torches(Record):
    lit: int = 0

@command("antorcha")
def torch(ctx):
    ctx.state(Torches).lit += 1
    return f"Antorchas: {ctx.state(Torches).lit}."

@command("vela")
def candle(ctx):
    ctx.set_timer("vela", float(ctx.text), "/antorcha")
    return "La vela arde."
"""


class Installation:
    """It has a small plugin of its own, so that these tests need no rule of the game."""

    def __init__(self, folder, settings=None):
        self.folder = folder
        self.plugins = folder / "plugins"
        self.plugins.mkdir(parents=True)
        (self.plugins / "torches.py").write_text(TORCHES)
        self.database = folder / "data" / "senescal.db"
        self.settings = {"SENESCAL_DATA_DIR": str(folder / "data"), "SENESCAL_PLUGIN_DIR": str(self.plugins)}
        self.settings |= settings or {}

    def attempt(self, *arguments, typed="", settings=None):
        environment = self.settings | (settings or {})
        return CliRunner().invoke(main, list(map(str, arguments)), typed, environment, catch_exceptions=False)

    def run(self, *arguments, **options):
        result = self.attempt(*arguments, **options)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refuses(self, *arguments, **options):
        """Its one line of complaint."""
        result = self.attempt(*arguments, **options)
        assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1), result.output
        return result.stderr

    def play(self, *lines):
        """Each line at the terminal table must be accepted. Returns what each room got for the last."""
        answers = self.answers(*lines)
        assert all(answer["ok"] for answer in answers), answers
        rooms = defaultdict(str)
        for message in answers[-1]["messages"]:
            rooms[message["room"]] += message["text"]
        return rooms

    def answers(self, *lines):
        return [json.loads(line) for line in self.run("console", "--json", typed="\n".join(lines)).splitlines()]

    def bot(self, settings, *arguments, name="bot"):
        return Bot(self.folder / name, self.settings | settings, *arguments)

    @contextmanager
    def standby(self, settings):
        bot = self.bot(settings, name="standby")
        bot.launch()
        try:
            bot.wait_for_log("Standing by")
            yield bot
        finally:
            bot.kill()

    def on_store(self, job):
        async def run():
            location = self.settings.get("SENESCAL_STORE", str(self.database))
            async with open_unchecked(location, self.settings.get("SENESCAL_STORE_TAG", "senescal")) as store:
                return await job(store)

        return asyncio.run(run())

    def put(self, key, value):
        transaction = Transaction()
        transaction.put(key, value)
        self.on_store(lambda store: store.commit(transaction))

    def value(self, key):
        return self.on_store(lambda store: store.value(key))

    def contents(self):
        """All that the store holds, in a form that is equal for equal stores of either kind."""

        async def read(store):
            found = {}
            async for kind, key, content, seconds_left in store.snapshot():
                if is_content(key) and kind == "value":
                    found[key] = (content, "expires" if seconds_left else "lasts")
                elif is_content(key):
                    found.setdefault(key, {}).update(content)
            return found

        return self.on_store(read)
