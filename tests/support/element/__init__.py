"""A person on matrix-js-sdk, which is Element Web's library. They exclude every device that is not cross-signed."""

import json
import os
import select
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.support.seats import PATIENCE
from tests.support.servers.waiting import wait_until

TOOLS = Path(__file__).parents[3] / ".tools"


class Event(NamedTuple):
    """As the library sees it. `notifies` and `highlights` come from the account's default push rules."""

    id: str
    sender: str
    body: str
    unreadable: str
    shield: str
    notifies: bool
    highlights: bool


class ElementPlayer:
    """A new login to `account`, with its log in `folder`. `call` runs any function of `player.mjs`."""

    def __init__(self, server, account, folder):
        self._server, self.account = server, account
        self._log = Path(folder) / "element.log"

    def __enter__(self):
        node = shutil.which("node", path=f"{TOOLS / 'node' / 'bin'}{os.pathsep}{os.environ['PATH']}")
        if not (node and (TOOLS / "element" / "installed").exists()):
            raise RuntimeError(f"matrix-js-sdk is not installed in {TOOLS}: run `make test`.")
        with self._log.open("ab") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log, "encoding": "utf-8"}
            self._process = subprocess.Popen(
                [node, Path(__file__).with_name("player.mjs")], cwd=TOOLS / "element", **pipes
            )
        try:
            self.call("logIn", self._server.url, *self.account)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def call(self, name, *parameters):
        print(json.dumps([name, *parameters]), file=self._process.stdin, flush=True)
        ready, _, _ = select.select([self._process.stdout], [], [], PATIENCE)
        line = self._process.stdout.readline() if ready else ""
        assert line, f"no answer to {name}:\n{self._log.read_text()[-3000:]}"
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def make_identity(self):
        """Sets up cross-signing and recovery, and returns the recovery key."""
        return self.call("makeIdentity", self.account.password)

    def open_room(self, bot_id):
        """A new encrypted room, to which the bot is invited."""
        return ElementSeat(self, self.call("createRoom", "Abadía", [bot_id]), bot_id)


class ElementSeat:
    def __init__(self, player, room, bot_id):
        self.player, self.room, self.bot_id = player, room, bot_id

    def in_private(self):
        """Waits for the bot to open the chat."""
        room = wait_until(lambda: self.player.call("acceptInvitation"), "an invitation", PATIENCE)
        return ElementSeat(self.player, room, self.bot_id)

    def say(self, text):
        return self.player.call("say", self.room, text)

    def ask(self, text, expecting):
        return self.sees(expecting, after=self.say(text))

    def send_file(self, name, text):
        return self.player.call("sendFile", self.room, name, "text/plain", text)

    def react(self, event, key):
        return self.player.call("react", self.room, event.id, key)

    def shown(self, after=""):
        """The bot's events, or those that follow the event of that id."""
        events = [Event(**event) for event in self.player.call("events", self.room)]
        if after:
            ids = [event.id for event in events]
            events = events[ids.index(after) + 1 :] if after in ids else []
        return [event for event in events if event.sender == self.bot_id]

    def sees(self, wanted, *, after=""):
        """The first of the bot's events whose body holds `wanted`, or that passes it if it is a function."""
        passes = wanted if callable(wanted) else lambda event: wanted in event.body
        return wait_until(
            lambda: next(filter(passes, self.shown(after)), None), lambda: f"{wanted!r} in {self.shown()}", PATIENCE
        )
