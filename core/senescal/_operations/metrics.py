"""What a running bot tells Prometheus and a health check."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from senescal._delivery.station import State, Station
from senescal._engine.engine import Engine
from senescal._engine.work import Work
from senescal._store import keys
from senescal._store.contract import StoreDown

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)
STORE_SECONDS = 3


class Monitor:
    def __init__(self, engine: Engine, stations: Sequence[Station]) -> None:
        self._engine = engine
        self._stations = stations
        self._registry = registry = CollectorRegistry()
        self._commands = Counter(
            "senescal_commands", "Commands committed.", ["network", "command", "outcome"], registry=registry
        )
        self._latency = Histogram(
            "senescal_command_seconds",
            "From taking a command off its inbox to its commit.",
            ["network"],
            registry=registry,
            buckets=BUCKETS,
        )
        self._from_store: list[Metric] = []
        ProcessCollector(registry=registry)
        registry.register(self)
        engine.observers.append(self._observe)

    async def health(self) -> dict[str, object]:
        try:
            async with asyncio.timeout(STORE_SECONDS):
                await self._engine.store.value(keys.FORMAT)
            store_up = True
        except (StoreDown, TimeoutError):
            store_up = False
        states = {station.network: station.state for station in self._stations}
        ok = store_up and all(state in ("active", "standby") for state in states.values())
        return {"ok": ok, "store": "up" if store_up else "down", "networks": states}

    async def metrics(self) -> bytes:
        try:
            async with asyncio.timeout(STORE_SECONDS):
                queues = await self._queues()
        except (StoreDown, TimeoutError):
            queues = []
        self._from_store = [GaugeMetricFamily("senescal_store_up", "Whether the store answers.", bool(queues)), *queues]
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield from self._from_store
        states = GaugeMetricFamily("senescal_network_state", "1 for the present state.", labels=["network", "state"])
        for station in self._stations:
            for state in get_args(State):
                states.add_metric([station.network, state], station.state == state)
        yield states
        failures = CounterMetricFamily("senescal_send_failures", "Sends that failed.", labels=["network", "reason"])
        for labels, count in self._engine.send_failures.items():
            failures.add_metric(labels, count)
        yield failures

    def _observe(self, work: Work, seconds: float) -> None:
        if work.visit.command:
            outcome = "error" if work.outcome.error else "refused" if work.outcome.refused else "ok"
            self._commands.labels(work.visit.network, work.visit.command, outcome).inc()
            self._latency.labels(work.visit.network).observe(seconds)

    async def _queues(self) -> list[Metric]:
        labels, store = ["network", "queue"], self._engine.store
        depth = GaugeMetricFamily("senescal_queue_depth", "Messages waiting, in all rooms.", labels=labels)
        age = GaugeMetricFamily("senescal_queue_age_seconds", "How long the oldest has waited.", labels=labels)
        for network in (station.network for station in self._stations):
            for queue, index in (("inbox", keys.inboxes(network)), ("outbox", keys.outboxes(network))):
                waiting = await store.members(index)
                depth.add_metric([network, queue], sum(await asyncio.gather(*map(store.length, waiting))))
                heads = await asyncio.gather(*(store.entries(key, 1) for key in waiting))
                # An entry's id starts with the millisecond when it was pushed.
                waits = [time.time() - int(head[0].id.partition("-")[0]) / 1000 for head in heads if head]
                age.add_metric([network, queue], max([0, *waits]))
        return [depth, age]
