"""Everything the server knows, and what of it the bot is told."""

import threading
import time
from collections import Counter
from itertools import count

from tests.support.servers.botapi.faults import Faults, RateLimits
from tests.support.servers.botapi.model import Chat, Message
from tests.support.servers.botapi.updates import Updates
from tests.support.servers.botapi.wire import COMMAND, chat_json, member_json, message_json, user_json

_SERVICE_FIELDS = {
    "forum_topic_created",
    "left_chat_member",
    "migrate_from_chat_id",
    "migrate_to_chat_id",
    "new_chat_members",
}


class World:
    """Shared by the server's thread and the test's: hold `changed` to touch it."""

    def __init__(self, bot, token, *, privacy, rate_limits):
        self.changed = threading.Condition()
        self.bot = bot
        self.token = token
        self.privacy = privacy
        self.updates = Updates(self.changed)
        self.faults = Faults()
        self.limits = RateLimits(rate_limits)
        self.serial = count(1001)
        self.users = {bot.id: bot}
        self.chats = {}
        self.files = {}
        self.presses = {}
        self.menus = {}
        self.avatar = b"set by its owner"
        self.admin_menus = {}
        self.ephemeral = set()
        self.self_hosted = False
        self.local_dir = None
        self.history = []
        self.dropped = []
        self.refused = []
        self.calls = Counter()

    def new_chat(self, kind, title, *, is_forum=False):
        chat_id = -next(self.serial) - (0 if kind == "group" else 10**12)
        self.chats[chat_id] = Chat(chat_id, kind, title, is_forum)
        return self.chats[chat_id]

    def store(self, message):
        message.chat.messages.append(message)
        message.id = len(message.chat.messages)
        self.history.append(message)
        if message.file:
            message.file.id = message.file.id or f"file-{next(self.serial)}"
            self.files[message.file.id] = message.file
        return message

    def deliver(self, message, kind="message"):
        if message.chat.holds(self.bot) and self._bot_hears(message):
            message.update = self.updates.push(kind, message_json(message))
        return message

    def announce(self, chat, sender, **service):
        return self.deliver(self.store(Message(chat, sender, extra=service)))

    def set_status(self, chat, user, status, by):
        before, chat.statuses[user.id] = chat.status(user), status
        if before != status and (user == self.bot or chat.is_admin(self.bot)):
            change = {
                "chat": chat_json(chat),
                "from": user_json(by),
                "date": int(time.time()),
                "old_chat_member": member_json(user, before),
                "new_chat_member": member_json(user, status),
            }
            self.updates.push("my_chat_member" if user == self.bot else "chat_member", change)

    def _bot_hears(self, message):
        chat = message.chat
        if not self.privacy or chat.type == "private" or chat.is_admin(self.bot):
            return True
        if _SERVICE_FIELDS & message.extra.keys():
            return True
        return self._addressee(message) == self.bot.username.lower()

    def _addressee(self, message):
        """The one bot in privacy mode that gets a message. A reply decides it before a command does."""
        if target := message.reply_to:
            addressee = target.sender.username.lower() if _from_a_bot(target) else self._addressee(target)
            if addressee:
                return addressee
        if not (command := COMMAND.match(message.text)):
            return ""
        bots = [earlier.sender.username for earlier in message.chat.messages[: message.id] if _from_a_bot(earlier)]
        return (command[0].partition("@")[2] or "".join(bots[-1:])).lower()


def _from_a_bot(message):
    return message.sender.is_bot and not message.sender_chat
