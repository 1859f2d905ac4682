"""Spans as Matrix HTML, and as the plain body that goes with it."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby

from senescal.adapter import Span, Style
from senescal_matrix import _links

HTML_FORMAT = "org.matrix.custom.html"
EXACT = "data-exact"
"""Marks a block whose line breaks are all written out, so that reading it back adds none."""

_HIDDEN = "███"
_INLINE: dict[Style, tuple[str, str]] = {
    "code": ("<code>", "</code>"),
    "bold": ("<strong>", "</strong>"),
    "italic": ("<em>", "</em>"),
    "underline": ("<u>", "</u>"),
    "strike": ("<del>", "</del>"),
}
_COLLAPSIBLE_SPACE = re.compile(r"(?<=[ \n]) |^ (?= )")


def to_html(spans: Sequence[Span]) -> str:
    parts: list[str] = []
    for quoted, group in groupby(spans, lambda span: "quote" in span.styles):
        inner = _lines_and_code(list(group), after_block=bool(parts) and not quoted)
        parts.append(f"<blockquote {EXACT}>{inner}</blockquote>" if quoted else inner)
    return "".join(parts)


def to_body(spans: Sequence[Span]) -> str:
    """Notifications show this, so spoilers are masked."""
    parts: list[str] = []
    for hidden, group in groupby(spans, lambda span: "spoiler" in span.styles):
        parts += [_HIDDEN] if hidden else [_spelt_out(span) for span in group]
    return "".join(parts)


def _spelt_out(span: Span) -> str:
    shows_link = _links.is_safe(span.link) and span.link != span.text
    return f"{_shown(span)} ({span.link})" if shows_link else _shown(span)


def _shown(span: Span) -> str:
    # Matrix clients keep "/" for their own commands.
    return "!" + span.text[1:] if "command" in span.styles and span.text.startswith("/") else span.text


def _lines_and_code(spans: list[Span], *, after_block: bool) -> str:
    parts: list[str] = []
    for is_code, group in groupby(spans, lambda span: "pre" in span.styles):
        if is_code:
            inner = "".join([_styled(span, escape(_shown(span), quote=False)) for span in group])
            parts.append(f"<pre {EXACT}><code>{inner}</code></pre>")
            after_block = True
            continue
        for span in group:
            parts.append(_styled(span, _flowing(_shown(span), after_block=after_block)))
            after_block = False
    return "".join(parts)


def _flowing(text: str, *, after_block: bool) -> str:
    # A block already ends its line, so a <br> after it would show as an empty one.
    lead = "\n" if after_block and text.startswith("\n") else ""
    escaped = escape(text.removeprefix(lead), quote=False)
    return lead + _COLLAPSIBLE_SPACE.sub("&nbsp;", escaped).replace("\n", "<br>")


def _styled(span: Span, html: str) -> str:
    for style, (opening, closing) in _INLINE.items():
        if style in span.styles or (style == "code" and "command" in span.styles):
            html = opening + html + closing
    if _links.is_account(span.mention):
        html = f'<a href="{_links.permalink(span.mention)}">{html}</a>'
    elif _links.is_safe(span.link):
        html = f'<a href="{escape(span.link)}">{html}</a>'
    return f"<span data-mx-spoiler>{html}</span>" if "spoiler" in span.styles else html
