"""Read the names and numbers that these commands share."""

import re

from senescal import Context, Refusal, fold, phrase
from senescal_characters import Character, actor, find_character, named, player_characters, split_character

EVERYONE = ("todos", "todas", "all", "everyone")


def subject(ctx: Context, *keywords: str) -> tuple[Character, str]:
    """The character named first, or else the actor, and the folded rest. With no rest it is only a look."""
    text = fold(ctx.text)
    if not text[:1].isalpha() or text.split()[0] in keywords:
        return actor(ctx, looking=not text), text
    character, rest = split_character(ctx, text, looking=True)
    if rest and not (ctx.is_narrator or ctx.is_me(character.owner)):
        raise Refusal(phrase("not-your-character", name=named(character)))
    return split_character(ctx, text, looking=not rest)


def signed_number(text: str) -> int | None:
    number = re.fullmatch(r"([+-]) ?(\d{1,6})", text)
    return int(number[1] + number[2]) if number else None


def name_and_number(text: str) -> tuple[str, int | None]:
    """Reads `fuerza 2`, `2 fuerza` and `fuerza +2`."""
    parts = re.fullmatch(r"\+?(\d{1,6})? ?(?:(?:de|en|a|of|on) )?([^\d+]*)\+?(\d{1,6})?", fold(text))
    if not parts or (parts[1] and parts[3]):
        return "", None
    return parts[2].strip(" :,"), int(number) if (number := parts[1] or parts[3]) else None


def several(ctx: Context, text: str) -> list[Character]:
    """Those named between commas; with none, or `todos`, each player's active character."""
    found: list[Character] = []
    for name in filter(str.strip, text.split(",")) if text else [EVERYONE[0]]:
        found += player_characters(ctx) if fold(name) in EVERYONE else [find_character(ctx, name)]
    if not found:
        raise Refusal(phrase("no-sheets"))
    return list({each.id: each for each in found}.values())
