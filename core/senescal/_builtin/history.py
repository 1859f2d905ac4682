"""`/historial` and `/detalle`: read the journal."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from senescal import Context, Refusal, Text, bold, command, join, phrase, strike
from senescal._builtin.arguments import point_to_private_chat
from senescal._engine.context import run_of, scope_of
from senescal._model.journal import Count, JournalEntry, Passage, entry_id_of, label, read_entry, read_journal
from senescal._text.layout import on_one_line, shortened, without_detail
from senescal._text.spans import Span
from senescal.grammar import Number, Parameter, Reading, Words

USUAL_ENTRIES = 10
MOST_ENTRIES = 50
FARTHEST_LOOK = 2000
EXCERPT_LENGTH = 160


class EntryNumber(Parameter[str]):
    """`12`, or `12.1` for a private result."""

    label, after = phrase("a-number"), ("n.º", "nº", "número", "number")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if entry_id := entry_id_of(words[0]):
            yield Reading(entry_id, 1)


Entry = Annotated[str, EntryNumber()]


@command("historial", "history", examples=["/historial", "/historial 5", "/history 5"], shows=True)
async def history(ctx: Context, wanted: Annotated[int, Number(1, MOST_ENTRIES)] = USUAL_ENTRIES) -> Text:
    looked = 0
    lines: list[Text] = []
    undone: set[str] = set()
    async for entry_id, entry in read_journal(scope_of(ctx).attempt.store, scope_of(ctx).table_id, newest_first=True):
        undone.add(entry.undoes)
        if visible := scope_of(ctx).visible(entry):
            text = gist(visible)
            lines.append(
                [bold(label(entry_id, whole=ctx.is_narrator)), " ", strike(text) if entry_id in undone else text]
            )
        if len(lines) == wanted or (looked := looked + 1) == FARTHEST_LOOK:
            break
    return join("\n", reversed(lines)) if lines else phrase("history-empty")


@command("detalle", "detail", examples=["/detalle", "/detail"], narrator=True, menu=False)
async def detail(ctx: Context, number: Entry = "") -> None:
    entry_id = number or await entry_replied_to(ctx) or await _latest(ctx)
    entry = await read_entry(scope_of(ctx).attempt.store, scope_of(ctx).table_id, entry_id) if entry_id else None
    if entry and entry.at < scope_of(ctx).secrets_from:
        public = [each for each in entry.passages if each.audience.channel]
        entry = entry.model_copy(update={"passages": public, "working": []}) if public else None
    if not entry:
        raise Refusal(phrase("no-such-entry"))
    ctx.reply([bold(label(entry_id)), f" · {entry.name}\n", _in_full(entry)], private=True)
    point_to_private_chat(ctx)


def gist(passages: Sequence[Passage]) -> str:
    return excerpt(fullest(passages))


def fullest(passages: Sequence[Passage]) -> list[Span]:
    # A secret roll has a public passage too, which says less.
    return min(passages, key=lambda passage: bool(passage.audience.channel)).spans


def excerpt(spans: Sequence[Span]) -> str:
    return shortened(" · ".join(map(on_one_line, without_detail(spans))), EXCERPT_LENGTH)


async def entry_replied_to(ctx: Context) -> str:
    """Empty if the message replies to nothing."""
    if not ((said := run_of(ctx).said) and said.reply_to):
        return ""
    shown = await scope_of(ctx).shown(said.reply_to)
    named = [piece.entry.partition(":") for piece in shown.pieces] if shown else []
    ours = ctx.state(Count).series
    entries = list(dict.fromkeys(entry_id for series, _, entry_id in named if series and series == ours))
    if len(entries) != 1:
        numbers = ", ".join(label(each, whole=ctx.is_narrator) for each in entries)
        raise Refusal(phrase("which-entry", numbers=numbers) if entries else phrase("not-a-result"))
    return entries[0]


async def _latest(ctx: Context) -> str:
    async for entry_id, entry in read_journal(scope_of(ctx).attempt.store, scope_of(ctx).table_id, newest_first=True):
        if entry.passages and (ctx.private or entry.channel == ctx.channel):
            return entry_id
    return ""


def _in_full(entry: JournalEntry) -> Text:
    passages = [entry.working] if entry.working else [passage.spans for passage in entry.passages]
    return join("\n", [[span._replace(mention="") for span in spans] for spans in passages])
