"""Finding a homeserver through .well-known, on loopback."""

import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer

from senescal.adapter import SetupError, Unavailable
from senescal_matrix._login import find_homeserver
from tests.adapters.matrix.harness import build

WELL_KNOWN, VERSIONS = "/.well-known/matrix/client", "/_matrix/client/versions"


@asynccontextmanager
async def website(pages, tls=None):
    """Yields its host and port."""

    async def answer(request):
        return web.json_response(pages[request.path]) if request.path in pages else web.Response(status=404)

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    server = TestServer(app, host="127.0.0.1")
    await server.start_server(ssl=tls)
    try:
        yield f"127.0.0.1:{server.port}"
    finally:
        await server.close()


def naming(url):
    return {WELL_KNOWN: {"m.homeserver": {"base_url": url}}}


@pytest.fixture
def tls(monkeypatch):
    authority, serving = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(serving)
    authority.configure_trust(trusting := ssl.create_default_context())
    monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", trusting)
    return serving


async def test_a_server_name_is_looked_up_over_https(tls, tmp_path):
    pages = {}
    async with website(pages, tls) as name:
        [finding] = await build(homeserver=name, user="bot", password="x").diagnose(tmp_path)
        assert "no homeserver answers" in finding.text
        with pytest.raises(Unavailable):
            await find_homeserver(name)
        pages[VERSIONS] = {"versions": ["v1.11"]}
        assert await find_homeserver(name) == f"https://{name}"
        pages |= naming(f"https://{name}/matrix/")
        assert await find_homeserver(name) == f"https://{name}/matrix"
        assert await find_homeserver(f"https://{name}") == f"https://{name}"
        for wrong in (f"http://{name}", "nonsense", "https://["):
            pages |= naming(wrong)
            with pytest.raises(SetupError, match="https URL"):
                await find_homeserver(name)


async def test_the_bot_plays_on_the_homeserver_that_a_site_names(synapse, idle_bot, ana):
    async with website(naming(synapse.url)) as name:
        idle_bot.settings["homeserver"] = f"http://{name}"
        await idle_bot.start()
    room = await idle_bot.enter(ana)
    await idle_bot.say(room, "found")
    assert ana.wait_for(room, "found").sender == idle_bot.id
