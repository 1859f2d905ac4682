"""`/lazos`."""

import re

from senescal import Audience, Context, Refusal, Text, command, fold, join, phrase
from senescal_characters import Character, actor, expand_list, find_character, named, split_character
from senescal_v20.beast._bonds import Bond, Bonds, bond_of, set_bond
from senescal_v20.beast._rules import FULL_BOND
from senescal_v20.beast._struggling import require_vampire


@command(
    "lazos",
    "bonds",
    examples=["/lazos", "/lazos Arnaut a Yodok 2", "/bonds", "/bonds Arnaut to Yodok 2"],
    menu=False,
)
def bonds(ctx: Context) -> None:
    if ctx.text:
        _show_or_set(ctx)
    else:
        _show(ctx, _everyone_bound(ctx) if ctx.is_narrator else [actor(ctx, looking=True)])
    if not ctx.private and ctx.changes(Bonds):
        # As a result of the room's, so that an undo typed there takes back this change and not an earlier one.
        ctx.say(phrase("bond-in-private"), to=Audience(channel=ctx.channel))
    elif not ctx.private:
        ctx.reply(phrase("bond-in-private"))


def _show_or_set(ctx: Context) -> None:
    listed = [split_character(ctx, typed, looking=True) for typed in expand_list(ctx, ctx.text)]
    thralls, rest = [thrall for thrall, _ in listed], listed[0][1]
    if rest or not all(ctx.is_me(thrall.owner) for thrall in thralls):
        ctx.require_narrator()
    if not rest:
        _show(ctx, thralls)
        return
    for thrall in thralls:
        _set(ctx, thrall, rest)


def _everyone_bound(ctx: Context) -> list[Character]:
    found = [ctx.find(Character, key) for key in ctx.keys(Bonds)]
    return sorted(filter(None, found), key=lambda each: fold(each.name))


def _show(ctx: Context, thralls: list[Character]) -> None:
    lines = [
        _line(thrall, regnant, bond.step)
        for thrall in thralls
        for key, bond in ctx.state(Bonds, thrall.id).regnants.items()
        if (regnant := ctx.find(Character, key))
    ]
    ctx.reply(join("\n", lines) if lines else phrase("bond-none"), private=True)


def _line(thrall: Character, regnant: Character, step: int) -> Text:
    dots = "●" * step + "○" * (FULL_BOND - step)
    return phrase("bond-line", name=named(thrall), regnant=named(regnant), dots=dots, step=step)


def _set(ctx: Context, thrall: Character, text: str) -> None:
    typed = re.fullmatch(r"(?:a|al|con|to|with) (.+?):? (\d)", fold(text))
    if not typed or int(typed[2]) > FULL_BOND:
        raise Refusal(phrase("bond-usage"))
    regnant, step = find_character(ctx, typed[1], looking=True), int(typed[2])
    if regnant.id == thrall.id:
        raise Refusal(phrase("bond-not-oneself"))
    if step:
        require_vampire(regnant)
    bond = bond_of(ctx, thrall, regnant)
    ctx.audience = Audience(narrators=True)
    ctx.say(_line(thrall, regnant, step))
    if step != bond.step:
        set_bond(ctx, thrall, regnant, Bond(step=step, night=bond.night))
