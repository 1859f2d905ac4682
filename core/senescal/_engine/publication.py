"""Word what a handler said for each audience, and turn it into letters, a journal entry and an undo step."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, cast

from senescal._engine.rooms import mail, quotas
from senescal._engine.rooms.displays import follow_timers_and_boards, show_questions
from senescal._engine.run import Buttons, Run, Saying
from senescal._engine.scope import Scope
from senescal._model.events import Audience, Refusal
from senescal._model.journal import PRIVATE_STACK, UNDO_DEPTH, Count, JournalEntry, Passage, UndoStep, checksum
from senescal._model.prompts import Board, Offer, Question
from senescal._model.records import decode, encode
from senescal._model.tables import Rules
from senescal._model.timers import Timer
from senescal._protocol.posts import Button, File
from senescal._slicing import give_way
from senescal._store import keys
from senescal._text.spans import Span, cut, plain
from senescal._text.text import Text, comment_text, italic, join, phrase

Target: TypeAlias = Audience | Literal["here", "asker"]


@dataclass
class Message:
    """What one command says to one audience."""

    to: Target
    lines: list[Text] = field(default_factory=list)
    file: File | None = None
    buttons: Buttons | None = None
    spans: list[Span] = field(default_factory=list)


def gather(run: Run, *, acted: bool) -> list[Message]:
    """One message for each audience, and one more for each file and for each further set of buttons."""
    here: Target = "asker" if run.output.kept_secret and not run.scope.private else "here"
    aliases: dict[object, Target] = {"result": run.audience, "either": run.audience if acted else here, "here": here}
    items = [each for each in run.output.sayings if isinstance(each, Saying) or _is_live(run, each)]
    targets = [aliases.get(each.to, cast(Target, each.to)) for each in items if isinstance(each, Saying)]
    remaining, messages = iter(targets), list[Message]()
    for item in items if targets else ():
        if isinstance(item, Saying):
            to = next(remaining)
            messages.append(Message(to, [item.text], item.file))
        else:
            messages.append(Message(item.audience if item.audience in targets else targets[0], buttons=item))
    messages = _merged(messages)
    results = [each for each in messages if each.to == run.audience and each.lines and not each.file]
    if results and run.arguments.comment:
        results[0].lines.insert(0, italic(["«", comment_text(run.arguments.comment), "»"]))
    if results and run.output.overruled:
        results[-1].lines.append(italic(phrase("forced")))
    return messages


def _is_live(run: Run, buttons: Buttons) -> bool:
    offer = run.scope.records.find(Offer, buttons.key)
    return bool(offer and offer.nonce == buttons.nonce)


def _merged(pieces: list[Message]) -> list[Message]:
    """Lines go with the next buttons for their audience, or else with the last. A file keeps its own message."""
    with_text = {each.to for each in pieces if each.lines and not each.file}
    messages: list[Message] = []
    last_buttons = {each.to: number for number, each in enumerate(pieces) if each.buttons}
    for number, piece in enumerate(pieces):
        give_way()
        own = [each for each in messages if each.to == piece.to and not (each.file and piece.to in with_text)]
        more_buttons = last_buttons.get(piece.to, -1) >= number
        if piece.file or not own:
            messages.append(piece)
        elif piece.buttons and not own[-1].buttons:
            own[-1].buttons = piece.buttons
        elif piece.buttons or (own[-1].buttons and own[-1].lines and more_buttons):
            messages.append(piece)
        else:
            next((each for each in own if not each.lines), own[-1]).lines += piece.lines
    return messages


def word(scope: Scope, messages: list[Message]) -> list[Span]:
    """Fill in each message's spans, and return the full working if any of it was hidden."""
    working: list[Text] = []
    for message in messages:
        choices = message.buttons.choices if message.buttons else ()
        labels = join(" · ", [[each.emoji, " ", each.label] for each in choices])
        text, to = join("\n", message.lines) or labels, message.to
        if isinstance(to, Audience):
            trusted = not to.channel and all(scope.people.ids(p)[0] in scope.table.narrators for p in to.people)
        else:
            trusted = scope.is_narrator and (scope.private or to == "asker")
        renderer = scope.renderer(secrets=trusted)
        message.spans = renderer.render(text)
        if renderer.met_secret and not trusted and isinstance(to, Audience):
            working.append(text)
    return scope.renderer(secrets=True).render(join("\n", working)) if working else []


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
        output.sayings.append(Saying(notice, Audience(channel=scope.channel)))
    messages = gather(run, acted=acted or not scope.place)
    working = word(scope, messages)
    for message in messages:
        message.spans = _told_apart(run, message.spans)
    told = [(each.to, each.spans) for each in messages if each.lines]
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


def _undo_step(run: Run, entry_id: str, changes: dict[str, str | None], undoable: list[str]) -> UndoStep:
    stored = run.scope.records.document.fields
    shown = [name for name in changes if name.startswith(_RESTORED_UNCHECKED)]
    # The timer that ran this command is not restored, since it would fire again at once. One that repeats goes on.
    fired = [name for name in shown if not run.scope.place and name.startswith(_TIMER) and name in stored]
    fired = [name for name in fired if decode(Timer, stored[name]).due <= run.scope.attempt.now]
    shown = [name for name in shown if not (name in fired and decode(Timer, stored[name]).repeat)]
    return UndoStep(
        entry=entry_id,
        person=run.scope.person.id,
        room=run.scope.room_id,
        final=bool(run.scope.attempt.dice._rolled) or any(event.final for event in run.output.events),
        before={name: None if name in fired else stored.get(name) for name in (*undoable, *shown)},
        after={name: checksum(changes[name]) for name in undoable},
    )


def button_fields(scope: Scope, buttons: Buttons) -> dict[str, Any]:
    """Choices that share an emoji are shown as one button, which runs each person's own choice."""
    shown = {choice.emoji: choice for choice in reversed(buttons.choices)}
    ordered = [choice for choice in buttons.choices if shown[choice.emoji] is choice]
    return {
        "offer": buttons.key + buttons.nonce,
        "buttons": [Button(each.emoji, plain(scope.renderer().render(each.label))) for each in ordered],
    }


async def _file_fields(scope: Scope, file: File) -> dict[str, Any]:
    enclosure = await quotas.enclose(scope, file, export=scope.attempt.request.command == "mesa")
    if not enclosure:
        raise Refusal(phrase("files-full", megabytes=quotas.megabytes(scope.attempt.limit(quotas.WAITING_FILE_BYTES))))
    unsent = phrase("file-not-sent", name=file.name[-80:], megabytes=quotas.megabytes(len(file.data)))
    return {"file": enclosure, "without_file": scope.renderer().render(["\n", unsent])}


async def _send(run: Run, message: Message, entry_id: str) -> None:
    scope = run.scope
    if not (message.spans or message.file):
        return
    fields: dict[str, Any] = {"message": keys.new_id()}
    if message.file:
        fields |= await _file_fields(scope, message.file)
    if message.buttons:
        fields |= button_fields(scope, message.buttons)
    if isinstance(message.to, Audience):
        fields["entry"] = f"{scope.records.get(Count).series}:{entry_id}"
        rooms = await mail.destinations(scope, message.to)
    elif message.to == "here":
        rooms = mail.here(scope)
    else:
        rooms = await mail.destinations(scope, Audience(people=(scope.person.id,)))
    whole = message.spans
    if len(plain(whole)) > LONGEST_REPLY:
        whole = scope.renderer().render([cut(whole, 0, LONGEST_REPLY), "…\n", italic(phrase("reply-cut"))])
    for room in rooms:
        spans = whole
        if isinstance(message.to, Audience) and scope.place and (room.room_id != scope.room_id or not run.said):
            spans = signed(spans, scope.person.name)
        mail.post(scope, room, mail.in_parts(spans, with_file=bool(message.file)), **fields)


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
    """For a room that did not see the command: who gave it, unless the text says so itself."""
    return spans if _starts_with(spans, name) or not name else [Span(f"{name} › ", ("italic",)), *spans]
