"""Serve one network for as long as this process holds its lease, and stand by while another does."""

import asyncio
import math
import time
from collections.abc import Coroutine, Sequence
from functools import partial
from typing import Any, Literal, cast

import structlog

from senescal._delivery.courier import Courier
from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.intake import Intake
from senescal._delivery.lease import Lease, LeaseLost
from senescal._engine.waits import Backoff, patiently
from senescal._protocol.adapter import Adapter
from senescal._protocol.errors import SetupError, Unavailable
from senescal._store import keys

CALL_SECONDS = 600
"""A last resort. Adapters have shorter limits of their own, and a slow upload may take minutes."""
_FOR_A_ROOM = frozenset(
    {
        "send",
        "pin",
        "set_buttons",
        "edit",
        "delete",
        "react",
        "acknowledge",
        "download",
        "is_admin",
        "is_member",
        "hears_chat",
    }
)

State = Literal["starting", "standby", "active", "unreachable", "failed"]
SWEEP_SECONDS = 1
GRACE_SECONDS = 4
STOP_SECONDS = 15
ANSWERS_AGAIN = "The network answers again"

log = structlog.get_logger()


class NetworkRunner:
    def __init__(self, dispatcher: Dispatcher, network: str, adapter: Adapter) -> None:
        self.network = network
        self.state: State = "starting"
        self._dispatcher, self._engine = dispatcher, dispatcher.engine
        self._line = _Line(adapter)
        self._adapter = cast(Adapter, self._line)
        self._recovered = False
        self._prepare()

    def _prepare(self) -> None:
        engine = self._engine
        self._lost = asyncio.Event()
        self.lease = Lease(engine.store, self.network, engine.settings.lease_seconds)
        self.intake = Intake(self._dispatcher, self.network, self._adapter, self.lease, self._lost.set)
        self.courier = Courier(engine, self.network, self._adapter, self.lease, self.intake, self._lost.set)

    async def run(self) -> None:
        """Until cancelled, or a `SetupError`."""
        while True:
            while not await patiently(self.lease.acquire):
                self._enter("standby", "Standing by while another process holds the lease")
                await asyncio.sleep(min(self.lease.seconds / 10, 0.5))
            try:
                await first_of(self._keep_lease(), self._serve(), self._lost.wait())
            except LeaseLost:
                self._lost.set()
            except SetupError:
                self.state = "failed"
                raise
            finally:
                await self._stop_serving()
            await patiently(self.lease.check_store)
            log.warning("Another process has taken over", network=self.network)
            self._prepare()

    async def settle(self) -> None:
        """Handle and deliver all that waits, for a network that has no `run` loop."""
        await self.intake.sweep()
        await self.intake.workers.idle()
        await self.intake.timers.idle()
        await self.courier.sweep()
        await self.courier.workers.idle()

    async def _keep_lease(self) -> None:
        while True:
            await asyncio.sleep(self.lease.seconds / 3)
            await patiently(self.lease.renew)

    async def _serve(self) -> None:
        self._engine.documents.forget()
        await self._connect()
        if not self._recovered:
            self._recovered = True
            await patiently(self.intake.recover)
        self._dispatcher.couriers[self.network] = self.courier
        await first_of(self._poll(), self._sweep())

    async def _connect(self) -> None:
        backoff = Backoff()
        while True:
            try:
                await self._adapter.connect(self.intake)
            except (LeaseLost, SetupError):
                raise
            except Exception as error:
                await self._adapter.close()
                await self._wait_out(error, backoff)
            else:
                backoff.succeeded(ANSWERS_AGAIN, network=self.network)
                self._enter("active", "Connected")
                self._line.is_down = False
                return

    async def _poll(self) -> None:
        backoff = Backoff()
        self.intake.listening_since = time.monotonic()
        while True:
            try:
                await self._adapter.poll()
            except (LeaseLost, SetupError):
                raise
            except Exception as error:
                self.intake.listening_since = math.inf
                self._line.is_down = self._adapter.keeps_a_connection
                await self._wait_out(error, backoff)
                if self._line.is_down:
                    await self._adapter.close()
                    await self._connect()
                self.intake.listening_since = time.monotonic()
            else:
                backoff.succeeded(ANSWERS_AGAIN, network=self.network)
                self.state = "active"

    async def _sweep(self) -> None:
        while True:
            await patiently(self.intake.sweep)
            await patiently(self.courier.sweep)
            await patiently(lambda: self._engine.store.wait(keys.bell(self.network), SWEEP_SECONDS))

    async def _wait_out(self, error: Exception, backoff: Backoff) -> None:
        seconds = backoff.next()
        if isinstance(error, Unavailable):
            self._enter("unreachable", "The network does not answer; trying again", reason=str(error))
            seconds = error.retry_after or seconds
        else:
            log.error("The adapter failed; trying again", network=self.network, exc_info=error)
        await asyncio.sleep(seconds)

    def _enter(self, state: State, message: str, **details: str) -> None:
        if self.state != state:
            self.state = state
            (log.warning if state == "unreachable" else log.info)(message, network=self.network, **details)

    async def _stop_serving(self) -> None:
        self._dispatcher.couriers.pop(self.network, None)
        grace = 0 if self._lost.is_set() else GRACE_SECONDS
        pools = (self.intake.workers, self.intake.timers, self.courier.workers)
        await asyncio.gather(*(each.stop(grace) for each in pools))
        await self._adapter.close()
        await self.lease.release()


async def run_networks(runners: Sequence[NetworkRunner], stop: asyncio.Event) -> None:
    """Until `stop` is set, or until none is left: then it raises the last one's `SetupError`."""
    left = set(runners)

    async def run(runner: NetworkRunner) -> None:
        try:
            await runner.run()
        except SetupError as error:
            left.remove(runner)
            if not left:
                raise
            log_failed(runner.network, error)
            await stop.wait()

    await first_of(stop.wait(), *map(run, runners), grace=STOP_SECONDS)


def log_failed(network: str, error: SetupError) -> None:
    log.error("A network is off until this is mended and the bot restarted", network=network, reason=str(error))


async def first_of(*jobs: Coroutine[Any, Any, object], grace: float = 2) -> None:
    """Run them together until one ends, and raise what it raised.

    The rest are cancelled, and again every `grace` seconds: network libraries sometimes lose a cancellation.
    """
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=grace)
        await asyncio.gather(*tasks, return_exceptions=True)


class _Line:
    """An adapter whose calls fail while it is not connected, and give up if the network hangs."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self.is_down = False

    def __getattr__(self, name: str) -> Any:
        return partial(self._call, name) if name in _FOR_A_ROOM else getattr(self._adapter, name)

    async def _call(self, name: str, /, *arguments: Any, **options: Any) -> Any:
        if self.is_down:
            raise Unavailable("the connection was lost", account_wide=True)
        try:
            async with asyncio.timeout(CALL_SECONDS):
                return await getattr(self._adapter, name)(*arguments, **options)
        except TimeoutError:
            raise Unavailable(f"the adapter's {name} timed out") from None
