"""What people do on Telegram. `where` is a group, a topic, or a user for their chat with the bot."""

import time
from functools import wraps

from tests.support.servers.botapi.model import Chat, Message, Press, Topic, User, units
from tests.support.servers.botapi.wire import chat_json, message_json, user_json

_ANONYMOUS_ADMIN = User(1087968824, "Group", "GroupAnonymousBot", is_bot=True)
_LONGEST_TEXT, _LONGEST_CAPTION = 4096, 1024
_CHANNEL = User(136817688, "Channel", "Channel_Bot", is_bot=True)


def locked(method):
    @wraps(method)
    def wrapper(self, *args, **kwargs):
        with self._world.changed:
            return method(self, *args, **kwargs)

    return wrapper


class People:
    def __init__(self, world):
        self._world = world
        self.bot = world.bot

    @locked
    def user(self, name, username="", *, is_bot=False):
        user = User(next(self._world.serial), name, username, is_bot)
        self._world.users[user.id] = user
        self._world.chats[user.id] = Chat(user.id, "private", name)
        return user

    @locked
    def group(self, title, owner, *members, kind="supergroup", add_bot=True):
        """`kind` is `supergroup`, `forum`, or `group` for one that can migrate."""
        is_forum = kind == "forum"
        chat = self._world.new_chat("supergroup" if is_forum else kind, title, is_forum=is_forum)
        chat.statuses = {member.id: "member" for member in members} | {owner.id: "creator"}
        if add_bot:
            self.add_bot(chat)
        return chat

    @locked
    def channel(self, title):
        """Only good for `say(..., as_chat=channel)`."""
        return self._world.new_chat("channel", title)

    @locked
    def topic(self, forum, name):
        """In a forum or, given a user, in their chat with the bot."""
        maker, forum = (forum, self._chat(forum)) if isinstance(forum, User) else (self._owner(forum), forum)
        assert forum.is_forum or forum.type == "private", f"{forum} is not a forum"
        created = {"name": name, "icon_color": 0x6FB9F0}
        root = self._world.store(Message(forum, maker, extra={"forum_topic_created": created}))
        root.extra |= {"is_topic_message": True, "message_thread_id": root.id}
        forum.topics[root.id] = Topic(forum, self._world.deliver(root), name)
        return forum.topics[root.id]

    @locked
    def add_bot(self, chat, by=None, *, quietly=False, anonymously=False):
        """With `quietly` there is no update, as if it had happened long ago."""
        if quietly:
            chat.statuses[self.bot.id] = "member"
            return
        by = _ANONYMOUS_ADMIN if anonymously else by or self._owner(chat)
        self._world.set_status(chat, self.bot, "member", by)
        self._world.announce(chat, by, new_chat_members=[user_json(self.bot)])

    @locked
    def kick_bot(self, where):
        """From a group; or, given a user, they block the bot until they next write to it."""
        chat = self._chat(where)
        if chat.type == "private":
            self._world.set_status(chat, self.bot, "kicked", self._world.users[chat.id])
            return
        self._world.announce(chat, self._owner(chat), left_chat_member=user_json(self.bot))
        self._world.set_status(chat, self.bot, "kicked", self._owner(chat))

    @locked
    def set_admin(self, chat, user, admin=True):
        """`user` may be `api.bot`."""
        self._world.set_status(chat, user, "administrator" if admin else "member", self._owner(chat))

    @locked
    def leave(self, chat, user):
        self._world.set_status(chat, user, "left", user)
        return self._world.announce(chat, user, left_chat_member=user_json(user))

    @locked
    def ban(self, supergroup, user):
        """With no service message, as in a large group. Only a bot that is an admin is told."""
        self._world.set_status(supergroup, user, "kicked", self._owner(supergroup))

    @locked
    def migrate(self, group, *, quietly=False):
        """Returns the supergroup. With `quietly`, the bot finds out only when it next sends."""
        assert group.type == "group", "only a group made with kind='group' can migrate"
        world, owner = self._world, self._owner(group)
        group.migrated_to = supergroup = world.new_chat("supergroup", group.title)
        supergroup.statuses = dict(group.statuses)
        if not quietly:
            world.set_status(supergroup, self.bot, supergroup.statuses.pop(self.bot.id), owner)
            world.announce(supergroup, owner, migrate_from_chat_id=group.id)
            world.announce(group, owner, migrate_to_chat_id=supergroup.id)
        return supergroup

    @locked
    def say(self, where, user, text="", *, entities=(), reply_to=None, file=None, from_menu=False, **options):
        """Options: `as_chat`, `forwarded`, `date` in Unix seconds, and any raw field, such as `dice`."""
        chat = self._chat(where)
        assert not chat.migrated_to, "this group has migrated: use the chat that migrate() returned"
        if not chat.holds(user):
            chat.statuses[user.id] = "member"
        if chat.type == "private":
            chat.statuses[self.bot.id] = "member"
        topic = where if isinstance(where, Topic) else None
        message = Message(chat, user, text, list(entities), topic, reply_to, file)
        message.date = options.pop("date", message.date)
        if as_chat := options.pop("as_chat", None):
            message.sender, message.sender_chat = _ANONYMOUS_ADMIN if as_chat is chat else _CHANNEL, as_chat
        if options.pop("forwarded", False):
            options["forward_origin"] = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}
        message.extra = options
        if from_menu:
            return self._send_from_menu(message)
        assert units(text) <= (_LONGEST_CAPTION if file else _LONGEST_TEXT), "no client sends that: use write()"
        return self._world.deliver(self._world.store(message))

    def _send_from_menu(self, message):
        """An ephemeral command is in no chat's history, and has no number there."""
        if message.text.split()[0][1:] not in self._world.ephemeral or message.chat.type == "private":
            return self._world.deliver(self._world.store(message))
        message.extra["ephemeral_message_id"] = next(self._world.serial)
        message.update = self._world.updates.push("message", message_json(message))
        return message

    def write(self, where, user, text):
        """Yields each message as it is sent. Like Telegram Desktop, it cuts a long text at a break past the middle."""
        while units(text) > _LONGEST_TEXT:
            breaks = (text.rfind(each, _LONGEST_TEXT // 2, _LONGEST_TEXT) for each in ("\n", " "))
            end = next((each for each in breaks if each > 0), _LONGEST_TEXT)
            yield self.say(where, user, text[:end])
            text = text[end:].lstrip()
        yield self.say(where, user, text)

    def album(self, where, user, files, caption="", *, captioned=0):
        """Yields each message as it is sent. Only one has the caption: the first picture, or the last document."""
        group = str(next(self._world.serial))
        for number, file in enumerate(files):
            yield self.say(where, user, caption * (number == captioned), file=file, media_group_id=group)

    @locked
    def edit(self, message, text, *, entities=(), date=None):
        message.text, message.entities = text, list(entities)
        message.edit_date = date or time.time()
        message.edits += 1
        return self._world.deliver(message, "edited_message")

    @locked
    def delete(self, message):
        """Bots are not told."""
        message.deleted = True

    @locked
    def press(self, message, user, button):
        """`button` is its emoji, its label, or both."""
        keys = [key for row in message.keyboard for key in row]
        key = next((key for key in keys if button in (key["text"], *key["text"].split(" ", 1))), None)
        assert key, f"no button {button!r} on {message}"
        press = Press(str(next(self._world.serial)))
        self._world.presses[press.id] = press
        gone = {"chat": chat_json(message.chat), "message_id": message.id, "date": 0}
        query = {
            "id": press.id,
            "from": user_json(user),
            "chat_instance": str(message.chat.id),
            "message": gone if message.deleted else message_json(message),
            "data": key["callback_data"],
        }
        press.update = self._world.updates.push("callback_query", query)
        return press

    def _chat(self, where):
        if isinstance(where, User):
            return self._world.chats[where.id]
        return where.chat if isinstance(where, Topic) else where

    def _owner(self, chat):
        owners = [user_id for user_id, status in chat.statuses.items() if status == "creator"]
        return self._world.users[owners[0]] if owners else _ANONYMOUS_ADMIN
