"""Spans as Matrix HTML and back, and the links that they may hold."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape, unescape
from html.parser import HTMLParser
from itertools import groupby
from urllib.parse import quote, unquote

from senescal.adapter import Face, Span, Style, cut, plain

_SAFE_SCHEMES = ("https://", "http://", "mailto:")
_PERMALINK = "https://matrix.to/#/"
_ACCOUNT = re.compile(r"@[!-9;-~]{1,250}:[\w.:\[\]-]{1,250}", re.ASCII)
_LONGEST_LINK = 2048


def is_safe(url: str) -> bool:
    return url.lower().startswith(_SAFE_SCHEMES) and url.isprintable() and len(url) <= _LONGEST_LINK


def is_account(name: str) -> bool:
    return bool(_ACCOUNT.fullmatch(name))


def permalink(account: str) -> str:
    return _PERMALINK + quote(account, safe="@:")


def account_in(url: str) -> str:
    """The account that a pill's link points to, if it is one."""
    name = unquote(url.removeprefix(_PERMALINK).partition("?")[0])
    return name if url.startswith(_PERMALINK) and is_account(name) else ""


# Writing: spans as HTML, and as the plain body that goes with it.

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
    "success": ("<strong>", "</strong>"),
}
_CHIPS: dict[Style, tuple[str, str]] = {
    "success": ("#1f7a3d", "#ffffff"),
    "failure": ("#b3261e", "#ffffff"),
    "die": ("#e3e6eb", "#4a515c"),
}
"""The background and the figure."""
_GREY = "#7d8592"
_MARK = "💬"
_COLLAPSIBLE_SPACE = re.compile(r"(?<=[ \n]) |^ (?= )")


def to_html(spans: Sequence[Span], pictures: Mapping[Face, str] = {}) -> str:
    """`pictures` has the address of each speaker's face."""
    parts: list[str] = []
    after_block = False
    for kind, group in groupby(spans, _block_of):
        run = list(group)
        is_folded = kind == "working" and "\n" in plain(run)
        is_block = is_folded or kind in ("heading", "quote")
        if kind == "lead":
            parts.append(_lead(run, pictures))
        elif is_folded:
            title = plain(run).index("\n")
            summary, rest = (_lines_and_code(each) for each in (cut(run, 0, title), cut(run, title + 1)))
            # Some clients show it open and break no line after the summary, so the rest is a block.
            parts.append(f"<details><summary>{_quiet(summary)}</summary><div>{_quiet(rest)}</div></details>")
        elif kind == "working":
            parts.append(_quiet(_lines_and_code(run)))
        elif kind == "heading":
            parts.append(f"<h3>{_lines_and_code(run)}</h3>")
        elif kind == "quote":
            parts.append(f"<blockquote {EXACT}>{_lines_and_code(run)}</blockquote>")
        else:
            parts.append(_lines_and_code(run, after_block=after_block))
        after_block = is_block
    return "".join(parts)


def _block_of(span: Span) -> str:
    return next((style for style in ("lead", "working", "heading", "quote") if style in span.styles), "")


def name_in(lead: Sequence[Span]) -> str:
    return "".join(span.text for span in lead if "bold" in span.styles)


def _lead(lead: Sequence[Span], pictures: Mapping[Face, str]) -> str:
    """The face stands for the mark that tells chat from a result. Clients with profiles drop the name (MSC4144)."""
    face, words = Face.of(name_in(lead)), escape(_without_mark(plain(lead)), quote=False)
    picture = pictures.get(face)
    mark = f'<img data-mx-emoticon src="{escape(picture)}" alt="{_MARK}" width="18" height="18">' if picture else _MARK
    return f"{mark} {_coloured(f'<strong data-mx-profile-fallback>{words}</strong>', face.colour)}"


def _without_mark(text: str) -> str:
    return text.removeprefix(f"{_MARK} ")


def _quiet(html: str) -> str:
    return _coloured(html, _GREY)


def _coloured(html: str, colour: str) -> str:
    return f'<font color="{colour}" data-mx-color="{colour}">{html}</font>'


def _chips(faces: str, background: str, colour: str) -> str:
    """Not `<font>`, since a client that takes only the colour from it would show white on white."""
    chip = f'<span data-mx-bg-color="{background}" data-mx-color="{colour}">\u202f{{}}\u202f</span>'
    return " ".join(chip.format(face) for face in faces.split(" "))


def to_body(spans: Sequence[Span]) -> str:
    """Notifications show this, so spoilers are masked."""
    parts: list[str] = []
    for hidden, group in groupby(spans, lambda span: "spoiler" in span.styles):
        parts += [_HIDDEN] if hidden else [_spelt_out(span) for span in group]
    return "".join(parts)


def _spelt_out(span: Span) -> str:
    shows_link = is_safe(span.link) and span.link != span.text
    return f"{_shown(span)} ({span.link})" if shows_link else _shown(span)


def _shown(span: Span) -> str:
    if "lead" in span.styles:
        return _without_mark(span.text)
    # Matrix clients keep "/" for their own commands.
    return "!" + span.text[1:] if "command" in span.styles and span.text.startswith("/") else span.text


def _lines_and_code(spans: list[Span], *, after_block: bool = False) -> str:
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
    for style in _CHIPS.keys() & span.styles:
        html = _chips(html, *_CHIPS[style])
    for style, (opening, closing) in _INLINE.items():
        if style in span.styles or (style == "code" and "command" in span.styles):
            html = opening + html + closing
    if is_account(span.mention):
        html = f'<a href="{permalink(span.mention)}">{html}</a>'
    elif is_safe(span.link):
        html = f'<a href="{escape(span.link)}">{html}</a>'
    return f"<span data-mx-spoiler>{html}</span>" if "spoiler" in span.styles else html


# Reading: anybody's HTML as spans, in linear time.

_STYLES: dict[str, Style] = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "s": "strike",
    "del": "strike",
    "strike": "strike",
    "code": "code",
    "pre": "pre",
    "blockquote": "quote",
}
_LINES = ["blockquote", "pre", "div", "hr", "ul", "ol", "li", "table", "caption", "tr", "details", "summary"]
_BREAKS = dict.fromkeys([*_LINES, "h1", "h2", "h3", "h4", "h5", "h6"], 1) | {"p": 2}
_UNSEEN = ("mx-reply", "script", "style")
_VOID = ("br", "hr", "img")
_SELF_ENDING = ("li", "p")
_UNSTYLED = Span("")


def from_html(html: str) -> list[Span]:
    reader = _Reader()
    try:
        # `to_html` keeps runs of spaces as &nbsp;, and "<![" makes some versions of the parser raise.
        reader.feed(html.replace("&nbsp;", " ").replace("<![", "&lt;!["))
        # `close` takes quadratic time on unfinished tags in some versions, so what is left over is text.
        reader.handle_data(unescape(reader.rawdata))
    except ValueError:  # a character reference with thousands of digits
        return []
    runs = groupby(reader.pieces, lambda piece: piece[1:])
    return [Span("".join([piece.text for piece in run]), *look) for look, run in runs]


@dataclass
class _Element:
    """An open tag, with the formatting that it inherits from the tags around it."""

    tag: str = ""
    look: Span = _UNSTYLED
    unseen: bool = False
    breaks: int = 0
    next_number: int | None = None


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[Span] = []
        self._open = [_Element()]
        self._open_tags: Counter[str] = Counter()
        self._pending_breaks = 0
        self._bullet = ""
        self._at_line_start = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in _SELF_ENDING and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        parent = self._open[-1]
        breaks = 0 if EXACT in attributes or parent.unseen else _BREAKS.get(tag, 0)
        self._request_breaks(breaks)
        if tag in ("blockquote", "pre") and not breaks:
            self._at_line_start = False
        if not parent.unseen:
            self._write_marker(tag, attributes, parent)
        if tag not in _VOID:
            look = _restyled(parent.look, tag, attributes)
            number = _first_number(attributes) if tag == "ol" else None
            self._open.append(_Element(tag, look, parent.unseen or tag in _UNSEEN, breaks, number))
            self._open_tags[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        while self._open_tags[tag]:
            element = self._open.pop()
            self._open_tags[element.tag] -= 1
            if element.tag == "pre" and element.breaks:
                self._drop_last_newline()
            if element.tag in ("blockquote", "pre"):
                self._at_line_start = False
            self._request_breaks(element.breaks)
            if element.tag == tag:
                return

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.unseen:
            return
        # A newline next to a tag that breaks the line only lays out the source.
        if self._at_line_start and "pre" not in element.look.styles and data.lstrip(" \t\r").startswith("\n"):
            data = data.lstrip(" \t\r\n")
        self._write(data)

    def _write_marker(self, tag: str, attributes: dict[str, str], parent: _Element) -> None:
        if tag == "br":
            self._write("\n")
            self._at_line_start = True
        elif tag == "img":
            self._write(attributes.get("alt", ""))
        elif tag in ("td", "th") and not self._pending_breaks:
            self._write(" ")
        elif tag == "li" and parent.next_number is None:
            self._bullet = "• "
        elif tag == "li" and parent.next_number is not None:
            self._bullet = f"{parent.next_number}. "
            parent.next_number += 1

    def _request_breaks(self, breaks: int) -> None:
        if breaks:
            self._pending_breaks = max(self._pending_breaks, breaks)
            self._at_line_start = True

    def _write(self, text: str) -> None:
        if not text:
            return
        look = self._open[-1].look
        if self._pending_breaks and self.pieces:
            last = self.pieces[-1]
            if gap := "\n" * (self._pending_breaks - last.text.endswith("\n")):
                quoted = "quote" in last.styles and "quote" in look.styles
                self.pieces.append(Span(gap, ("quote",) if quoted else ()))
        if self._bullet:
            self.pieces.append(Span(self._bullet, ("quote",) if "quote" in look.styles else ()))
        self.pieces.append(look._replace(text=text))
        self._pending_breaks, self._bullet, self._at_line_start = 0, "", False

    def _drop_last_newline(self) -> None:
        if self.pieces and not self._pending_breaks:
            last = self.pieces.pop()
            if text := last.text.removesuffix("\n"):
                self.pieces.append(last._replace(text=text))


def _restyled(look: Span, tag: str, attributes: dict[str, str]) -> Span:
    styles = set(look.styles)
    if tag in _STYLES:
        styles.add(_STYLES[tag])
    if "data-mx-spoiler" in attributes:
        styles.add("spoiler")
    if "pre" in styles:
        styles.discard("code")
    look = look._replace(styles=tuple(sorted(styles)))
    if tag != "a":
        return look
    url = attributes.get("href", "")
    account = account_in(url)
    return look._replace(mention=account, link=url if is_safe(url) and not account else "")


def _first_number(attributes: dict[str, str]) -> int:
    start = attributes.get("start", "")
    return int(start) if start.isdecimal() and len(start) < 10 else 1
