"""Turn BBCode, Markdown and front matter into the plain lines that the text reader knows."""

import html
import re

from senescal import fold
from senescal_characters._import.reader.labels import HUMANITY, label_of
from senescal_characters._import.reader.looks import Run, shown
from senescal_characters._import.reader.values import is_value
from senescal_characters._sheet.draft import LISTED, OWN, OWN_GROUPS

_DEEPEST_INDENT = 12
_FIELD = re.compile(
    r"(?P<indent>[ -]*+)(?P<key>\w[\w .-]{0,40}+)(?P<mark>[:=;,\t]) *+(?P<text>[^:;,\t]{1,80}+)[;,\t]*+"
)
_NAME = re.compile(r"(.*?)[ _.-]?(?:name|nombre)")
RATING = re.compile(r"(.*?)[ _.-]?(?:value|valor|rating|level|nivel|dots|puntos|points|score)")
_UNRATED = re.compile(r"[^\W\d][^\d●•*]*+")
_NESTED = re.compile(r"^( *+)(\w{1,20}+): *+\n((?>(?:\1 ++[\w-][^:\n]*+:.*+(?:\n|\Z))+))", re.MULTILINE)

_TAGS = r"b|i|u|s|color|size|font|center|centre|left|right|quote|spoiler|code|list|li|table|tr|td|th|hr|h\d|url|img"
_BBCODE = re.compile(rf"\[/?(?:{_TAGS}|\*)(?:=[^\[\]]{{0,200}}+)?\]", re.IGNORECASE)
_STRUCK = re.compile(r"~~[^~\n]{1,300}+~~|[\[<](s|del|strike)[\]>].{0,300}?[\[<]/\1[\]>]", re.IGNORECASE)
_COLOURED = re.compile(r'\[color="?([#\w]{1,20}+)"?\](.{0,300}?)\[/color\]', re.IGNORECASE)
# Asterisks are dots too, so only those that hug words on both sides are emphasis.
_EMPHASIS = re.compile(r"(?<![*\w])(\*{1,3}+|_{1,2}+)([^\W_][^*_\n]{0,80}+)(?<! )\1(?!\*)")
# Any name would not do: in a CSV, "R&not;" is two cells.
_ENTITY = re.compile(r"&(?:#\d{1,6}|nbsp|amp|quot|bull|ord[fm]|[a-zA-Z](?:acute|tilde|uml));")
_LINKS = (
    re.compile(r"\[\[(?:[^\[\]|\n]{1,200}+\|)?([^\[\]|\n]{1,200}+)\]\]"),
    re.compile(r"\[([^\[\]\n]{1,200}+)\]\((?=[^()\s]{0,300}[./#])[^()\s]{1,300}+\)"),
    re.compile(r"<a [^<>]{0,300}+>([^<>]{0,200}+)</a>"),
)
_INLINE_FIELD = re.compile(r"[\[(]([\w -]{1,60}+)::([^\[\]()\n]{0,200}+)[\])]")
_QUOTED_KEY = re.compile(r"""(["'])(\w[\w -]{0,60}+)\1(?=: )""")
_QUOTED_VALUE = re.compile(r"""(?<=\w: )(?:"([^"\n]{0,200}+)"|'([^'\n]{0,200}+)')(?= *+(?:[,}]|$))""", re.MULTILINE)


def without_markup(text: str) -> str:
    text = _BBCODE.sub(lambda tag: "   " if tag[0].lower() == "[/td]" else "", _as_seen(text))
    for link in _LINKS:
        text = link.sub(r"\1", text)
    text = _EMPHASIS.sub(r"\2", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    text = _INLINE_FIELD.sub(r"\1:\2   ", text).replace(":: ", ": ")
    return _with_fields_joined(_with_others_apart(_QUOTED_VALUE.sub(r"\1\2", _QUOTED_KEY.sub(r"\2", text))))


def _as_seen(text: str) -> str:
    pieces = ["", *_COLOURED.split(_STRUCK.sub("", text))]
    # After the first piece of plain text come a colour, its text, plain text again, and so on.
    runs = [Run(each, {"colour": "" if at % 3 else pieces[at - 1]}) for at, each in enumerate(pieces) if at % 3 != 2]
    return shown(runs) if len(pieces) > 2 else pieces[1]


def _with_others_apart(text: str) -> str:
    """Rename `clan` under `sire:` to `sire_clan`, and so on, so that it is not read as the character's own."""
    return _NESTED.sub(_apart, text)


def _apart(block: re.Match[str]) -> str:
    indent, owner, label = block[1], block[2], label_of(block[2])
    if not label or label.key not in ("sire", "domitor"):
        return f"{indent}{owner}:\n{_with_others_apart(block[3]) if len(indent) < _DEEPEST_INDENT else block[3]}"
    fields = (line.lstrip(" -").partition(":") for line in block[3].splitlines())
    return "".join(
        f"{indent}{owner}:{text}\n" if fold(key) in ("name", "nombre") else f"{indent}{owner}_{key}:{text}\n"
        for key, _, text in fields
    )


def _with_fields_joined(text: str) -> str:
    """`discipline1_name: Dominate` over `discipline1_value: 3` becomes `discipline Dominate: 3`."""
    lines: list[str] = []
    for line in text.split("\n"):
        if lines and (joined := _joined(lines[-1], line)):
            lines[-1] = joined
        else:
            lines.append(line)
    return "\n".join(lines)


def _joined(above: str, below: str) -> str:
    first, second = _FIELD.fullmatch(above), _FIELD.fullmatch(below)
    if not (first and second and is_value(rating := second["text"].strip())):
        return ""
    key, name = fold(first["key"]), first["text"].strip()
    named, rated = _NAME.fullmatch(key), RATING.fullmatch(fold(second["key"]))
    field = named[1] if named else key
    subject = field.rstrip("0123456789 _.-")
    label = label_of(subject)
    # A bare `value` rates the name above it, if that has no rating of its own.
    takes_one = label == HUMANITY or subject in LISTED or (label and label.key in OWN_GROUPS)
    if not rated or not (rated[1] == field or (not rated[1] and takes_one and _UNRATED.fullmatch(name))):
        return ""
    if label == HUMANITY:
        name = f"{subject} ({name})"
    elif subject in OWN or subject in LISTED:
        name = f"{subject} {name}"
    elif not (label.role == "heading" if label else not subject and first["indent"]):
        return ""
    return f"{first['indent']}{name}{second['mark']} {rating}"
