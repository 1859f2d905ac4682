"""The connection to the Bot API: logging in, and its failures as the core's errors."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from httpx import InvalidURL
from telegram import Bot
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from senescal.adapter import Rejected, RoomClosed, RoomMoved, SetupError, TooLarge, Unavailable
from senescal_telegram._settings import OFFICIAL_URL, TelegramSettings

BAD_TOKEN = "Telegram does not accept the token: copy it from @BotFather into SENESCAL_TELEGRAM__TOKEN."

# Telegram has no error codes finer than 400, so its descriptions are all there is to go by. Only their start is
# matched, because the rest may quote what a person wrote, such as a link.
_ROOM_CLOSED = re.compile(
    r"chat not found|peer_id_invalid|channel_private|(the )?(group |supergroup )?chat was (deactivated|deleted)"
    r"|have no rights to send|not enough rights to send text|need administrator rights"
    r"|chat_write_forbidden|chat_restricted|chat_send_plain_forbidden"
    r"|topic_closed|topic_deleted|message thread not found",
    re.IGNORECASE,
)
_TOO_LARGE = re.compile(r"(request entity|content) too large|file is too big", re.IGNORECASE)
_ALREADY_DONE = re.compile(r"message is not modified|message to delete not found", re.IGNORECASE)
# A proxy's error page may quote the path it was asked for.
_SECRET = re.compile(r"https?://\S+|\d+(?::|%3A|&#58;)[\w-]{8,}", re.IGNORECASE)
_REASON_LENGTH = 200

_TOKEN_SHAPE = re.compile(r"\d+:[\w-]+", re.ASCII)
# Longer than the library's time-outs, because a send that times out and is repeated may show twice.
TIMEOUT_SECONDS = 20.0
_UPLOAD_SECONDS = 240.0
_BAD_PROXY = "Cannot use the proxy settings. Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY."
_BAD_URL = (
    "No Bot API server answers at SENESCAL_TELEGRAM__API_URL. Give it the server's root, with no /bot, or unset it."
)


class TokenRefused(Unavailable):
    """Fatal at login. Later it is an outage, so that messages wait until the operator fixes the token."""

    def __init__(self) -> None:
        super().__init__(BAD_TOKEN, account_wide=True)


async def log_in(settings: TelegramSettings) -> Bot:
    """A bot that Telegram has recognised. The caller must shut it down."""
    token = settings.token.get_secret_value()
    if not _TOKEN_SHAPE.fullmatch(token):
        raise SetupError(BAD_TOKEN)
    _silence_libraries()
    root, http = settings.api_url, _client()
    bot = Bot(token, f"{root}/bot", f"{root}/file/bot", request=http, get_updates_request=http)
    try:
        await _greet(bot, own_server=root != OFFICIAL_URL)
    except BaseException:
        await bot.shutdown()
        raise
    return bot


async def _greet(bot: Bot, *, own_server: bool) -> None:
    try:
        with account_errors():
            try:
                await bot.initialize()
            except InvalidToken as error:
                # The library blames the token for any 401 or 404. Telegram's own refusal is JSON: "Unauthorized".
                refusal = error.__cause__ or error
                of_the_token = str(refusal).startswith("Unauthorized") and not refusal.__cause__
                raise SetupError(BAD_TOKEN if of_the_token or not own_server else _BAD_URL) from None
    except (KeyError, TypeError, AttributeError):  # JSON from some other service
        if not own_server:
            raise
        raise SetupError(_BAD_URL) from None
    except Unavailable as error:
        if not own_server:
            raise
        raise Unavailable(f"{error}, at SENESCAL_TELEGRAM__API_URL", error.retry_after) from None


def _client() -> HTTPXRequest:
    """The library's own client, which takes its proxies and certificates from the environment."""
    try:
        return HTTPXRequest(
            connect_timeout=TIMEOUT_SECONDS,
            read_timeout=TIMEOUT_SECONDS,
            write_timeout=TIMEOUT_SECONDS,
            pool_timeout=TIMEOUT_SECONDS,
            media_write_timeout=_UPLOAD_SECONDS,
        )
    except OSError:
        raise SetupError("Cannot read the trusted certificates. Check SSL_CERT_FILE.") from None
    except (ValueError, InvalidURL):  # The error's text may hold the proxy's password.
        raise SetupError(_BAD_PROXY) from None


def _silence_libraries() -> None:
    # They log URLs and error pages, and every URL holds the token.
    for name in ("telegram", "httpx", "httpcore"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    # We call getUpdates and read `retry_after` this way on purpose: see `Poller._fetch` and `_outage`.
    for message in (r"Please use 'Bot\.getUpdates'", r".*attribute `retry_after`"):
        warnings.filterwarnings("ignore", message, PTBUserWarning)


@contextmanager
def room_errors() -> Iterator[None]:
    """Wraps a call about a room, a message or a file. Work that was already done is a success."""
    try:
        yield
    except TelegramError as error:
        if not _ALREADY_DONE.match(error.message):
            raise _refusal(error) or _outage(error) from None


@contextmanager
def account_errors() -> Iterator[None]:
    """Wraps a call about the bot itself, where all that can be done about a failure is to wait."""
    try:
        yield
    except TelegramError as error:
        raise _outage(error) from None


def _refusal(error: TelegramError) -> Exception | None:
    if isinstance(error, ChatMigrated):
        return RoomMoved(str(error.new_chat_id))
    if isinstance(error, Forbidden) or _ROOM_CLOSED.match(error.message):
        return RoomClosed(_reason(error))
    if _TOO_LARGE.match(error.message):  # A 413 comes as a NetworkError, but no retry would help.
        return TooLarge(_reason(error))
    if isinstance(error, BadRequest):
        return Rejected(_reason(error))
    return None


def _outage(error: TelegramError) -> Unavailable:
    if isinstance(error, InvalidToken):
        return TokenRefused()
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
        return Unavailable("Telegram's rate limit was reached", seconds)
    if isinstance(error, Conflict):
        if "webhook" in error.message.lower():
            return Unavailable("a webhook is set for this bot: `senescal doctor` says how to remove it")
        return Unavailable("a second poller is using this token: stop the other copy of the bot")
    return Unavailable(_reason(error))


def _reason(error: TelegramError) -> str:
    """The error's text, with the token left out."""
    return " ".join(_SECRET.sub("…", error.message).split())[:_REASON_LENGTH]
