"""What the table's commands share when they read and answer a request."""

import secrets
from collections.abc import Iterator
from typing import Annotated

from senescal import Audience, Context, Person, Refusal, fold, phrase
from senescal._engine.context import scope_of
from senescal._grammar.parameters import FreeText
from senescal._model.events import EVERY_CHANNEL
from senescal.grammar import Parameter, Reading, Unclear, Words

EVERYWHERE = Audience(channel=EVERY_CHANNEL)
CONFIRM_SECONDS = 600
LONGEST_PERSON = 8
ACCEPT = ("aceptar", "accept", "confirmar", "confirm", "si", "yes", "acepto")
DECLINE = ("rechazar", "decline", "cancelar", "cancel", "no")
# No two look alike, and with no vowels a code spells no word.
_ALPHABET = "CDFHJKMNPRTWX3479"
Code = Annotated[str, FreeText(phrase("a-code"))]


def first_word(text: str) -> tuple[str, str]:
    """The first word folded, and the rest as typed."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return fold(word), rest.strip()


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(10))


def read_code(text: str) -> str:
    return "".join(letter for letter in fold(text).upper() if letter.isalnum())


def require_account(ctx: Context) -> None:
    if not ctx.person.id:
        raise Refusal(phrase("anonymous"))


def require_room(ctx: Context) -> None:
    if (place := scope_of(ctx).place) and place.private:
        raise Refusal(phrase("not-in-private"))


def point_to_private_chat(ctx: Context) -> None:
    """Tell a room that the answer went to the person's private chat."""
    if not scope_of(ctx).room.place.private:
        ctx.reply(phrase("sent-in-private"))


class PersonName(Parameter[Person]):
    label = phrase("a-person")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Person]]:
        for length in range(min(len(words), LONGEST_PERSON), 0, -1):
            if person := ctx.find_person(words.text(length)):
                yield Reading(person, length)
                return

    def explain(self, ctx: Context, words: Words) -> Refusal:
        return Unclear(phrase("no-such-person", name=words.text()[:40]), words.text())


PersonName().stand_for(Person)
