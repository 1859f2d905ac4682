"""Carry out one command, typed, pressed or timed; or say why it failed."""

from typing import NamedTuple

from senescal._delivery.arrivals import Said
from senescal._engine import mail
from senescal._engine.command_line import Typed, read_head
from senescal._engine.context import Context
from senescal._engine.events import Audience, Refusal
from senescal._engine.publishing import publish
from senescal._engine.running import commands_at, invoke, unknown
from senescal._engine.stage import Stage
from senescal._host.declarations import Limit
from senescal._words.text import Text, phrase

COMMAND_LENGTH = Limit("command_length", 4000)
COMMANDS_PER_MINUTE = Limit("commands_per_minute", 30)
WITHOUT_A_TABLE = ("mesa", "ayuda", "start")


class Failure(NamedTuple):
    """How the first try ended. The second changes nothing and only says this."""

    text: Text
    error: BaseException | None = None


async def carry_out(stage: Stage, typed: Typed, said: Said | None = None, audience: Audience | None = None) -> None:
    if typed.command is None or (said and typed.command.hidden):
        raise unknown(stage, typed.name, typed.near)
    name = stage.work.visit.command = typed.command.names[0]
    stage.work.visit.secret = typed.command.secret
    if len(typed.rest) > (limit := stage.work.engine.limit(COMMAND_LENGTH)):
        raise Refusal(phrase("command-too-long", limit=limit))
    if stage.must_choose and name not in WITHOUT_A_TABLE:
        raise Refusal(phrase("choose-a-table"))
    ctx = Context(stage, said)
    ctx._output.audience = audience
    await invoke(ctx, typed.command, typed.rest)
    if stage.work.has_wiped(stage.records):
        return
    if not ctx._output.undoes:
        ctx._call("senescal_finish", {"ctx": ctx})
    await publish(ctx, name)


def stored_command(stage: Stage, line: str) -> Typed:
    return read_head(line, commands_at(stage)) or Typed(line, "")


async def report(stage: Stage, failure: Failure, replying_to: str = "") -> None:
    stage.work.outcome.refused, stage.work.outcome.error = True, failure.error
    rooms = mail.here(stage)
    if stage.work.visit.secret and stage.person.id and not stage.private:
        rooms, replying_to = await mail.destinations(stage, Audience(people=(stage.person.id,))), ""
    trusted = stage.is_narrator and all(room.private for room in rooms)
    mark = "⚠️ " if failure.error else "⛔ "
    parts = mail.in_parts(stage.renderer(secrets=trusted).render([mark, failure.text]))
    for room in rooms:
        mail.post(stage, room, parts, native=replying_to)


def within_allowance(stage: Stage, account: str, at: float) -> bool:
    """False for a command that is to be met with silence. The first one too many is refused aloud."""
    visit, engine = stage.work.visit, stage.work.engine
    if not visit.adapter.limits_senders:
        return True
    limit = engine.limit(COMMANDS_PER_MINUTE)
    if visit.allowance is None:
        # By the time it was sent, so that a backlog after an outage is not taken for a flood.
        key = (visit.network, account or stage.room_id)
        began, count = engine.recent_commands.get(key, (at, 0))
        began, count = (began, count + 1) if abs(at - began) < 60 else (at, 1)
        engine.recent_commands[key] = (began, count)
        visit.allowance = limit - count
    if visit.allowance == -1:
        raise Refusal(phrase("too-many-commands", limit=limit))
    return visit.allowance >= 0
