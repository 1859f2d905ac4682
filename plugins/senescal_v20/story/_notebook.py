"""`/quien`, `/lugar` and `/mundo`: write in the table's notebook, and read it."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Annotated

from senescal import Context, File, Refusal, Text, bold, command, fold, hookimpl, italic, join, phrase, spoilers
from senescal.grammar import DELETE, NEW, Number
from senescal_characters import called, portrait_of
from senescal_v20.story._debts import debt_lines
from senescal_v20.story._entries import (
    ENTRY_LINES,
    Entry,
    Kind,
    Line,
    entries_called,
    entry_to_write,
    known_entries,
    new_line,
    visible_lines,
)
from senescal_v20.story._parameters import EntryName, NewLine, Note

MARKS: dict[Kind, str] = {"person": "👤", "place": "🏰", "plot": "🧵"}
MOST_LISTED = 150
EXCERPT_LENGTH = 140

LineNumber = Annotated[int | None, Number(1, after=("línea", "line"))]


def write(ctx: Context, kind: Kind, note: Note, opening: Text = "") -> None:
    if note.secret:
        ctx.keep_secret()
    entry = entry_to_write(ctx, kind, note.name)
    is_prepared = entry.hidden and ctx.is_narrator
    is_secret = note.secret or not (ctx.audience.channel or is_prepared)
    if sum(each.secret == is_secret for each in entry.lines) >= ctx.limit(ENTRY_LINES):
        raise Refusal(phrase("story-too-many-lines", limit=ctx.limit(ENTRY_LINES)))
    line = new_line(ctx, note.text, secret=is_secret)
    entry.lines += [line] if note.text else []
    ctx.say([MARKS[kind], " ", opening, bold(note.name), note.text and [": ", spoilers(line.text)]])
    if is_secret or is_prepared:
        ctx.say(italic(phrase("story-line-is-secret" if is_secret else "story-entry-is-hidden")))


def lines_of(ctx: Context, entries: Sequence[Entry]) -> list[tuple[Entry, Line]]:
    return [(entry, line) for entry in entries for line in visible_lines(ctx, entry)]


def line_text(entry: Entry, line: Line) -> Text:
    return ["🔒 " if line.secret else "🙈 " * entry.hidden, spoilers(line.text), line.when]


def portrait_for(ctx: Context, name: str) -> bytes:
    character = called(ctx, name)
    if character and ctx.knows(character) and (own := portrait_of(ctx, character)):
        return own
    return next((b64decode(each.portrait.jpeg) for each in entries_called(ctx, "person", name) if each.portrait), b"")


def show_card(ctx: Context, kind: Kind, name: str) -> None:
    entries = entries_called(ctx, kind, name)
    lines: list[Text] = [[f"{number}. ", line_text(*each)] for number, each in enumerate(lines_of(ctx, entries), 1)]
    state = [" · ", phrase("story-plot-is-closed")] if any(each.closed for each in entries) else ""
    picture = portrait_for(ctx, name) if kind == "person" and ctx.shows_pictures else b""
    debts = debt_lines(ctx, name) if kind == "person" else []
    text = join("\n", [[MARKS[kind], " ", bold(name), state], *(lines or [phrase("story-no-lines")]), *debts])
    ctx.reply(text, file=File("portrait.jpg", picture, "image/jpeg", "picture") if picture else None)


def erase(ctx: Context, kind: Kind, name: str, number: int | None) -> None:
    """With no number, every line that the sender can see. An entry that keeps only secret lines is hidden again."""
    entries = entries_called(ctx, kind, name)
    lines = lines_of(ctx, entries)
    if not entries or (number and number > len(lines)):
        raise Refusal(phrase("story-no-such-line", name=name))
    lines = [lines[number - 1]] if number else lines
    if not (ctx.is_narrator or (all(ctx.is_me(line.author) for _, line in lines) and (number or kind != "plot"))):
        raise Refusal(phrase("story-not-your-line"))
    ctx.make_public()
    for entry in entries:
        entry.lines = [each for each in entry.lines if not any(each is line for _, line in lines)]
        if number and (entry.portrait or kind == "plot" or any(not each.secret for each in entry.lines)):
            continue
        if entry.lines:
            entry.hidden = True
        else:
            ctx.delete(Entry, entry.key)
    ctx.say(
        phrase("story-line-erased", name=bold(name), number=number)
        if number
        else phrase("story-erased", name=bold(name))
    )


def index_of(ctx: Context, kind: Kind) -> Text:
    names = [each.name + " 🙈" * each.hidden for each in known_entries(ctx, kind) if not each.closed]
    more = [" ", phrase("story-and-more", count=len(names) - MOST_LISTED)] if names[MOST_LISTED:] else ""
    return (
        [MARKS[kind], " ", bold(phrase(f"story-every-{kind}")), ": ", ", ".join(names[:MOST_LISTED]), more]
        if names
        else ""
    )


@command(
    "quien",
    "who",
    examples=["/quien Anselmo: Portero de la abadía", "/quien Guardia", "/who Anselm: The abbey's porter"],
    takes="prose",
)
def who(ctx: Context, note: Annotated[Note, NewLine("person")]) -> None:
    write(ctx, "person", note)


@who.subcommand(*NEW)
def new_person(ctx: Context, note: Annotated[Note, NewLine("person", is_new=True)]) -> None:
    write(ctx, "person", note)


@who.subcommand(*DELETE)
def erase_person(ctx: Context, name: Annotated[str, EntryName("person")], line: LineNumber = None) -> None:
    erase(ctx, "person", name, line)


@who.show()
def show_person(ctx: Context, name: Annotated[str, EntryName("person", after=("es", "is", "era", "was"))] = "") -> None:
    if name:
        show_card(ctx, "person", name)
    else:
        ctx.reply(index_of(ctx, "person") or phrase("story-empty"))


@command(
    "lugar",
    "place",
    examples=["/lugar Abadía: Sobre el río", "/place Abbey: Above the river"],
    takes="prose",
    menu=False,
)
def place(ctx: Context, note: Annotated[Note, NewLine("place")]) -> None:
    write(ctx, "place", note)


@place.subcommand(*NEW)
def new_place(ctx: Context, note: Annotated[Note, NewLine("place", is_new=True)]) -> None:
    write(ctx, "place", note)


@place.subcommand(*DELETE)
def erase_place(ctx: Context, name: Annotated[str, EntryName("place")], line: LineNumber = None) -> None:
    erase(ctx, "place", name, line)


@place.show()
def show_place(ctx: Context, name: Annotated[str, EntryName("place")] = "") -> None:
    if name:
        show_card(ctx, "place", name)
    else:
        ctx.reply(index_of(ctx, "place") or phrase("story-empty"))


@command("mundo", "world", examples=["/mundo", "/world"], shows=True)
def world(ctx: Context) -> Text:
    return join("\n", [index_of(ctx, kind) for kind in MARKS]) or phrase("story-empty")


@hookimpl
def senescal_search(ctx: Context, words: list[str]) -> list[Text]:
    found: list[Text] = []
    for entry in (each for kind in MARKS for each in known_entries(ctx, kind)):
        texts = [" ".join(each.text.split("||")[::2]) for each in visible_lines(ctx, entry)] or [""]
        if matches := [text for text in texts if all(word in fold(f"{entry.name} {text}") for word in words)]:
            text = " ".join(matches[-1].split())
            excerpt = text if len(text) <= EXCERPT_LENGTH else text[:EXCERPT_LENGTH].rsplit(" ", 1)[0] + "…"
            found.append([MARKS[entry.kind], " ", bold(entry.name), excerpt and f": {excerpt}"])
    return found
