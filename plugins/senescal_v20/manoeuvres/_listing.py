"""What `/maniobra` lists."""

from senescal import Context, Text, bold, join, phrase
from senescal_characters import matching_traits
from senescal_v20.manoeuvres._repertoire import Repertoire, name_of
from senescal_v20.manoeuvres._rules import Aim, Manoeuvre


def listing(ctx: Context, known: Repertoire) -> Text:
    lines = [*(_manoeuvre_line(ctx, each) for each in known.manoeuvres), phrase("manoeuvre-aims")]
    return join("\n", [*lines, *(_aim_line(ctx, each) for each in known.aims), phrase("manoeuvre-usage")])


def _manoeuvre_line(ctx: Context, manoeuvre: Manoeuvre) -> Text:
    traits = [_trait_name(ctx, key) for key in (manoeuvre.attribute, manoeuvre.ability)]
    return [bold(name_of(ctx, manoeuvre)), ": ", " + ".join(traits), f", d{manoeuvre.difficulty}"]


def _aim_line(ctx: Context, aim: Aim) -> Text:
    numbers = {"dice": aim.dice, "difficulty": aim.difficulty, "damage": aim.damage}
    parts = [phrase(f"manoeuvre-aim-{key}", amount=f"{n:+}", count=abs(n)) for key, n in numbers.items() if n]
    return [
        bold(name_of(ctx, aim)),
        ": ",
        join(", ", [*parts, "" if aim.meets_armour else phrase("manoeuvre-aim-gap")]),
    ]


def _trait_name(ctx: Context, key: str) -> str:
    return next((each.name(ctx.language) for each in matching_traits(key.replace("_", " ")) if each.key == key), key)
