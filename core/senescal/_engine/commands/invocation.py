"""Call a command's handler with what its line gave."""

import inspect
import time
from collections.abc import Awaitable, Callable
from typing import Any

from senescal._engine.commands.interpretation import (
    Interpretation,
    interpret,
    is_of_the_game,
    mended_refusal,
    opening_of,
    refuse_doubts,
)
from senescal._engine.commands.lines import Typed
from senescal._engine.run import Arguments, Run, Saying
from senescal._engine.waits import within
from senescal._grammar.binder import REASON, SECRECY, Binding, Search
from senescal._grammar.commands import Command, Form
from senescal._grammar.corrections import asking_for, corrections_for, doubt_about
from senescal._grammar.parameters import Omitted, Unclear
from senescal._grammar.wordings import Meaning
from senescal._grammar.words import SECRETLY, Words
from senescal._model.declarations import Limit
from senescal._model.events import Audience, Refusal
from senescal._text.text import Text, code, phrase
from senescal._text.typed import fold

COMMAND_LENGTH = Limit("command_length", 4000)
TEXT_LENGTH = Limit("text_length", 16_000)
"""For a command that takes several lines, such as speech or a sheet."""
HANDLER_SECONDS = Limit("handler_seconds", 15)
DEEPEST_NESTING = 5
SLOW_SECONDS = 0.05
MOST_SLOW_RUNS = 4


async def invoke(run: Run, typed: Typed) -> None:
    scope, request, host = run.scope, run.scope.attempt.request, run.scope.attempt.host
    if run.depth == DEEPEST_NESTING:
        raise Refusal(phrase("nested-too-deep"))
    request.invoked += [each.command for each in typed.meanings]
    request.secret |= any(each.command.secret for each in typed.meanings)
    if len(typed.rest.strip()) > (limit := scope.attempt.limit(TEXT_LENGTH if typed.is_long else COMMAND_LENGTH)):
        raise Refusal(phrase("command-too-long", limit=limit))
    found = interpret(run, typed)
    read, command = found[0], found[0].meaning.command
    if read.wants_help:
        await invoke(run, Typed("", f" /{read.meaning.name}", [Meaning(host.commands.built_in["ayuda"], "ayuda")]))
        return
    if not run.depth:
        request.command, run.called_as = command.names[0], typed.name
        run.only_shows = bool(read.search and read.search.form.shows)
        run.of_the_game = is_of_the_game(run, command)
        run.output.in_confidence = run.of_the_game and scope.private and not scope.is_narrator
    was_public = _choose_audience(run, read)
    if (read.search.form if read.search else command).narrator and not found[1:]:
        scope.require_narrator()
    if read.arguments.forced and not scope.is_narrator:
        raise Refusal(phrase("only-narrator-forces"))
    refuse_doubts(run, typed, found)
    _refuse_struck_words(run, read)
    answer = await _call_within(run, typed, read)
    if answer is not None:
        run.output.sayings.append(Saying(answer, "either"))
    if was_public:
        run.output.sayings.append(
            Saying(phrase("acted-in-secret", name=scope.person.name), Audience(channel=scope.channel))
        )


def _refuse_struck_words(run: Run, read: Interpretation) -> None:
    """A handler gets plain text, so it would act on what the sender had crossed out."""
    if run.said and not run.depth and read.meaning.command.takes != "prose":
        struck = (span.text.strip() for span in run.said.spans if "strike" in span.styles)
        if words := next((each for each in struck if each and each in read.arguments.text), None):
            raise Refusal(phrase("struck-words", typed=words[:40]))


def _choose_audience(run: Run, read: Interpretation) -> bool:
    """It follows an `en secreto` or an `en público`, and returns whether a room has lost sight of the result."""
    pieces = read.search.best[0].pieces if read.search and read.search.found else ()
    typed = filter(None, [read.secrecy, *(each.value for each in pieces if each.slot is SECRECY)])
    if not (is_secret := {bool(Words(each).starts(*SECRETLY)) for each in typed}):
        return False
    if False in is_secret and (True in is_secret or run.output.kept_secret or read.meaning.command.secret):
        raise Refusal(phrase("secret-and-public"))
    was_public = bool(run.audience.channel)
    if True in is_secret:
        run.keep_secret()
    else:
        run.output.publicly = True
    return was_public and True in is_secret


async def _call_within(run: Run, typed: Typed, read: Interpretation) -> Text | None:
    """Call it with the run's arguments set to its own, and put those of the outer command back afterwards."""
    outer, outer_source, outer_opening = run.arguments, run.source, run.opening
    command, own, search = read.meaning.command, read.arguments, read.search
    reasons = [each.value for each in search.best[0].pieces if each.slot is REASON] if search else []
    comment = " ".join(filter(None, [*reasons, own.comment]))
    run.opening = opening_of(run, typed, read.meaning)
    run.arguments = Arguments(own.text, comment or outer.comment, own.forced or outer.forced)
    if run.scope.attempt.host.source_of(command.handler.__module__) == "operator":
        run.source = "operator"
    run.depth += 1
    try:
        answer = _call(run, search.best[0]) if search else command.handler(run.ctx)
        return await _in_time(run, answer) if inspect.isawaitable(answer) else answer
    except Omitted as omitted:
        if not search:
            raise
        doubt = asking_for(search, next(each for each in search.form.slots if each.name == omitted.name))
        raise mended_refusal(run, read, doubt.why, doubt.lines) from None
    except Unclear as refusal:
        search = search or Search(run.ctx, command, Form(_any_text), Words(own.text))
        raise mended_refusal(run, read, refusal.text, corrections_for(search, refusal)) from None
    except Refusal as refusal:
        # Whoever typed a verb learns which command refused it.
        if run.depth == 1 and fold(read.meaning.name) != typed.name and not command.hidden:
            refusal.text = [code(f"/{command.name(run.scope.language)}"), ": ", refusal.text]
        raise
    finally:
        run.depth, run.source, run.opening = run.depth - 1, outer_source, outer_opening
        # An inner command's comment and `forzar` are kept, since the result must show them.
        run.arguments = run.arguments._replace(text=outer.text) if run.depth else run.arguments


def _any_text(ctx: object, text: str = "") -> None:
    """The grammar of a command that reads `ctx.text`."""


def _call(run: Run, binding: Binding) -> Any:
    values = binding.values
    for name, parameter, has_default in binding.form.slots:
        if name in values:
            parameter.accept(run.ctx, values[name])
        elif not has_default:
            values[name] = parameter.omitted(run.ctx)
    return binding.form.handler(run.ctx, **values)


def call_with_text(run: Run, function: Callable[..., Any], text: str) -> Any:
    form = Form(function)
    search = Search(run.ctx, Command((), (), False, False, True, False, "line", [form]), form, Words(text))
    if doubt := doubt_about(search):
        raise Refusal(doubt.why)
    return _call(run, search.best[0])


async def _in_time(run: Run, answer: Awaitable[Text | None]) -> Text | None:
    attempt = run.scope.attempt
    if run.depth > 1:  # The outer command's time limit covers it.
        return await answer
    if attempt.request.slow_conflicts >= MOST_SLOW_RUNS:
        if inspect.iscoroutine(answer):
            answer.close()
        raise Refusal(phrase("table-too-busy"))

    async def timed() -> Text | None:
        # Timed inside its task, since waiting for a busy loop to start it is not the handler's doing.
        began = time.monotonic()
        try:
            return await answer
        finally:
            attempt.slow |= time.monotonic() - began > SLOW_SECONDS

    return await within(attempt.limit(HANDLER_SECONDS), timed(), attempt.request.hold, attempt.host.is_operators)
