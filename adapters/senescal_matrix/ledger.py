"""What the adapter must remember besides its cursor. It is kept as a note, so this is a stored format."""

import time

from pydantic import BaseModel, Field

from senescal.adapter import Sender


class Errand(BaseModel):
    """A room to join, or with `join` off, to decline or leave."""

    join: bool
    inviter: Sender | None = None
    direct: bool = False
    via: str = ""
    """A server that is in the room, for a join with no invite."""
    since: float = Field(default_factory=time.time)


class Sealed(BaseModel):
    """An encrypted event that waits for its key."""

    room_id: str
    event_id: str
    event: str
    """JSON, left as text because its sender may nest it deeper than pydantic goes."""
    deadline: float


class Ledger(BaseModel):
    errands: dict[str, Errand] = {}
    """By room."""
    direct_rooms: dict[str, str] = {}
    """The person with whom each was opened."""
    last_spoke_in: dict[str, str] = {}
    """Each person's direct room of choice."""
    sealed: list[Sealed] = []
