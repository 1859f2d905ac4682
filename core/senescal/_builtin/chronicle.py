"""`/cronica`: the story so far, as far as this room may see it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from html import escape
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from senescal import Audience, Context, File, Refusal, command, phrase
from senescal._builtin.arguments import EVERYWHERE
from senescal._engine.context import scope_of
from senescal._engine.rooms.quotas import EXPORT_BYTES, megabytes
from senescal._engine.scope import Scope
from senescal._model.journal import label, load_line, read_journal
from senescal._slicing import give_way
from senescal._store import Store, keys
from senescal._text.spans import Span, cut, plain


class Line(NamedTuple):
    at: float
    kind: str
    spans: Sequence[Span]
    author: str
    channel: str
    number: str = ""
    chapter: int = 0


class LaidOut(NamedTuple):
    """A line as HTML, which takes far less memory than its spans."""

    at: float
    day: str
    heading: bytes
    in_contents: str
    body: bytes


@dataclass
class Budget:
    """Stops the reading as soon as the page would be too large, so that memory is bounded too."""

    left: int
    refusal: Refusal
    private: str
    """The word that marks a private result."""
    zone: tzinfo

    def spend(self, line: Line) -> LaidOut:
        give_way()
        laid_out = lay_out(line, self.private, self.zone)
        self.left -= len(laid_out.heading) + len(laid_out.in_contents) + len(laid_out.body)
        if self.left < 0:
            raise self.refusal
        return laid_out


@command(
    "cronica", "chronicle", examples=["/cronica", "/cronica si", "/chronicle", "/chronicle yes"], menu=False, shows=True
)
async def chronicle(ctx: Context) -> None:
    scope = scope_of(ctx)
    limit = ctx.limit(EXPORT_BYTES)
    words = {key: ctx.plain(phrase(f"chronicle-{key}")) for key in ("title", "contents", "private", "empty")}
    budget = Budget(
        limit, Refusal(phrase("chronicle-too-large", megabytes=megabytes(limit))), words["private"], scope.time_zone
    )
    # A post that ends in a command has the same time as its result, so chat is listed first.
    lines = [*await _chat(scope.attempt.store, scope, budget), *await _results(scope.attempt.store, scope, budget)]
    lines.sort(key=lambda line: line.at)
    html = page(lines, scope.table.title(), ctx.language, words)
    file = File(f"{chronicle.name(ctx.language)}.html", html, "text/html")
    ctx.reply(phrase("chronicle-sent" if scope.table.keeps_chat else "chronicle-sent-without-chat"), file=file)


@chronicle.subcommand(narrator=True)
def keep_chat(ctx: Context, keeps: bool) -> None:
    scope_of(ctx).table.keeps_chat = keeps
    ctx.say(phrase("chronicle-on" if keeps else "chronicle-off"), to=EVERYWHERE)


async def _chat(store: Store, scope: Scope, budget: Budget) -> list[LaidOut]:
    channels, lines = scope.table.former_channels | scope.table.channels, []
    visible = {channel for channel in channels if scope.may_see(Audience(channel=channel))}
    async for message, stored in store.walk_fields(keys.chat(scope.table_id)):
        said = load_line(scope.table_id, message, stored)
        if said.channel in visible:
            kind = "emote" if said.emote else "chat"
            lines.append(budget.spend(Line(said.at, kind, said.spans, said.name, channels[said.channel])))
    return lines


async def _results(store: Store, scope: Scope, budget: Budget) -> list[LaidOut]:
    """The results that this room may see, without those that were undone."""
    channels = scope.table.former_channels | scope.table.channels
    by_entry: dict[str, list[LaidOut]] = {}
    async for entry_id, entry in read_journal(store, scope.table_id):
        if entry.undoes:
            by_entry.pop(entry.undoes, None)
            continue
        channel, lines = channels.get(entry.channel, ""), by_entry.setdefault(entry_id, [])
        number = label(entry_id, whole=scope.is_narrator)
        for passage in scope.visible(entry):
            chapter = entry.chapter if passage is entry.passages[0] else 0
            kind = "result" if passage.audience.channel else "private"
            lines.append(budget.spend(Line(entry.at, kind, passage.spans, entry.name, channel, number, chapter)))
    return [line for lines in by_entry.values() for line in lines]


STYLE = Path(__file__).with_name("chronicle.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
TAGS = {"bold": "b", "italic": "i", "strike": "s", "underline": "u", "code": "code", "command": "code"}


def lay_out(line: Line, private: str, zone: tzinfo) -> LaidOut:
    moment, heading, in_contents = datetime.fromtimestamp(line.at, zone), "", ""
    if line.chapter:
        title = plain(line.spans).partition("\n")[0]
        tag, anchor = "h2" if line.chapter == 1 else "h3", f"n{line.number}"
        heading = f'<{tag} id="{anchor}">{escape(title)}</{tag}>\n'
        in_contents = f'<li class="{tag}"><a href="#{anchor}">{escape(title)}</a></li>'
        line = line._replace(spans=cut(line.spans, len(title) + 1))
    body = _line(line, f"{moment:%H:%M %Z}", private) + "\n" if line.spans else ""
    return LaidOut(line.at, f"{moment:%Y-%m-%d}", _encode(heading), in_contents, _encode(body))


def page(lines: Sequence[LaidOut], table: str, language: str, words: Mapping[str, str]) -> bytes:
    title = escape(" · ".join(filter(None, [words["title"], table])))
    contents = "".join(line.in_contents for line in lines)
    index = f"<nav><details><summary>{words['contents']}</summary><ul>{contents}</ul></details></nav>"
    head = f"""<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title><style>{STYLE.read_text("utf-8")}</style></head>
<body><h1>{title}</h1>{index if contents else ""}<main>
"""
    html = BytesIO()
    html.write(_encode(head))
    html.writelines(_story(lines) if lines else [_encode(f"<p>{words['empty']}</p>\n")])
    html.write(b"</main></body></html>\n")
    return html.getvalue()


def _story(lines: Sequence[LaidOut]) -> Iterable[bytes]:
    day = ""
    for line in lines:
        give_way()
        yield line.heading
        if day != (day := line.day):
            yield _encode(f'<p class="day">{day}</p>\n')
        yield line.body


def _encode(html: str) -> bytes:
    return html.encode(errors="replace")


def _line(line: Line, time: str, private: str) -> str:
    notes = [line.number and f"#{line.number}", line.channel, private if line.kind == "private" else "", time]
    header = f"<b>{escape(line.author)}</b> <small>{escape(' · '.join(filter(None, notes)))}</small>"
    return f'<article class="{line.kind}"><header>{header}</header><p>{"".join(map(_span, line.spans))}</p></article>'


def _span(span: Span) -> str:
    html = escape(span.text)
    for style in span.styles:
        tag = TAGS.get(style)
        html = f"<{tag}>{html}</{tag}>" if tag else f'<span class="{style}" tabindex="0">{html}</span>'
    if span.link.startswith(("https://", "http://")):
        html = f'<a href="{escape(span.link)}" rel="noreferrer">{html}</a>'
    return html
