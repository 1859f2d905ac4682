"""Run the command of a timer that is due."""

from senescal._engine import mail
from senescal._engine.attempt import Attempt
from senescal._engine.command_line import read_head
from senescal._engine.commands import Failure, carry_out
from senescal._engine.context import Context
from senescal._engine.publishing import follow_timers_and_boards
from senescal._engine.scope import Scope
from senescal._model.people import Person
from senescal._model.timers import Timer
from senescal._store import keys


async def on_timer(member: str, attempt: Attempt, failure: Failure | None) -> None:
    table_id, _, key = member.partition(":")
    scope = Scope(attempt, table_id, await attempt.draft(keys.table(table_id)), attempt.request.network)
    timer = scope.records.find(Timer, key)
    if not timer or timer.network != scope.network:
        attempt.transaction.score(keys.timers(scope.network), member, None)
        return
    if timer.due > attempt.now:
        return
    scope.records.delete(Timer, key)
    scope.channel = timer.channel
    scope.person = Person(scope.people.ids(timer.person)[0], scope.people.name(timer.person))
    typed = read_head(timer.command, scope.commands(timer.source))
    if typed and typed.command and not failure:
        ctx = Context(scope, source=timer.source)
        ctx.audience = timer.audience
        await carry_out(ctx, typed)
        return
    if failure:
        attempt.outcome.error = failure.error
        mail.notify(scope, await mail.destinations(scope, timer.audience), ["⏰ ", failure.text])
    follow_timers_and_boards(scope, attempt.seal(scope.records))
