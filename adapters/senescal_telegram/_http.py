"""python-telegram-bot's requests, carried by aiohttp, which is quicker than the library's own httpx."""

import os
import re
import ssl
from io import BytesIO
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import certifi
from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, FormData, TCPConnector
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from senescal.adapter import SetupError

# Generous, because a send that times out and is repeated may show twice.
_SILENCE_SECONDS = 20.0
_UPLOAD_SECONDS = 240.0
"""For the whole of an upload: aiohttp would wait for ever on one that stalls."""
_UNFIT_FOR_A_HEADER = re.compile(r'[\x00-\x1f\x7f"\\]')


class Http(BaseRequest):
    """Open from the start, and closed with the bot."""

    def __init__(self, api_url: str) -> None:
        proxy, trusted = _proxy_for(api_url), _authorities()
        self.session = ClientSession(
            connector=TCPConnector(ssl=trusted),
            cookie_jar=DummyCookieJar(),
            headers={"User-Agent": self.USER_AGENT},
            proxy=proxy,
            timeout=ClientTimeout(connect=_SILENCE_SECONDS, sock_read=_SILENCE_SECONDS),
        )

    @property
    def read_timeout(self) -> float:
        return _SILENCE_SECONDS

    async def initialize(self) -> None:
        """Connections open as they are needed."""

    async def shutdown(self) -> None:
        await self.session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        timeout = ClientTimeout(
            total=_UPLOAD_SECONDS if request_data and request_data.contains_files else None,
            connect=_SILENCE_SECONDS,
            sock_read=read_timeout if isinstance(read_timeout, int | float) else _SILENCE_SECONDS,
        )
        body = _form(request_data) if request_data else None
        try:
            async with self.session.request(method, url, data=body, timeout=timeout, allow_redirects=False) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except ClientError as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from None


def _authorities() -> ssl.SSLContext:
    """certifi's, since some builds of Python come with none."""
    path = os.environ.get("SSL_CERT_FILE") or certifi.where()
    try:
        return ssl.create_default_context(cafile=path)
    except OSError:
        raise SetupError(f"Cannot read certificates from {path}. Check SSL_CERT_FILE.") from None


def _proxy_for(url: str) -> str | None:
    """From the usual variables. aiohttp's `trust_env` would read them again, in a thread, for every request."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not proxy.lower().startswith(("http://", "https://")):
        raise SetupError("Telegram can be reached only through an HTTP proxy. Check HTTPS_PROXY and ALL_PROXY.")
    return proxy


def _form(request: RequestData) -> FormData:
    form = FormData(request.json_parameters, quote_fields=False)
    for field, (name, content, mime) in request.multipart_data.items():
        stream = BytesIO(content) if isinstance(content, bytes) else content
        form.add_field(field, stream, filename=_UNFIT_FOR_A_HEADER.sub("_", name), content_type=mime)
    return form
