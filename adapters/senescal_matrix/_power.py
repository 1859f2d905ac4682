"""Who runs a room."""

from typing import Any

from senescal_matrix._errors import Refused
from senescal_matrix._events import part, text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._rooms import Room

MODERATOR = 50
_VERSIONS_THAT_LIST_CREATORS = {str(version) for version in range(1, 12)}


async def is_admin(server: Homeserver, room: Room, account: str) -> bool:
    creation = part(room.creation, "content")
    created_it = account == room.creation.get("sender")
    # From version 12 a room's creators outrank everyone, and the power levels leave them out.
    outranks_all = (text(creation, "room_version") or "1") not in _VERSIONS_THAT_LIST_CREATORS
    if outranks_all and (created_it or account in creation.get("additional_creators", [])):
        return True
    try:
        levels = await server.get(endpoint("rooms", room.id, "state", "m.room.power_levels", ""))
    except Refused as error:
        return created_it and error.status == 404
    level: Any = part(levels, "users").get(account, levels.get("users_default", 0))
    try:
        return int(level) >= MODERATOR  # Old rooms may hold levels as strings.
    except (TypeError, ValueError):
        return False
