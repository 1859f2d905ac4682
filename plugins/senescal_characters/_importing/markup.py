"""Take off the BBCode and Markdown that a post is copied with."""

import html
import re

_TAGS = r"b|i|u|s|color|size|font|center|centre|left|right|quote|spoiler|code|list|li|table|tr|td|th|hr|h\d|url|img"
_BBCODE = re.compile(rf"\[/?(?:{_TAGS}|\*)(?:=[^\[\]]{{0,200}}+)?\]", re.IGNORECASE)
# Asterisks are dots too, so only those that hug words on both sides are emphasis.
_EMPHASIS = re.compile(r"(?<![*\w])(\*{1,3}+|_{1,2}+)([^\W_][^*_\n]{0,80}+)(?<! )\1(?!\*)")
# Any name would not do: in a CSV, "R&not;" is two cells.
_ENTITY = re.compile(r"&(?:#\d{1,6}|nbsp|amp|quot|bull|ord[fm]|[a-zA-Z](?:acute|tilde|uml));")


def without_markup(text: str) -> str:
    text = _BBCODE.sub(lambda tag: "   " if tag[0].lower() == "[/td]" else "", text)
    return _EMPHASIS.sub(r"\2", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
