"""What a running bot tells Prometheus and a health check, and the HTTP port that serves it."""

import asyncio
import json
import socket
import sys
import threading
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, TypeVar, get_args

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_LATEST

from senescal._delivery.dispatcher import Dispatcher, held_too_long
from senescal._delivery.runner import NetworkRunner, State
from senescal._engine.attempt import Attempt
from senescal._protocol.errors import SetupError
from senescal._store import StoreDown, keys

T = TypeVar("T")

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)
STORE_SECONDS = 3
ANSWER_SECONDS = 5


class Monitor:
    def __init__(self, dispatcher: Dispatcher, runners: Sequence[NetworkRunner], unbuilt: Sequence[str] = ()) -> None:
        """`unbuilt` names the networks that failed before they had a runner."""
        self._store = dispatcher.engine.store
        self._runners = runners
        self._unbuilt = unbuilt
        self._registry = registry = CollectorRegistry()
        labels, timed = ["network", "command", "outcome"], "From taking a command off its inbox to its commit."
        self._commands = Counter("senescal_commands", "Commands committed.", labels, registry=registry)
        self._latency = Histogram("senescal_command_seconds", timed, ["network"], registry=registry, buckets=BUCKETS)
        held = "Commands that kept every table waiting for over 100 ms."
        self._stalls = Counter("senescal_stalls", held, ["command"], registry=registry)
        self._jobs = Counter("senescal_jobs", "Tries of jobs that ended.", ["job", "outcome"], registry=registry)
        self._from_store: list[Metric] = []
        ProcessCollector(registry=registry)
        registry.register(self)
        dispatcher.observers.append(self._observe)

    async def health(self) -> dict[str, object]:
        store, states = await self._store_state(), self._states()
        ok = store == "up" and all(state in ("active", "standby") for state in states.values())
        return {"ok": ok, "store": store, "networks": states}

    async def _store_state(self) -> str:
        state = "down"
        with suppress(StoreDown, TimeoutError):
            async with asyncio.timeout(STORE_SECONDS):
                await self._store.value(keys.FORMAT)
                state = "unwritable"
                await self._store.try_writing()
                state = "up"
        return state

    async def metrics(self) -> bytes:
        queues, writable = [], False
        with suppress(StoreDown, TimeoutError):
            async with asyncio.timeout(STORE_SECONDS):
                queues = await self._queues()
                await self._store.try_writing()
                writable = True
        self._from_store = [
            GaugeMetricFamily("senescal_store_up", "Whether the store answers.", bool(queues)),
            GaugeMetricFamily("senescal_store_writable", "Whether the store takes writes.", writable),
            *queues,
        ]
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield from self._from_store
        states = GaugeMetricFamily("senescal_network_state", "1 for the present state.", labels=["network", "state"])
        for network, present in self._states().items():
            for state in get_args(State):
                states.add_metric([network, state], present == state)
        yield states
        failures = CounterMetricFamily("senescal_send_failures", "Sends that failed.", labels=["network", "reason"])
        for runner in self._runners:
            for reason, count in runner.courier.failures.items():
                failures.add_metric([runner.network, reason], count)
        yield failures

    def _states(self) -> dict[str, str]:
        return {runner.network: runner.state for runner in self._runners} | dict.fromkeys(self._unbuilt, "failed")

    def _observe(self, attempt: Attempt, seconds: float) -> None:
        if held_too_long(attempt.request):
            self._stalls.labels(attempt.request.command).inc()
        if attempt.outcome.job:
            self._jobs.labels(attempt.outcome.job, attempt.outcome.job_ending or attempt.outcome.label).inc()
        if attempt.request.command:
            self._commands.labels(attempt.request.network, attempt.request.command, attempt.outcome.label).inc()
            self._latency.labels(attempt.request.network).observe(seconds)

    async def _queues(self) -> list[Metric]:
        labels, store = ["network", "queue"], self._store
        depth = GaugeMetricFamily("senescal_queue_depth", "Messages waiting, in all rooms.", labels=labels)
        age = GaugeMetricFamily("senescal_queue_age_seconds", "How long the oldest has waited.", labels=labels)
        for network in self._states():
            for queue, index in (("inbox", keys.inboxes(network)), ("outbox", keys.outboxes(network))):
                waiting = await store.members(index)
                depth.add_metric([network, queue], sum(await asyncio.gather(*map(store.length, waiting))))
                heads = await asyncio.gather(*(store.entries(key, 1) for key in waiting))
                # An entry's id starts with the millisecond when it was pushed.
                waits = [time.time() - int(head[0].id.partition("-")[0]) / 1000 for head in heads if head]
                age.add_metric([network, queue], max([0, *waits]))
        return [depth, age]


class _Server(ThreadingTCPServer):
    """It has threads of its own, so that it can report an event loop that is stuck."""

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
