"""Asking who is what in a group. Telegram promises an answer about one member only to a bot that is an admin."""

from contextlib import suppress

from telegram import Bot, ChatMember

from senescal.adapter import Rejected
from senescal_telegram._errors import room_errors


async def is_admin(bot: Bot, address: str, user: int) -> bool:
    status = await status_of(bot, address, user)
    if status not in (None, ChatMember.LEFT):
        return status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
    with suppress(Rejected), room_errors():
        return any(admin.user.id == user for admin in await bot.get_chat_administrators(address))
    return False


async def status_of(bot: Bot, address: str, user: int) -> str | None:
    """`None` if Telegram will not say."""
    with suppress(Rejected), room_errors():
        return (await bot.get_chat_member(address, user)).status
    return None
