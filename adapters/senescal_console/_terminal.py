"""The terminal's session: follow each line that is typed or piped, and print what the table answers."""

import json
import math
import mimetypes
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Literal, TextIO

from senescal.adapter import File, LocalTable, Reply

_SPEAKER = re.compile(r"\s*(\w[\w.-]*)(?:@(\w[\w.-]*))?\s*> ?(.*)", re.DOTALL)
_DIRECTIVE = re.compile(r"\s*:([a-zA-Z]{2,})(?:\s+(.*))?", re.DOTALL)
LARGEST_FILE = 64 * 2**20
LONGEST_WAIT = 10**9

SAMPLE = Path(__file__).with_name("sample.txt")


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

    def prompt(self) -> str:
        where = "" if self.room == "main" else f"@{self.room}"
        return f"({self.speaker}{where}) " if self.speaker else "> "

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


def play(table: LocalTable, mode: Literal["text", "json", "sample"]) -> None:
    lines, output = Lines(table), sys.stdout
    # Whatever a plugin prints must not land among the answers.
    with redirect_stdout(sys.stderr):
        if mode == "json":
            for line in _piped():
                print(json.dumps(_as_json(lines, line, table), ensure_ascii=False), file=output, flush=True)
            return
        _converse(lines, output, sample=mode == "sample")


def _converse(lines: Lines, output: TextIO, *, sample: bool) -> None:
    from senescal_console._screen import Screen

    screen = Screen(output)
    if sample:
        cast, _, welcome = SAMPLE.read_text("utf-8").partition("\n\n")
        for line in cast.splitlines():
            lines.follow(line)
        screen.note(welcome)
    elif sys.stdin.isatty():
        screen.note("Speak as anyone, as in `ana> /ayuda`. Ctrl-D leaves.")
    # A saved script may end its lines with a bare CR. With --json only LF ends one, so each line gets one answer.
    script = (each for line in _piped() for each in line.split("\r"))
    for line in screen.prompts(lines.prompt) if sys.stdin.isatty() else script:
        try:
            screen.show(lines.follow(line))
        except BadLine as problem:
            screen.note(str(problem))


def _piped() -> Iterator[str]:
    for line in sys.stdin.buffer:
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = line.decode("cp1252", "replace")
        yield text.rstrip("\r\n")


def _as_json(lines: Lines, line: str, table: LocalTable) -> dict[str, object]:
    try:
        reply = lines.follow(line)
        messages = [{"room": each.room, "text": each.text} for each in reply.messages]
    except BadLine as problem:
        reply = Reply(ok=False, dice_left=len(table.script))
        messages = [{"room": lines.room, "text": str(problem)}]
    for fields, message in zip(messages, reply.messages, strict=False):
        if message.file:
            fields["file"] = message.file.name
    outcome = {"ok": reply.ok, "error": reply._error is not None}
    return outcome | {"messages": messages, "events": reply.events, "dice_left": reply.dice_left}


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
