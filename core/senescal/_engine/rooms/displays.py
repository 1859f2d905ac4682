"""Messages that follow a record, whether a command or an undo changed it: boards and questions."""

from collections.abc import Mapping

from senescal._engine.rooms import mail
from senescal._engine.rooms.seats import tables_of
from senescal._engine.scope import Scope
from senescal._model.events import Audience
from senescal._model.prompts import Board, Offer, Question
from senescal._model.records import decode
from senescal._model.tables import Account
from senescal._model.timers import Timer, schedule
from senescal._store import keys
from senescal._text.spans import split
from senescal._text.text import phrase


def follow_timers_and_boards(scope: Scope, changes: dict[str, str | None]) -> None:
    """Schedule the timers and show the boards that changed, whether a command or an undo changed them."""
    for name, stored in changes.items():
        kind, _, key = name.partition(":")
        before = scope.records.document.fields.get(name)
        if kind == Timer.record_name:
            schedule(scope.attempt.transaction, scope.table_id, key, before, stored)
        elif kind == Board.record_name and stored:
            board = decode(Board, stored)
            names_only = [span._replace(mention="") for span in board.spans]  # a board never pings
            for room in mail.rooms_of(scope.table, board.channel):
                mail.post(
                    scope,
                    room,
                    split(names_only, longest=scope.longest_message)[:1],
                    kind="board",
                    message=board.message,
                    on=board.pinned,
                )


async def show_questions(scope: Scope, changes: Mapping[str, str | None]) -> None:
    """Those that changed, whether a command or an undo changed them."""
    for name, stored in changes.items():
        kind, _, key = name.partition(":")
        if kind != Question.record_name or not stored or not (question := decode(Question, stored)).message:
            continue
        theirs = question.person == scope.person.id
        if theirs and scope.place and scope.place.private:
            rooms = mail.here(scope)
        else:
            rooms = await mail.destinations(scope, Audience(people=(question.person,)))
        offer = scope.records.find(Offer, key)
        if offer and theirs and scope.place and not scope.place.private and await _turn_private_chat_here(scope):
            mail.notify(scope, rooms, phrase("question-changes-table"))
        buttons = {"offer": key + offer.nonce, "buttons": question.buttons} if offer else {}
        for room in rooms:
            parts = split(question.spans, longest=scope.longest_message)
            mail.post(scope, room, parts[:1], message=question.message, question=True, **buttons)


async def _turn_private_chat_here(scope: Scope) -> bool:
    """The answer must reach this table. It returns whether their private chat was acting at another."""
    account = (await scope.attempt.draft(keys.account(scope.account_id))).get(Account)
    tables = await tables_of(scope.attempt, account)
    if account.chosen_table == scope.table_id or (len(tables) == 1 and not account.chosen_table):
        return False
    account.chosen_table = scope.table_id
    return True
