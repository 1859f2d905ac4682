"""Telegram's formatting as spans, and back: entities, which count in UTF-16 units, and rich messages."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from telegram import MessageEntity, User
from telegram.constants import MessageLimit

from senescal.adapter import Span, Style, plain, tidy, units

_EMPHASIS: dict[Style, str] = {
    "spoiler": MessageEntity.SPOILER,
    "bold": MessageEntity.BOLD,
    "italic": MessageEntity.ITALIC,
    "underline": MessageEntity.UNDERLINE,
    "strike": MessageEntity.STRIKETHROUGH,
}
_STYLES: dict[str, Style] = {
    **{kind: style for style, kind in _EMPHASIS.items()},
    MessageEntity.CODE: "code",
    MessageEntity.PRE: "pre",
    MessageEntity.BLOCKQUOTE: "quote",
    MessageEntity.EXPANDABLE_BLOCKQUOTE: "quote",
}
_LOOKS: dict[Style, Style] = {"success": "bold", "failure": "strike", "heading": "bold", "working": "italic"}
_IN_A_FOLD = ("working", "quote")  # Quotes cannot be nested.
_WEB_LINK = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class _Mark(NamedTuple):
    kind: str
    target: str = ""


def to_spans(text: str, entities: Sequence[MessageEntity]) -> list[Span]:
    encoded = text.encode("utf-16-le", "surrogatepass")

    def between(start: int, end: int) -> str:
        return encoded[start * 2 : end * 2].decode("utf-16-le", "replace")

    edges = {0, len(encoded) // 2}
    for entity in entities:
        edges |= {entity.offset, entity.offset + entity.length}

    spans = []
    for start, end in pairwise(sorted(edges)):
        styles: set[Style] = set()
        link = mention = ""
        for entity in entities:
            if not entity.offset <= start < entity.offset + entity.length:
                continue
            if entity.type in _STYLES:
                styles.add(_STYLES[entity.type])
            elif entity.url:
                link = entity.url
            elif entity.user:
                mention = str(entity.user.id)
            elif entity.type == MessageEntity.MENTION:
                mention = between(entity.offset, entity.offset + entity.length)
        spans.append(Span(between(start, end), tuple(sorted(styles)), link, mention))
    return tidy(spans)


def to_entities(spans: Sequence[Span]) -> tuple[str, list[MessageEntity]]:
    """The text, and entities that nest properly: any two are apart, or one holds the other."""
    entities: list[MessageEntity] = []
    opened: list[tuple[_Mark, int]] = []
    offset = 0
    for span, folded in [*_as_drawn(spans), (Span(""), False)]:
        marks = [_Mark(MessageEntity.EXPANDABLE_BLOCKQUOTE)] * folded + _marks(span)
        while [mark for mark, _ in opened] != marks[: len(opened)]:
            mark, start = opened.pop()
            entities.append(_entity(mark, start, offset - start))
        opened += [(mark, offset) for mark in marks[len(opened) :]]
        offset += units(span.text)

    entities.reverse()  # Inner entities were closed first, but must follow the ones around them.
    if len(entities) > MessageLimit.MESSAGE_ENTITIES:
        entities.sort(key=lambda entity: (entity.type != MessageEntity.SPOILER, entity.offset))
        del entities[MessageLimit.MESSAGE_ENTITIES :]
    entities.sort(key=lambda entity: (entity.offset, -entity.length))
    return _LONE_SURROGATE.sub("\ufffd", plain(spans)), entities


def _as_drawn(spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """Each span with Telegram's own styles, and whether it is folded."""
    for is_working, group in groupby(tidy(spans), lambda span: "working" in span.styles):
        run = list(group)
        folded = is_working and "\n" in plain(run)
        for span in run:
            styles = {_LOOKS.get(style, style) for style in span.styles if not (folded and style in _IN_A_FOLD)}
            yield span._replace(styles=tuple(sorted(styles))), folded


def _marks(span: Span) -> list[_Mark]:
    """What Telegram can show of a span's formatting, outermost first."""
    marks = [_Mark(MessageEntity.BLOCKQUOTE)] if "quote" in span.styles else []
    # Telegram combines code only with a quote. We keep a link or a spoiler over code, and code over emphasis.
    if span.mention.isdecimal():
        marks.append(_Mark(MessageEntity.TEXT_MENTION, span.mention))
    elif _WEB_LINK.fullmatch(span.link):
        marks.append(_Mark(MessageEntity.TEXT_LINK, span.link))
    elif "spoiler" not in span.styles:
        if "pre" in span.styles:
            return [*marks, _Mark(MessageEntity.PRE)]
        if "code" in span.styles or "command" in span.styles:
            return [*marks, _Mark(MessageEntity.CODE)]
    return marks + [_Mark(kind) for style, kind in _EMPHASIS.items() if style in span.styles]


def _entity(mark: _Mark, offset: int, length: int) -> MessageEntity:
    if mark.kind == MessageEntity.TEXT_MENTION:
        user = User(int(mark.target), first_name="", is_bot=False)  # Telegram reads only the id.
        return MessageEntity(mark.kind, offset, length, user=user)
    return MessageEntity(mark.kind, offset, length, url=mark.target or None)


# Rich messages (Bot API 10.1), which the library hands over as raw JSON.

_RICH_STYLES: dict[str, Style] = {
    "bold": "bold",
    "heading": "bold",
    "italic": "italic",
    "underline": "underline",
    "strikethrough": "strike",
    "spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "quote",
    "expandable_blockquote": "quote",
    "pullquote": "quote",
}
# Where any kind of node keeps its words, in reading order. Kinds that Telegram adds later are read the same way.
_WORDS = ("summary", "text", "alternative_text", "expression", "blocks", "items", "cells", "caption", "credit")
_MEDIA = frozenset({"animation", "audio", "document", "map", "photo", "video", "voice_note"})


def rich_spans(node: Any) -> list[Span]:
    if isinstance(node, str):
        return [Span(node)] if node else []
    if isinstance(node, list):
        return [span for child in node for span in rich_spans(child)]
    if not isinstance(node, Mapping):
        return []
    spans = _joined("\n", (_field(name, node[name]) for name in _WORDS if node.get(name)))
    if node.get("has_checkbox"):
        spans.insert(0, Span("☑ " if node.get("is_checked") else "☐ "))
    if label := node.get("label"):
        spans.insert(0, Span(f"{label} "))
    return tidy([_marked(span, node) for span in spans])


def holds_media(node: Any) -> bool:
    if isinstance(node, Mapping):
        return node.get("type") in _MEDIA or holds_media(list(node.values()))
    return isinstance(node, list) and any(map(holds_media, node))


def _field(name: str, value: Any) -> list[Span]:
    if name == "cells":
        return _joined("\n", (_joined(" | ", map(rich_spans, row)) for row in value))
    if name in ("blocks", "items"):
        return _joined("\n", map(rich_spans, value))
    return rich_spans(value)


def _joined(separator: str, parts: Iterable[list[Span]]) -> list[Span]:
    return [span for part in parts if part for span in (Span(separator), *part)][1:]


def _marked(span: Span, node: Mapping[str, Any]) -> Span:
    kind = node.get("type", "")
    if kind in _RICH_STYLES:
        return span._replace(styles=tuple(sorted({*span.styles, _RICH_STYLES[kind]})))
    if kind == "url":
        return span._replace(link=node["url"])
    if kind == "text_mention":
        return span._replace(mention=str(node["user"]["id"]))
    if kind == "mention":
        return span._replace(mention="@" + node["username"].removeprefix("@"))
    return span
