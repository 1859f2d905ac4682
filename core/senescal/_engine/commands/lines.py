"""Find the command in a message, and take it apart."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from senescal._engine.run import Arguments
from senescal._grammar.commands import Command
from senescal._grammar.wordings import Meaning, Vocabulary
from senescal._model.events import Refusal
from senescal._slicing import give_way
from senescal._text.spans import Span, cut, plain, tidy
from senescal._text.text import phrase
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
    start: int = 0
    """Where it begins in the message. What comes before is prose."""
    offers: Sequence[str] = ()
    """The lines that it may have meant."""
    written: str = ""
    """The name as it was typed, with its accents."""

    @property
    def command(self) -> Command | None:
        return self.meanings[0].command if self.meanings else None


def find_command(text: str, vocabulary: Vocabulary, bot_handle: str = "") -> Typed | None:
    """The command that the message starts with or, after prose, ends with. None if it is all chat."""
    first = read_head(text, vocabulary, bot_handle)
    start = text.rstrip().rfind("\n") + 1
    if start and not (first and first.command):
        last = read_head(text[start:], vocabulary, bot_handle)
        if last and (last.command or last.near):
            return last._replace(start=start)
    return first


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


def split_arguments(command: Command, rest: str, vocabulary: Vocabulary) -> Arguments:
    rest = unicodedata.normalize("NFC", rest)
    if command.takes == "prose":
        return Arguments(rest.strip())
    # A secret that follows another command would be shown as its comment, or stored as its text.
    if any(start for start, _ in secret_stretches(rest, vocabulary.commands)):
        raise Refusal(phrase("one-command-at-a-time"))
    line, _, below = (rest if command.takes == "lines" else rest.strip()).partition("\n")
    line, _, comment = line.partition("#")
    line, forced = _FORCE.subn("", line)
    if command.takes == "lines":
        return Arguments(f"{line}\n{below}".strip(), comment.strip(), bool(forced))
    if any((other := read_head(each, vocabulary)) and other.command for each in below.split("\n")):
        raise Refusal(phrase("one-command-at-a-time"))
    # A phone ends a sentence with a full stop.
    return Arguments(_FULL_STOP.sub("", line.strip()), " ".join(f"{comment} {below}".split()), bool(forced))


def with_slash(line: str) -> str:
    """A plugin may leave the slash out of a line that it gives us."""
    line = line.lstrip()
    return line if line[:1] in ("/", "!") else f"/{line}"


# It starts a line or a sentence. If nothing follows it on its line, its words are on the next one.
_LIKE_A_COMMAND = re.compile(
    r"(?:^|(?<=[.!?…»]) )(?:[^\S\n]|[\u200b-\u200f\ufeff]){0,40}([/!]) *([^\W\d][\w\u0300-\u036f]*)"
    r"(?=(\s*.{0,200}))",
    re.MULTILINE,
)
_GLUED = re.compile(r"\d.*")
SAME_START = 6
LONGEST_NAME = 8


def secret_stretches(text: str, commands: Mapping[str, Command]) -> list[tuple[int, int]]:
    """Where each secret command starts, and where its line ends."""
    if not _LIKE_A_COMMAND.search(text):
        return []
    stretches: list[tuple[int, int]] = []
    secret = [name for name, command in commands.items() if command.secret]
    # One that takes prose may run another, as `/como` does.
    wrappers = [name for name, command in commands.items() if command.takes == "prose" and not command.secret]
    for found in _LIKE_A_COMMAND.finditer(text):
        give_way()
        mark, name, rest = found[1], fold(found[2]), found[3]
        if stretches and found.start() < stretches[-1][1]:
            continue
        name = name if name in commands else _GLUED.sub("", name)
        if name not in commands and mark == "!" and "!" in rest:
            continue  # an exclamation from a keyboard without "¡"
        words = [name]
        if _means(name, wrappers, commands):
            words += [word.lstrip("/!") for word in fold(rest).split()[:LONGEST_NAME]]
        if any(_means(word, secret, commands) for word in words):
            end = text.find("\n", found.end() + len(rest))
            stretches.append((found.start(), len(text) if end < 0 else end))
    return stretches


def without_secrets(spans: Sequence[Span], commands: Mapping[str, Command]) -> list[Span] | None:
    """The text less its secret commands, or None if it has none."""
    text = plain(spans)
    if not (stretches := secret_stretches(text, commands)):
        return None
    kept = bytearray([True]) * len(text)
    for start, end in stretches:
        stop = end + (start == 0 or text[start - 1] == "\n")  # a whole line takes its break with it
        kept[start:stop] = bytes(len(text[start:stop]))
    last = max((at for at, letter in enumerate(text) if kept[at] and not letter.isspace()), default=-1)
    left, offset = [], 0
    for span in spans:
        letters = [letter for at, letter in enumerate(span.text, offset) if kept[at] and at <= last]
        left.append(span._replace(text="".join(letters)))
        offset += len(span.text)
    return tidy(left)


def _means(word: str, names: list[str], commands: Mapping[str, Command]) -> bool:
    """Whether the word is one of these commands, or a slip for one."""
    if word in commands:
        return word in names
    same_start = len(word) >= SAME_START and any(name.startswith(word[:SAME_START]) for name in names)
    return same_start or bool(suggest(word, names))
