"""`/buscar`: the latest matches in what this room may see."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from senescal import Context, Refusal, Text, bold, command, fold, join, phrase
from senescal._builtin.history import EXCERPT_LENGTH
from senescal._builtin.hookspecs import senescal_search
from senescal._builtin.notes import day, matching_notes
from senescal._engine.context import scope_of
from senescal._engine.reader import read_chat, read_results
from senescal._engine.scope import Scope
from senescal._text.layout import on_one_line, shortened
from senescal._text.spans import Span

MOST_FOUND = 8
MOST_WORDS = 10
LEAD_LENGTH = 40


class Match(NamedTuple):
    at: float
    line: Text


class Search:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._fragments = [each.encode() for each in set(re.findall("[a-z0-9]+", " ".join(words)))]

    async def chat(self, scope: Scope) -> list[Match]:
        found = list[Match]()
        async for said in read_chat(scope, self._may_match):
            if text := self._excerpt(said.spans):
                when = day(said.at, scope.time_zone)
                found = _latest([*found, Match(said.at, ["💬 ", when, " · ", bold(said.name), ": ", text])])
        return found

    async def results(self, scope: Scope) -> list[Match]:
        found = list[Match]()
        async for result in read_results(scope, newest_first=True, may_matter=self._may_match):
            if text := next(filter(None, (self._excerpt(each.spans) for each in result._passages)), ""):
                found.append(Match(result.at, [bold(result.number), f" · {day(result.at, scope.time_zone)} · ", text]))
            if len(found) == MOST_FOUND:
                break
        return found[::-1]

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
    scope, wanted = scope_of(ctx), Search(words)
    matches = _latest([*await wanted.chat(scope), *await wanted.results(scope)])
    lines = [line for found in ctx.call_hook(senescal_search, words=words) for line in found[:MOST_FOUND]]
    shown = tuple(map(ctx.plain, lines))  # The journal also holds the command that wrote each of those.
    lines += [each.line for each in matches if not ctx.plain(each.line).endswith(shown)]
    own = matching_notes(ctx, words)[-MOST_FOUND:]
    if scope.room.place.private:
        lines += own
    elif own:
        ctx.reply(join("\n", own), private=True)
    # The room reads the same whether or not a note matched.
    nothing = phrase("search-nothing" if scope.room.place.private else "search-nothing-here")
    none_found = [nothing, "" if scope.table.keeps_chat else phrase("search-without-chat")]
    ctx.reply(join("\n", lines or none_found))
