"""Send each kind of arrival to its handler."""

from senescal._engine.attempt import Attempt
from senescal._engine.commands.execution import Failure
from senescal._engine.messages import on_message
from senescal._engine.prompts.buttons import on_press
from senescal._engine.rooms import mail
from senescal._engine.rooms.membership import check_membership, on_bounced, on_joined, on_left, on_moved
from senescal._engine.rooms.relay import on_deleted
from senescal._engine.rooms.seats import open_scope
from senescal._engine.scope import Scope
from senescal._protocol.arrivals import (
    Arrival,
    Bounced,
    Deleted,
    Joined,
    Left,
    Moved,
    Pressed,
    Rewound,
    Said,
    Sender,
    Unreadable,
)
from senescal._text.text import phrase


async def route(arrival: Arrival, attempt: Attempt, failure: Failure | None) -> None:
    attempt.request.left = None
    is_private = arrival.place.private and isinstance(arrival, Said | Pressed)
    unconfirmed = await check_membership(attempt, arrival) if is_private else set()
    if isinstance(arrival, Left):
        await on_left(attempt, arrival)
    elif isinstance(arrival, Moved):
        await on_moved(attempt, arrival)
    elif isinstance(arrival, Bounced):
        await on_bounced(attempt, arrival)
    elif scope := await open_scope(attempt, arrival, _sender(arrival), unconfirmed):
        attempt.reopened.append(scope.room_id)
        if scope.room.expired:
            mail.notify(scope, mail.here(scope), phrase("mail-expired", count=scope.room.expired))
            scope.room.expired = 0
        if attempt.request.damaged:
            mail.notify(scope, mail.here(scope), phrase("row-set-aside"))
        await _in_a_room(scope, arrival, failure)


def _sender(arrival: Said | Pressed | Deleted | Joined | Unreadable | Rewound) -> Sender | None:
    if isinstance(arrival, Deleted | Rewound):
        return None
    return arrival.by if isinstance(arrival, Joined) else arrival.sender


async def _in_a_room(
    scope: Scope, arrival: Said | Pressed | Deleted | Joined | Unreadable | Rewound, failure: Failure | None
) -> None:
    match arrival:
        case Said():
            await on_message(scope, arrival, failure)
        case Pressed():
            await on_press(scope, arrival, failure)
        case Deleted():
            on_deleted(scope, await scope.shown(arrival.message_id))
        case Joined():
            await on_joined(scope)
        case Unreadable():
            notice = "key-is-late" if arrival.awaited else "unreadable"
            mail.notify(scope, mail.here(scope), phrase(notice, name=scope.person.name))
        case Rewound():
            mail.notify(scope, mail.here(scope), phrase("rewound"))
