"""Read a post once: which lines are commands, where its first secret begins, and what is prose for other rooms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from senescal._engine.commands.interpretation import suggestions
from senescal._engine.commands.lines import Typed, mark_spoilers, read_head, takes_lines
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._grammar.commands import Command
from senescal._grammar.words import secrecy_in
from senescal._model.moves import Line
from senescal._protocol.arrivals import Said
from senescal._slicing import give_way
from senescal._text.spans import Span, cut, plain, tidy, units
from senescal._text.typed import fold, suggest

MOST_COMMANDS = 20
MOST_GUESSED = 40
"""So many of a post's lines that are written like commands get a search for what they may have meant."""
LONGEST_NAME = 8
"""In words."""
SAME_START = 6
FULL_PIECE = 4096
"""A piece of this length was cut wherever it fell. A shorter one was cut at a break, which the client dropped."""

_BLANK = r"(?:[^\S\n]|[\u200b-\u200f\ufeff]){0,40}"
_NAME = r"[^\W\d][\w\u0300-\u036f]*"
_HEAD = re.compile(rf"([/!]) *({_NAME})")
_MARKED_LINE = re.compile(rf"^{_BLANK}[/!].*", re.MULTILINE)
_CHOICE = re.compile(r"\s*[/!]([0-9]{1,2})(?:@(\w+))?\.?\s*")
# It opens a line or a sentence. Anywhere else, words follow it.
_LIKE_A_COMMAND = re.compile(
    rf"(?:(?:^|(?<=[.!?…»]) ){_BLANK}(?=[/!])|(?<![\w/!])(?=[/!]{_NAME}(?:@\w+)?[,:]?\s+\S))"
    rf"([/!]) *({_NAME})(?=(.{{0,1000}}))",
    re.MULTILINE,
)
_AFTER_A_SENTENCE = re.compile(r'(?<=[.!?…»”"] )/.*')
_JUST_A_NAME = re.compile(rf"\s*\S+(?: +[\w'’-]+,?){{0,{LONGEST_NAME}}} *")
"""What a command may follow, as in `/como Guardia`."""


@dataclass
class Reading:
    """Places are offsets in the text of the post's pieces, put together."""

    spans: list[Span]
    secret_from: int | None = None
    lines: list[Line] = field(default_factory=list)
    stretches: list[tuple[int, int]] = field(default_factory=list)
    """What is not prose: our commands, and another bot's."""
    has_stray_secret: bool = False
    """A secret command stands where it does not run."""

    def prose(self, start: int = 0, end: int | None = None) -> list[Span]:
        """What lies between two places and is no command, whether it is secret or not."""
        text, kept = plain(self.spans)[:end], list[Span]()
        for begins, ends in [*self.stretches, (len(text), len(text))]:
            kept += cut(self.spans, start, min(begins, len(text))) if start < begins else []
            start = max(start, ends + (text[ends : ends + 1] == "\n"))
        whole = plain(kept)
        return tidy(cut(kept, len(whole) - len(whole.lstrip("\n")), len(whole.rstrip())))

    def public_prose(self, start: int, end: int) -> list[Span]:
        return self.prose(start, end if self.secret_from is None else min(end, self.secret_from))

    def continues_at(self, place: int) -> bool:
        """Whether a command or a secret began before this place, and goes on past it."""
        in_secret = self.secret_from is not None and self.secret_from <= place
        return in_secret or any(start < place < end for start, end in self.stretches)


def put_together(pieces: Sequence[Said]) -> tuple[list[Span], list[tuple[int, int]]]:
    """The post's text, and where each piece starts and ends in it."""
    spans, bounds, length, previous = list[Span](), [], 0, ""
    for piece in pieces:
        text = plain(piece.spans)
        gap = "\n" if previous and text and (units(previous) < FULL_PIECE or text[0] == "/") else ""
        spans += [Span(gap), *piece.spans] if gap else piece.spans
        bounds.append((length + len(gap), length := length + len(gap) + len(text)))
        previous = text or previous
    return spans, bounds


def read_post(scope: Scope, said: Said, *, in_secret: bool = False) -> Reading:
    """`said` holds the whole text. With `in_secret`, it is the late tail of a secret post."""
    text, commands = plain(said.spans), scope.commands()
    reading = Reading(said.spans, 0 if in_secret else None)
    heads = [] if said.inert else list(_heads(scope, said, text))
    secrets = list(_secrets(text, commands))
    unplaced = set(secrets)
    for (match, typed), following in zip(heads, [*(each.start() for each, _ in heads[1:]), len(text)], strict=False):
        give_way()
        start, meant = match.start(), typed.command or commands.get(typed.near or "")
        is_long = typed.is_long or bool(meant and takes_lines(meant))
        end = start + len(text[start:following].rstrip()) if is_long else match.end()
        reading.stretches.append((start, end))
        if not _is_ours(said, typed):
            continue
        head = start + min(match[0].find(mark) for mark in "/!" if mark in match[0])
        if secret := head in unplaced or any(each.command.secret for each in typed.meanings):
            secrets.append(head)
        inside = [place for place in secrets if head < place < end]
        line = _line(text, Line(start, end, secret), meant, inside, commands)
        unplaced -= {head, *(place for place in inside if place < line.end)}
        reading.lines.append(line)
    reading.has_stray_secret = bool(unplaced)
    if secrets and not in_secret:
        reading.secret_from = min(secrets)
    elif not (said.inert or in_secret):
        reading.lines += _after_a_sentence(scope, said, text, reading.stretches[-1][1] if heads else 0)
    return reading


def _line(text: str, line: Line, command: Command | None, inside: list[int], commands: Mapping[str, Command]) -> Line:
    """What becomes of a command that has secret ones written `inside` it."""
    is_prose = bool(command and command.takes == "prose")
    if command and is_prose and command.secret:
        # A whisper may well explain how to roll in secret. Another whisper inside it would reach the wrong reader.
        named = (commands.get(fold(found[2])) for place in inside if (found := _HEAD.match(text, place)))
        return line._replace(wraps_secret=any(each and each.secret and takes_lines(each) for each in named))
    if inside and is_prose and not _JUST_A_NAME.fullmatch(text[line.start : inside[0]]):
        return line._replace(end=inside[0])
    return line._replace(secret=True, wraps_secret=True) if inside else line


def _after_a_sentence(scope: Scope, said: Said, text: str, start: int) -> list[Line]:
    """A command that ends a line of prose may be talk about that command, so it is only offered."""
    found = _AFTER_A_SENTENCE.search(text, start)
    typed = found and read_head(found[0], scope.vocabulary(), said.bot_handle)
    return (
        [Line(*found.span(), is_offered=True)] if found and typed and typed.command and not typed.command.hidden else []
    )


def command_in(scope: Scope, said: Said, *, may_guess: bool = True) -> Typed | None:
    """What `said` opens with, if it is one of our commands or may be another bot's."""
    text = plain(said.spans)
    if (number := _CHOICE.fullmatch(text)) and (number[2] or "").casefold() in ("", said.bot_handle.casefold()):
        typed: Typed | None = Typed(number[1], "", bot="ours")
    else:
        typed = read_head(text, scope.vocabulary(), said.bot_handle)
    opening = typed and next(span for span in said.spans if span.text.strip())
    if not (typed and opening) or "quote" in opening.styles:
        return None
    typed, is_slashed = mark_spoilers(typed, said.spans), opening.text.lstrip()[0] == "/"
    if (typed.exclaimed or not typed.command) and typed.bot != "another" and not number:
        offers = suggestions(Run(scope, said), typed) if may_guess else []
        typed = typed._replace(meanings=(), offers=offers, near=None if typed.exclaimed and not offers else typed.near)
        if may_guess and not _is_ours(said, typed) and is_slashed and _names_a_character(scope, typed):
            typed = typed._replace(bot="ours")
    # Another bot's "/weather" is left alone, but "!hola" is as likely a keyboard with no "¡".
    return typed if _is_ours(said, typed) or is_slashed else None


def part_of(said: Said, start: int, end: int) -> Said:
    """The post with only one command's text."""
    return said.model_copy(update={"spans": cut(said.spans, start, end), "addressed": said.addressed and not start})


def _heads(scope: Scope, said: Said, text: str) -> Iterator[tuple[re.Match[str], Typed]]:
    """Each line that starts with one of our commands. Another bot's counts only where it opens the post."""
    for number, match in enumerate(_MARKED_LINE.finditer(text)):
        give_way()
        opens = not (number or text[: match.start()].strip())
        # Past its first line, a private chat or a post to the bot may hold any text, as a sheet's notes do.
        plainly = said.model_copy(update={"place": said.place._replace(private=False), "addressed": False})
        part = part_of(said if opens else plainly, *match.span())
        typed = command_in(scope, part, may_guess=number < MOST_GUESSED)
        if typed and (opens or _is_ours(part, typed)):
            yield match, typed


def _is_ours(said: Said, typed: Typed) -> bool:
    return bool(
        typed.command or typed.near or typed.offers or typed.bot == "ours" or said.addressed or said.place.private
    )


def _names_a_character(scope: Scope, typed: Typed) -> bool:
    """No other bot knows them, so the line is meant for us."""
    words = f"{typed.name} {typed.rest}".split(maxsplit=LONGEST_NAME)[:LONGEST_NAME]
    with suppress(Exception):  # A plugin's fault must not answer another bot's command.
        return any(Run(scope).call("senescal_find_person", name=word) is not None for word in words)
    return False


def _secrets(text: str, commands: Mapping[str, Command]) -> Iterator[int]:
    """Where something is written like a secret command, whether or not it would run there."""
    for found in _LIKE_A_COMMAND.finditer(text):
        give_way()
        mark, name, rest = found[1], fold(found[2]), fold(found[3].partition("#")[0])
        name = name if name in commands else re.sub(r"\d.*", "", name)
        if name not in commands and mark == "!" and "!" in rest:
            continue  # an exclamation from a keyboard without "¡"
        if _is_secret(name, rest, commands):
            yield found.start(1)


def _is_secret(name: str, rest: str, commands: Mapping[str, Command]) -> bool:
    words, command = [name], commands.get(name)
    # One that takes prose may run another, as `/como` does. What follows its colon is speech.
    if command and command.takes == "prose":
        rest = rest.partition(":")[0]
        words += rest.split()[:LONGEST_NAME]
    return bool(secrecy_in(rest)) or any(_names_a_secret(word, commands) for word in words)


def _names_a_secret(word: str, commands: Mapping[str, Command]) -> bool:
    """A slip for one counts too."""
    if word in commands:
        return commands[word].secret
    names = [name for name, command in commands.items() if command.secret]
    same_start = len(word) >= SAME_START and any(name.startswith(word[:SAME_START]) for name in names)
    return same_start or bool(suggest(word, names))
