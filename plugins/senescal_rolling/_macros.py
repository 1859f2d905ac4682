"""`/macro`: a person's saved rolls."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar

from senescal import Context, Event, PeopleJoined, Record, Refusal, Text, code, command, hookimpl, join, phrase
from senescal.grammar import DELETE, NEW, FreeText, Parameter, Reading, Words
from senescal_characters import Character, find_actor, matching_traits
from senescal_rolling._notation import Notation, read_roll

MOST_MACROS = 50
LONGEST_MACRO = 200


class Macros(Record):
    """Keyed by person. Rolls are kept as typed, so that they follow the sheet."""

    record_name: ClassVar[str] = "rolling.Macros"

    rolls: dict[str, str] = {}


def macro_at(ctx: Context, words: Words) -> str:
    """The roll of the person's macro that the words start with, if any. A macro `pelea` is not `pelea con armas`."""
    saved = ctx.find(Macros, ctx.person.id)
    starts_a_trait = words[1] in ("con", "de") and words[2].isalpha() and matching_traits(words.text(3))
    return saved.rolls.get(words[0], "") if saved and not starts_a_trait else ""


def read_with_macros(ctx: Context, text: str, character: Character | None) -> Notation:
    """The roll that a person typed, which may start with one of their macros."""
    if not (saved := macro_at(ctx, words := Words(text))):
        return read_roll(ctx, text, character)
    return read_roll(ctx, saved, character).amended(read_roll(ctx, words.after(1).text(), character, after_pool=True))


class MacroName(Parameter[str]):
    label = phrase("a-name")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if not words.earlier and re.fullmatch(r"(?!d\d+$)[^\W\d]\w{0,29}", words[0]):
            yield Reading(words[0], 1)

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return sorted(ctx.state(Macros, ctx.person.id).rolls)


Name = Annotated[str, MacroName()]


@command("macro", "macro", "macros", examples=["/macro acechar = des + sigilo d7", "/macro"], menu=False, keywords=NEW)
def macro(ctx: Context, name: Name, text: Annotated[str, FreeText(phrase("a-pool"))]) -> None:
    saved = ctx.state(Macros, ctx.person.id).rolls
    if len(text) > LONGEST_MACRO or (name not in saved and len(saved) >= MOST_MACROS):
        raise Refusal(phrase("macro-limits", count=MOST_MACROS, length=LONGEST_MACRO))
    if not read_roll(ctx, text, find_actor(ctx, looking=True)).terms:
        raise Refusal(phrase("roll-what"))
    saved[name] = text
    ctx.say(phrase("macro-saved", player=ctx.person.name, name=name, roll=text))


@macro.show()
def show_macros(ctx: Context, name: Name = "") -> Text:
    saved = ctx.state(Macros, ctx.person.id).rolls
    if name and name not in saved:
        raise Refusal(phrase("no-such-macro", name=name))
    return join("\n", [[code(each), " = ", saved[each]] for each in ([name] if name else sorted(saved))]) or phrase(
        "macro-none"
    )


@macro.subcommand(*DELETE)
def delete_macro(ctx: Context, name: Name) -> None:
    if ctx.state(Macros, ctx.person.id).rolls.pop(name, None) is None:
        raise Refusal(phrase("no-such-macro", name=name))
    ctx.say(phrase("macro-deleted", player=ctx.person.name, name=name))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, PeopleJoined) and (merged := ctx.find(Macros, event.merged)):
        kept = ctx.state(Macros, event.kept).rolls
        for name, text in merged.rolls.items():
            while kept.setdefault(name, text) != text:
                name += "2"
        ctx.delete(Macros, event.merged)
