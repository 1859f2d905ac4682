"""Opening a connection to the Bot API."""

import logging
import re
import warnings

from telegram import Bot
from telegram.warnings import PTBUserWarning

from senescal.adapter import SetupError
from senescal_telegram._errors import BAD_TOKEN, TokenRefused, account_errors
from senescal_telegram._http import Http
from senescal_telegram._settings import TelegramSettings

_TOKEN_SHAPE = re.compile(r"\d+:[\w-]+", re.ASCII)


async def log_in(settings: TelegramSettings) -> Bot:
    """A bot that Telegram has recognised. The caller owes it a `shutdown`."""
    token = settings.token.get_secret_value()
    if not _TOKEN_SHAPE.fullmatch(token):
        raise SetupError(BAD_TOKEN)
    _quieten_the_library()
    root, http = settings.api_url, Http(settings.api_url)
    bot = Bot(token, f"{root}/bot", f"{root}/file/bot", request=http, get_updates_request=http)
    try:
        with account_errors():
            await bot.initialize()
    except BaseException as error:
        await bot.shutdown()
        if isinstance(error, TokenRefused):
            raise SetupError(BAD_TOKEN) from None
        raise
    return bot


def _quieten_the_library() -> None:
    # It logs URLs and error pages, and every URL holds the token.
    logging.getLogger("telegram").setLevel(logging.CRITICAL)
    # Both are deliberate: see `Poller._fetch` and `_errors._outage`.
    for message in (r"Please use 'Bot\.getUpdates'", r".*attribute `retry_after`"):
        warnings.filterwarnings("ignore", message, PTBUserWarning)
