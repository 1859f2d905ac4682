"""Turn what a handler said into letters, a journal entry and an undo step."""

from base64 import b64encode
from functools import partial
from typing import Any, cast

from senescal._engine.rooms import mail, quotas
from senescal._engine.rooms.displays import follow_timers_and_boards, show_questions
from senescal._engine.rooms.keypads import button_fields, follow_offers
from senescal._engine.run import Run, Saying
from senescal._engine.scope import Scope
from senescal._engine.wording import Message, gather, word
from senescal._model.events import Audience, Refusal
from senescal._model.journal import PRIVATE_STACK, UNDO_DEPTH, Count, JournalEntry, Passage, UndoStep
from senescal._model.prompts import Board, Offer, Question
from senescal._model.records import decode, encode
from senescal._model.tables import Rules
from senescal._model.timers import Timer
from senescal._protocol.faces import Speaker
from senescal._protocol.posts import File
from senescal._store import keys
from senescal._text.spans import Span, cut, in_parts, plain
from senescal._text.speech import under_a_name
from senescal._text.text import Speech, italic, phrase
from senescal._text.typed import fold

LONGEST_REPLY = 30_000
"""In characters. More would use up a room's allowance for minutes. The journal keeps a result whole."""
_UNDONE_IN_CORE = f"{Rules.record_name}:"
_TIMER = f"{Timer.record_name}:"
_RESTORED_UNCHECKED = tuple(f"{kind.record_name}:" for kind in (Timer, Offer, Board, Question))
"""An undo restores these, but a later change to one does not block it."""


async def publish(run: Run, command: str) -> None:
    scope, output, attempt = run.scope, run.output, run.scope.attempt
    for timer in output.jobs:  # The command may have turned secret after it started one.
        if timer.audience.channel and not run.audience.channel:
            timer.audience = run.audience
    changes = attempt.seal(scope.records)
    undoable = [name for name in changes if not name.startswith("core.") or name == _UNDONE_IN_CORE]
    if undoable and scope.place and not scope.person.id:
        raise Refusal(phrase("anonymous"))
    grown = quotas.growth(scope, changes)
    quotas.check_records(scope, grown)
    timed = scope.place and any(name.startswith(_TIMER) for name in changes)
    acted = bool(undoable or timed or output.chapter or run.scope.attempt.dice._rolled)
    if acted and output.in_confidence and run.audience == run.confidants:
        notice = phrase("rolled-in-secret" if attempt.dice._rolled else "acted-in-secret", name=scope.person.name)
        output.sayings.append(Saying(notice, Audience(channel=scope.channel), only_rooms=True))
    messages = gather(run, acted=acted or not scope.place)
    working = word(scope, messages)
    for message in messages:
        message.spans = message.spans if message.is_speech else _told_apart(run, message.spans)
    told = [(each.to, each.spans or each.call) for each in messages if each.lines]
    passages = [Passage(audience=to, spans=spans) for to, spans in told if isinstance(to, Audience)]
    attempt.outcome.events = [event.model_dump(mode="json") for event in output.events]
    entry_id = ""
    if passages or acted:
        public = any(each.audience.channel for each in passages) if passages else bool(run.audience.channel)
        entry_id = scope.records.get(Count).advance(public=public)
        entry = JournalEntry(
            at=attempt.now,
            channel=scope.channel,
            person=scope.person.id,
            name=scope.person.name,
            command=command,
            passages=passages,
            working=working,
            events=attempt.outcome.events,
            chapter=output.chapter,
            undoes=output.undoes,
        )
        attempt.transaction.append(keys.journal(scope.table_id), stored := entry.dump(), entry_id)
        size = len(stored.encode())
        # A result that changed nothing has a step too. Otherwise `/deshacer` would take back the one before it.
        is_a_move = run.of_the_game and bool(scope.place)
        if (acted or is_a_move) and not (output.undoes or output.permanent):
            step = _undo_step(run, entry_id, changes, undoable)
            stack = keys.undo(scope.table_id, scope.channel if public else PRIVATE_STACK)
            attempt.transaction.append(stack, stored := step.dump(), keep=UNDO_DEPTH)
            size += max(len(stored) - quotas.FREE_UNDO_BYTES, 0)
        quotas.charge_journal(scope, size, grown=grown, rolled=bool(run.scope.attempt.dice._rolled))
        changes[scope.records.field(Count, "")] = encode(scope.records.get(Count))
    for message in messages:
        await _send(run, message, entry_id)
    follow_timers_and_boards(scope, changes)
    await show_questions(scope, changes)
    follow_offers(scope, changes)


def _undo_step(run: Run, entry_id: str, changes: dict[str, str | None], undoable: list[str]) -> UndoStep:
    stored = run.scope.records.document.fields
    shown = [name for name in changes if name.startswith(_RESTORED_UNCHECKED)]
    # The timer that ran this command is not restored, since it would fire again at once. One that repeats goes on.
    fired = [name for name in shown if not run.scope.place and name.startswith(_TIMER) and name in stored]
    fired = [name for name in fired if decode(Timer, stored[name]).due <= run.scope.attempt.now]
    shown = [name for name in shown if not (name in fired and decode(Timer, stored[name]).repeat)]
    step = UndoStep(
        entry=entry_id,
        person=run.scope.person.id,
        room=run.scope.room_id,
        final=bool(run.scope.attempt.dice._rolled) or any(event.final for event in run.output.events),
        before={name: None if name in fired else stored.get(name) for name in shown},
    )
    for name in undoable:
        step.keep(name, stored.get(name), changes[name])
    return step


async def _file_fields(scope: Scope, file: File) -> dict[str, Any]:
    enclosure = await quotas.enclose(scope, file, export=scope.attempt.request.command == "mesa")
    if not enclosure:
        raise Refusal(phrase("files-full", megabytes=quotas.megabytes(scope.attempt.limit(quotas.WAITING_FILE_BYTES))))
    unsent = phrase("file-not-sent", name=file.name[-80:], megabytes=quotas.megabytes(len(file.data)))
    return {"file": enclosure, "without_file": scope.renderer().render(["\n", unsent])}


async def _send(run: Run, message: Message, entry_id: str) -> None:
    scope = run.scope
    if not (message.spans or message.call or message.file):
        return
    fields: dict[str, Any] = {"message": keys.new_id()}
    if message.file:
        fields |= await _file_fields(scope, message.file)
    if isinstance(message.to, Audience):
        fields["entry"] = f"{scope.records.get(Count).series}:{entry_id}"
        rooms = await mail.destinations(scope, message.to)
        if message.lines and all(line.only_rooms for line in message.lines):
            rooms = [each for each in rooms if not each.private]
    elif message.to == "here":
        rooms = mail.here(scope)
    else:
        rooms = await mail.destinations(scope, Audience(people=(scope.person.id,)))
    if len(plain(message.spans)) > LONGEST_REPLY:
        opening = cut(message.spans, 0, LONGEST_REPLY)
        message.spans = scope.renderer().render([opening, "…\n", italic(phrase("reply-cut"))])
    for room in rooms:
        buttons = button_fields(scope, message.buttons, room, rooms) if message.buttons else {}
        if message.is_speech:
            _send_speech(scope, room, message, fields)
        elif message.lines or buttons:
            _send_result(run, room, message, fields, buttons)


def _send_speech(scope: Scope, room: mail.Destination, message: Message, fields: dict[str, Any]) -> None:
    """The speaker is known only by the name that this audience reads, so a hidden one gives nothing away."""
    _, name, _, *words = message.spans
    portrait = b64encode(cast("Speech", message.lines[0].text).portrait).decode()
    speaker = Speaker(keys.id_of(scope.table_id, fold(name.text)), name.text, portrait=portrait)
    parts = under_a_name(name.text, words, with_file=bool(message.file), longest=scope.longest_message)
    mail.post(scope, room, parts, chat=True, speaker=speaker, **fields)


def _send_result(
    run: Run, room: mail.Destination, message: Message, fields: dict[str, Any], buttons: dict[str, Any]
) -> None:
    scope, spans, call = run.scope, message.spans, message.call
    if isinstance(message.to, Audience) and scope.place and (room.room_id != scope.room_id or not run.said):
        spans = signed(spans, scope.person.name)
    calls_someone_there = any(span.mention for span in mail.for_network(scope.people, room.network, call))
    request = scope.attempt.request
    may_be_parted = room.network != request.network or request.adapter.parts_messages
    parts_of = partial(in_parts, longest=scope.longest_message)
    if spans and calls_someone_there and may_be_parted:
        mail.post(scope, room, parts_of(spans, with_file=bool(message.file)), **fields)
        mail.post(scope, room, parts_of(call), call=True, entry=fields.get("entry", ""), **buttons)
    else:
        whole = [*spans, Span("\n"), *call] if spans and call else spans or call
        mail.post(scope, room, parts_of(whole, with_file=bool(message.file)), **fields, **buttons)


def _told_apart(run: Run, spans: list[Span]) -> list[Span]:
    """A result under a display name that is an NPC or someone else's character starts with the account that gave it."""
    name, member = run.scope.person.name, run.scope.people.member(run.scope.account_id)
    owner = run.call("senescal_find_person", name=name) if _starts_with(spans, name) else None
    if owner is None or (owner in run.scope.people.ids(run.scope.person.id) if owner else run.scope.is_narrator):
        return spans
    account = (member.handle or member.account) if member else "?"
    return [Span(f"{account} › ", ("italic",)), *spans]


def _starts_with(spans: list[Span], name: str) -> bool:
    return any(span.text == name and "bold" in span.styles for span in spans[:4])


def signed(spans: list[Span], name: str) -> list[Span]:
    """For a room that did not see the command: who gave it, unless the text says so itself or is a heading."""
    if not (spans and name) or _starts_with(spans, name) or "heading" in spans[0].styles:
        return spans
    return [Span(f"{name} › ", ("italic",)), *spans]
