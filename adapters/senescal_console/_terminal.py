"""Read lines until they end, and print what the table answers."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Literal, TextIO

from senescal.adapter import LocalTable, Reply
from senescal_console._lines import BadLine, Lines

SAMPLE = Path(__file__).with_name("sample.txt")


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
    for line in screen.prompts(lines) if sys.stdin.isatty() else script:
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
