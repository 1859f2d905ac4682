"""Requests to the homeserver, each tried once.

They use nio's lowest-level call, because its other calls sleep and retry, move the sync token before a batch
is stored, fail a whole batch for one odd event, and swallow the errors of sharing a room key.
"""

import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote, urlencode

from aiohttp import ClientResponse
from nio import AsyncClient

from senescal.adapter import Unavailable
from senescal_matrix import _errors
from senescal_matrix._events import Json, encode

TIMEOUT = 60.0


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
        self._client = AsyncClient(url)

    @property
    def url(self) -> str:
        return str(self._client.homeserver)

    @url.setter
    def url(self, url: str) -> None:
        self._client.homeserver = url

    async def get(self, path: str, *, time_limit: float = TIMEOUT) -> Json:
        return await self.call("GET", path, time_limit=time_limit)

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
        with _errors.over_the_network():
            async with await self._client.send(method, path, data, headers, timeout=time_limit) as response:
                if response.status >= 300:
                    body = await _json_of(response) or {}
                    wait, is_event = response.headers.get("Retry-After", ""), "/send/" in path or "/redact/" in path
                    raise _errors.from_response(response.status, body, wait, sending_event=is_event)
                yield response

    async def close(self) -> None:
        await self._client.close()


async def _json_of(response: ClientResponse) -> Json | None:
    try:
        body = json.loads(await response.read())
    except ValueError:
        return None
    return body if isinstance(body, dict) else None
