"""Call a command's handler."""

import asyncio
import inspect
from collections.abc import Awaitable, Mapping
from typing import TYPE_CHECKING

from senescal._engine.command_line import split_arguments
from senescal._engine.events import Refusal
from senescal._engine.output import Saying
from senescal._engine.stage import Stage
from senescal._host.declarations import Command, Limit
from senescal._words.text import Text, phrase

if TYPE_CHECKING:
    from senescal._engine.context import Context

HANDLER_SECONDS = Limit("handler_seconds", 15)
DEEPEST_NESTING = 5


def commands_at(stage: Stage) -> Mapping[str, Command]:
    host, off = stage.work.engine.host, stage.table.plugins_off
    if not off:
        return host.commands
    return {name: command for name, command in host.commands.items() if host.owners[command].name not in off}


def unknown(stage: Stage, name: str, near: str | None) -> Refusal:
    if not near:
        return Refusal(phrase("unknown-command", name=name[:40]))
    return Refusal(phrase("near-command", name=name, near=commands_at(stage)[near].name(stage.language)))


async def invoke(ctx: "Context", command: Command, rest: str) -> None:
    stage, outer = ctx._stage, ctx._arguments
    stage.work.visit.invoked.append(command)
    stage.work.visit.secret |= command.secret
    own = split_arguments(command, rest, commands_at(stage))
    ctx._arguments = own._replace(comment=own.comment or outer.comment, forced=own.forced or outer.forced)
    if command.narrator:
        ctx.require_narrator()
    if own.forced and not stage.is_narrator:
        raise Refusal(phrase("only-narrator-forces"))
    ctx._depth += 1
    if ctx._depth > DEEPEST_NESTING:
        raise Refusal(phrase("nested-too-deep"))
    answer = command.handler(ctx)
    if inspect.isawaitable(answer):
        answer = await _within(ctx.limit(HANDLER_SECONDS), answer)
    ctx._depth -= 1
    if answer is not None:
        ctx._output.sayings.append(Saying(answer, "either"))


async def _within(seconds: int, answer: Awaitable[Text | None]) -> Text | None:
    async def contained() -> Text | None:
        try:
            return await answer
        except SystemExit as error:  # in a task, it would stop the event loop
            raise RuntimeError("the handler called exit") from error

    # A task of its own, so that one that ignores its cancellation can be left behind.
    task = asyncio.create_task(contained())
    try:
        await asyncio.wait([task], timeout=seconds)
        if not task.done() or task.cancelled():
            raise TimeoutError(f"the handler did not finish in {seconds} s")
        return task.result()
    finally:
        task.cancel()
