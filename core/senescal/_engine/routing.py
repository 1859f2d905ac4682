"""Send each kind of arrival to its handler."""

from senescal._delivery.arrivals import Arrival, Bounced, Deleted, Joined, Left, Moved, Pressed, Said, Unreadable
from senescal._engine import mail
from senescal._engine.comings_and_goings import on_bounced, on_joined, on_left, on_moved
from senescal._engine.commanding import Failure
from senescal._engine.messages import on_message, read_shown
from senescal._engine.relay import on_deleted
from senescal._engine.stage import Stage, open_stage
from senescal._engine.stored_commands import on_press
from senescal._engine.work import Work
from senescal._words.text import phrase


async def route(arrival: Arrival, work: Work, failure: Failure | None) -> None:
    if isinstance(arrival, Left):
        await on_left(work, arrival)
    elif isinstance(arrival, Moved):
        await on_moved(work, arrival)
    elif isinstance(arrival, Bounced):
        await on_bounced(work, arrival)
    else:
        sender = arrival.by if isinstance(arrival, Joined) else None if isinstance(arrival, Deleted) else arrival.sender
        if stage := await open_stage(work, arrival, sender):
            work.reopened.append(stage.room_id)
            if stage.room.expired:
                mail.notify(stage, mail.here(stage), phrase("mail-expired", count=stage.room.expired))
                stage.room.expired = 0
            await _in_a_room(stage, arrival, failure)


async def _in_a_room(
    stage: Stage, arrival: Said | Pressed | Deleted | Joined | Unreadable, failure: Failure | None
) -> None:
    match arrival:
        case Said():
            await on_message(stage, arrival, failure)
        case Pressed():
            await on_press(stage, arrival, failure)
        case Deleted():
            on_deleted(stage, await read_shown(stage, arrival.message_id))
        case Joined():
            await on_joined(stage)
        case Unreadable():
            mail.notify(stage, mail.here(stage), phrase("unreadable", name=stage.person.name))
