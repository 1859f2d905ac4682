"""The notebook's entries: a kind, a name and dated lines.

An entry is keyed by its name, and a person's entry is about the character of that name. A hidden entry and a known one
may share a name, so that what players write never shows them what is hidden.
"""

from collections.abc import Collection, Iterator
from datetime import date
from typing import ClassVar, Literal

from senescal import Context, Limit, Prepared, Record, Refusal, Text, fold, hookimpl, italic, phrase
from senescal_characters import Character, Portrait
from senescal_resources import date_text, night_number, today

ENTRIES = Limit("entries", 2000)
ENTRY_LINES = Limit("entry_lines", 200)
LONGEST_LINE = 4000
LONGEST_NAME = 80

Kind = Literal["person", "place", "plot"]
_HIDDEN = " (hidden)"


class Line(Record):
    text: str
    author: str = ""
    night: int = 0
    day: int = 0
    """The date in the story as an ordinal, or 0."""
    secret: bool = False

    @property
    def when(self) -> Text:
        if self.day:
            return italic([" · ", date_text(date.fromordinal(self.day))])
        return italic([" · ", phrase("story-night", number=self.night)]) if self.night else ""


class Entry(Prepared):
    record_name: ClassVar[str] = "v20.story.Entry"

    kind: Kind
    lines: list[Line] = []
    closed: bool = False
    portrait: Portrait | None = None
    """For someone who has no sheet."""

    @property
    def key(self) -> str:
        return key_of(self.kind, self.name, hidden=self.hidden)

    def forget(self, people: Collection[str]) -> bool:
        """What the table has read stays part of its game. A secret line goes, as a whisper does."""
        self.lines = [each for each in self.lines if not (each.secret and each.author in people)]
        for line in self.lines:
            line.author = "" if line.author in people else line.author
        self.portrait = self.portrait if self.portrait and self.portrait.forget(people) else None
        return bool(self.lines or self.portrait or self.kind == "plot")


def key_of(kind: Kind, name: str, *, hidden: bool = False) -> str:
    return f"{kind} {fold(name).replace('(', '[')}{_HIDDEN * hidden}"


def new_line(ctx: Context, typed: str, *, secret: bool = False) -> Line:
    if len(typed) > LONGEST_LINE:
        raise Refusal(phrase("story-line-too-long", length=len(typed), limit=LONGEST_LINE))
    day = day_of.toordinal() if (day_of := today(ctx)) else 0
    return Line(text=ctx.covered(typed), author=ctx.person.id, night=night_number(ctx), day=day, secret=secret)


def reads_secrets(ctx: Context) -> bool:
    return ctx.is_narrator and ctx.private


def entries_called(ctx: Context, kind: Kind, name: str) -> list[Entry]:
    """The known entry of that name, and for a Narrador in private the hidden one."""
    found = (ctx.find(Entry, key_of(kind, name, hidden=hidden)) for hidden in (False, True))
    return [each for each in found if each and ctx.knows(each)]


def known_names(ctx: Context, kind: Kind) -> list[str]:
    """Folded. It parses no entry."""
    keys = [key for key in ctx.keys(Entry) if key.startswith(kind) and (reads_secrets(ctx) or _HIDDEN not in key)]
    return list(dict.fromkeys(key.removeprefix(f"{kind} ").removesuffix(_HIDDEN) for key in keys))


def known_entries(ctx: Context, kind: Kind) -> Iterator[Entry]:
    return (each for name in known_names(ctx, kind) for each in entries_called(ctx, kind, name))


def visible_lines(ctx: Context, entry: Entry) -> list[Line]:
    """Secret lines come last, so that the others have the same numbers for everyone."""
    return sorted((each for each in entry.lines if reads_secrets(ctx) or not each.secret), key=lambda each: each.secret)


def entry_to_write(ctx: Context, kind: Kind, name: str) -> Entry:
    """In a room's sight it is the known one. Out of sight it is the hidden one, unless only a known one exists."""
    choices = (False,) if ctx.audience.channel else (True, False)
    if entry := next(filter(None, (ctx.find(Entry, key_of(kind, name, hidden=each)) for each in choices)), None):
        return entry
    if len(ctx.keys(Entry)) >= ctx.limit(ENTRIES):
        raise Refusal(phrase("story-too-many-entries", limit=ctx.limit(ENTRIES)))
    entry = Entry(kind=kind, name=name, hidden=not ctx.audience.channel)
    ctx.put(entry, entry.key)
    return entry


def renames(ctx: Context) -> list[tuple[Character, str]]:
    """The characters that this command has renamed, as they were, with their new names."""
    changed = ctx.changes(Character).values()
    return [(before, now.name) for before, now in changed if before and now and before.name != now.name]


@hookimpl
def senescal_finish(ctx: Context) -> None:
    """An entry moves to its new key when it is revealed or its character is renamed, and joins any that is there."""
    for before, name in renames(ctx):
        for hidden in (True,) if before.hidden else (True, False):
            if entry := ctx.find(Entry, key_of("person", before.name, hidden=hidden)):
                entry.name = name
    for key, (_, entry) in ctx.changes(Entry).items():
        if entry and entry.key != key:
            ctx.delete(Entry, key)
            if there := ctx.find(Entry, entry.key):
                entry.lines, entry.portrait = [*there.lines, *entry.lines], entry.portrait or there.portrait
            ctx.put(entry, entry.key)
