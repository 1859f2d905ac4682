"""Find the question that awaits someone, and the command that their typed answer runs."""

from senescal._engine.scope import Scope
from senescal._model.prompts import Offer, Question
from senescal._store import keys
from senescal._text.typed import fold


def key_for(scope: Scope, name: str) -> str:
    """A question that was asked before two accounts were joined stays under the id of that time."""
    possible = [keys.id_of("core.question", each, name) for each in scope.people.ids(scope.person.id)]
    return next((key for key in possible if scope.records.find(Question, key)), possible[0])


def awaiting(scope: Scope, answer: str) -> tuple[str, str] | None:
    """The key of the person's latest open question, and the line that this answer to it runs."""
    ids, records = scope.people.ids(scope.person.id), scope.records
    theirs = [(each.at, key) for key, each in records.every(Question).items() if each.person in ids]
    for _, key in sorted(theirs, reverse=True):
        if not (offer := records.find(Offer, key)):
            continue
        question, wanted = records.get(Question, key), fold(answer).rstrip(".")
        for button, choice in zip(question.buttons, offer.choices, strict=False):
            if wanted in (fold(button.emoji), fold(button.label), fold(f"{button.emoji} {button.label}")):
                return key, choice.command
        return (key, f"{question.typed} {answer}") if question.typed else None
    return None
