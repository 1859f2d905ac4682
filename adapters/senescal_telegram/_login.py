"""Opening a connection to the Bot API."""

import logging
import re
import warnings

from telegram import Bot
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from senescal.adapter import SetupError
from senescal_telegram._errors import BAD_TOKEN, TokenRefused, account_errors
from senescal_telegram._settings import TelegramSettings

_TOKEN_SHAPE = re.compile(r"\d+:[\w-]+", re.ASCII)
_CONNECTIONS = 32
# Generous, because a send that times out and is repeated may show twice.
_TIMEOUT = 20.0
_UPLOAD_TIMEOUT = 120.0


async def log_in(settings: TelegramSettings) -> Bot:
    """A bot that Telegram has recognised. The caller owes it a `shutdown`."""
    token = settings.token.get_secret_value()
    if not _TOKEN_SHAPE.fullmatch(token):
        raise SetupError(BAD_TOKEN)
    _quieten_libraries()
    bot = _new_bot(token, settings.api_url)
    try:
        with account_errors():
            await bot.initialize()
    except BaseException as error:
        await bot.shutdown()
        if isinstance(error, TokenRefused):
            raise SetupError(BAD_TOKEN) from None
        raise
    return bot


def _new_bot(token: str, api_url: str) -> Bot:
    connections = HTTPXRequest(
        connection_pool_size=_CONNECTIONS,
        connect_timeout=_TIMEOUT,
        read_timeout=_TIMEOUT,
        write_timeout=_TIMEOUT,
        pool_timeout=_TIMEOUT,
        media_write_timeout=_UPLOAD_TIMEOUT,
    )
    return Bot(
        token,
        base_url=f"{api_url}/bot",
        base_file_url=f"{api_url}/file/bot",
        request=connections,
        get_updates_request=connections,
    )


def _quieten_libraries() -> None:
    # They log URLs and error pages, and every URL holds the token.
    for name in ("httpcore", "httpx", "telegram"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    # Both are deliberate: see `Poller._fetch` and `_errors._outage`.
    for message in (r"Please use 'Bot\.getUpdates'", r".*attribute `retry_after`"):
        warnings.filterwarnings("ignore", message, PTBUserWarning)
