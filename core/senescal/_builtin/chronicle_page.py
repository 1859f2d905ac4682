"""Lay the chronicle out as one HTML file that loads nothing."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from html import escape
from pathlib import Path
from typing import NamedTuple

from senescal._words.spans import Span, cut, plain

STYLE = Path(__file__).with_name("chronicle.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
TAGS = {"bold": "b", "italic": "i", "strike": "s", "underline": "u", "code": "code", "command": "code"}


class Line(NamedTuple):
    at: float
    kind: str
    spans: Sequence[Span]
    author: str
    channel: str
    number: str = ""
    chapter: int = 0


def page(lines: Sequence[Line], table: str, language: str, words: Mapping[str, str]) -> str:
    body, contents, day = [], [], ""
    for line in lines:
        moment = datetime.fromtimestamp(line.at, UTC)
        if line.chapter:
            heading = plain(line.spans).partition("\n")[0]
            tag, anchor = "h2" if line.chapter == 1 else "h3", f"n{line.number}"
            body.append(f'<{tag} id="{anchor}">{escape(heading)}</{tag}>')
            contents.append(f'<li class="{tag}"><a href="#{anchor}">{escape(heading)}</a></li>')
            line = line._replace(spans=cut(line.spans, len(heading) + 1))
        if day != (day := f"{moment:%Y-%m-%d}"):
            body.append(f'<p class="day">{day}</p>')
        if line.spans:
            body.append(_line(line, f"{moment:%H:%M} UTC", words["private"]))
    title = escape(" · ".join(filter(None, [words["title"], table])))
    index = f"<nav><details><summary>{words['contents']}</summary><ul>{''.join(contents)}</ul></details></nav>"
    story = "\n".join(body) or f"<p>{words['empty']}</p>"
    return f"""<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title><style>{STYLE.read_text("utf-8")}</style></head>
<body><h1>{title}</h1>{index if contents else ""}<main>
{story}
</main></body></html>
"""


def size_on_page(line: Line) -> int:
    """In bytes. A span counts for a little more, since in memory it is far larger than its text."""
    return len(_line(line, "00:00 UTC", "").encode(errors="replace")) + 8 * len(line.spans)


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
