"""The chronicle as one HTML file: a title page, contents, the cast, the chapters and the world."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from senescal._model.declarations import Book, Card
from senescal._protocol.faces import Face
from senescal._slicing import give_way
from senescal._text.render import Renderer
from senescal._text.spans import Span, cut, plain
from senescal._text.speech import MARK
from senescal._text.text import Text, phrase

STYLE = Path(__file__).with_name("book.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
TAGS = {"bold": "b", "italic": "i", "strike": "s", "underline": "u", "code": "code", "command": "code"}

Kind = Literal["part", "section", "speech", "chat", "emote", "whisper", "result", "note"]
"""A `note` is bookkeeping, such as a sheet's edit."""


class Line(NamedTuple):
    at: float
    kind: Kind
    spans: Sequence[Span]
    author: str
    channel: str
    number: str = ""
    is_private: bool = False


class Paragraph(NamedTuple):
    """A line as HTML, which takes far less memory than its spans."""

    at: float
    html: bytes
    is_note: bool
    channel: str
    in_contents: str = ""


def lay_out(line: Line) -> Paragraph:
    give_way()
    end = len(plain(line.spans).partition("\n")[0])
    opening, rest, in_contents = cut(line.spans, 0, end), cut(line.spans, end + 1), ""
    kind = line.kind + " private" * line.is_private
    if line.kind in ("part", "section"):
        tag, anchor = "h2" if line.kind == "part" else "h3", escape(f"n{line.number}")
        title = escape(_without_emoji(plain(opening)))
        in_contents = f'<li class="{line.kind}"><a href="#{anchor}">{title}</a></li>'
        html = f'<{tag} id="{anchor}">{title}</{tag}>' + (f'<p class="aside">{_html(rest)}</p>' if rest else "")
    elif line.kind == "speech":
        name, _, _ = plain(line.spans).removeprefix(MARK).partition(": ")
        words = cut(line.spans, len(f"{MARK}{name}: "))
        html = f'<p class="{kind}"><span class="who" style="color:{Face.of(name).colour}">{escape(name)}</span>'
        html += f"—{_html(words)}</p>"
    elif line.kind in ("chat", "emote"):
        html = f'<p class="{kind}"><span class="who">{escape(line.author)}</span>{_html(line.spans)}</p>'
    elif line.kind == "result" and rest:
        html = f'<details class="{kind}"><summary>{_html(opening)}</summary><p>{_html(rest)}</p></details>'
    else:
        html = f'<p class="{kind}">{_html(line.spans)}</p>'
    return Paragraph(line.at, _encoded(html), line.kind == "note", line.channel, in_contents)


def _without_emoji(title: str) -> str:
    mark, _, words = title.partition(" ")
    return words if words and not any(map(str.isalnum, mark)) else title


def bind(paragraphs: Sequence[Paragraph], table: str, book: Book, renderer: Renderer, language: str) -> bytes:
    def worded(text: Text) -> str:
        return _html(renderer.render(text))

    chronicle, cast = worded(phrase("chronicle-title")), worded(phrase("chronicle-cast"))
    appendices = [(worded(title), cards) for title, cards in book.appendices if cards]
    contents = [
        f'<li class="part"><a href="#cast">{cast}</a></li>' if book.cast else "",
        *(each.in_contents for each in paragraphs),
        *(f'<li class="part"><a href="#a{place}">{title}</a></li>' for place, (title, _) in enumerate(appendices)),
    ]
    head = f"""<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{" · ".join(filter(None, [chronicle, escape(table)]))}</title><style>{STYLE.read_text("utf-8")}</style></head>
<body><header><p>{chronicle if table else ""}</p><h1>{escape(table) or chronicle}</h1>
<p>{worded(book.subtitle)}</p></header>"""
    html = BytesIO()
    html.write(_encoded(head))
    if any(contents):
        html.write(_encoded(f"<nav><h2>{worded(phrase('chronicle-contents'))}</h2><ul>{''.join(contents)}</ul></nav>"))
    html.writelines(_cards("cast", cast, book.cast, renderer, with_faces=True))
    html.write(b"<main>")
    html.writelines(_story(paragraphs, worded(phrase("chronicle-notes")), worded(phrase("main-channel"))))
    html.write(_encoded("</main>" if paragraphs else f"<p>{worded(phrase('chronicle-empty'))}</p></main>"))
    for place, (title, cards) in enumerate(appendices):
        html.writelines(_cards(f"a{place}", title, cards, renderer, with_faces=False))
    html.write(b"</body></html>\n")
    return html.getvalue()


def _story(paragraphs: Iterable[Paragraph], notes: str, main_channel: str) -> Iterator[bytes]:
    channel = ""
    for is_note, run in groupby(paragraphs, lambda each: each.is_note):
        yield _encoded(f'<details class="notes"><summary>{notes}</summary>') if is_note else b""
        for paragraph in run:
            give_way()
            if not is_note and channel != (channel := paragraph.channel):
                yield _encoded(f'<p class="channel">{escape(channel) or main_channel}</p>')
            yield paragraph.html
        yield b"</details>\n" if is_note else b""


def _cards(anchor: str, title: str, cards: list[Card], renderer: Renderer, *, with_faces: bool) -> Iterator[bytes]:
    if not cards:
        return
    yield _encoded(f'<section><h2 id="{anchor}">{title}</h2>')
    for card in cards:
        face = Face.of(card.name)
        picture = f'<span class="face" style="background:{face.colour}">{escape(card.name[:1].upper())}</span>'
        if card.picture:
            picture = f'<img class="face" alt="" src="data:image/jpeg;base64,{b64encode(card.picture).decode()}">'
        text = f"<div><h4>{escape(card.name)}</h4><p>{_html(renderer.render(card.text))}</p></div>"
        yield _encoded(f"<article>{picture if with_faces or card.picture else ''}{text}</article>")
    yield b"</section>\n"


def _encoded(html: str) -> bytes:
    return f"{html}\n".encode(errors="replace")


def _html(spans: Iterable[Span]) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    html = escape(span.text)
    for style in span.styles:
        tag, focus = TAGS.get(style), ' tabindex="0"' if style == "spoiler" else ""
        html = f"<{tag}>{html}</{tag}>" if tag else f'<span class="{style}"{focus}>{html}</span>'
    if span.link.startswith(("https://", "http://")):
        html = f'<a href="{escape(span.link)}" rel="noreferrer">{html}</a>'
    return html
