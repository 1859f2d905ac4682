"""Which buttons a room is shown, and when they are taken away."""

from collections.abc import Mapping, Sequence
from typing import Any

from senescal._engine.rooms import mail
from senescal._engine.rooms.mail import Destination
from senescal._engine.run import Buttons
from senescal._engine.scope import Scope
from senescal._model.prompts import Choice, Offer
from senescal._model.records import decode
from senescal._protocol.posts import Button
from senescal._text.spans import plain
from senescal._text.text import Phrase, Text


def buttons_of(scope: Scope, choices: Sequence[Choice]) -> list[Button]:
    """Choices that share an emoji are one button, which runs each person's own choice."""
    labels = {each.emoji: each.label for each in reversed(choices)}
    render = scope.renderer().render
    return [
        Button(emoji, plain(render(labels[emoji])), number, plain(render(_stock(labels[emoji]))).partition(" ")[0])
        for number, emoji in enumerate(dict.fromkeys(each.emoji for each in choices), 1)
    ]


def _stock(label: Text) -> Text:
    """The catalogue's own words: `Atacar a Yodok` without its Yodok."""
    if isinstance(label, list) and label:
        return _stock(label[0])
    if not isinstance(label, Phrase):
        return ""
    numbers = {name: each if isinstance(each, int | float) else "" for name, each in label.arguments.items()}
    return Phrase(label.key, dict(numbers), label.module)


def button_fields(scope: Scope, buttons: Buttons, room: Destination, rooms: Sequence[Destination]) -> dict[str, Any]:
    """A letter's fields for the buttons that someone can press in `room`, which is one of the `rooms` written to."""
    pressable = {
        choice.emoji
        for choice in buttons.choices
        if room.private or choice.people is None or any(_is_in(scope, each, room, rooms) for each in choice.people)
    }
    shown = [each for each in buttons_of(scope, buttons.choices) if each.emoji in pressable]
    return {"offer": buttons.key + buttons.nonce, "buttons": shown} if shown else {}


def _is_in(scope: Scope, person: str, room: Destination, rooms: Sequence[Destination]) -> bool:
    """The bot knows only where people have spoken. Someone who has spoken in none of the rooms may be in any."""
    accounts = scope.people.accounts(person)
    spoke_in = {each for account in accounts for each in account.rooms}
    seats = scope.table.rooms
    theirs = [each for each in rooms if {each.room_id, each.room_id in seats and seats[each.room_id].group} & spoke_in]
    return room in theirs if theirs else any(each.network == room.network for each in accounts)


def follow_offers(scope: Scope, changes: Mapping[str, str | None]) -> None:
    """Take away the buttons that stopped working, and put back those that an undo restored."""
    for name, stored in changes.items():
        kind, _, key = name.partition(":")
        if kind != Offer.record_name:
            continue
        before, now = _working(scope.records.document.fields.get(name)), _working(stored)
        if before and not (now and now.nonce == before.nonce):
            show_buttons(scope, key + before.nonce, _rooms(scope, before), on=False)
        is_restored = now and now.shown_at and now.shown_at[0] < scope.attempt.now
        if now and is_restored and not (before and now.nonce == before.nonce):
            show_buttons(scope, key + now.nonce, _rooms(scope, now), on=True)


def _working(stored: str | None) -> Offer | None:
    offer = decode(Offer, stored) if stored else None
    return offer if offer and not offer.is_spent else None


def _rooms(scope: Scope, offer: Offer) -> set[Destination]:
    return {*mail.here(scope), *([] if offer.private else mail.rooms_of(scope.table, offer.channel))}


def show_buttons(scope: Scope, token: str, rooms: set[Destination], *, on: bool) -> None:
    for room in sorted(rooms):
        scope.attempt.mail(room.network, room.room_id, kind="buttons", message=token, on=on)
