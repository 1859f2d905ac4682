"""Handle an arrival until its one commit goes through."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from senescal._engine.attempt import Attempt, Request, Services
from senescal._engine.commands.execution import Failure
from senescal._engine.commands.invocation import MOST_SLOW_RUNS
from senescal._engine.context import Context
from senescal._engine.run import ChoiceWanted, FileWanted
from senescal._model.aside import past_damage
from senescal._model.blobs import written_ahead
from senescal._model.events import Refusal
from senescal._model.records import Damaged
from senescal._protocol.errors import Unavailable
from senescal._store import Conflict, Queued, StoreDown, keys
from senescal._text.text import phrase

Handling = Callable[[Attempt, Failure | None], Awaitable[None]]
TOO_SLOW = (
    f"A slow command was run {MOST_SLOW_RUNS} times while its table kept changing, and is refused. "
    "A handler that waits for another service should start a job instead: see docs/plugins.md"
)
log = structlog.get_logger()


class Engine(Services):
    context_for = Context

    async def commit(
        self, handle: Handling, request: Request, conclude: Callable[[Attempt], None]
    ) -> tuple[Attempt, list[Queued]]:
        """Run `handle`, again if a document changed meanwhile. A conflict on what `conclude` adds is the caller's.

        It returns the attempt that was committed, and the queues that changed. Those of its letters come first.
        """
        while True:
            attempt = await past_damage(
                self.store, self.documents, partial(self._attempt, handle, request), request.damaged
            )
            attempt.close(request.refreshed)
            conclude(attempt)
            try:
                async with written_ahead(self.store, attempt.file_pieces):
                    queued = await self.store.commit(attempt.transaction)
            except Conflict as conflict:
                if conflict.key not in attempt.read:
                    raise
                attempt.release()
                await self.documents.refresh(conflict)
                request.refreshed.add(conflict.key)
                request.slow_conflicts += attempt.slow
                if attempt.slow and request.slow_conflicts == MOST_SLOW_RUNS:
                    log.warning(TOO_SLOW, plugin=self.host.blame(conflict, request.invoked), command=request.command)
            else:
                attempt.committed()
                return attempt, queued

    async def _attempt(self, handle: Handling, request: Request) -> Attempt:
        """If `handle` raises, it is called again with the failure, so that it can report it."""
        attempt, failure = Attempt(self, request), None
        while True:
            try:
                await handle(attempt, failure)
            except (StoreDown, Damaged):
                raise
            except (Exception, SystemExit, asyncio.CancelledError) as error:
                # A cancellation that nobody asked for came from a plugin.
                task = asyncio.current_task()
                stopped = isinstance(error, asyncio.CancelledError) and task and task.cancelling()
                if stopped or (failure and failure.error):
                    raise
                # The report stands only if the documents that led to the failure are unchanged.
                failed, attempt = attempt, Attempt(self, request)
                attempt.read, attempt.slow = failed.read, failed.slow
                failed.release()
                failure = self._explain(error, request, expected=failure is None)
            else:
                return attempt

    def _explain(self, error: BaseException, request: Request, *, expected: bool) -> Failure:
        if expected and isinstance(error, ChoiceWanted):
            return Failure(error.text, wants_choice=error)
        if expected and isinstance(error, Refusal):
            return Failure(error.text, wants_file=isinstance(error, FileWanted))
        if expected and isinstance(error, Unavailable):
            return Failure(phrase("network-unavailable"))
        plugin = self.host.blame(error, request.invoked)
        reference = keys.new_id()[:6]
        log.error("A command failed", plugin=plugin, command=request.command, reference=reference, exc_info=error)
        return Failure(phrase("apology", reference=reference), error)
