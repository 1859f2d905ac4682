"""A room's new events: all of them, in order, and none from when the bot was not there."""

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
