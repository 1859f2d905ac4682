"""Make the timer of a command, and run it when it is due."""

from typing import Any

import structlog

from senescal._engine.attempt import Attempt
from senescal._engine.commands.execution import Failure, carry_out
from senescal._engine.commands.lines import read_head, with_slash
from senescal._engine.rooms import mail
from senescal._engine.rooms.displays import follow_timers_and_boards
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._model.declarations import Source
from senescal._model.events import Audience
from senescal._model.tables import Person
from senescal._model.timers import Timer, next_time
from senescal._store import keys
from senescal._text.text import Text

log = structlog.get_logger()


async def open_timer(member: str, attempt: Attempt) -> tuple[Scope, str, Timer | None]:
    """The scope that a timer runs in, its key, and the timer if it still exists."""
    table_id, _, key = member.partition(":")
    scope = Scope(attempt, table_id, await attempt.draft(keys.table(table_id)), attempt.request.network)
    timer = scope.records.find(Timer, key)
    if not timer or timer.network != scope.network:
        attempt.transaction.score(keys.timers(scope.network), member, None)
        return scope, key, None
    scope.channel = timer.channel
    scope.person = Person(scope.people.ids(timer.person)[0], scope.people.name(timer.person))
    return scope, key, timer


async def fire(scope: Scope, key: str, timer: Timer, failure: Failure | None) -> None:
    if timer.repeat:  # Counted from now, so that the times missed in an outage come only once.
        timer.due = next_time(timer.repeat, scope.attempt.now, scope.time_zone)
    else:
        scope.records.delete(Timer, key)
    typed = read_head(timer.command, scope.vocabulary(timer.source))
    if failure:
        scope.attempt.outcome.error = failure.error
        await tell(scope, timer, ["⏰ ", failure.text])
    elif timer.repeat and not scope.table.rooms:  # Its rooms have left, so nobody could see it or stop it.
        store_changes(scope)
    elif typed and typed.command:
        await carry_out(run_of_timer(scope, timer), typed)
    else:
        log.warning("A timer's command is gone or switched off", table=scope.table_id, command=typed and typed.name)
        store_changes(scope)


def run_of_timer(scope: Scope, timer: Timer) -> Run:
    run = Run(scope, source=timer.source)
    run.output.audience = timer.audience
    return run


async def tell(scope: Scope, timer: Timer, notice: Text) -> None:
    mail.notify(scope, await mail.destinations(scope, timer.audience), notice)
    store_changes(scope)


def store_changes(scope: Scope) -> None:
    follow_timers_and_boards(scope, scope.attempt.seal(scope.records))


def command_timer(scope: Scope, audience: Audience, source: Source, command: str, due: float) -> Timer:
    typed = read_head(with_slash(command), scope.attempt.host.vocabulary(source))
    if not (typed and typed.command):
        raise ValueError(f"a timer needs a command, and {command.strip().partition(' ')[0]!r} is none")
    return new_timer(scope, audience, source, with_slash(command), due)


def new_timer(scope: Scope, audience: Audience, source: Source, command: str, due: float) -> Timer:
    where: dict[str, Any] = {"network": scope.network, "channel": scope.channel, "audience": audience}
    return Timer(due=due, command=command, person=scope.person.id, source=source, **where)
