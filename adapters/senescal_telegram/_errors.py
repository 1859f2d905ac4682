"""python-telegram-bot's errors as the core's, with the token left out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from senescal.adapter import Rejected, RoomClosed, RoomMoved, TooLarge, Unavailable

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


class TokenRefused(Unavailable):
    """Fatal at login. Later it is an outage, so that messages wait until the operator fixes the token."""

    def __init__(self) -> None:
        super().__init__(BAD_TOKEN, account_wide=True)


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
    return " ".join(_SECRET.sub("…", error.message).split())[:_REASON_LENGTH]
