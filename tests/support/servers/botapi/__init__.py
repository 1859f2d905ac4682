"""A strict local Bot API server, for the real python-telegram-bot to talk to.

    with BotApi() as api:                     # give the bot api.url and api.token
        ana = api.user("Ana", "ana")
        group = api.group("Mesa", ana)
        api.say(group, ana, "/t 5")
        result = api.wait_for_message(group, "éxito")

Where Telegram would quietly drop something, such as a badly nested entity, this server refuses the call.
"""

from tests.support.servers.botapi.control import BotApi
from tests.support.servers.botapi.model import Chat, Message, Press, Topic, Upload, User, entity

__all__ = ["BotApi", "Chat", "Message", "Press", "Topic", "Upload", "User", "entity"]
