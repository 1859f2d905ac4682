"""A test's hold on the server: running it, breaking it, and seeing what the bot did."""

import re
import time

from tests.support.servers.botapi.faults import KINDS
from tests.support.servers.botapi.model import Topic, User
from tests.support.servers.botapi.people import People, locked
from tests.support.servers.botapi.server import Server
from tests.support.servers.botapi.world import World

TIMEOUT = 20.0


def _from_world(name, doc):
    def write(self, value):
        setattr(self._world, name, value)

    return property(lambda self: getattr(self._world, name), write, doc=doc)


class BotApi(People):
    """Synchronous and thread-safe. The `wait_` methods block: in async tests, use `asyncio.to_thread`."""

    avatar = _from_world("avatar", "The bot has none if this is empty.")
    token = _from_world("token", "Set it to revoke the old one.")
    privacy = _from_world("privacy", "Whether privacy mode is on.")
    menus = _from_world("menus", "`{language: {command: description}}`; the default language is ''.")
    admin_menus = _from_world("admin_menus", "The same, for the admins of groups.")
    self_hosted = _from_world(
        "self_hosted", "If set, it answers 404 to every download, as Telegram's own program does."
    )
    local_dir = _from_world("local_dir", "With a folder, files are put there, as with `--local`.")
    calls = _from_world("calls", "A Counter of requests by method name.")
    refused = _from_world("refused", "`(method, code, description)` of every call that got an error.")
    dropped = _from_world("dropped", "The text of each call that took effect but got no response.")
    limits = _from_world("limits", "The rate limits: `.enabled`, `.refusals` and `.clock`.")

    def __init__(self, *, username="SenescalBot", bot_id=424242, privacy=False, rate_limits=False):
        bot = User(bot_id, "Senescal", username, is_bot=True)
        token = f"{bot_id}:made-up-token-for-the-local-server"
        super().__init__(World(bot, token, privacy=privacy, rate_limits=rate_limits))
        self._server = Server(self._world)
        self.url = f"http://127.0.0.1:{self._server.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self._server.close()

    @property
    def env(self):
        """The variables that point `senescal run` here."""
        return {"SENESCAL_TELEGRAM__TOKEN": self.token, "SENESCAL_TELEGRAM__API_URL": self.url}

    def start(self):
        self._server.start()

    def stop(self):
        """Cuts every connection and refuses new ones. People can go on talking, and nothing is lost."""
        self._server.stop()

    @locked
    def fail_next(self, kind, times=1, *, method=None, retry_after=1):
        """`kind` is 429, 502 or `drop`. It hits sends, or else one `method`, which may be `download`."""
        self._world.faults.add(kind, times, method, retry_after)

    @locked
    def fail_randomly(self, probability, kinds=KINDS, *, seed=0, retry_after=1):
        self._world.faults.set_chance(probability, kinds, seed, retry_after)

    @locked
    def heal(self):
        self._world.faults.clear()

    @locked
    def set_webhook(self, url):
        """Only recorded, never called. An empty URL removes it."""
        self._world.updates.webhook = url
        self._world.updates.wake()

    @locked
    def repeat(self, message_or_press):
        """Deliver its latest update once more, with the same id, even if it was confirmed."""
        assert message_or_press.update, "the bot was never told of this"
        self._world.updates.repeat(message_or_press.update)

    @locked
    def push_update(self, kind, content):
        return self._world.updates.push(kind, content)

    @locked
    def renumber_updates(self, next_id):
        """As Telegram does after a quiet week, by when all older updates have expired."""
        self._world.updates.pending.clear()
        self._world.updates.next_id = next_id

    @locked
    def age_updates(self, seconds):
        """As if the bot had not polled for so long."""
        self._world.updates.age(seconds)

    @property
    @locked
    def unconfirmed(self):
        return list(self._world.updates.pending)

    @locked
    def sent(self, where=None, *, after=None):
        """The bot's messages still standing, in order. A forum's include those of its topics."""
        messages = self._world.history if where is None else self._chat(where).messages
        return [
            message
            for message in messages
            if message.sender == self.bot
            and not message.deleted
            and (not isinstance(where, Topic) or message.topic is where)
            and (after is None or message.arrived > after.arrived)
        ]

    def texts(self, where=None, *, after=None):
        return [message.text for message in self.sent(where, after=after)]

    def wait_for(self, condition, what="the condition", *, timeout=TIMEOUT):
        """Returns the first true result of `condition()`, which is called with the server held still."""
        deadline = time.monotonic() + timeout
        with self._world.changed:
            while not (result := condition()):
                if (left := deadline - time.monotonic()) <= 0:
                    raise AssertionError(f"Waited {timeout} s for {what}.\n{self.report()}")
                self._world.changed.wait(min(left, 0.1))  # It may depend on something outside the server.
        return result

    def wait_for_message(self, where, containing="", *, after=None, timeout=TIMEOUT):
        """The bot's first message there, later than the message `after`, with this text or pattern."""
        pattern = containing if isinstance(containing, re.Pattern) else re.compile(re.escape(containing))
        return self.wait_for(
            lambda: next((sent for sent in self.sent(where, after=after) if pattern.search(sent.text)), None),
            f"a message with {containing!r} in {where}",
            timeout=timeout,
        )

    def ask(self, where, user, text, expecting="", *, timeout=TIMEOUT, **options):
        """Say something, and return the bot's next message there that holds `expecting`."""
        question = self.say(where, user, text, **options)
        return self.wait_for_message(where, expecting, after=question, timeout=timeout)

    def wait_for_answer(self, press, *, timeout=TIMEOUT):
        self.wait_for(lambda: press.answer is not None, f"an answer to {press}", timeout=timeout)
        return press.answer

    def wait_until_polled(self, *, timeout=TIMEOUT):
        """Until the bot has confirmed every update and is waiting for more."""
        updates = self._world.updates
        self.wait_for(lambda: updates.polling and updates.drained, "the bot to catch up", timeout=timeout)

    @locked
    def report(self):
        return "\n".join(
            [
                "Latest messages:",
                *(f"  {message}"[:400] for message in self._world.history[-30:]),
                f"Latest refusals: {self.refused[-10:]}",
                f"Calls: {dict(self.calls)}",
                f"Unconfirmed updates: {len(self.unconfirmed)}",
            ]
        )
