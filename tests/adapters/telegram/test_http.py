"""The way to the server: certificates, proxies, and a server that falls silent."""

import asyncio
import ssl

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from senescal.adapter import File, Place, Post, SetupError, Span, Unavailable
from senescal_telegram import _connection
from tests.support.servers.waiting import free_port


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


async def test_a_certificate_must_come_from_a_trusted_authority(build, port, monkeypatch, tmp_path):
    async def answer(request):
        me = {"id": 1, "is_bot": True, "first_name": "Senescal", "username": "SecureBot"}
        results = {"getMe": me, "getUserProfilePhotos": {"total_count": 1, "photos": []}}
        return web.json_response({"ok": True, "result": results.get(request.path.rpartition("/")[2], True)})

    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = RawTestServer(answer)
    await server.start_server(ssl=context)
    async with server:
        adapter = build(api_url=f"https://127.0.0.1:{server.port}")
        with pytest.raises(Unavailable, match="certificate verify failed"):
            await adapter.connect(port)
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        await adapter.connect(port)
        assert "SecureBot" in adapter.private_link()


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "ALL_PROXY"])
@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_a_proxy_is_used_unless_the_host_is_exempt(api, build, port, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, f"{scheme}{api.url.removeprefix('http://')}")
    adapter = build(api_url=f"http://127.0.0.1:{free_port()}")
    await adapter.connect(port)
    assert api.calls["getMe"] == 1
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with pytest.raises(Unavailable, match="ConnectError"):
        await adapter.connect(port)


async def test_a_socks_proxy_meant_for_other_hosts_does_not_stop_the_login(api, build, port, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{free_port()}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    await build().connect(port)
    assert api.calls["getMe"] == 1


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ALL_PROXY", "ftp://:hush@127.0.0.1"),
        ("HTTPS_PROXY", "http://:hush@127.0.0.1:port"),
        ("SSL_CERT_FILE", "none.pem"),
    ],
)
async def test_a_variable_that_cannot_be_used_is_named(build, port, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SetupError, match=variable) as error:
        await build().connect(port)
    assert "hush" not in str(error.value)


async def test_a_silent_server_is_an_outage(build, port, monkeypatch):
    monkeypatch.setattr(_connection, "TIMEOUT_SECONDS", 0.05)
    async with RawTestServer(lambda request: asyncio.Event().wait()) as server:
        with pytest.raises(Unavailable, match="Timed out"):
            await build(api_url=f"http://127.0.0.1:{server.port}").connect(port)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("crónica 100%; 🦇.html", "crónica 100%; 🦇.html"), ('a\r\nb\x00"c\\.txt', "a__b__c_.txt")],
)
async def test_any_file_name_can_be_sent(api, adapter, group, name, shown):
    content = bytes(range(256)) * 8192
    await adapter.send(Place(str(group.id)), Post("t", [Span("ñ &=+%")], file=File(name, content)))
    (message,) = api.sent(group)
    assert (message.text, message.file.name, message.file.data) == ("ñ &=+%", shown, content)
