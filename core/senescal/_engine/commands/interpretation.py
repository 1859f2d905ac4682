"""Settle which command a line is for and what each of its words is, or refuse it with the lines that it may mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import structlog

from senescal._engine.commands.lines import Typed, read_head, split_arguments, with_slash
from senescal._engine.run import Arguments, Opening, Run
from senescal._grammar.binder import Search, merit, search_forms
from senescal._grammar.commands import Command
from senescal._grammar.corrections import MOST_LINES, Mended, doubt_about
from senescal._grammar.names import without_direction_marks
from senescal._grammar.usage import advice
from senescal._grammar.wordings import Meaning
from senescal._grammar.words import HELP, NEGATIONS, NOTES, PUBLICLY, SECRETLY, SHOW, Words, secrecy_in
from senescal._host.discovery import CORE
from senescal._host.help import examples, name_in
from senescal._model.events import Refusal
from senescal._model.prompts import Choice, numbered
from senescal._text.text import Text, code, join, phrase
from senescal._text.typed import fold

LONGEST_GUESSED = 300
MOST_GUESSES = 5

log = structlog.get_logger()


class Interpretation(NamedTuple):
    """A line, read as one command."""

    meaning: Meaning
    arguments: Arguments
    search: Search | None = None
    """None for a command that reads `ctx.text` by itself."""
    secrecy: str = ""
    """The `en secreto` or `en público` that ended the line."""
    wants_help: bool = False

    @property
    def is_sure(self) -> bool:
        return not self.search or (len(self.search.best) == 1 and not self.search.best[0].missing)


def interpret(run: Run, typed: Typed) -> list[Interpretation]:
    """The best first. There are several only if the line fits several commands equally well."""
    first, *others = found = [_interpret(run, meaning, typed.rest) for meaning in typed.meanings]
    # A command's own name is not shared with a wording unless the command cannot read the line.
    is_own = not (first.meaning.opening or first.meaning.skipped) and typed.name in run.scope.commands()
    if not others or (is_own and (first.is_sure or not any(each.is_sure for each in others))):
        return [first]
    ranked = sorted(found, key=_merit)
    return [each for each in ranked if _merit(each) == _merit(ranked[0])][: None if ranked[0].is_sure else 1]


def _merit(each: Interpretation) -> tuple[int, ...]:
    return merit(each.search) if each.search else (0, len(Words(each.arguments.text)), 0, 0)


def _interpret(run: Run, meaning: Meaning, typed: str) -> Interpretation:
    command, asks = meaning.command, typed[meaning.skipped :].startswith("?")
    arguments = split_arguments(command, meaning.rest(typed))
    if not command.is_declared:
        return Interpretation(meaning, arguments, wants_help=asks)
    is_prose, shows = command.takes == "prose", any(form.shows for form in command.forms)
    text = arguments.text if is_prose else without_direction_marks(arguments.text)
    if asks or (text == "?" and not is_prose):
        text = f"{SHOW[0]} {text.replace('?', '', 1)}".strip()
    words = Words(text)
    alone = len(words) == 1 + (words[1] == "?") and not is_prose
    if (asks and not shows) or (alone and words.starts(*HELP, *(() if shows else SHOW))):
        return Interpretation(meaning, arguments, wants_help=True)
    may_be_secret = command.takes in ("line", "nothing") and is_of_the_game(run, command)
    # A sheet's notes are its author's own words, so they hold no keyword.
    is_plain_sheet = command.takes == "lines" and is_of_the_game(run, command) and {*words}.isdisjoint(NOTES)
    secrecy = _closing_secrecy(words) if may_be_secret or is_plain_sheet else ""
    words = Words(text := text.removesuffix(secrecy).rstrip(" ,")) if secrecy else words
    searches = search_forms(run.ctx, command, words, may_be_secret=may_be_secret)
    if asks and not (searches[0].found and searches[0].form.shows):
        return Interpretation(meaning, arguments, wants_help=True)
    return Interpretation(meaning, arguments._replace(text=text), searches[0], secrecy)


def is_of_the_game(run: Run, command: Command) -> bool:
    owner = run.scope.attempt.host.commands.owner(command)
    return bool(owner and owner.name != CORE)


def _closing_secrecy(words: Words) -> str:
    """It is taken off first, so that no free text swallows it."""
    for count in (2, 1):
        last = words.after(max(len(words) - count, 0))
        if last.starts(*SECRETLY, *PUBLICLY) == count and words[len(words) - count - 1] not in NEGATIONS:
            return last.text()
    return ""


def opening_of(run: Run, typed: Typed, meaning: Meaning) -> Opening | None:
    """None inside a command that did not take this line from its own text, so that no button could repeat both."""
    scope, rest = run.scope, typed.rest.strip()
    own = [each for each in meaning.command.names if fold(each) == fold(meaning.name) == typed.name]
    name = own[0] if own else name_in(scope.commands(), meaning.command, scope.language)
    label = "" if meaning.command.hidden else f"/{name} "
    if not run.depth:
        return Opening(f"/{name} ", label)
    if not (run.opening and run.arguments.text.endswith(rest)):
        return None
    before = run.arguments.text.removesuffix(rest).split()
    is_named = bool(before) and fold(before[-1]).lstrip("/!") == typed.name
    between = "".join(f"{word} " for word in ([*before[:-1], name] if is_named else before))
    return Opening(run.opening.line + between, run.opening.label + between if run.opening.label else label)


def refuse_doubts(run: Run, typed: Typed, found: list[Interpretation]) -> None:
    """Refuse unless the line has exactly one reading, in which nothing is missing."""
    scope, (meaning, _, search, *_) = run.scope, found[0]
    if found[1:]:
        choices = [
            choice
            for each in found
            for choice in _lines(opening_of(run, typed, each.meaning), each, [Mended(each.arguments.text)])
        ]
        raise _refusal(run, phrase("two-readings"), choices)
    if not (search and (doubt := doubt_about(search))):
        return
    commands = scope.commands()
    name, shown = (
        name_in(commands, meaning.command, scope.language),
        examples(commands, meaning.command, scope.language),
    )
    usage = advice(name, meaning.command, search.form, shown, scope.language) if doubt.needs_usage else ""
    guessed = [] if run.depth or (search.found and not search.words) else guesses(run, typed, refused=True)
    lines = _lines(opening_of(run, typed, meaning), found[0], doubt.lines)
    raise _refusal(run, join("\n", [doubt.why, usage]), [*((line, line) for line in guessed), *lines], found[0])


def mended_refusal(run: Run, read: Interpretation, text: Text, lines: Sequence[Mended]) -> Refusal:
    return _refusal(run, text, _lines(run.opening, read, lines), read)


def _lines(opening: Opening | None, read: Interpretation, lines: Sequence[Mended]) -> list[tuple[str, str]]:
    """Each line's label, and what it runs."""
    if not (opening and opening.label):
        return []
    written = []
    for text, aside in lines:
        first, newline, below = text.partition("\n")
        comment = " ".join(filter(None, (aside, read.arguments.comment)))
        # Setting words aside must not turn a secret line into a public one.
        secrecy = read.secrecy or ("" if secrecy_in(first) else secrecy_in(aside))
        parts = (first, secrecy, "forzar" * read.arguments.forced, comment and f"# {comment}")
        rest = " ".join(filter(None, parts)) + newline + below
        written.append((opening.label + rest, opening.line + rest))
    return written


def _refusal(run: Run, text: Text, lines: list[tuple[str, str]], read: Interpretation | None = None) -> Refusal:
    command, said = read and read.meaning.command, run.said
    owner = command and run.scope.attempt.host.commands.owner(command)
    # A press has no file and replies to nothing, so it could mean something else: `/deshacer` reads what it replies to.
    differs = said and (said.attachment or (said.reply_to and (not owner or owner.name == CORE)))
    # A button's line is stored with the table, which is no place for a note or a whisper.
    if differs or (command and command.secret and command.takes == "prose"):
        return Refusal(text)
    runs = dict(list(dict(lines).items())[:MOST_LINES])
    labels = [re.sub(r"\|\|.+?\|\|", "▒▒▒", " ".join(label.split())) for label in runs]
    emoji = numbered(len(runs)) if len(runs) > 1 else ["👉"]
    choices = [Choice(*each, [run.scope.person.id]) for each in zip(emoji, labels, runs.values(), strict=False)]
    return run.refusal_with(text, choices, run.origin)


def suggestions(run: Run, typed: Typed) -> list[str]:
    """The lines to offer for a name that is not a command's."""
    scope, commands = run.scope, run.scope.commands()

    def line(meaning: Meaning) -> str:
        return f"/{name_in(commands, meaning.command, scope.language)}{meaning.rest(typed.rest)}".rstrip()

    if len(typed.rest) > LONGEST_GUESSED:
        return []
    near = [line(Meaning(commands[typed.near], typed.near))] if typed.near else []
    others = map(line, typed.meanings or scope.vocabulary().with_keyword(typed.name))
    lines = [*guesses(run, typed, refused=False), *near, *(each for each in others if _fits(run, each, plainly=True))]
    return [each for each in dict.fromkeys(lines) if not typed.exclaimed or _fits(run, each, plainly=True)][
        :MOST_GUESSES
    ]


def guesses(run: Run, typed: Typed, *, refused: bool) -> list[str]:
    """What plugins think was meant, if it would bind."""
    try:
        line = typed.name + typed.rest.rstrip()
        answers = run.call("senescal_guess_command", line=line, refused=refused) if len(line) <= LONGEST_GUESSED else []
        lines = [with_slash(each.removeprefix("?")).strip() for answer in answers for each in answer]
        return [each for each in lines[: 2 * MOST_GUESSES] if _fits(run, each)][:MOST_GUESSES]
    except Exception:
        log.exception("A plugin failed to guess a command")
        return []


def _fits(run: Run, line: str, *, plainly: bool = False) -> bool:
    """Whether this person could run it. `plainly` rules out free text, which would take anything."""
    typed = read_head(line, run.scope.vocabulary())
    if not (typed and typed.command) or typed.command.hidden:
        return False
    try:
        read = interpret(run, typed)[0]
    except Refusal:
        return False
    if not (search := read.search):
        return not (plainly and read.arguments.text)
    is_plain = read.is_sure and not (search.best[0].doubts[0] or (search.form.shows and not typed.exclaimed))
    return bool(search.found) and (is_plain or not plainly) and (run.scope.is_narrator or not search.form.narrator)


def unknown_command(run: Run, typed: Typed) -> Refusal:
    scope, commands = run.scope, run.scope.commands()
    lines = list(typed.offers) if not run.depth else []
    if not (lines or typed.near):
        return Refusal(phrase("unknown-command", name=typed.written[:40]))
    meant = [read_head(line, scope.vocabulary()) for line in lines]
    # What was typed in confidence is not shown again, nor stored in a button.
    is_private = any(each and each.command and each.command.secret for each in meant) or (
        run.scope.private and typed.rest.strip()
    )
    near = lines[0] if lines else f"/{name_in(commands, commands[typed.near or ''], scope.language)}"
    near = near.split()[0] if is_private else re.split(r"[#\n]", near)[0].strip()
    text = phrase("near-command", name=typed.written[:40], near=code(near), count=1 if is_private else len(lines) or 1)
    if run.depth and typed.near and (opening := opening_of(run, typed, Meaning(commands[typed.near], typed.near))):
        return _refusal(
            run,
            text,
            [(opening.label + typed.rest.strip(), opening.line + typed.rest.strip())]
            * (not commands[typed.near].secret),
        )
    return Refusal(text) if is_private else _refusal(run, text, [(line, line) for line in lines])
