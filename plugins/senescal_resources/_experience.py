"""`/px`: award experience, and spend it at the book's prices."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated

from senescal import Context, Refusal, Text, command, fold, join, phrase, suggest
from senescal.grammar import BECAUSE, Number, Parameter, Reading, Unclear, Words, did_you_mean, in_language, match_name
from senescal_characters import SHEETS, Character, Trait, clan_disciplines, guarded, named
from senescal_characters.parameters import Actor, Shown, subject_of
from senescal_resources._parameters import GIVE, WholeTable
from senescal_resources._records import Entry, Ledger

_FIRST_DOT = {"ability": 3, "discipline": 10}
_TIMES_THE_RATING = {"attribute": 4, "ability": 2, "virtue": 2}
_IN_CLAN, _NO_CLAN, _OUT_OF_CLAN = 5, 6, 7


@dataclass(frozen=True)
class Price:
    points: int
    times: int = 0
    """What the present rating was multiplied by. A first dot has a flat price."""


def book_price(trait: Trait, dots: int, clan_disciplines: Collection[str]) -> Price | None:
    """The price of the dot after `dots`, or None if the book names none."""
    if not dots:
        return Price(_FIRST_DOT[trait.group]) if trait.group in _FIRST_DOT else None
    times = _multiplier(trait, clan_disciplines)
    return Price(dots * times, times) if times else None


def _multiplier(trait: Trait, clan_disciplines: Collection[str]) -> int | None:
    if trait.group != "discipline":
        return 1 if trait.key == "willpower" else _TIMES_THE_RATING.get(trait.group)
    if not clan_disciplines:
        return _NO_CLAN
    return _IN_CLAN if trait.key in clan_disciplines else _OUT_OF_CLAN


_FIRST_PATH_DOT, _PATH_TIMES = 7, 4
_RAISE = ("subir", "raise", "subo", "comprar", "mejorar", "aprender", "buy", "learn")
ENTRIES_KEPT = 12
HIGHEST_RATING = 10
MOST_POINTS = 999_999
_UNITS = ("px", "xp", "de experiencia", "puntos de experiencia", "experience", "experience points")


@command(
    "px",
    "xp",
    examples=[
        *("/px", "/px todos 3", "/px Yodok +3", "/px subir Astucia", "/px gastar 4 Destreza"),
        *("/xp Yodok +3", "/xp raise Wits", "/xp spend 4 Dexterity"),
    ],
    keywords=GIVE,
    reason=(*BECAUSE, "for"),
)
def experience(
    ctx: Context,
    who: Annotated[list[Character], WholeTable()],
    amount: Annotated[int, Number(-MOST_POINTS, MOST_POINTS, units=_UNITS)],
) -> None:
    ctx.require_narrator()
    for character in who:
        _award(ctx, character, amount, ctx.comment)


@experience.show()
def show_experience(ctx: Context, who: Shown) -> None:
    for character in who:
        ctx.reply(
            [named(character), ": ", guarded(ctx, character, _statement(ctx, character), phrase("numbers-hidden"))]
        )


@experience.subcommand(*_RAISE)
def raise_trait(ctx: Context, who: Actor, trait: Trait, to: Annotated[int, Number(1, signs="+")] = 1) -> None:
    # `subir Destreza a 4` and `subir Destreza 1` both mean the next dot. Any other number might be meant as a price.
    if to not in (1, who.dots(who.virtue(trait.key)) + 1):
        raise Refusal(phrase("xp-one-dot"))
    buy(ctx, who=who, trait=trait)


class PathName(Parameter[str]):
    """A secondary path on the sheet, or a new one whose name starts with `Senda` or `Path`."""

    label = phrase("a-path")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        buyer = subject_of(ctx, words)
        if not buyer or any(fold(each.spanish) == fold(words.text()) for each in buyer.own):
            return
        if len((match := match_name(words, buyer.paths, whole=True)).names) == 1:
            yield Reading(match.names[0], match.length)
        elif words.starts("senda", "path") and words[1] and all(map(str.isalpha, words)) and len(words) <= 6:
            if near := suggest(words.text(), buyer.paths):
                raise did_you_mean(words.text(), near)
            yield Reading(words.text()[0].upper() + words.text()[1:], len(words), whole=False)


@experience.subcommand(*_RAISE)
def raise_path(ctx: Context, who: Actor, path: Annotated[str, PathName()]) -> None:
    dots = who.paths.get(path, 0)
    if dots >= blood_magic(who):
        ctx.forbid(phrase("path-above-discipline", name=named(who)))
    if dots >= HIGHEST_RATING:
        raise Refusal(phrase("out-of-range", name=path, low=0, high=HIGHEST_RATING))
    who.paths[path] = dots + 1
    price = Price(dots * _PATH_TIMES, _PATH_TIMES) if dots else Price(_FIRST_PATH_DOT)
    working = [" (", f"{dots} × {price.times}" if dots else phrase("xp-first-dot"), ")"]
    pay_for(ctx, who, f"{path} {dots + 1}", price.points, working)


def blood_magic(character: Character) -> int:
    """Their best rating in a Discipline that has paths and rituals."""
    return max(map(character.dots, ("thaumaturgy", "necromancy")))


def pay_for(ctx: Context, character: Character, what: str, cost: int, working: Text = "") -> None:
    add_to_ledger(ctx, character, -cost, what)
    bought = [f"{what}. ", phrase("xp-spent", count=cost, working=working, held=character.experience)]
    ctx.say(["⭐ ", named(character), ": ", guarded(ctx, character, bought, phrase("sheet-changed"))])


def _statement(ctx: Context, character: Character) -> Text:
    entries = ctx.state(Ledger, character.id).entries
    lines = [join(" · ", [phrase("xp-entry", amount=f"{each.amount:+}"), each.reason]) for each in entries]
    return join("\n", [phrase("xp-balance", count=character.experience), phrase("xp-history") if lines else "", *lines])


def add_to_ledger(ctx: Context, character: Character, amount: int, reason: str) -> None:
    if character.experience + amount < 0:
        balance = guarded(ctx, character, [" (", phrase("xp-balance", count=character.experience), ")"])
        raise Refusal(phrase("xp-short", name=named(character), balance=balance))
    character.experience += amount
    ledger = ctx.state(Ledger, character.id)
    ledger.entries = [*ledger.entries, Entry(amount=amount, reason=reason[:80])][-ENTRIES_KEPT:]


def _award(ctx: Context, character: Character, amount: int, reason: str) -> None:
    if not amount:
        raise Refusal(phrase("missing", what=phrase("a-number")))
    # Anyone can read a ledger, so it keeps no comment that was made in private, and no spoiler.
    reason = re.sub(r"\|\|.+?\|\|", "▒▒▒", reason)
    add_to_ledger(ctx, character, amount, reason if ctx.audience.channel else "")
    change = phrase("xp-gained" if amount > 0 else "xp-lost", count=abs(amount), held=character.experience)
    ctx.say(["⭐ ", named(character), ": ", guarded(ctx, character, change, phrase("sheet-changed"))])


class Cost(Number):
    """In `gastar Pelea 2`, the number may as well be the dot that is wanted."""

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        trait, buyer = words.earlier.get("trait"), subject_of(ctx, words)
        for reading in super().read(ctx, words):
            is_bare = reading.length == 1
            if is_bare and trait and buyer and reading.value in (1, buyer.dots(buyer.virtue(trait.key)) + 1):
                typed, unit = words.text(1), in_language(_UNITS, ctx.language)
                raise Unclear(phrase("xp-dot-or-price", typed=typed), typed, ["", f"{typed} {unit}"])
            yield reading


@experience.subcommand("gastar", "spend")
def buy(ctx: Context, *, who: Actor, cost: Annotated[int, Cost(1, units=_UNITS)] = 0, trait: Trait) -> None:
    """Buy the next dot for `cost`, or else at the book's price. A pair of Virtues means the sheet's own."""
    character, trait = who, who.trait(who.virtue(trait.key))
    label, dots = trait.name(ctx.language), character.dots(trait.key) + 1
    if trait.key == "humanity":
        ctx.forbid(phrase("humanity-not-for-sale"))
    if dots > HIGHEST_RATING:
        raise Refusal(phrase("out-of-range", name=label, low=0, high=HIGHEST_RATING))
    if cost and not ctx.is_narrator and ctx.option(SHEETS) == "aprobadas":
        raise Refusal(phrase("xp-price-needs-approval"))
    cost, working = (cost, "") if cost else _priced(ctx, character, trait)
    capped = trait.group not in ("rating", "background") and dots > character.trait_maximum
    add_to_ledger(ctx, character, -cost, f"{label} {dots}")
    character.traits[trait.key] = dots
    warning = ["\n", phrase("above-generation", names=label, maximum=character.trait_maximum)] if capped else ""
    spent = phrase("xp-spent", count=cost, working=working, held=character.experience)
    bought = [f"{label} {dots - 1} → {dots}. ", spent, warning]
    ctx.say(["⭐ ", named(character), ": ", guarded(ctx, character, bought, phrase("sheet-changed"))])


def _priced(ctx: Context, character: Character, trait: Trait) -> tuple[int, Text]:
    """The book's price and its working. It refuses one that the character cannot pay."""
    label, dots = trait.name(ctx.language), character.dots(trait.key)
    if not (price := book_price(trait, dots, clan_disciplines(character))):
        raise Refusal(phrase("xp-no-price", trait=label))
    working = [" (", f"{dots} × {price.times}" if price.times else phrase("xp-first-dot"), ")"]
    if price.points > character.experience:
        numbers = phrase("xp-price", trait=label, price=price.points, working=working, held=character.experience)
        raise Refusal(phrase("xp-short", name=named(character), balance=guarded(ctx, character, [": ", numbers])))
    return price.points, working
