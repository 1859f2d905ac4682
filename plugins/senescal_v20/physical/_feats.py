"""What the three feats share. Each is an effect that lasts the turn or, out of combat, one roll."""

from senescal import Context, Refusal, Text, not_understood, phrase
from senescal_characters import Character, named
from senescal_resources import read_power, use_power
from senescal_v20.effects import find_effect


def require_unused(ctx: Context, character: Character, feat: str) -> None:
    if find_effect(ctx, character, feat):
        raise Refusal(phrase(f"feat-already-{feat}", name=named(character)))


def require_no_text(ctx: Context) -> None:
    if ctx.text:
        raise not_understood(ctx.text, phrase("feat-takes-nothing"))


def dots_in(ctx: Context, character: Character, discipline: str) -> int:
    if not (dots := character.dots(discipline)):
        raise Refusal(phrase("feat-lacks", name=named(character), trait=character.trait(discipline).name(ctx.language)))
    return dots


def pay_for(ctx: Context, character: Character, discipline: str, level: int) -> Text:
    return use_power(ctx, character, *read_power(ctx, character, f"{discipline} {level}"))


def duration(character: Character) -> str:
    return "1 turn" if character.in_combat else "one roll"
