"""One person in one room, on either network, and a table that joins two such rooms."""

import os
import re
import secrets
from dataclasses import dataclass

CODE = re.compile(r"[/!]\w+ ([A-Z0-9]{8,})")
MARKER = re.compile(r"^(💬 )?.*: marker-\w+$")
PATIENCE = float(os.environ.get("E2E_PATIENCE", "60"))


class Seat:
    """`sees`, `shown` and `lines` cover what the bot has written since `forget`."""

    def ask(self, text, expecting, **options):
        return self.sees(expecting, after=self.say(text, **options))

    def lines(self):
        lines = [line for message in self.shown() for line in self.text(message).split("\n")]
        return [line for line in lines if not MARKER.match(line)]

    def catch_up(self, other):
        """Wait for a later line of `other`'s: whatever they said before has then been dealt with."""
        other.say(marker := f"marker-{secrets.token_hex(4)}")
        self.sees(marker)


class TelegramSeat(Seat):
    def __init__(self, api, where, user):
        self.api, self.where, self.user, self.name = api, where, user, user.name
        self._since = None

    def say(self, text="", **options):
        return self.api.say(self.where, self.user, text, **options)

    def edit(self, message, text):
        self.api.edit(message, text)

    def press(self, message, button):
        """Returns what the bot shows to whoever pressed."""
        return self.api.wait_for_answer(self.api.press(message, self.user, button), timeout=PATIENCE)

    def sees(self, text, *, after=None):
        return self.api.wait_for_message(self.where, text, after=after or self._since, timeout=PATIENCE)

    def shown(self):
        return self.api.sent(self.where, after=self._since)

    def forget(self):
        self._since = (self.api.sent(self.where) or [None])[-1]

    def until(self, condition, what="a condition"):
        return self.api.wait_for(condition, what, timeout=PATIENCE)

    def text(self, message):
        return message.text

    def at(self, where):
        return TelegramSeat(self.api, where, self.user)

    def in_private(self):
        return self.at(self.user)

    def neighbour(self, name):
        """A new person in the same room."""
        seat = TelegramSeat(self.api, self.where, self.api.user(name, f"user{secrets.token_hex(3)}"))
        seat.forget()
        return seat


class MatrixSeat(Seat):
    def __init__(self, player, room, bot_id, name):
        self.player, self.room, self.bot_id, self.name = player, room, bot_id, name
        self._since = ""

    def say(self, text, **options):
        return self.player.say(self.room, text, **options)

    def edit(self, event_id, text):
        self.player.edit(self.room, event_id, text)

    def press(self, message, emoji):
        """Like a person, waits for the bot to offer the reaction, and adds theirs to it."""

        def offered():
            reactions = seen.reactions if (seen := self.now(message)) else []
            return next((key for sender, key in reactions if sender == self.bot_id and key.startswith(emoji)), None)

        return self.player.react(self.room, message.id, self.until(offered, emoji))

    def sees(self, text, *, after=""):
        wanted = (lambda message: text.search(message.body)) if isinstance(text, re.Pattern) else text
        return self.player.wait_for(self.room, wanted, sender=self.bot_id, after=after or self._since, timeout=PATIENCE)

    def shown(self):
        ids = [event.get("event_id") for event in self.player.events(self.room)]
        earlier = set(ids[: ids.index(self._since) + 1] if self._since else ())
        return [message for message in self.player.messages(self.room, self.bot_id) if message.id not in earlier]

    def now(self, message):
        """That message as it stands, or None if it is redacted or has yet to arrive."""
        return next((each for each in self.player.messages(self.room) if each.id == message.id), None)

    def forget(self):
        self._since = self.player.events(self.room)[-1]["event_id"]

    def until(self, condition, what="a condition"):
        return self.player.wait_until(condition, what, timeout=PATIENCE)

    def text(self, message):
        return message.body

    def at(self, room):
        return MatrixSeat(self.player, room, self.bot_id, self.name)

    def in_private(self):
        """Waits for the bot to open the chat."""
        return self.at(self.player.wait_for_direct(self.bot_id, timeout=PATIENCE))


@dataclass
class Table:
    """Marta owns the Telegram group and narrates. Beto owns the Matrix room."""

    marta: TelegramSeat
    beto: MatrixSeat

    def settle(self):
        self.beto.catch_up(self.marta)
        self.marta.catch_up(self.beto)

    def forget(self):
        self.settle()
        self.marta.forget()
        self.beto.forget()


def code_in(seat, message):
    return CODE.search(seat.text(message))[1]


def link(narrator, admin):
    """Bring `admin`'s room to `narrator`'s table."""
    code = code_in(narrator, narrator.ask("/vincular", "10 minutos"))
    admin.ask(f"/vincular {code}", "Petición enviada")
    narrator.ask("/vincular aceptar", "se sienta a la mesa")
    admin.sees("se sienta a la mesa")
