"""Take one command's line apart: its name, its parameters and its comment."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from senescal._engine.run import Arguments
from senescal._grammar.commands import Command
from senescal._grammar.wordings import Meaning, Vocabulary
from senescal._text.spans import Span, cut, plain
from senescal._text.typed import fold, suggest

_HEAD = re.compile(r"[\s\u200b-\u200f\ufeff]*([/!])( *)([^\W\d][\w\u0300-\u036f]*)(?:@(\w+))?(?![\w/!])")
_NAME_AND_NUMBER = re.compile(r"(\D+)(\d.*)")
_FORCE = re.compile(r"(?:^|\s)(?:forzar|force)\s*$", re.IGNORECASE)
_FULL_STOP = re.compile(r"(?<!\.)\.$")
_COMMENT = {"line": re.compile(r"\s*[^#\n]*[#\n]?(.*)", re.DOTALL), "lines": re.compile(r"[^#\n]*#(.*)")}
SHORTEST_NEAR_MISS = 4


class Typed(NamedTuple):
    """Something written like a command."""

    name: str
    rest: str
    meanings: Sequence[Meaning] = ()
    near: str | None = None
    """The command that it probably misspells."""
    bot: Literal["ours", "another", ""] = ""
    """Which bot it names, as in `/tirar@senescal_bot`."""
    exclaimed: bool = False
    """`!Corre` is a verb for one of our commands, and also how a keyboard with no `¡` writes a shout."""
    offers: Sequence[str] = ()
    """The lines that it may have meant."""
    written: str = ""
    """The name as it was typed, with its accents."""

    @property
    def command(self) -> Command | None:
        return self.meanings[0].command if self.meanings else None

    @property
    def is_long(self) -> bool:
        """Whether the lines below it are its own."""
        return any(takes_lines(each.command) for each in self.meanings)


def takes_lines(command: Command) -> bool:
    return command.takes in ("lines", "prose")


def read_head(text: str, vocabulary: Vocabulary, bot_handle: str = "") -> Typed | None:
    if not (head := _HEAD.match(text)):
        return None
    (mark, gap, written, handle), commands = head.groups(), vocabulary.commands
    name, rest = fold(written), text[head.end() :]
    if handle and handle.casefold() != bot_handle.casefold():
        return Typed(name, rest, bot="another") if mark == "/" else None
    if name not in commands and (glued := _NAME_AND_NUMBER.fullmatch(name)) and glued[1] in commands:
        name, rest = glued[1], glued[2] + rest
    # "!Cuidado!" is an exclamation from a keyboard without "¡".
    if name not in commands and (gap or (mark == "!" and "!" in rest)):
        return None
    meanings = vocabulary.meanings(name, rest)
    near = None if meanings else misspelt_command(name, commands)
    exclaimed = name not in commands and mark == "!" and written[0].isupper()
    return Typed(name, rest, meanings, near, "ours" if handle else "", exclaimed, written=written)


def misspelt_command(name: str, commands: Mapping[str, Command]) -> str | None:
    """Another first letter makes another word: `poll` is no slip for `roll`. A secret gets the benefit of the doubt."""
    if len(name) < SHORTEST_NEAR_MISS:
        return None
    listed = {known: command for known, command in commands.items() if not command.hidden}
    return suggest(name, [known for known, command in listed.items() if name[0] in known[:2] or command.secret])


def mark_spoilers(typed: Typed, spans: Sequence[Span]) -> Typed:
    """Write the spoilers of its comment as `||this||`, which stays covered in a line that a button stores."""
    pattern = typed.command and _COMMENT.get(typed.command.takes.replace("nothing", "line"))
    if not (pattern and (found := pattern.match(typed.rest))):
        return typed
    offset, (start, end) = len(plain(spans)) - len(typed.rest), found.span(1)
    comment = cut(spans, offset + start, offset + end)
    runs = [(covered, plain(run)) for covered, run in groupby(comment, lambda span: "spoiler" in span.styles)]
    if not any(covered for covered, _ in runs):
        return typed
    # Bars that were typed would open or close a spoiler in the wrong place.
    runs = [(covered, text.replace("|", "¦")) for covered, text in runs]
    marked = "".join(f"||{text}||" if covered else text for covered, text in runs)
    return typed._replace(rest=typed.rest[:start] + marked + typed.rest[end:])


def split_arguments(command: Command, rest: str) -> Arguments:
    rest = unicodedata.normalize("NFC", rest)
    if command.takes == "prose":
        return Arguments(rest.strip())
    line, _, below = (rest if command.takes == "lines" else rest.strip()).partition("\n")
    line, _, comment = line.partition("#")
    line, forced = _FORCE.subn("", line)
    if command.takes == "lines":
        return Arguments(f"{line}\n{below}".strip(), comment.strip(), bool(forced))
    # A phone ends a sentence with a full stop.
    return Arguments(_FULL_STOP.sub("", line.strip()), " ".join(f"{comment} {below}".split()), bool(forced))


def with_slash(line: str) -> str:
    """A plugin may leave the slash out of a line that it gives us."""
    line = line.lstrip()
    return line if line[:1] in ("/", "!") else f"/{line}"
