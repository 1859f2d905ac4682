"""A person's message: chat to relay, a command to run, or both."""

import re
from contextlib import suppress

from senescal._engine.commands.execution import Failure, carry_out, report, within_allowance
from senescal._engine.commands.interpretation import suggestions
from senescal._engine.commands.lines import (
    Typed,
    find_command,
    mark_spoilers,
    read_head,
    secret_stretches,
    without_secrets,
)
from senescal._engine.prompts import files, questions
from senescal._engine.prompts.buttons import choose_by_number
from senescal._engine.rooms import mail
from senescal._engine.rooms.relay import relay
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._model.letters import MAP_SECONDS, Piece, Shown, shown_id
from senescal._model.prompts import Offer, Question
from senescal._protocol.arrivals import Said
from senescal._store import keys
from senescal._text.spans import Span, cut, plain
from senescal._text.text import phrase
from senescal._text.typed import one_kind_of_break

OLDEST_COMMAND_SECONDS = keys.DAY
LATE_NOTICE_SECONDS = 3600
WORDS_SEARCHED = 8
_CHOICE = re.compile(r"\s*[/!]([0-9]{1,2})(?:@(\w+))?\.?\s*")


async def on_message(scope: Scope, said: Said, failure: Failure | None) -> None:
    message = shown_id(scope.network, said.place.address, said.message_id)
    spans = [Span(one_kind_of_break(span.text), *span[1:]) for span in said.spans]
    digest = keys.id_of(repr(spans))
    if said.edited:
        shown = await scope.shown(said.message_id)
        if not shown or shown.author != _author(said) or shown.digest == digest:
            return
    else:
        shown = Shown(pieces=[Piece(message=message)], author=_author(said), thread=said.thread)
    shown.digest, scope.thread = digest, shown.thread

    typed = _command_in(scope, said, spans)
    prose = cut(spans, 0, len(plain(spans)[: typed.start].rstrip())) if typed else spans
    has_prose = bool(prose)
    if not said.place.private and (public := without_secrets(prose, scope.commands())) is not None:
        prose, shown.file_withheld = public, bool(said.attachment)
        notice = phrase("secret-withheld", name=scope.person.name)
        mail.notify(scope, mail.here(scope), notice, native=said.message_id)
    secret = bool(said.attachment and secret_stretches(plain(spans), scope.commands()))
    if not typed and (waiting := await files.command_awaiting(scope, said)):
        typed = read_head(waiting, scope.vocabulary())
    if typed and said.attachment:
        # Only running the command tells whether the file is for it, but chat is shown before a result.
        await _run(scope, said, shown, typed, failure, has_prose=has_prose)
        request = scope.attempt.request
        secret |= request.secret
        # A command that came too late or too fast to run might have taken it.
        untried = bool(typed.command and not request.command)
        shown.file_withheld |= secret or request.took_file or ((untried or said.edited) and not shown.prose)
        with scope.attempt.mailing_first():
            await _relay_chat(scope, said, shown, prose)
    else:
        await _relay_chat(scope, said, shown, prose)
        if typed:
            await _run(scope, said, shown, typed, failure, has_prose=has_prose)
    if said.place.private and not (typed or said.edited or said.inert):
        await _on_private_chat(scope, said, plain(spans).strip(), failure)
    shown.file = None if secret else files.file_in(said)
    await files.note_latest(scope, said, refused=bool(failure))
    scope.attempt.transaction.put(keys.shown(message), shown.dump(), MAP_SECONDS)


async def _on_private_chat(scope: Scope, said: Said, text: str, failure: Failure | None) -> None:
    """It may be the answer to a question."""
    awaited = text and not said.attachment and questions.awaiting(scope, text)
    if failure:
        await report(scope, failure, said.message_id)
    elif not awaited:
        mail.notify(scope, mail.here(scope), phrase("private-file" if files.file_in(said) else "private-chatter"))
    elif _in_time(scope, said.at) and within_allowance(scope.attempt, said.sender.account, said.at):
        key, line = awaited
        offer = scope.records.get(Offer, key)
        scope.records.delete(Offer, key)
        scope.records.get(Question, key).message = ""
        scope.channel = offer.channel
        typed = read_head(line, scope.vocabulary(offer.source)) or Typed(line, "")
        await carry_out(Run(scope, source=offer.source), typed)


async def _relay_chat(scope: Scope, said: Said, shown: Shown, prose: list[Span]) -> None:
    attachment = None if shown.file_withheld else said.attachment
    if prose or shown.prose or shown.parts or attachment:
        target = said.reply_to or shown.thread
        replied = await scope.shown(target) if target else None
        chat = said.model_copy(update={"spans": prose, "attachment": attachment})
        await relay(scope, chat, shown, replied.pieces[-1].message if replied and replied.pieces else "")
    shown.prose |= bool(prose or attachment)


async def _run(
    scope: Scope, said: Said, shown: Shown, typed: Typed, failure: Failure | None, *, has_prose: bool
) -> None:
    if shown.ran or not _is_ours(said, typed):
        return
    scope.attempt.request.line = f"/{typed.name} {typed.rest.strip(' ')}"
    files.note_command(scope, said, wants_file=bool(failure and failure.wants_file))
    if failure:
        await report(scope, failure, said.message_id)
    elif _in_time(scope, said.at) and within_allowance(scope.attempt, said.sender.account or scope.room_id, said.at):
        await (
            choose_by_number(scope, int(typed.name)) if typed.name.isdecimal() else carry_out(Run(scope, said), typed)
        )
        shown.ran = True
    if scope.attempt.request.secret and not said.place.private:
        _cover_secret(scope, said, has_prose=has_prose)


def _author(said: Said) -> str:
    return said.sender.account or "anonymous"


def _command_in(scope: Scope, said: Said, spans: list[Span]) -> Typed | None:
    text = plain(spans)
    if (number := _CHOICE.fullmatch(text)) and (number[2] or "").casefold() in ("", said.bot_handle.casefold()):
        typed: Typed | None = Typed(number[1], "", bot="ours")
    else:
        typed = find_command(text, scope.vocabulary(), said.bot_handle)
    opening = typed and next(span for span in cut(spans, typed.start) if span.text.strip())
    if said.inert or not (typed and opening) or "quote" in opening.styles:
        return None
    typed, is_slashed = mark_spoilers(typed, spans), opening.text.lstrip()[0] == "/"
    if (typed.exclaimed or not typed.command) and typed.bot != "another" and not number:
        offers = suggestions(Run(scope, said), typed)
        typed = typed._replace(meanings=(), offers=offers, near=None if typed.exclaimed and not offers else typed.near)
        if not _is_ours(said, typed) and is_slashed and _names_a_character(scope, typed):
            typed = typed._replace(bot="ours")
    # Another bot's "/weather" is left alone, but "!hola" is as likely a keyboard with no "¡".
    return typed if _is_ours(said, typed) or is_slashed else None


def _names_a_character(scope: Scope, typed: Typed) -> bool:
    """No other bot knows them, so the line is meant for us."""
    words = f"{typed.name} {typed.rest}".split(maxsplit=WORDS_SEARCHED)[:WORDS_SEARCHED]
    with suppress(Exception):  # A plugin's fault must not answer another bot's command.
        return any(Run(scope).call("senescal_find_person", name=word) is not None for word in words)
    return False


def _is_ours(said: Said, typed: Typed) -> bool:
    return bool(
        typed.command or typed.near or typed.offers or typed.bot == "ours" or said.addressed or said.place.private
    )


def _in_time(scope: Scope, sent_at: float) -> bool:
    now = scope.attempt.now
    if now - sent_at <= OLDEST_COMMAND_SECONDS:
        return True
    if now - scope.room.told_late_at > LATE_NOTICE_SECONDS:
        scope.room.told_late_at = now
        mail.notify(scope, mail.here(scope), phrase("commands-too-old"))
    return False


def _cover_secret(scope: Scope, said: Said, *, has_prose: bool) -> None:
    if not has_prose:  # deleting it would take the person's post with it
        scope.attempt.mail(scope.network, scope.room_id, kind="erase", native=said.message_id)
    url = scope.attempt.request.adapter.private_link()
    notice, now = "secret-answered", scope.attempt.now
    if now - scope.room.warned_of_secrets_at > keys.DAY or not scope.person.id:
        notice, scope.room.warned_of_secrets_at = "secret-in-a-room", now
    mail.notify(scope, mail.here(scope), [phrase(notice, name=scope.person.name), url and f" {url}"])
