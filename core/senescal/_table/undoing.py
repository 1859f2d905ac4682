"""`/deshacer`: put back the stored text that a command changed. No handler runs."""

from typing import NamedTuple

from senescal._engine import mail
from senescal._engine.companions import Board
from senescal._engine.context import Context
from senescal._engine.events import Refusal
from senescal._engine.journal import PRIVATE_STACK, UNDO_DEPTH, UndoStep, checksum, label, position, read_entry
from senescal._engine.records import decode
from senescal._engine.stage import Stage
from senescal._host.declarations import command
from senescal._store import keys
from senescal._table.history import entry_meant, excerpt
from senescal._words.text import Text, phrase, strike


class Stacked(NamedTuple):
    stack: str
    stored_id: str
    step: UndoStep


@command("deshacer", "undo", examples=["/deshacer", "/undo"], menu=False)
async def undo(ctx: Context) -> None:
    stage = ctx._stage
    steps = await _steps(stage)
    target = _choose(ctx, steps, await entry_meant(ctx))
    later = steps[steps.index(target) + 1 :]
    if not ctx.is_narrator:
        _check_player(ctx, target, later)
    await _check_untouched(stage, target.step, later)
    touched_since = {name for each in later for name in each.step.before}
    for name, stored in target.step.before.items():
        if name not in touched_since:
            _take_down_board(stage, name, stored)
            stage.records.overwrite(name, stored)
    stage.work.transaction.erase(keys.undo(stage.table_id, target.stack), target.stored_id)
    ctx._output.undoes = target.step.entry
    await _announce(ctx, target.step.entry)


async def _steps(stage: Stage) -> list[Stacked]:
    """Every step that can still be undone at the table, oldest first."""
    found = [
        Stacked(stack, entry.id, UndoStep.model_validate_json(entry.value))
        for stack in (*stage.table.channels, PRIVATE_STACK)
        for entry in await stage.work.engine.store.entries(keys.undo(stage.table_id, stack), UNDO_DEPTH)
    ]
    return sorted(found, key=lambda each: position(each.step.entry))


def _choose(ctx: Context, steps: list[Stacked], entry_id: str) -> Stacked:
    if not ctx.private:
        steps = [each for each in steps if each.stack == ctx.channel]
    elif not (entry_id and ctx.is_narrator):
        steps = [each for each in steps if each.step.room == ctx._stage.room_id]
    found = [each for each in steps if entry_id in ("", each.step.entry)]
    if not found:
        raise Refusal(phrase("cannot-undo-that", depth=UNDO_DEPTH) if entry_id else phrase("nothing-to-undo"))
    return found[-1]


def _check_player(ctx: Context, target: Stacked, later: list[Stacked]) -> None:
    if not ctx.is_me(target.step.person) or any(each.stack == target.stack for each in later):
        raise Refusal(phrase("undo-not-yours"))
    if target.step.final:
        raise Refusal(phrase("undo-final"))


async def _check_untouched(stage: Stage, step: UndoStep, later: list[Stacked]) -> None:
    for each in reversed(later):
        if not step.after.keys().isdisjoint(each.step.after):
            raise Refusal(await _in_the_way(stage, each))
    if any(checksum(stage.records.stored(name)) != written for name, written in step.after.items()):
        raise Refusal(phrase("undo-changed-since"))


async def _in_the_way(stage: Stage, blocker: Stacked) -> Text:
    entry, number = await read_entry(stage, blocker.step.entry), label(blocker.step.entry)
    if visible := entry.visible(stage) if entry else []:
        return phrase("undo-blocked", number=number, text=excerpt(visible[0].spans))
    if blocker.stack == PRIVATE_STACK:
        return phrase("undo-changed-since")
    channel = stage.table.channels[blocker.stack] or phrase("main-channel")
    return phrase("undo-blocked-elsewhere", number=number, channel=channel)


def _take_down_board(stage: Stage, name: str, restored: str | None) -> None:
    if name.startswith(f"{Board.record_name}:") and (current := stage.records.stored(name)):
        board = decode(Board, current)
        if not restored or decode(Board, restored).message != board.message:
            for room in mail.rooms_of(stage, board.channel):
                stage.work.mail(room.network, room.room_id, kind="retract", message=board.message)


async def _announce(ctx: Context, entry_id: str) -> None:
    """Whoever saw a passage learns that it is undone, and nobody else."""
    stage, told_here = ctx._stage, False
    entry = await read_entry(stage, entry_id)
    notice = phrase("undone", name=ctx.person.name, number=label(entry_id))
    for passage in entry.passages if entry else ():
        ctx.say([notice, " ", strike(excerpt(passage.spans))], to=passage.audience)
        told_here |= any(room.room_id == stage.room_id for room in await mail.destinations(stage, passage.audience))
    if not told_here:
        ctx.reply(notice)
