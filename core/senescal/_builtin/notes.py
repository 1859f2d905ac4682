"""`/nota` and `/notas`: what only its author reads."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Annotated

from senescal import (
    Context,
    Event,
    File,
    Limit,
    PeopleJoined,
    Refusal,
    Text,
    bold,
    command,
    fold,
    hookimpl,
    join,
    phrase,
)
from senescal._builtin.arguments import point_to_private_chat, require_account
from senescal._engine.context import scope_of
from senescal._model.notes import Note, note_key, note_numbers
from senescal.grammar import DELETE, Parameter, Reading, Words

NOTES = Limit("notes", 500)
LONGEST_NOTE = 1000
MOST_SHOWN = 15


class NoteNumbers(Parameter[list[int]]):
    label = phrase("a-number")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[list[int]]]:
        if listed := re.match(r"\d{1,9}(?:(?:[\s,#]|y|and)+\d{1,9})*(?!\d)", words.text()):
            yield Reading([int(each) for each in re.findall(r"\d+", listed[0])], len(Words(listed[0])))


@command(
    "nota",
    "note",
    examples=["/nota Abad: debe un favor", "/note Abbot: owes a favour"],
    secret=True,
    takes="prose",
)
def note(ctx: Context, text: str) -> None:
    require_account(ctx)
    numbers = note_numbers(scope_of(ctx).records, ctx.person.id)
    if len(text) > LONGEST_NOTE:
        raise Refusal(phrase("notes-too-long", length=len(text), limit=LONGEST_NOTE))
    if len(numbers) >= ctx.limit(NOTES):
        raise Refusal(phrase("notes-full", limit=ctx.limit(NOTES)))
    number = max(numbers, default=0) + 1
    ctx.put(Note(at=ctx.now, text=text), note_key(ctx.person.id, number))
    ctx.reply(phrase("notes-added", number=str(number)), private=True)
    if re.match(r"(?:publica?|compartida|shared|para (?:todos|la mesa)|for everyone)\b", fold(text)):
        ctx.reply(phrase("notes-never-shared"), private=True)


@note.subcommand(*DELETE)
def delete_notes(ctx: Context, numbers: Annotated[list[int], NoteNumbers()]) -> None:
    for number in dict.fromkeys(numbers):
        if not (found := ctx.find(Note, key := note_key(ctx.person.id, number))):
            raise Refusal(phrase("notes-unknown", number=str(number)))
        ctx.delete(Note, key)
        # No undo brings it back, so its text is shown one last time.
        ctx.reply(phrase("notes-deleted", number=str(number), text=found.text), private=True)


@note.show()
def show_notes(ctx: Context) -> None:
    notes.handler(ctx)


@command("notas", "notes", examples=["/notas", "/notas favor", "/notes"], takes="prose", menu=False, shows=True)
def notes(ctx: Context, wanted: str = "") -> None:
    require_account(ctx)
    lines = matching_notes(ctx, fold(wanted).split())
    nothing = phrase("notes-no-match" if wanted else "notes-none")
    ctx.reply(join("\n", lines[-MOST_SHOWN:]) or nothing, private=True)
    if len(lines) > MOST_SHOWN:
        content = ctx.plain(join("\n", lines)).encode("utf-8-sig", errors="replace")
        file = File(f"{notes.name(ctx.language)}.txt", content, "text/plain")
        ctx.reply(phrase("notes-in-file", shown=MOST_SHOWN, count=len(lines)), private=True, file=file)
    point_to_private_chat(ctx)


def matching_notes(ctx: Context, words: list[str]) -> list[Text]:
    """The person's notes that hold all these folded words, oldest first. Show them only in private."""
    lines: list[Text] = []
    for number in note_numbers(scope_of(ctx).records, ctx.person.id):
        found = ctx.state(Note, note_key(ctx.person.id, number))
        folded = fold(found.text)
        if all(word in folded for word in words):
            lines.append(["📝 ", bold(str(number)), f" · {day(found.at, scope_of(ctx).time_zone)} · ", found.text])
    return lines


def day(at: float, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(at, zone):%Y-%m-%d}"


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, PeopleJoined):
        last = max(note_numbers(scope_of(ctx).records, event.kept), default=0)
        for number in note_numbers(scope_of(ctx).records, event.merged):
            key = note_key(event.merged, number)
            ctx.put(ctx.state(Note, key), note_key(event.kept, last + number))
            ctx.delete(Note, key)
