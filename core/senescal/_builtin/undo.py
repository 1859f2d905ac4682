"""`/deshacer`: put back the stored text that a command changed. No handler runs."""

from collections.abc import Iterable
from typing import NamedTuple

from senescal import Context, Refusal, Text, command, phrase, secret, strike
from senescal._builtin.channels import channel_name
from senescal._builtin.history import Entry, entry_replied_to, excerpt
from senescal._engine.context import run_of, scope_of
from senescal._engine.rooms import mail
from senescal._engine.scope import Scope
from senescal._model.journal import PRIVATE_STACK, UNDO_DEPTH, UndoStep, checksum, label, position, read_entry
from senescal._model.prompts import Board
from senescal._model.records import Row, decode
from senescal._store import Store, keys


class Stacked(NamedTuple):
    stack: str
    stored_id: str
    step: UndoStep


@command("deshacer", "undo", examples=["/deshacer", "/undo"], menu=False)
async def undo(ctx: Context, number: Entry = "") -> None:
    scope = scope_of(ctx)
    steps = await _steps(scope.attempt.store, scope.table_id, scope.table.channels)
    target = _choose(ctx, steps, number or await entry_replied_to(ctx))
    later = steps[steps.index(target) + 1 :]
    if not ctx.is_narrator:
        _check_player(ctx, target, later)
    await _check_untouched(scope, target.step, later)
    touched_since = {name for each in later for name in each.step.before}
    for name, stored in target.step.restored(scope.records.stored).items():
        if name not in touched_since:
            _take_down_board(scope, name, stored)
            scope.records.overwrite(name, stored)
    scope.attempt.transaction.erase(keys.undo(scope.table_id, target.stack), target.stored_id)
    run_of(ctx).output.undoes = target.step.entry
    await _announce(ctx, target.step.entry)


async def _steps(store: Store, table_id: str, channels: Iterable[str]) -> list[Stacked]:
    """Every step that can still be undone at the table, oldest first."""
    found = [
        Stacked(stack, entry.id, UndoStep.load(entry.value, Row("entry", keys.undo(table_id, stack), entry.id)))
        for stack in (*channels, PRIVATE_STACK)
        for entry in await store.entries(keys.undo(table_id, stack), UNDO_DEPTH)
    ]
    return sorted(found, key=lambda each: position(each.step.entry))


def _choose(ctx: Context, steps: list[Stacked], entry_id: str) -> Stacked:
    if not ctx.private:
        steps = [each for each in steps if each.stack == ctx.channel]
    elif not (entry_id and ctx.is_narrator):
        steps = [each for each in steps if each.step.room == scope_of(ctx).room_id]
    found = [each for each in steps if entry_id in ("", each.step.entry)]
    if not found:
        raise Refusal(phrase("cannot-undo-that", depth=UNDO_DEPTH) if entry_id else phrase("nothing-to-undo"))
    return found[-1]


def _check_player(ctx: Context, target: Stacked, later: list[Stacked]) -> None:
    # What others did in private since is not theirs to learn, so it is not in the way.
    in_sight = [each for each in later if each.stack != PRIVATE_STACK]
    if not ctx.is_me(target.step.person) or any(each.stack == target.stack for each in in_sight):
        raise Refusal(phrase("undo-not-yours"))
    if target.step.final:
        raise Refusal(phrase("undo-final"))


async def _check_untouched(scope: Scope, step: UndoStep, later: list[Stacked]) -> None:
    for each in reversed(later):
        if not step.after.keys().isdisjoint(each.step.after):
            raise Refusal(await _in_the_way(scope, each))
    if any(checksum(scope.records.stored(name)) != written for name, written in step.after.items()):
        raise Refusal(phrase("undo-changed-since"))


async def _in_the_way(scope: Scope, blocker: Stacked) -> Text:
    entry = await read_entry(scope.attempt.store, scope.table_id, blocker.step.entry)
    number = label(blocker.step.entry, whole=scope.is_narrator)
    if visible := scope.visible(entry) if entry else []:
        return phrase("undo-blocked", number=number, text=excerpt(visible[0].spans))
    if blocker.stack == PRIVATE_STACK:
        return phrase("undo-changed-since")
    return phrase("undo-blocked-elsewhere", number=number, channel=channel_name(scope.table, blocker.stack))


def _take_down_board(scope: Scope, name: str, restored: str | None) -> None:
    if name.startswith(f"{Board.record_name}:") and (current := scope.records.stored(name)):
        board = decode(Board, current)
        if not restored or decode(Board, restored).message != board.message:
            for room in mail.rooms_of(scope.table, board.channel):
                scope.attempt.mail(room.network, room.room_id, kind="retract", message=board.message)


async def _announce(ctx: Context, entry_id: str) -> None:
    """Whoever saw a passage learns that it is undone, and nobody else."""
    scope, told_here = scope_of(ctx), False
    entry = await read_entry(scope.attempt.store, scope.table_id, entry_id)
    notice = phrase("undone", name=ctx.person.name, number=secret(label(entry_id), label(entry_id, whole=False)))
    latest_takeover = max(scope.table.secrets_from.values(), default=0)
    for passage in entry.passages if entry else ():
        is_withheld = passage.audience.narrators and entry and entry.at < latest_takeover
        ctx.say([notice, "" if is_withheld else [" ", strike(excerpt(passage.spans))]], to=passage.audience)
        told_here |= any(room.room_id == scope.room_id for room in await mail.destinations(scope, passage.audience))
    if not told_here:
        ctx.reply(notice)
