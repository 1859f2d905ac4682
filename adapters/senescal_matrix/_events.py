"""Events as raw JSON, in which any field that a person wrote may be missing or of the wrong type."""

import json
from typing import Any

Json = dict[str, Any]

SENT_BY = "senescal.sent_by"
"""Marks every event of a Senescal's, outside any encryption, so that two in one room never answer each other.

It holds the bot's account, since a person who forwards a message copies the mark too.
"""


def part(source: Json, *keys: str) -> Json:
    """The object nested under `keys`, or an empty one."""
    for key in keys:
        value = source.get(key)
        source = value if isinstance(value, dict) else {}
    return source


def text(source: Json, key: str) -> str:
    """The string at `key`, or an empty one. Lone surrogates, which the store cannot take, are replaced."""
    value = source.get(key)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def encode(value: Json) -> bytes:
    """Compact UTF-8. Lone surrogates, which a homeserver cannot take, are replaced."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def sent_at(event: Json) -> float:
    return float(event["origin_server_ts"]) / 1000


def is_state(event: Json, kind: str) -> bool:
    return event.get("type") == kind and event.get("state_key") == ""


def newcomer(event: Json) -> str:
    """Who joined with this event, if anyone. A change of name is also a `join` event, and does not count."""
    return text(event, "state_key") if _joined_before_and_after(event) == (False, True) else ""


def leaver(event: Json) -> str:
    """Who left, or was kicked or banned, with this event, if anyone."""
    return text(event, "state_key") if _joined_before_and_after(event) == (True, False) else ""


def _joined_before_and_after(event: Json) -> tuple[bool, bool] | None:
    if event.get("type") != "m.room.member":
        return None
    before, after = part(event, "unsigned", "prev_content"), part(event, "content")
    return before.get("membership") == "join", after.get("membership") == "join"
