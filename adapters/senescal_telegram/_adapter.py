"""The adapter that the core drives, with its questions about members and its menu of commands."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import structlog
from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    CallbackQuery,
    ChatMember,
    InputProfilePhotoStatic,
)
from telegram.constants import BotCommandLimit

from senescal.adapter import (
    BOT_AVATAR,
    Adapter,
    Attachment,
    Button,
    Finding,
    Place,
    Port,
    Post,
    Rate,
    Rejected,
    Unavailable,
)
from senescal_telegram import _posts
from senescal_telegram._connection import account_errors, log_in, room_errors
from senescal_telegram._doctor import diagnose
from senescal_telegram._downloads import fetch
from senescal_telegram._poller import Poller
from senescal_telegram._settings import TelegramSettings
from senescal_telegram._updates import START_PARAMETER, is_in

_COMMAND_NAME = re.compile(r"[a-z0-9_]{1,32}")
# Telegram refuses a menu whose text is too long in all. It gives no figure: other bots report 4 to 5 KB.
_MOST_MENU_BYTES = 4000
_ELLIPSIS = "…"

_ACCOUNT_RATES = (Rate(1 / 30, burst=5),)  # Without a burst, time lost to a late timer is never made up.
_PRIVATE_RATES = (Rate(1.0),)
_GROUP_RATES = (Rate(3.75, burst=4), Rate(1.0))  # 4 at once and 16 more make Telegram's 20 a minute.

log = structlog.get_logger()


class _Connection(NamedTuple):
    bot: Bot
    poller: Poller


class TelegramAdapter(Adapter):
    keeps_a_connection = False

    def __init__(self, settings: TelegramSettings) -> None:
        self.account_rates = _ACCOUNT_RATES if settings.pace else ()
        self._settings = settings
        self._connection: _Connection | None = None
        self._cleanup = AsyncExitStack()
        self._username = ""

    @property
    def _open(self) -> _Connection:
        if self._connection is None:
            raise Unavailable("not connected to Telegram", account_wide=True)
        return self._connection

    async def connect(self, port: Port) -> None:
        await self.close()
        bot = await self._cleanup.enter_async_context(await log_in(self._settings))
        poller = Poller(bot, port, settle_seconds=1.0 if self._settings.pace else 0.0)
        self._connection = _Connection(bot, poller)
        self._username = bot.username
        await _publish_menu(bot, port)
        await _set_avatar(bot)

    async def poll(self) -> None:
        await self._open.poller.poll()

    async def close(self) -> None:
        self._connection = None
        await self._cleanup.aclose()

    async def send(self, place: Place, post: Post) -> str:
        return await _posts.send(self._open.bot, place, post)

    async def edit(self, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
        await _posts.edit(self._open.bot, place, message_id, post, caption=caption)

    async def delete(self, place: Place, message_id: str, transaction: str) -> None:
        await _posts.delete(self._open.bot, place, message_id)

    async def set_buttons(self, place: Place, message_id: str, buttons: Sequence[Button], offer: str) -> None:
        await _posts.set_buttons(self._open.bot, place, message_id, buttons, offer)

    async def pin(self, place: Place, message_id: str, *, pinned: bool) -> None:
        await _posts.pin(self._open.bot, place, message_id, pinned=pinned)

    async def acknowledge(self, receipt: str, text: str) -> None:
        shown = _shorten(text, CallbackQuery.MAX_ANSWER_TEXT_LENGTH)
        with room_errors():
            await self._open.bot.answer_callback_query(receipt, shown or None)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await fetch(self._open.bot, attachment, limit)

    async def is_admin(self, place: Place, account: str) -> bool:
        if place.private:
            return account == place.address
        return account.isdecimal() and await _is_admin(self._open.bot, place.address, int(account))

    async def is_member(self, place: Place, account: str) -> bool | None:
        bot, user = self._open.bot, int(account)
        member = await _member(bot, place.address, user)
        if member and member.status != ChatMember.LEFT:
            return is_in(member)
        # Telegram may say "left" of a real member, or nothing, to a bot that is no admin. It still lists the admins.
        return True if await _is_listed_admin(bot, place.address, user) else None

    async def hears_chat(self, place: Place) -> bool:
        bot = self._open.bot
        if place.private or bot.can_read_all_group_messages:
            return True
        with account_errors():  # Privacy mode may have been turned off since the login.
            me = await bot.get_me()
        return me.can_read_all_group_messages or await self.is_admin(place, str(me.id))

    def rates(self, place: Place) -> Sequence[Rate]:
        if not self._settings.pace:
            return ()
        return _PRIVATE_RATES if place.private else _GROUP_RATES

    def private_link(self) -> str:
        return f"https://t.me/{self._username}?start={START_PARAMETER}" if self._username else ""

    async def diagnose(self, data_dir: Path) -> list[Finding]:
        return await diagnose(self._settings)


def _shorten(text: str, max_units: int) -> str:
    encoded = text.encode("utf-16-le", "replace")
    if len(encoded) <= max_units * 2:
        return text
    return encoded[: (max_units - 1) * 2].decode("utf-16-le", "ignore") + "…"


async def _is_admin(bot: Bot, address: str, user: int) -> bool:
    if (member := await _member(bot, address, user)) and member.status != ChatMember.LEFT:
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
    return await _is_listed_admin(bot, address, user)


async def _is_listed_admin(bot: Bot, address: str, user: int) -> bool:
    with suppress(Rejected), room_errors():
        return any(admin.user.id == user for admin in await bot.get_chat_administrators(address))
    return False


async def _member(bot: Bot, address: str, user: int) -> ChatMember | None:
    """`None` if Telegram will not say. It promises an answer about one member only to a bot that is an admin."""
    with suppress(Rejected), room_errors():
        return await bot.get_chat_member(address, user)
    return None


async def _set_avatar(bot: Bot) -> None:
    """Only if it has none. The next start tries again after a failure."""
    with suppress(Rejected, Unavailable), room_errors():
        if not (await bot.get_user_profile_photos(bot.id, limit=1)).total_count:
            await bot.set_my_profile_photo(InputProfilePhotoStatic(await asyncio.to_thread(BOT_AVATAR.read_bytes)))


async def _publish_menu(bot: Bot, port: Port) -> None:
    """Set the list that Telegram offers after a slash. A failure is only logged, since commands work without it."""
    for language, shown_to in (("es", None), ("en", "en")):
        for scope in (None, BotCommandScopeAllChatAdministrators()):
            commands = [
                # Only its sender and the bot see an ephemeral command. The field is newer than the library.
                BotCommand(name, summary, api_kwargs={"is_ephemeral": True} if port.is_secret(name) else None)
                for name, summary in _fitted(port.menu(language, narrator=scope is not None))
            ]
            try:
                with account_errors():
                    await bot.set_my_commands(commands, scope, language_code=shown_to)
            except Unavailable as error:
                log.warning("could not publish the Telegram menu", language=language, reason=str(error))


def _fitted(menu: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """To fit the size, the longest descriptions are cut and no command is dropped."""
    entries = [(name, summary.strip() or name) for name, summary in menu if _COMMAND_NAME.fullmatch(name)]
    del entries[BotCommandLimit.MAX_COMMAND_NUMBER :]
    room = _MOST_MENU_BYTES - sum(len(name) for name, _ in entries)
    sizes = [len(summary.encode()) for _, summary in entries]
    longest = int(BotCommandLimit.MAX_DESCRIPTION)
    while sum(min(size, longest) for size in sizes) > room:
        longest -= 1
    return [(name, _cut(summary, longest)) for name, summary in entries]


def _cut(text: str, most_bytes: int) -> str:
    encoded = text.encode()
    if len(encoded) <= most_bytes:
        return text
    return encoded[: most_bytes - len(_ELLIPSIS.encode())].decode(errors="ignore") + _ELLIPSIS
