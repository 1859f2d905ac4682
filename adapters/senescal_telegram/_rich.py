"""Rich messages (Bot API 10.1) as spans. The library hands them over as raw JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

from senescal.adapter import Span, Style, tidy

_STYLES: dict[str, Style] = {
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
    if kind in _STYLES:
        return span._replace(styles=tuple(sorted({*span.styles, _STYLES[kind]})))
    if kind == "url":
        return span._replace(link=node["url"])
    if kind == "text_mention":
        return span._replace(mention=str(node["user"]["id"]))
    if kind == "mention":
        return span._replace(mention="@" + node["username"].removeprefix("@"))
    return span
