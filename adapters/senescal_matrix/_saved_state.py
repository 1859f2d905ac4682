"""What the adapter must remember besides its cursor. The note's name and the JSON's keys are a stored format."""

import time

from pydantic import BaseModel, ConfigDict, Field

from senescal.adapter import Port, Sender


class MembershipChange(BaseModel):
    """A room that the bot has yet to join, or with `join` off, to decline or leave."""

    join: bool
    inviter: Sender | None = None
    direct: bool = False
    via: str = ""
    """A server that is in the room, for a join with no invite."""
    since: float = Field(default_factory=time.time)


class Undecrypted(BaseModel):
    """An encrypted event that waits for its key."""

    room_id: str
    event_id: str
    event: str
    """JSON, left as text because its sender may nest it deeper than pydantic can parse."""
    deadline: float


class SavedState(BaseModel):
    model_config = ConfigDict(serialize_by_alias=True)

    pending_changes: dict[str, MembershipChange] = Field(default={}, alias="errands")
    """By room id."""
    direct_rooms: dict[str, str] = {}
    """The other person in each direct room, by room id."""
    last_spoke_in: dict[str, str] = {}
    """The direct room in which each person last wrote, by account."""
    undecrypted: list[Undecrypted] = Field(default=[], alias="sealed")


def note_name(account: str) -> str:
    return f"ledger {account}"


async def load_saved_state(port: Port, account: str) -> SavedState:
    return SavedState.model_validate_json(await port.recall(note_name(account)) or "{}")
