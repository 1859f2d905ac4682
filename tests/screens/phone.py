"""A player in Element's own interface, in Chromium, at a phone's size."""

import json
import os
import subprocess
import time
from pathlib import Path

from tests.support.seats import Seat
from tests.support.servers.waiting import wait_until

TOOLS = Path(__file__).parents[2] / ".tools"
ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class Phone:
    def __init__(self, synapse, name):
        self.account = synapse.register(name.lower())
        token = synapse.log_in(self.account)
        synapse.call("PUT", f"profile/{self.account.id}/displayname", {"displayname": name}, token)
        synapse.call("POST", "logout", {}, token)
        self._process = subprocess.Popen(
            ["node", TOOLS / "screens" / "phone.js", synapse.url, *self.account],
            env=os.environ | {"PATH": f"{TOOLS / 'node' / 'bin'}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate(timeout=30)

    def do(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def room(self, title, bot, *, encrypted=True):
        """With no title, a private chat."""
        request = {"invite": [bot], "is_direct": not title, "initial_state": [ENCRYPTION] * encrypted}
        room = PhoneRoom(self, self.do("create", request | ({"name": title} if title else {})))
        room.sees("🦇")
        self.do("open", room.id)
        return room


class PhoneRoom(Seat):
    def __init__(self, phone, room_id):
        self.phone, self.id = phone, room_id

    def events(self, after=0):
        return self.phone.do("events", self.id)[after:]

    def others(self, after=0):
        return [each for each in self.events(after) if each["sender"] != self.phone.account.id]

    def say(self, text):
        before = len(self.events())
        self.phone.do("say", self.id, text)
        return before

    def sees(self, text, *, after=0):
        def found():
            time.sleep(0.1)
            return next((each for each in self.others(after) if each["body"] and text in each["body"]), None)

        return wait_until(found, f"{text!r} in Element")

    def height(self, after, *, only_others=False):
        """Of all that is on show from that event on, in pixels."""
        shown = {each["id"] for each in (self.others if only_others else self.events)(after)}
        return sum(each["height"] for each in self.phone.do("tiles") if each["id"] in shown)
