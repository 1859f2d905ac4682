"""HTTP on loopback, in a thread of its own."""

import asyncio
import socket
import threading
from concurrent.futures import Future

from aiohttp import web

from tests.support.servers.botapi.checks import MAX_UPLOAD
from tests.support.servers.botapi.methods import METHODS, nested
from tests.support.servers.botapi.model import ApiError, Upload, bad_request


class Server:
    def __init__(self, world):
        self._world = world
        self._thread = None
        self._socket = _bind(0)
        self.port = self._socket.getsockname()[1]

    def start(self):
        if self._thread is None:
            started = Future()
            self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
            self._thread.start()
            self._request_stop = started.result(timeout=30)

    def stop(self):
        if self._thread is not None:
            self._request_stop()
            self._thread.join()
            self._thread = None
            self._socket = _bind(self.port)  # Refuses connections, and keeps the port ours.

    def close(self):
        self.stop()
        self._socket.close()

    async def _serve(self, started):
        app = web.Application(client_max_size=2 * MAX_UPLOAD)
        app.router.add_route("*", "/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/files/{file_id}", self._download)
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        started.set_result(lambda: loop.call_soon_threadsafe(stopping.set))
        await stopping.wait()
        await runner.cleanup()

    async def _call(self, request):
        world, method = self._world, request.match_info["method"]
        form = await _read_form(request)
        try:
            drop = self._admit(request, method)
            result = await self._run(method.lower(), form)
        except ApiError as error:
            return self._refuse(method, error)
        if drop:
            with world.changed:
                world.dropped.append(form.get("text") or form.get("caption", ""))
                world.changed.notify_all()
            request.transport.abort()
        return web.json_response({"ok": True, "result": result})

    async def _run(self, method, form):
        world = self._world
        if method == "getupdates":
            offset, limit = int(form.get("offset", 0)), min(int(form.get("limit", 100)), 100)
            wait, allowed = float(form.get("timeout", 0)), nested(form, "allowed_updates")
            return await world.updates.poll(offset, limit, wait, allowed)
        if method not in METHODS:
            raise ApiError(404, "Not Found")
        with world.changed:
            world.changed.notify_all()
            try:
                return METHODS[method](world, form)
            except (KeyError, ValueError) as error:
                raise bad_request(f"missing or malformed parameter: {error}") from error

    async def _download(self, request):
        try:
            drop = self._admit(request, "download")
            if self._world.self_hosted or (file := self._world.files.get(request.match_info["file_id"])) is None:
                raise ApiError(404, "Not Found")
        except ApiError as error:
            return self._refuse("download", error)
        if drop:
            request.transport.abort()
        return web.Response(body=file.data)

    def _admit(self, request, method):
        with self._world.changed:
            self._world.calls[method] += 1
            if request.match_info["token"] != self._world.token:
                raise ApiError(401, "Unauthorized")
            return self._world.faults.strike(method.lower())

    def _refuse(self, method, error):
        with self._world.changed:
            self._world.refused.append((method, error.code, error.description))
            self._world.changed.notify_all()
        if error.code == 502:  # It comes from Telegram's front end, which speaks no JSON.
            return web.Response(status=502, text="<h1>502 Bad Gateway</h1>", content_type="text/html")
        body = {"ok": False, "error_code": error.code, "description": error.description}
        if error.parameters:
            body["parameters"] = error.parameters
        return web.json_response(body, status=error.code)


def _bind(port):
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind(("127.0.0.1", port))
    return listener


async def _read_form(request):
    form = dict(request.query)
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                form[name] = Upload(name, value.file.read(), value.filename, value.content_type)
        else:
            form[name] = value
    return form
