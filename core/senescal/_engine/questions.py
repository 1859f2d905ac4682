"""Show the questions that a command asked, and find the command that a typed answer runs."""

from collections.abc import Mapping

from senescal._engine import mail
from senescal._engine.scope import Scope
from senescal._engine.seating import tables_of
from senescal._model.buttons import Offer
from senescal._model.events import Audience
from senescal._model.questions import Question
from senescal._model.records import decode
from senescal._model.tables import Account
from senescal._store import keys
from senescal._words.spans import split
from senescal._words.text import phrase
from senescal._words.typed import fold


def key_for(scope: Scope, name: str) -> str:
    """A question that was asked before two accounts were joined stays under the id of that time."""
    possible = [keys.id_of("core.question", each, name) for each in scope.people.ids(scope.person.id)]
    return next((key for key in possible if scope.records.find(Question, key)), possible[0])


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
            mail.post(scope, room, split(question.spans)[:1], message=question.message, question=True, **buttons)


async def _turn_private_chat_here(scope: Scope) -> bool:
    """The answer must reach this table. It returns whether their private chat was acting at another."""
    account = (await scope.attempt.draft(keys.account(scope.account_id))).get(Account)
    tables = await tables_of(scope.attempt, account)
    if account.chosen_table == scope.table_id or (len(tables) == 1 and not account.chosen_table):
        return False
    account.chosen_table = scope.table_id
    return True


def awaiting(scope: Scope, answer: str) -> tuple[str, str] | None:
    """The key of the person's latest open question, and the line that this answer to it runs."""
    ids, records = scope.people.ids(scope.person.id), scope.records
    theirs = [(each.at, key) for key, each in records.every(Question).items() if each.person in ids]
    for _, key in sorted(theirs, reverse=True):
        if not (offer := records.find(Offer, key)):
            continue
        question, wanted = records.get(Question, key), fold(answer).rstrip(".")
        for (emoji, label), choice in zip(question.buttons, offer.choices, strict=True):
            if wanted in (fold(emoji), fold(label), fold(f"{emoji} {label}")):
                return key, choice.command
        return (key, f"{question.typed} {answer}") if question.typed else None
    return None
