"""`/px`: award and spend experience. The bot knows no prices: players type them."""

import re

from senescal import Context, Refusal, Text, command, fold, join, phrase
from senescal_characters import Character, actor, find_character, find_trait, guarded, named
from senescal_resources._commands.reading import name_and_number, several
from senescal_resources._records import Entry, Ledger

ENTRIES_KEPT = 12
HIGHEST_RATING = 10
_SPEND = ("gastar", "spend")


@command("px", "xp", examples=["/px", "/px Yodok +3", "/px gastar 4 Destreza", "/xp Yodok +3", "/xp spend 4 Dexterity"])
def experience(ctx: Context) -> None:
    word, _, rest = fold(ctx.text).partition(" ")
    if word in _SPEND:
        _buy(ctx, actor(ctx), rest)
    elif award := re.fullmatch(r"(.*?) ?([+-]) ?(\d{1,6})", fold(ctx.text)):
        ctx.require_narrator()
        for character in several(ctx, award[1]) if award[1] else [actor(ctx)]:
            _award(ctx, character, int(award[2] + award[3]))
    else:
        try:
            character = find_character(ctx, ctx.text, looking=True) if ctx.text else actor(ctx, looking=True)
        except Refusal as refusal:
            raise Refusal(phrase("xp-usage")) if re.search(r"\d", ctx.text) else refusal from None
        ctx.reply(
            [named(character), ": ", guarded(ctx, character, _statement(ctx, character), phrase("numbers-hidden"))]
        )


def _statement(ctx: Context, character: Character) -> Text:
    lines = [f"{each.amount:+} {each.reason}".strip() for each in ctx.state(Ledger, character.id).entries]
    return join("\n", [phrase("xp-balance", count=character.experience), *lines])


def _add_to_ledger(ctx: Context, character: Character, amount: int, reason: str) -> Text:
    if character.experience + amount < 0:
        balance = guarded(ctx, character, [" (", phrase("xp-balance", count=character.experience), ")"])
        raise Refusal(phrase("xp-short", name=named(character), balance=balance))
    character.experience += amount
    ledger = ctx.state(Ledger, character.id)
    ledger.entries = [*ledger.entries, Entry(amount=amount, reason=reason[:80])][-ENTRIES_KEPT:]
    return [f"{amount:+} → ", phrase("xp-balance", count=character.experience)]


def _award(ctx: Context, character: Character, amount: int) -> None:
    if not amount:
        raise Refusal(phrase("xp-usage"))
    # Anyone can read a ledger, so it keeps no comment that was made in private, and no spoiler.
    reason = re.sub(r"\|\|.+?\|\|", "▒▒▒", ctx.comment)
    change = _add_to_ledger(ctx, character, amount, reason if ctx.audience.channel else "")
    ctx.say(["⭐ ", named(character), ": ", guarded(ctx, character, change, phrase("sheet-changed"))])


def _buy(ctx: Context, character: Character, text: str) -> None:
    name, cost = name_and_number(text)
    if not (name and cost):
        raise Refusal(phrase("xp-usage"))
    trait = find_trait(ctx, name, character)
    label, dots = trait.name(ctx.language), character.dots(trait.key) + 1
    if trait.key == "humanity":
        ctx.forbid(phrase("humanity-not-for-sale"))
    if dots > HIGHEST_RATING:
        raise Refusal(phrase("out-of-range", name=label, low=0, high=HIGHEST_RATING))
    capped = trait.group not in ("rating", "background") and dots > character.trait_maximum
    change = _add_to_ledger(ctx, character, -cost, f"{label} {dots}")
    character.traits[trait.key] = dots
    warning = ["\n", phrase("above-generation", names=label, maximum=character.trait_maximum)] if capped else ""
    told = guarded(ctx, character, [f"{label} {dots - 1} → {dots} · ", change, warning], phrase("sheet-changed"))
    ctx.say(["⭐ ", named(character), ": ", told])
