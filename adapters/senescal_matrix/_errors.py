"""The one place where Matrix's failures become the core's. No message repeats a URL or a response body."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import ClientError

from senescal.adapter import Rejected, RoomClosed, TooLarge, Unavailable
from senescal_matrix._events import Json, text

_MESSAGE_INTERVAL = 5.0
"""The longest wait that Synapse's default limit on messages asks for."""
_ACCOUNT_IS_BARRED = ("M_USER_SUSPENDED", "M_CONSENT_NOT_GIVEN", "M_RESOURCE_LIMIT_EXCEEDED")


class LoggedOut(Unavailable):
    """The access token is not accepted. Outgoing messages wait while the next poll logs in again."""


class Refused(Rejected):
    """A 4xx answer, for the callers that expect a certain one."""

    def __init__(self, reason: str, status: int, code: str) -> None:
        super().__init__(reason)
        self.status = status
        self.code = code

    @property
    def may_be_about_the_content(self) -> bool:
        """A spam filter answers 403, as does a room that the bot may not write in."""
        return self.status == 403 and self.code not in _ACCOUNT_IS_BARRED


def from_response(status: int, body: Json, retry_header: str, *, sending_event: bool) -> Exception:
    code = text(body, "errcode")
    code = code if re.fullmatch(r"[A-Z_.]{1,60}", code) else ""
    reason = f"the homeserver answered {status} {code}".rstrip()
    if status == 429:
        wait = _retry_after(body, retry_header)
        # New rooms, invites and uploads have slow limits of their own, which must hold up no other room.
        # They may also meet the limit on messages, where they must take their turn or never get one.
        limits_messages = sending_event or (wait is not None and wait <= _MESSAGE_INTERVAL)
        return Unavailable(reason, wait, account_wide=limits_messages)
    if status == 401:
        return LoggedOut(reason, account_wide=True)
    if status == 413:
        return TooLarge(reason)
    # A 404 with no Matrix code comes from a proxy whose homeserver is down.
    if status >= 500 or status == 408 or (status == 404 and not code):
        return Unavailable(reason)
    return Refused(reason, status, code)


def _retry_after(body: Json, header: str) -> float | None:
    if isinstance(milliseconds := body.get("retry_after_ms"), int):
        return milliseconds / 1000
    return float(header) if header.isdecimal() else None


@contextmanager
def over_the_network() -> Iterator[None]:
    try:
        yield
    except (ClientError, OSError) as error:
        # aiohttp's errors carry the request, and with it the token.
        raise Unavailable(f"cannot reach the homeserver ({type(error).__name__})") from None


@contextmanager
def writing_to_a_room() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if error.status == 403:
            raise RoomClosed(str(error)) from None
        raise
