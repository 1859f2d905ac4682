"""`/macro`: a person's saved rolls."""

import re
from typing import ClassVar

from senescal import Context, Event, PeopleJoined, Record, Refusal, Text, code, command, fold, hookimpl, join, phrase
from senescal_characters import Character, find_actor, matching_traits
from senescal_rolling._notation import Request, read_roll

MOST_MACROS = 50
LONGEST_MACRO = 200
_NAME = re.compile(r"[^\W\d]\w{0,29}(?!\w)")
_DELETE = ("borrar", "delete")


class Macros(Record):
    """Keyed by person. Rolls are kept as typed, so that they follow the sheet."""

    record_name: ClassVar[str] = "rolling.Macros"
    rolls: dict[str, str] = {}


def read_with_macros(ctx: Context, text: str, character: Character | None) -> Request:
    """The roll that a person typed, which may start with one of their macros."""
    name = _NAME.match(folded := fold(text))
    saved = ctx.find(Macros, ctx.person.id) if name else None
    if not (name and saved and name[0] in saved.rolls) or _starts_a_longer_name(folded):
        return read_roll(ctx, text, character)
    typed = read_roll(ctx, folded[name.end() :], character, after_pool=True)
    return read_roll(ctx, saved.rolls[name[0]], character).amended(typed)


def _starts_a_longer_name(text: str) -> bool:
    words = re.match(r"\w+ (?:con|de) [a-z]+", text)
    return bool(words and matching_traits(words[0]))


@command(
    "macro",
    "macro",
    "macros",
    examples=["/macro acechar = des + sigilo d7", "/macro"],
    menu=False,
)
def macro(ctx: Context) -> Text | None:
    saved = ctx.state(Macros, ctx.person.id).rolls
    if not ctx.text:
        lines = [[code(name), " = ", text] for name, text in sorted(saved.items())]
        return join("\n", lines) if lines else phrase("macro-usage")
    typed, text = [*re.split(r"\s*[=:]\s*|\s+", ctx.text, maxsplit=1), ""][:2]
    name = fold(typed)
    if name in _DELETE:
        if saved.pop(fold(text), None) is None:
            raise Refusal(phrase("no-such-macro", name=text[:40]))
        ctx.say(phrase("macro-deleted", player=ctx.person.name, name=fold(text)))
    elif not text and name in saved:
        return [code(name), " = ", saved[name]]
    else:
        _save(ctx, saved, name, text)
    return None


def _save(ctx: Context, saved: dict[str, str], name: str, text: str) -> None:
    if not (text and _NAME.fullmatch(name)) or re.fullmatch(r"d\d+", name):
        raise Refusal(phrase("macro-usage"))
    if len(text) > LONGEST_MACRO or (name not in saved and len(saved) >= MOST_MACROS):
        raise Refusal(phrase("macro-limits", count=MOST_MACROS, length=LONGEST_MACRO))
    if not read_roll(ctx, text, find_actor(ctx, looking=True)).terms:
        raise Refusal(phrase("roll-what"))
    saved[name] = text
    ctx.say(phrase("macro-saved", player=ctx.person.name, name=name, roll=text))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, PeopleJoined) and (merged := ctx.find(Macros, event.merged)):
        kept = ctx.state(Macros, event.kept).rolls
        for name, text in merged.rolls.items():
            while kept.setdefault(name, text) != text:
                name += "2"
        ctx.delete(Macros, event.merged)
