"""A person's message: chat to relay, a command to run, or both."""

from senescal._delivery.arrivals import Said
from senescal._delivery.letters import MAP_SECONDS, Piece, Shown, shown_id
from senescal._engine import mail
from senescal._engine.command_line import Typed, find_command
from senescal._engine.commanding import Failure, carry_out, report, within_allowance
from senescal._engine.relay import relay
from senescal._engine.running import commands_at
from senescal._engine.stage import Stage
from senescal._store import keys
from senescal._words.spans import Span, cut, plain
from senescal._words.text import phrase
from senescal._words.typed import one_kind_of_break

OLDEST_COMMAND_SECONDS = keys.DAY
LATE_NOTICE_SECONDS = 3600


async def read_shown(stage: Stage, native: str) -> Shown | None:
    assert stage.place is not None
    stored = await stage.work.engine.store.value(keys.shown(shown_id(stage.network, stage.place.address, native)))
    return Shown.model_validate_json(stored) if stored else None


async def on_message(stage: Stage, said: Said, failure: Failure | None) -> None:
    message = shown_id(stage.network, said.place.address, said.message_id)
    spans = [Span(one_kind_of_break(span.text), *span[1:]) for span in said.spans]
    digest = keys.id_of(repr(spans))
    if said.edited:
        shown = await read_shown(stage, said.message_id)
        if not shown or shown.author != _author(said) or shown.digest == digest:
            return
    else:
        shown = Shown(pieces=[Piece(message=message)], author=_author(said))
    shown.digest = digest

    typed = _command_in(stage, said, spans)
    prose = _stripped(cut(spans, 0, typed.start)) if typed else spans
    if prose or shown.parts or (said.attachment and not typed):
        replied = await read_shown(stage, said.reply_to) if said.reply_to else None
        chat = said.model_copy(update={"spans": prose})
        await relay(stage, chat, shown, replied.pieces[-1].message if replied and replied.pieces else "")
    shown.prose = bool(prose or (said.attachment and not typed)) or shown.prose
    if typed and not shown.ran and _is_ours(said, typed):
        if failure:
            await report(stage, failure, said.message_id)
        elif _in_time(stage, said.at) and within_allowance(stage, said.sender.account, said.at):
            await carry_out(stage, typed, said)
            shown.ran = True
        if stage.work.visit.secret and not said.place.private:
            _cover_secret(stage, said, has_prose=bool(prose))
    elif said.place.private and not (typed or said.edited or said.inert):
        mail.notify(stage, mail.here(stage), phrase("private-chatter"))
    stage.work.transaction.put(keys.shown(message), shown.dump(), MAP_SECONDS)


def _author(said: Said) -> str:
    return said.sender.account or "anonymous"


def _command_in(stage: Stage, said: Said, spans: list[Span]) -> Typed | None:
    typed = None if said.inert else find_command(plain(spans), commands_at(stage), said.bot_handle)
    opening = typed and next(span for span in cut(spans, typed.start) if span.text.strip())
    if not (typed and opening) or "quote" in opening.styles:
        return None
    # Another bot's "/weather" is left alone, but "!hola" is as likely a keyboard with no "¡".
    return typed if _is_ours(said, typed) or opening.text.lstrip()[0] != "!" else None


def _stripped(spans: list[Span]) -> list[Span]:
    return cut(spans, 0, len(plain(spans).rstrip()))


def _is_ours(said: Said, typed: Typed) -> bool:
    return bool(typed.command or typed.near or typed.addressed or said.addressed or said.place.private)


def _in_time(stage: Stage, sent_at: float) -> bool:
    now = stage.work.now
    if now - sent_at <= OLDEST_COMMAND_SECONDS:
        return True
    if now - stage.room.told_late_at > LATE_NOTICE_SECONDS:
        stage.room.told_late_at = now
        mail.notify(stage, mail.here(stage), phrase("commands-too-old"))
    return False


def _cover_secret(stage: Stage, said: Said, *, has_prose: bool) -> None:
    if not has_prose:  # deleting it would take the person's post with it
        stage.work.mail(stage.network, stage.room_id, kind="erase", native=said.message_id)
    url = stage.work.visit.adapter.private_link()
    mail.notify(stage, mail.here(stage), [phrase("secret-in-a-room", name=stage.person.name), url and f" {url}"])
