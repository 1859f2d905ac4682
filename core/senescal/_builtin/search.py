"""`/buscar`: the latest matches in what this room may see."""

import re
import time
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from senescal import Audience, Context, Refusal, Text, bold, command, fold, join, phrase
from senescal._builtin.history import EXCERPT_LENGTH, on_one_line
from senescal._builtin.notes import day, matching_notes
from senescal._engine.commands.invocation import HANDLER_SECONDS
from senescal._engine.context import scope_of
from senescal._engine.scope import Scope
from senescal._model.journal import label, load_entry, load_line
from senescal._slicing import give_way
from senescal._store import Store, keys
from senescal._text.layout import shortened
from senescal._text.spans import Span

MOST_FOUND = 8
MOST_WORDS = 10
LEAD_LENGTH = 40
SHARE_OF_TIME = 0.4
"""Of a handler's time, for each of the two logs, so that a long search still answers."""


class Match(NamedTuple):
    at: float
    line: Text


class Search:
    """The words wanted, and how long each log may be read for."""

    def __init__(self, words: list[str], seconds: float) -> None:
        self.words, self.cut_short = words, False
        self._seconds = seconds
        self._fragments = [each.encode() for each in set(re.findall("[a-z0-9]+", " ".join(words)))]

    async def chat(self, store: Store, scope: Scope) -> list[Match]:
        found, until = list[Match](), time.monotonic() + self._seconds
        async for message, stored in store.walk_fields(keys.chat(scope.table_id)):
            if self._is_past(until):
                break
            if not self._may_match(stored):
                continue
            said = load_line(scope.table_id, message, stored)
            if scope.may_see(Audience(channel=said.channel)) and (text := self._excerpt(said.spans)):
                when = day(said.at, scope.time_zone)
                found = _latest([*found, Match(said.at, ["💬 ", when, " · ", bold(said.name), ": ", text])])
        return found

    async def results(self, store: Store, scope: Scope) -> list[Match]:
        found, undone, until = list[Match](), set[str](), time.monotonic() + self._seconds
        async for stored in store.walk(keys.journal(scope.table_id), newest_first=True):
            if len(found) == MOST_FOUND or self._is_past(until):
                break
            if stored.id in undone or not ('"undoes"' in stored.value or self._may_match(stored.value)):
                continue
            entry = load_entry(scope.table_id, stored)
            if entry.undoes:
                undone.add(entry.undoes)
            elif text := next(filter(None, (self._excerpt(each.spans) for each in scope.visible(entry))), ""):
                found.append(
                    Match(
                        entry.at,
                        [
                            bold(label(stored.id, whole=scope.is_narrator)),
                            f" · {day(entry.at, scope.time_zone)} · ",
                            text,
                        ],
                    )
                )
        return found[::-1]

    def _is_past(self, until: float) -> bool:
        give_way()
        late = time.monotonic() > until
        self.cut_short |= late
        return late

    def _may_match(self, stored: str) -> bool:
        """Rules out most stored text far faster than parsing it would."""
        letters = unicodedata.normalize("NFKD", stored).casefold().encode("ascii", "ignore")
        return all(each in letters for each in self._fragments)

    def _excerpt(self, spans: Sequence[Span]) -> str:
        """The text around the first word, or nothing unless it holds them all."""
        text = on_one_line(spans)
        folded = fold(text)
        if not all(word in folded for word in self.words):
            return ""
        if len(text) <= EXCERPT_LENGTH:
            return text
        # Folding changes lengths, but not the number of words.
        words_before = folded.count(" ", 0, max(folded.index(self.words[0]) - LEAD_LENGTH, 0))
        return shortened("…" * bool(words_before) + " ".join(text.split()[words_before:]), EXCERPT_LENGTH)


def _latest(matches: list[Match]) -> list[Match]:
    return sorted(matches, key=lambda each: each.at)[-MOST_FOUND:]


@command("buscar", "search", examples=["/buscar llave", "/search key"], takes="prose", menu=False)
async def search(ctx: Context, text: str) -> None:
    words = list(dict.fromkeys(fold(text).replace('"', " ").split()))
    if not 0 < len(words) <= MOST_WORDS:
        raise Refusal(phrase("search-usage", limit=MOST_WORDS))
    scope, wanted = scope_of(ctx), Search(words, ctx.limit(HANDLER_SECONDS) * SHARE_OF_TIME)
    matches = _latest(
        [*await wanted.chat(scope.attempt.store, scope), *await wanted.results(scope.attempt.store, scope)]
    )
    lines, own = [each.line for each in matches], matching_notes(ctx, words)[-MOST_FOUND:]
    if scope.room.place.private:
        lines += own
    elif own:
        ctx.reply(join("\n", own), private=True)
    # The room reads the same whether or not a note matched.
    nothing = phrase("search-nothing" if scope.room.place.private else "search-nothing-here")
    none_found = [nothing, "" if scope.table.keeps_chat else phrase("search-without-chat")]
    ctx.reply(join("\n", [*(lines or none_found), phrase("search-cut-short") if wanted.cut_short else ""]))
