"""Serve /health and /metrics. It has threads of its own, so that it can report an event loop that is stuck."""

import asyncio
import json
import socket
import sys
import threading
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, TypeVar

from prometheus_client.exposition import CONTENT_TYPE_LATEST

from senescal._operations.metrics import Monitor
from senescal._protocol.errors import SetupError

T = TypeVar("T")
ANSWER_SECONDS = 5


class _Server(ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would let two bots share the port
    daemon_threads = True

    def __init__(self, host: str, port: int, monitor: Monitor) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Handler)
        self.monitor = monitor
        self._loop = asyncio.get_running_loop()

    def ask(self, question: Coroutine[Any, Any, T]) -> T:
        answer = asyncio.run_coroutine_threadsafe(question, self._loop)
        try:
            return answer.result(ANSWER_SECONDS)
        finally:
            answer.cancel()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a client that hangs up is no news
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def do_GET(self) -> None:
        path, server = self.path.partition("?")[0], self.server
        try:
            if path == "/health":
                health = server.ask(server.monitor.health())
                status = HTTPStatus.OK if health["ok"] else HTTPStatus.SERVICE_UNAVAILABLE
                self._answer(status, json.dumps(health).encode() + b"\n", "application/json")
            elif path == "/metrics":
                self._answer(HTTPStatus.OK, server.ask(server.monitor.metrics()), CONTENT_TYPE_LATEST)
            else:
                self._answer(HTTPStatus.NOT_FOUND, b"Try /health or /metrics.\n")
        except TimeoutError:
            self._answer(HTTPStatus.SERVICE_UNAVAILABLE, b"The bot does not answer. A plugin may be blocking it.\n")

    do_HEAD = do_GET  # noqa: N815

    def _answer(self, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for every probe would drown the log."""


@contextmanager
def http_port(host: str, port: int, monitor: Monitor) -> Iterator[None]:
    try:
        server = _Server(host, port, monitor)
    except (OSError, TypeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        advice = "Check SENESCAL_HTTP_HOST and SENESCAL_HTTP_PORT."
        raise SetupError(f"Cannot listen on {host} port {port}: {reason}. {advice}") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.2,), name="http", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
