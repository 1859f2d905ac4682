"""What newcomers type for a command: `/mentir a Anselmo`, `/sigilo d7`, `/fin del turno`."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from senescal import Context, command, hookimpl, phrase
from senescal.grammar import BECAUSE, Named, Wording, Words, in_language
from senescal_characters import TRAITS, Character, named, reference
from senescal_characters.parameters import OneCharacter
from senescal_rolling import Modifiers

__all__: list[str] = []

_DATA = tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text("utf-8"))
_ABOUT = (
    *BECAUSE,
    "to",
    "for",
    "que",
    "a",
    "al",
    "el",
    "la",
    "los",
    "las",
    "un",
    "una",
    "en",
    "de",
    "del",
    "con",
    "sobre",
    "tras",
    "the",
    "at",
    "in",
    "about",
    "behind",
)


class Deed(NamedTuple):
    names: list[str]
    pool: str
    resisted: str = ""


_DEEDS = [Deed(**each) for each in _DATA["deeds"]]


class DeedName(Named[Deed]):
    label, whole = phrase("a-deed"), True

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], Deed]]:
        return [(each.names, each) for each in _DEEDS]


@command(
    "intentar",
    "try",
    examples=["/intentar mentir a Guardia", "/intentar trepar d7", "/try lie to Guard"],
    menu=False,
    reason=_ABOUT,
)
async def attempt(
    ctx: Context,
    deed: Annotated[Deed, DeedName()],
    target: Annotated[Character | None, OneCharacter(looking=True, not_after=("sobre", "about"))] = None,
    modifiers: Modifiers = "",
) -> None:
    against = f"contra {reference(target)} {deed.resisted}" if target and deed.resisted else ""
    whom = ctx.plain(phrase("deed-on", name=named(target, strong=False))) if target else ""
    await ctx.run(
        f"/tirar +{deed.pool} {modifiers} {against} # {in_language(deed.names, ctx.language)} {whom} {ctx.comment}"
    )


@hookimpl
def senescal_wordings() -> list[Wording]:
    wordings = [
        Wording(words.strip(), line) for listed, line in _DATA["wordings"].items() for words in listed.split(",")
    ]
    for verb in (name for deed in _DEEDS for name in deed.names):
        wordings += [
            Wording(words, f"/try {verb}") for words in (verb, f"tirar {verb}", f"tirar para {verb}", f"roll {verb}")
        ]
    traits = [trait for trait in TRAITS.values() if trait.group in ("attribute", "ability", "virtue")]
    return wordings + [
        Wording(name, f"/roll {name}")
        for name in dict.fromkeys(name for each in traits for name in (each.spanish, each.english))
    ]


@hookimpl
def senescal_guess_command(line: str) -> list[str]:
    words = Words(line)
    return [
        f"{each} {words.after(length).text()}"
        for listed, lines in _DATA["offers"].items()
        if (length := words.starts(*listed.split(", ")))
        for each in lines
    ]
