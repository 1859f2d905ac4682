"""Events, audiences and refusals."""

from dataclasses import dataclass
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from senescal._text.text import Text

EVERY_CHANNEL = "*"


@dataclass(frozen=True, slots=True, kw_only=True)
class Audience:
    """Who may see something: the rooms of a channel (`"*"` for all), and in private the Narradores and `people`."""

    channel: str = ""
    narrators: bool = False
    people: tuple[str, ...] = ()


class Event(BaseModel):
    """A fact that other plugins hear and the journal keeps. A subclass gives `type` a default."""

    model_config = ConfigDict(defer_build=True)

    final: ClassVar[bool] = False
    """If true, only a Narrador can undo the command that emitted it."""

    type: str
    id: str = ""
    channel: str = ""
    audience: Audience | None = None
    """Left out, it becomes the command's own."""


class PeopleJoined(Event):
    """Two accounts turned out to be one person, whose id from now on is `kept`."""

    type: str = "people_joined"
    kept: str
    merged: str


class ChannelRemoved(Event):
    """The event's channel is about to be deleted. What is still in it belongs in `successor`."""

    type: str = "channel_removed"
    successor: str


class Refusal(Exception):
    """Raise it to end a command: nothing changes, and the room that asked is told why."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
