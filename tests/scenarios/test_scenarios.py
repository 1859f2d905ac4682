"""Play each conversation in this folder at the terminal table.

A file is terminal input, with checks on the answer just above them. What comes before the first title opens each one.

    == title                      a conversation, on a fresh table
    = refused CAUSE               the key of the message that refuses it; without this first check, a line must succeed
    = roll pool=5                 the last such event has these; `character=` picks one, and `x,y` is a set
    = no damage                   there was no such event
    = says[@room] text            some message has the text, in any case and accents; `hides` is the opposite
    = quotes[@room] text          some message has the text, letter for letter
    = silent[@room]               there was no message
    = keep NAME event.field       later lines may use $NAME

The command after `:dice` must roll exactly those dice.
"""

import json
import shlex
from pathlib import Path
from string import Template

import pytest

from senescal import fold
from senescal_console._terminal import Lines

FOLDER = Path(__file__).parent


def conversations():
    for path in sorted(FOLDER.glob("*.txt")):
        opening, *titled = f"\n{path.read_text('utf-8')}".split("\n== ")
        for title, _, body in (each.partition("\n") for each in titled):
            lines = [line for line in f"{opening}\n{body}".splitlines() if line.strip() and line[0] != "#"]
            yield pytest.param(lines, id=f"{path.stem}: {title}")


@pytest.mark.parametrize("lines", list(conversations()))
def test_conversation(table, lines):
    terminal, kept, reply, typed = Lines(table._local), {"HERE": str(FOLDER)}, None, ""
    for written, following in zip(lines, [*lines[1:], ""], strict=True):
        line = Template(written).safe_substitute(kept)
        if line.startswith("= "):
            assert holds(line[2:], reply, kept), f"{typed}\n{line}\n{reply._cause}: {reply.text}\n{reply.events}"
            continue
        typed, reply = line, terminal.follow(line)
        if reply._error:
            raise reply._error
        ignored_press = line.startswith(":press") and following == "= silent"
        assert reply.ok == (not following.startswith("= refused") and not ignored_press), f"{line}\n{reply.text}"
        assert line[0] == ":" or reply.dice_left == 0, f"{line}\n{reply.text}"


def holds(check, reply, kept):
    head, _, rest = check.partition(" ")
    word, _, room = head.partition("@")
    heard = fold(reply.text_in(room) if room else reply.text)
    if word == "keep":
        name, kind, field = rest.replace(".", " ").split()
        kept[name] = reply.event(kind)[field]
        return True
    plain = {
        "refused": bool(heard) and rest == reply._cause,
        "quotes": rest in (reply.text_in(room) if room else reply.text),
        "says": fold(rest) in heard,
        "hides": fold(rest) not in heard,
        "silent": not heard,
        "no": all(event["type"] != rest for event in reply.events),
    }
    return plain[word] if word in plain else has_event(reply, word, dict(each.split("=") for each in shlex.split(rest)))


def has_event(reply, kind, wanted):
    events = [each for each in reply.events if each["type"] == kind]
    events = [each for each in events if "character" not in wanted or equal(each["character"], wanted["character"])]
    return bool(events) and all(equal(look_up(events[-1], path), value) for path, value in wanted.items())


def look_up(event, path):
    field, _, key = path.partition(".")
    missing = 0 if field == "traits" else None
    return event[field].get(key, missing) if key else event[field]


def equal(actual, written):
    if isinstance(actual, list):
        return sorted(map(str, actual)) == sorted(filter(None, written.split(",")))
    if isinstance(actual, float):
        return actual == pytest.approx(float(written), abs=1e-4)
    return written == (actual if isinstance(actual, str) else json.dumps(actual))
