"""Who runs a room, and who may write in it."""

from typing import Any

from senescal_matrix._errors import Refused
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._rooms import Room

MODERATOR = 50
_VERSIONS_THAT_LIST_CREATORS = {str(version) for version in range(1, 12)}


async def is_admin(server: Homeserver, room: Room, account: str) -> bool:
    if _outranks_all(room, account):
        return True
    try:
        levels = await server.get(endpoint("rooms", room.id, "state", "m.room.power_levels", ""))
    except Refused as error:
        return account == room.creation.get("sender") and error.status == 404
    return _reaches(levels, account, MODERATOR)


async def may_write(server: Homeserver, room: Room, account: str) -> bool:
    """Asks the server, since a kick or a mute may be newer than the last sync."""
    try:
        member = await server.get(endpoint("rooms", room.id, "state", "m.room.member", account))
        levels = await server.get(endpoint("rooms", room.id, "state", "m.room.power_levels", ""))
    except Refused:
        return False
    kind = "m.room.encrypted" if room.encrypted else "m.room.message"
    needed = part(levels, "events").get(kind, levels.get("events_default", 0))
    return member.get("membership") == "join" and (_outranks_all(room, account) or _reaches(levels, account, needed))


def _outranks_all(room: Room, account: str) -> bool:
    """From version 12 a room's creators outrank everyone, and the power levels leave them out."""
    creation = part(room.creation, "content")
    if (text(creation, "room_version") or "1") in _VERSIONS_THAT_LIST_CREATORS:
        return False
    return account == room.creation.get("sender") or account in creation.get("additional_creators", [])


def _reaches(levels: Json, account: str, needed: Any) -> bool:
    level: Any = part(levels, "users").get(account, levels.get("users_default", 0))
    try:
        return int(level) >= int(needed)  # Old rooms may hold levels as strings.
    except (TypeError, ValueError):
        return False
