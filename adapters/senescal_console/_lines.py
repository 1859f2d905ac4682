"""Read one line typed at the terminal, and hand it to the table."""

import math
import mimetypes
import re
from pathlib import Path

from senescal.adapter import File, LocalTable, Reply

_SPEAKER = re.compile(r"\s*(\w[\w.-]*)(?:@(\w[\w.-]*))?\s*> ?(.*)", re.DOTALL)
_DIRECTIVE = re.compile(r"\s*:([a-zA-Z]{2,})(?:\s+(.*))?", re.DOTALL)
LARGEST_FILE = 64 * 2**20
LONGEST_WAIT = 10**9


class BadLine(Exception):
    """A line that the terminal itself cannot follow."""


class Lines:
    def __init__(self, table: LocalTable) -> None:
        self.speaker = ""
        self.room = "main"
        self._table = table
        self._file: File | None = None

    def follow(self, line: str) -> Reply:
        if directive := _DIRECTIVE.fullmatch(line):
            return self._direct(directive[1].lower(), (directive[2] or "").strip()) or self._nothing()
        if spoken := _SPEAKER.fullmatch(line):
            if not self.speaker:
                self._table.admins.add(spoken[1])
            self.speaker, self.room, line = spoken[1], spoken[2] or "main", spoken[3]
        if not line.strip() and not (spoken and self._file):
            return self._nothing()
        file, self._file = self._file, None
        return self._table.say(self._who(), line.replace("\\n", "\n"), self.room, file)

    def _who(self) -> str:
        if not self.speaker:
            raise BadLine("Say who speaks first, as in: ana> /tirar 5")
        return self.speaker

    def _nothing(self) -> Reply:
        return Reply(dice_left=len(self._table.script))

    def _direct(self, name: str, rest: str) -> Reply | None:
        if name == "dice":
            self._table.script = _faces(rest)
        elif name == "admin" and rest:
            self._table.admins.update(rest.replace(",", " ").split())
        elif name == "attach" and rest:
            self._file = _read(Path(rest.strip("\"'")).expanduser())
        elif name == "wait":
            return self._table.wait(_seconds(rest))
        elif name == "press" and rest:
            try:
                return self._table.press(self._who(), rest, self.room)
            except LookupError as error:
                raise BadLine(f":press: {error}") from None
        else:
            raise BadLine("The terminal knows :dice FACES, :admin NAME, :attach FILE, :wait SECONDS and :press BUTTON.")
        return None


def _faces(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 5 and int(word) for word in words):
        raise BadLine(":dice takes the faces to roll, from 1 up, as in :dice 8 7 1")
    return list(map(int, words))


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_WAIT:
        raise BadLine(":wait takes a number of seconds, as in :wait 600")
    return seconds


def _read(path: Path) -> File:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE)
    except (OSError, ValueError) as error:
        raise BadLine(f":attach cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    return File(path.name, data, mimetypes.guess_type(path.name)[0] or "application/octet-stream")
