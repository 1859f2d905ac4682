"""Requests to the homeserver, each tried once, and their failures as the core's errors.

They use nio's lowest-level call, because its other calls sleep and retry, move the sync token before a batch
is stored, fail a whole batch for one odd event, and swallow the errors of sharing a room key.
No error message repeats a URL or a response body, since either may hold a secret.
"""

import json
import logging
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

from aiohttp import ClientError, ClientResponse
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from nio import AsyncClient

from senescal.adapter import Rejected, RoomClosed, SetupError, TooLarge, Unavailable
from senescal_matrix._events import Json, encode, text

_MESSAGE_INTERVAL = 5.0
"""The longest wait that Synapse's default limit on messages asks for."""
_ACCOUNT_IS_BARRED = ("M_USER_SUSPENDED", "M_CONSENT_NOT_GIVEN", "M_RESOURCE_LIMIT_EXCEEDED", "M_USER_LOCKED")

TIMEOUT = 60.0


class LoggedOut(Unavailable):
    """The access token is not accepted. Outgoing messages wait while the next poll logs in again."""


class Refused(Rejected):
    """A 4xx answer, for the callers that expect a certain one."""

    def __init__(self, reason: str, status: int, code: str, explanation: str = "") -> None:
        super().__init__(reason)
        self.status = status
        self.code = code
        self.explanation = explanation
        """The server's own words, which may quote the request."""

    @property
    def may_pass(self) -> bool:
        """Whether the server's admin, and not our settings, must mend it."""
        return self.code in _ACCOUNT_IS_BARRED

    @property
    def may_be_about_the_content(self) -> bool:
        """A spam filter answers 403, as does a room that the bot may not write in."""
        return self.status == 403 and self.code not in _ACCOUNT_IS_BARRED


def silence_libraries() -> None:
    """nio logs the content of events, and its key store logs keys."""
    for name in ("nio", "peewee"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)


def endpoint(*segments: str, api: str = "client/v3", **query: str | int) -> str:
    path = "/".join([quote(segment, safe="") for segment in segments])
    return f"/_matrix/{api}/{path}" + (f"?{urlencode(query)}" if query else "")


class Homeserver:
    def __init__(self, url: str) -> None:
        self.token = ""
        self.url = url
        self._clients: dict[str, AsyncClient] = {}

    @property
    def _client(self) -> AsyncClient:
        """One for each URL, since the proxy depends on it and a login may lead to another."""
        if self.url not in self._clients:
            self._clients[self.url] = AsyncClient(self.url, proxy=_proxy_for(self.url))
        return self._clients[self.url]

    async def get(self, path: str, *, time_limit: float = TIMEOUT) -> Json:
        return await self.call("GET", path, time_limit=time_limit)

    async def get_list(self, path: str) -> list[Json]:
        async with self.request("GET", path) as response:
            with suppress(ValueError):
                if isinstance(items := json.loads(await response.read()), list):
                    return [each for each in items if isinstance(each, dict)]
        raise Unavailable("the homeserver's answer is not a list")

    async def post(self, path: str, body: Json) -> Json:
        return await self.call("POST", path, encode(body))

    async def put(self, path: str, body: Json) -> Json:
        return await self.call("PUT", path, encode(body))

    async def call(
        self,
        method: str,
        path: str,
        data: bytes | None = None,
        *,
        mime: str = "application/json",
        time_limit: float = TIMEOUT,
    ) -> Json:
        async with self.request(method, path, data, mime=mime, time_limit=time_limit) as response:
            answer = await _json_of(response)
        if answer is None:
            raise Unavailable("the homeserver's answer is not JSON")
        return answer

    @asynccontextmanager
    async def request(
        self,
        method: str,
        path: str,
        data: bytes | None = None,
        *,
        mime: str = "application/json",
        time_limit: float = TIMEOUT,
    ) -> AsyncIterator[ClientResponse]:
        """A successful response, still to be read. `time_limit` covers the reading too."""
        headers = {"Content-Type": mime}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        with _over_the_network():
            async with await self._client.send(method, path, data, headers, timeout=time_limit) as response:
                if response.status >= 300:
                    body = await _json_of(response) or {}
                    wait, is_event = response.headers.get("Retry-After", ""), "/send/" in path or "/redact/" in path
                    raise from_response(response.status, body, wait, sending_event=is_event)
                yield response

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()


def _proxy_for(url: str) -> str | None:
    parts, proxies = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(parts.netloc) else proxies.get(parts.scheme) or proxies.get("all")
    if proxy and "://" not in proxy:
        proxy = f"http://{proxy}"
    with suppress(ValueError):  # Its text may hold the proxy's password.
        if not proxy or (urlsplit(proxy).scheme in ("http", "socks4", "socks5") and urlsplit(proxy).port):
            return proxy
    raise SetupError(
        "Matrix cannot use the proxy settings. Give HTTPS_PROXY as http://HOST:PORT or socks5://HOST:PORT."
    )


async def _json_of(response: ClientResponse) -> Json | None:
    try:
        body = json.loads(await response.read())
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def from_response(status: int, body: Json, retry_header: str, *, sending_event: bool) -> Exception:
    code = text(body, "errcode")
    code = code if re.fullmatch(r"[A-Z_.]{1,60}", code) else ""
    reason = f"the homeserver answered {status} {code}".rstrip()
    if status == 429:
        wait = _retry_after(body, retry_header)
        # New rooms, invites and uploads have slow limits of their own, which must hold up no other room.
        # But a short wait means that they met the account's limit on messages, so they must queue with every room.
        limits_messages = sending_event or (wait is not None and wait <= _MESSAGE_INTERVAL)
        return Unavailable(reason, wait, account_wide=limits_messages)
    if status == 413:
        return TooLarge(reason)
    # A refusal with no Matrix code comes from a proxy or a firewall in front of the homeserver, and may pass.
    # A request for interactive authentication has none either.
    if status >= 500 or status == 408 or not (code or "flows" in body):
        return Unavailable(reason)
    if status == 401 and code in _ACCOUNT_IS_BARRED:
        return Unavailable(reason, account_wide=True)
    if status == 401:
        return LoggedOut(reason, account_wide=True)
    return Refused(reason, status, code, text(body, "error"))


def _retry_after(body: Json, header: str) -> float | None:
    if isinstance(milliseconds := body.get("retry_after_ms"), int):
        return milliseconds / 1000
    return float(header) if header.isdecimal() else None


@contextmanager
def _over_the_network() -> Iterator[None]:
    try:
        yield
    except (ClientError, OSError, EOFError, ProxyError, ProxyConnectionError, ProxyTimeoutError) as error:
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
