"""Turn what a handler did into letters, a journal entry and an undo step."""

from dataclasses import dataclass, field
from typing import Any, Literal

from senescal._delivery.protocol import Button, File
from senescal._engine import mail
from senescal._engine.companions import COMPANIONS, Board, Timer
from senescal._engine.context import Context
from senescal._engine.events import Audience, Refusal
from senescal._engine.journal import PRIVATE_STACK, UNDO_DEPTH, Count, JournalEntry, Passage, UndoStep, checksum
from senescal._engine.output import Buttons
from senescal._engine.records import decode, encode
from senescal._engine.seating import Rules
from senescal._engine.stage import Stage
from senescal._store import keys
from senescal._words.spans import Span, split
from senescal._words.text import Text, italic, join, phrase

_UNDONE_IN_CORE = f"{Rules.record_name}:"
_TIMER = f"{Timer.record_name}:"


@dataclass
class Message:
    """All that one command says to one audience."""

    to: Audience | Literal["here", "asker"]
    lines: list[Text] = field(default_factory=list)
    file: File | None = None
    spans: list[Span] = field(default_factory=list)


async def publish(ctx: Context, command: str) -> None:
    stage, output, work = ctx._stage, ctx._output, ctx._stage.work
    changes = work.seal(stage.records)
    undoable = [name for name in changes if not name.startswith("core.") or name == _UNDONE_IN_CORE]
    if undoable and stage.place and not stage.person.id:
        raise Refusal(phrase("anonymous"))
    timed = stage.place and any(name.startswith(_TIMER) for name in changes)
    acted = bool(undoable or timed or output.chapter or ctx.dice._rolled)
    messages = _gather(ctx, acted=acted or not stage.place)
    working = _word(stage, messages)
    passages = [Passage(audience=each.to, spans=each.spans) for each in messages if isinstance(each.to, Audience)]
    work.outcome.events = [event.model_dump(mode="json") for event in output.events]
    entry_id = ""
    if passages or acted:
        public = any(each.audience.channel for each in passages) if passages else bool(ctx.audience.channel)
        entry_id = _next_entry_id(stage, changes, public=public)
        entry = JournalEntry(
            at=work.now,
            channel=stage.channel,
            person=stage.person.id,
            name=stage.person.name,
            command=command,
            passages=passages,
            working=working,
            events=work.outcome.events,
            chapter=output.chapter,
            undoes=output.undoes,
        )
        work.transaction.append(keys.journal(stage.table_id), entry.dump(), entry_id)
        if acted and not (output.undoes or output.permanent):
            step = _undo_step(ctx, entry_id, changes, undoable)
            stack = keys.undo(stage.table_id, stage.channel if public else PRIVATE_STACK)
            work.transaction.append(stack, step.dump(), keep=UNDO_DEPTH)
    carriers = {
        id(next((each for each in messages if each.to == audience), messages[0])): buttons
        for audience, buttons in (output.buttons.items() if messages else ())
    }
    for message in messages:
        await _send(ctx, message, entry_id, carriers.get(id(message)))
    follow_companions(stage, changes)


def _gather(ctx: Context, *, acted: bool) -> list[Message]:
    audience = ctx.audience
    by_audience: dict[object, Message] = {}
    for number, (text, asked, file) in enumerate(ctx._output.sayings):
        to = audience if asked == "result" else (audience if acted else "here") if asked == "either" else asked
        message = by_audience.setdefault((to, number) if file else to, Message(to, file=file))
        message.lines.append(text)
    messages = list(by_audience.values())
    if result := by_audience.get(audience):
        if ctx.comment:
            result.lines.insert(0, italic(["«", ctx.comment, "»"]))
        if ctx._output.overruled:
            result.lines.append(italic(phrase("forced")))
    return messages


def _word(stage: Stage, messages: list[Message]) -> list[Span]:
    """Fill in each message's spans, and return the full working if any of it was hidden."""
    working: list[Text] = []
    for message in messages:
        text, to = join("\n", message.lines), message.to
        if isinstance(to, Audience):
            trusted = not to.channel and all(stage.people.ids(p)[0] in stage.table.narrators for p in to.people)
        else:
            trusted = stage.is_narrator and (stage.private or to == "asker")
        renderer = stage.renderer(secrets=trusted)
        message.spans = renderer.render(text)
        if renderer.met_secret and not trusted and isinstance(to, Audience):
            working.append(text)
    return stage.renderer(secrets=True).render(join("\n", working)) if working else []


def _next_entry_id(stage: Stage, changes: dict[str, str | None], *, public: bool) -> str:
    count = stage.records.get(Count)
    entry_id = count.advance(public=public)
    changes[stage.records.field(Count, "")] = encode(count)
    return entry_id


def _undo_step(ctx: Context, entry_id: str, changes: dict[str, str | None], undoable: list[str]) -> UndoStep:
    stored = ctx._stage.records.document.fields
    companions = [name for name in changes if name.startswith(COMPANIONS)]
    # Put back, the timer that ran this command would fire again at once.
    fired = [name for name in companions if not ctx._stage.place and name.startswith(_TIMER) and name in stored]
    fired = [name for name in fired if decode(Timer, stored[name]).due <= ctx.now]
    return UndoStep(
        entry=entry_id,
        person=ctx.person.id,
        room=ctx._stage.room_id,
        final=bool(ctx.dice._rolled) or any(event.final for event in ctx._output.events),
        before={name: None if name in fired else stored.get(name) for name in (*undoable, *companions)},
        after={name: checksum(changes[name]) for name in undoable},
    )


def button_fields(ctx: Context, buttons: Buttons) -> dict[str, Any]:
    """Choices that share an emoji are one button, which does for each person their own."""
    shown = {choice.emoji: choice for choice in reversed(buttons.choices)}
    ordered = [choice for choice in buttons.choices if shown[choice.emoji] is choice]
    return {"offer": buttons.token, "buttons": [Button(each.emoji, ctx.plain(each.label)) for each in ordered]}


async def _send(ctx: Context, message: Message, entry_id: str, buttons: Buttons | None) -> None:
    stage = ctx._stage
    if not (message.spans or message.file):
        return
    fields: dict[str, Any] = {"message": keys.new_id()}
    if message.file:
        fields["file"] = stage.work.enclose(message.file)
    if buttons:
        fields |= button_fields(ctx, buttons)
    if isinstance(message.to, Audience):
        fields["entry"] = f"{stage.records.get(Count).series}:{entry_id}"
        rooms = await mail.destinations(stage, message.to)
    elif message.to == "here":
        rooms = mail.here(stage)
    else:
        rooms = await mail.destinations(stage, Audience(people=(stage.person.id,)))
    for room in rooms:
        spans = message.spans
        if isinstance(message.to, Audience) and stage.place and (room.room_id != stage.room_id or not ctx._said):
            spans = signed(spans, stage.person.name)
        mail.post(stage, room, mail.in_parts(spans, with_file=bool(message.file)), **fields)


def signed(spans: list[Span], name: str) -> list[Span]:
    """For a room that did not see the command: who gave it, unless the text says so itself."""
    named = any(span.text == name and "bold" in span.styles for span in spans[:4])
    return spans if named or not name else [Span(f"{name} › ", ("italic",)), *spans]


def follow_companions(stage: Stage, changes: dict[str, str | None]) -> None:
    """Schedule the timers and show the boards that changed, whether a command or an undo changed them."""
    for name, stored in changes.items():
        kind, _, key = name.partition(":")
        before = stage.records.document.fields.get(name)
        if kind == Timer.record_name:
            for text, live in ((before, False), (stored, True)):
                if text:
                    timer = decode(Timer, text)
                    due = timer.due if live else None
                    stage.work.transaction.score(keys.timers(timer.network), f"{stage.table_id}:{key}", due)
        elif kind == Board.record_name and stored:
            board = decode(Board, stored)
            for room in mail.rooms_of(stage, board.channel):
                mail.post(stage, room, split(board.spans)[:1], kind="board", message=board.message)
