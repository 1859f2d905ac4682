"""Carry out one command, typed, pressed or timed; or say why it failed."""

from typing import NamedTuple

from senescal._engine.attempt import Attempt, Minute, Outcome
from senescal._engine.commands.interpretation import unknown_command
from senescal._engine.commands.invocation import invoke
from senescal._engine.commands.lines import Typed
from senescal._engine.publication import publish
from senescal._engine.rooms import mail
from senescal._engine.rooms.keypads import button_fields, follow_offers
from senescal._engine.run import ChoiceWanted, Run
from senescal._engine.scope import Scope
from senescal._model.declarations import Limit
from senescal._model.events import Audience, Refusal
from senescal._model.prompts import Offer
from senescal._model.records import encode
from senescal._text.spans import in_parts
from senescal._text.text import Text, first_key, phrase

COMMANDS_PER_MINUTE = Limit("commands_per_minute", 30)
MOST_COMMANDS_A_MINUTE = 100
"""A post counts once against `commands_per_minute`, and each of its commands counts against this."""
WITHOUT_A_TABLE = ("mesa", "ayuda", "start")


class Failure(NamedTuple):
    """Why the first attempt failed. The second one changes nothing, and only reports this."""

    text: Text
    error: BaseException | None = None
    wants_file: bool = False
    wants_choice: ChoiceWanted | None = None

    def note_in(self, outcome: Outcome) -> None:
        outcome.refused, outcome.cause, outcome.error = True, first_key(self.text), self.error


async def carry_out(run: Run, typed: Typed) -> None:
    scope, attempt, request = run.scope, run.scope.attempt, run.scope.attempt.request
    if typed.command is None or (run.said and typed.command.hidden):
        raise unknown_command(run, typed)
    request.command = typed.command.names[0]
    request.secret |= typed.command.secret or run.output.kept_secret
    if scope.must_choose and typed.command not in map(attempt.host.commands.built_in.get, WITHOUT_A_TABLE):
        raise Refusal(phrase("membership-unconfirmed" if scope.is_unconfirmed else "choose-a-table"))
    await invoke(run, typed)
    if scope.records.document.key in attempt.wiped:
        return
    if not run.output.undoes:
        run.call("senescal_finish")
    # Whoever goes on to another command has left the last refusal's question behind. Its buttons still work.
    if not run.only_shows and (asked := scope.records.find(Offer, run.choice_key)):
        asked.passed_over = True
    await publish(run, request.command)


async def report(scope: Scope, failure: Failure, replying_to: str = "") -> None:
    failure.note_in(scope.attempt.outcome)
    rooms = mail.here(scope)
    if scope.attempt.request.secret and scope.person.id and not scope.private:
        rooms, replying_to = await mail.destinations(scope, Audience(people=(scope.person.id,))), ""
    trusted = scope.is_narrator and all(room.private for room in rooms)
    refusal_mark = "📎 " if failure.wants_file else "⛔ "
    mark = "⚠️ " if failure.error else refusal_mark
    parts = in_parts(scope.renderer(secrets=trusted).render([mark, failure.text]), longest=scope.longest_message)
    if wanted := failure.wants_choice:
        scope.records.put(wanted.offer, wanted.buttons.key)
    for room in rooms:
        buttons = button_fields(scope, wanted.buttons, room, rooms) if wanted else {}
        mail.post(scope, room, parts, native=replying_to, **buttons)
    if wanted:
        follow_offers(scope, {scope.records.field(Offer, wanted.buttons.key): encode(wanted.offer)})


def within_allowance(attempt: Attempt, sender: str, at: float) -> bool:
    """Count a sender's commands. The first post over a limit is refused, and the rest get False and no answer."""
    request = attempt.request
    if not request.adapter.limits_senders:
        return True
    if request.minute is None:
        # Commands count at the time they were sent, so that a backlog after an outage is not taken for a flood.
        key = (request.network, sender)
        minute = attempt.recent_commands.get(key, Minute(at))
        began, posts, commands = minute if abs(at - minute.began) < 60 else Minute(at)
        request.minute = attempt.recent_commands[key] = Minute(began, posts + (not request.resumed), commands + 1)
    most_posts = attempt.limit(COMMANDS_PER_MINUTE)
    counts = (request.minute.posts, most_posts), (request.minute.commands, max(MOST_COMMANDS_A_MINUTE, most_posts))
    excess, limit = max((count - limit, limit) for count, limit in counts)
    if excess == 1:
        raise Refusal(phrase("too-many-commands", limit=limit))
    return excess <= 0
