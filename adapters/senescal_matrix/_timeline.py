"""A room's new events: all of them, in order, from when the bot joined or was invited."""

from contextlib import suppress

import structlog

from senescal.adapter import Rejected
from senescal_matrix._events import Json, leaver, newcomer
from senescal_matrix._homeserver import Homeserver, endpoint

log = structlog.get_logger()

PAGE = 100


async def new_events(server: Homeserver, me: str, room_id: str, timeline: Json, cursor: str) -> list[Json]:
    events: list[Json] = timeline.get("events", [])
    if timeline.get("limited") and "prev_batch" in timeline and me not in map(newcomer, events):
        shown = {event.get("event_id") for event in events}
        missed = await _between(server, room_id, cursor, timeline["prev_batch"])
        events = [event for event in missed if event.get("event_id") not in shown] + events
    start = max([index for index, event in enumerate(events) if newcomer(event) == me], default=0)
    end = next((index for index in range(start, len(events)) if leaver(events[index]) == me), len(events))
    return events[start : end + 1]


async def while_invited(server: Homeserver, me: str, room_id: str, timeline: Json) -> list[Json]:
    """The messages between the bot's invite and its join, if the timeline holds that join."""
    events: list[Json] = timeline.get("events", [])
    joins = [index for index, event in enumerate(events) if newcomer(event) == me]
    if not joins:
        return []
    latest_first = events[: joins[-1]][::-1]
    if not any(_is_membership_of(me, event) for event in latest_first) and "prev_batch" in timeline:
        # After a join over federation, the server fetches earlier events only when it is asked for them.
        with suppress(Rejected):
            path = endpoint("rooms", room_id, "messages", dir="b", limit=PAGE, **{"from": timeline["prev_batch"]})
            latest_first += (await server.get(path)).get("chunk", [])
    invite = next((index for index, event in enumerate(latest_first) if _is_membership_of(me, event)), 0)
    return [event for event in reversed(latest_first[:invite]) if "state_key" not in event]


def _is_membership_of(account: str, event: Json) -> bool:
    return event.get("type") == "m.room.member" and event.get("state_key") == account


async def _between(server: Homeserver, room_id: str, start: str, end: str) -> list[Json]:
    events: list[Json] = []
    while True:
        path = endpoint("rooms", room_id, "messages", dir="f", limit=PAGE, to=end, **{"from": start})
        try:
            page = await server.get(path)
        except Rejected as error:
            log.warning("matrix history not readable", room=room_id, reason=str(error))
            return events
        events += page.get("chunk", [])
        if page.get("end", start) == start:
            return events
        start = page["end"]
