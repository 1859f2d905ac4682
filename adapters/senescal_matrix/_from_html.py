"""Anybody's HTML as spans, in linear time."""

from collections import Counter
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser
from itertools import groupby

from senescal.adapter import Span, Style
from senescal_matrix import _links
from senescal_matrix._to_html import EXACT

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
    account = _links.account_in(url)
    return look._replace(mention=account, link=url if _links.is_safe(url) and not account else "")


def _first_number(attributes: dict[str, str]) -> int:
    start = attributes.get("start", "")
    return int(start) if start.isdecimal() and len(start) < 10 else 1
