"""Stands between the bot and Synapse, and makes Synapse behave as other servers and their networks do."""

import asyncio
import json
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress

from aiohttp import ClientError, ClientSession, web
from yarl import URL


class MatrixProxy:
    """Set an attribute at any time.

    `drops_quiet_rooms`: a sync with a cursor leaves out a room with no new events, as Tuwunel does.
    `denies_encryption`: no answer holds an `m.room.encryption` event.
    `unreachable`: the keys of these accounts are on a server that is down. `failing` says for which requests.
    `refusals`: the next logins get these, each a status and a body.
    """

    def __init__(self, synapse):
        self.drops_quiet_rooms = self.denies_encryption = False
        self.unreachable, self.failing, self.refusals = set(), ("query", "claim"), []
        self.failures_reported = 0
        self._target, self._socket = synapse.url, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"

    def __enter__(self):
        started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        self._stop = started.result(timeout=30)
        return self

    def __exit__(self, *_):
        self._stop()
        self._thread.join()

    async def _serve(self, started):
        app = web.Application(client_max_size=2**26)
        app.router.add_route("*", "/{path:.*}", self._pass_on)
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)
        await runner.setup()
        async with ClientSession() as self._client:
            await web.SockSite(runner, self._socket).start()
            loop, stopping = asyncio.get_running_loop(), asyncio.Event()
            started.set_result(lambda: loop.call_soon_threadsafe(stopping.set))
            await stopping.wait()
            await runner.cleanup()

    async def _pass_on(self, request):
        if request.path.endswith("/login") and self.refusals:
            status, body = self.refusals.pop(0)
            return web.Response(status=status, text=body)
        headers = {name: request.headers[name] for name in ("Authorization", "Content-Type") if name in request.headers}
        url = URL(self._target + request.raw_path, encoded=True)
        try:
            async with self._client.request(request.method, url, data=await request.read(), headers=headers) as answer:
                body = await answer.read()
        except ClientError:
            return web.Response(status=502)
        if answer.status == 200 and answer.content_type == "application/json":
            body = json.dumps(self._changed(request, json.loads(body))).encode()
        return web.Response(status=answer.status, body=body, content_type=answer.content_type)

    def _changed(self, request, answer):
        kind = request.path.rpartition("/")[2]
        if kind == "sync" and self.drops_quiet_rooms and "since" in request.query and "rooms" in answer:
            joined = answer["rooms"].get("join", {})
            answer["rooms"]["join"] = {room: info for room, info in joined.items() if info["timeline"]["events"]}
        if kind in self.failing:
            keys = answer.get("device_keys") or answer.get("one_time_keys") or {}
            for account in self.unreachable & keys.keys():
                del keys[account]
                answer["failures"] = {account.partition(":")[2]: {"status": 503}}
                self.failures_reported += 1
        return _without_encryption(answer) if self.denies_encryption else answer


def _without_encryption(value):
    if isinstance(value, list):
        kept = [each for each in value if not (isinstance(each, dict) and each.get("type") == "m.room.encryption")]
        return [_without_encryption(each) for each in kept]
    return {name: _without_encryption(each) for name, each in value.items()} if isinstance(value, dict) else value


class Tunnel:
    """An HTTP proxy that takes CONNECT for one port on loopback, whatever host is named."""

    def __init__(self, port):
        self.hosts, self._port = set(), port
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._socket.accept()
                self.hosts.add(client.recv(4096).split()[1].decode())
                server = socket.create_connection(("127.0.0.1", self._port))
                client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=_copy, args=ends, daemon=True).start()


def _copy(source, sink):
    with source, suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
