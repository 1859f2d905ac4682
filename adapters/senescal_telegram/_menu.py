"""The list of commands that Telegram offers after a slash."""

import re

import structlog
from telegram import Bot, BotCommand, BotCommandScopeAllChatAdministrators
from telegram.constants import BotCommandLimit

from senescal.adapter import Port, Unavailable
from senescal_telegram._errors import account_errors

log = structlog.get_logger()

_NAME = re.compile(r"[a-z0-9_]{1,32}")
# Telegram refuses a menu whose text is too long in all. It gives no figure: other bots report 4 to 5 KB.
_MOST_BYTES = 4000
_ELLIPSIS = "…"


async def publish(bot: Bot, port: Port) -> None:
    """Best effort: commands work without a menu."""
    for language, shown_to in (("es", None), ("en", "en")):
        for scope in (None, BotCommandScopeAllChatAdministrators()):
            commands = _fitted(port.menu(language, narrator=scope is not None))
            try:
                with account_errors():
                    await bot.set_my_commands(commands, scope, language_code=shown_to)
            except Unavailable as error:
                log.warning("could not publish the Telegram menu", language=language, reason=str(error))


def _fitted(menu: list[tuple[str, str]]) -> list[BotCommand]:
    """To fit the size, the longest descriptions are cut and no command is dropped."""
    entries = [(name, summary.strip() or name) for name, summary in menu if _NAME.fullmatch(name)]
    del entries[BotCommandLimit.MAX_COMMAND_NUMBER :]
    room = _MOST_BYTES - sum(len(name) for name, _ in entries)
    sizes = [len(summary.encode()) for _, summary in entries]
    longest = int(BotCommandLimit.MAX_DESCRIPTION)
    while sum(min(size, longest) for size in sizes) > room:
        longest -= 1
    return [BotCommand(name, _cut(summary, longest)) for name, summary in entries]


def _cut(text: str, most_bytes: int) -> str:
    encoded = text.encode()
    if len(encoded) <= most_bytes:
        return text
    return encoded[: most_bytes - len(_ELLIPSIS.encode())].decode(errors="ignore") + _ELLIPSIS
