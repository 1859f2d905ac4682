"""The types of parameter that these commands share."""

from collections.abc import Iterator
from typing import Annotated

from senescal import Context, phrase
from senescal.grammar import Number, Parameter, Reading, Unclear, Words
from senescal_characters import Character, player_characters, read_amount
from senescal_characters.parameters import OwnCharacters

POINTS = ("punto", "puntos", "point", "points")
SPEND = ("gastar", "spend", "usar", "use", "restar", "perder", "lose", "quitar")
GIVE = ("dar", "give", "doy", "darle", "otorgar", "conceder", "award")
_OF_BLOOD = ("de sangre", "of blood", "sangre", "blood")


class Blood(Parameter[float]):
    """Points of blood, as in `3`, `1/4` or `1½`. With `signed` they need a sign, since `2` could be won or spent."""

    def __init__(self, *, signed: bool = False) -> None:
        super().__init__("+2|-2" if signed else phrase("an-amount"))
        self._signed = signed

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[float]]:
        sign = words[0][0] if words[0][0] in "+-" else ""
        for length in range(min(len(words), 3), 0, -1):
            spelt = " ".join(list(words)[:length]).removeprefix(sign)
            rest = words.after(length)
            unit = rest.starts(*POINTS)
            unit += (
                0
                if rest.after(unit).starts("de sangre almacenada", "sangre almacenada")
                else rest.after(unit).starts(*_OF_BLOOD)
            )
            amount = read_amount(spelt) or (length == 1 and (words.number() or (spelt == "a" and 1)))
            # "una rata" is one rat, and not one point.
            if not amount or (spelt in ("un", "una", "a") and not unit and rest[0] not in ("", "de")):
                continue
            if self._signed and not sign:
                raise Unclear(
                    phrase("needs-a-sign", typed=words.text(length)),
                    words.text(length),
                    [f"{each}{abs(amount):g}" for each in "-+"[: 1 + ctx.is_narrator]],
                )
            if self._signed or not sign:
                yield Reading(-abs(amount) if sign == "-" else abs(amount), length + unit)
            return

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [f"{'-' * self._signed}{each}" for each in (1, 2, 3)]


class Change(Number):
    """Points with their sign."""

    label = "+2|-2"

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        for reading in super().read(ctx, words):
            if words[0][0] not in "+-":
                signed = [f"{each}{reading.value}" for each in "-+"[: 1 + ctx.is_narrator]]
                raise Unclear(phrase("needs-a-sign", typed=words.text(1)), words.text(1), signed)
            if reading.value:
                yield reading


class WholeTable(OwnCharacters):
    """Rewards are for the whole table, so `todos` covers every channel."""

    def everyone(self, ctx: Context) -> list[Character]:
        return [each for each in player_characters(ctx) if not each.away]


Amount = Annotated[float, Blood()]
