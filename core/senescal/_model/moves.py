"""A post whose commands are being run. It is stored between one command and the next, so it is a stored format."""

from typing import NamedTuple

from senescal._model.letters import Stored
from senescal._protocol.arrivals import Said


class Line(NamedTuple):
    """Where one command stands in its post's text."""

    start: int
    end: int
    secret: bool = False
    wraps_secret: bool = False
    """A secret command is written inside it, as in `/como Guardia /secreta 5`."""
    is_offered: bool = False
    """It does not start its line, so it runs only if its button is pressed."""


class Move(Stored):
    pieces: list[Said]
    """The post's messages. Only an album or a text that a client cut has several."""
    lines: list[Line] = []
    """The commands that have yet to run."""
    has_prose: bool = False
    ran_secret: bool = False
    withholds_files: bool = False
    file_taken: bool = False
