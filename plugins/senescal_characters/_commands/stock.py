"""`/plantillas`: the sheets that an NPC can start from, built in or kept by a Narrador."""

import tomllib
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Annotated, ClassVar, NamedTuple

from senescal import Context, Refusal, command, phrase, secret, suggest
from senescal.grammar import DELETE, NEW, FreeText, Unclear
from senescal_characters._character import Character
from senescal_characters._commands.roster import CopyName
from senescal_characters._import.typed import read_typed
from senescal_characters._roster import checked_name, is_plural, name_key
from senescal_characters._sheet.edits import write_new
from senescal_characters._sheet.views import sheet_text
from senescal_characters._status import ON_THE_SHEET, batch_name
from senescal_characters.parameters import OneCharacter


class StockSheet(Character):
    """One that a table keeps. Keyed by `id`."""

    record_name: ClassVar[str] = "characters.StockSheet"


class BuiltIn(NamedTuple):
    names: list[str]
    sheet: str

    def name(self, language: str) -> str:
        return self.names[language == "en"]


@cache
def built_in() -> list[BuiltIn]:
    entries = tomllib.loads(Path(__file__).with_name("stock.toml").read_text("utf-8"))
    return [BuiltIn(**entry) for entry in entries.values()]


def stock_key(name: str) -> str:
    return name_key(name.replace("-", " "))


def own_stock(ctx: Context) -> dict[str, StockSheet]:
    return {stock_key(each.name): each for each in ctx.states(StockSheet).values()}


def find_stock(ctx: Context, name: str) -> Character | None:
    """The table's own comes before a built-in one of the same name."""
    key = stock_key(name)
    if own := own_stock(ctx).get(key):
        return own
    if not (entry := next((each for each in built_in() if key in map(stock_key, each.names)), None)):
        return None
    sheet = Character(id=key, name=entry.name(ctx.language))
    write_new(ctx, sheet, read_typed(ctx, entry.sheet))
    return sheet


def stock_name_for(ctx: Context, name: str) -> str:
    """The key of the stock sheet that an NPC's name suggests, in the singular or the plural, if there is one."""
    typed = stock_key(name)
    keys = [*own_stock(ctx), *(stock_key(each) for entry in built_in() for each in entry.names)]
    if typed in keys:
        return typed
    return next((key for key in keys if is_plural(typed.split(), key.split())), "")


def singular_stock_name(ctx: Context, plural: str) -> str:
    """`Bandido` for `bandidos`, or nothing if it is not a stock sheet's name in the plural."""
    if (key := stock_name_for(ctx, plural)) in ("", stock_key(plural)):
        return ""
    if own := own_stock(ctx).get(key):
        return own.name
    return next(name for each in built_in() for name in each.names if stock_key(name) == key)


def require_stock(ctx: Context, name: str) -> Character:
    if sheet := find_stock(ctx, name):
        return sheet
    # The table's own may bear a hidden NPC's name.
    known = [name for each in built_in() for name in each.names] + (list(own_stock(ctx)) if ctx.private else [])
    near = suggest(name, known)
    raise Unclear(
        phrase("stock-near" if near else "stock-unknown", name=name[:60], near=near or ""), name, [near] if near else []
    )


def copy_sheet(ctx: Context, source: Character, target: Character) -> None:
    """Copy what lasts, and fill blood and Willpower. Wounds, boosts and experience stay behind."""
    for field in ON_THE_SHEET:
        if field != "name":
            setattr(target, field, deepcopy(getattr(source, field)))
    ctx.copy_belongings(Character, source.id, target.id)
    target.blood, target.vitae, target.willpower = target.blood_pool, source.vitae, target.dots("willpower")


@command(
    "plantillas",
    "templates",
    "plantilla",
    "template",
    examples=["/plantillas", "/plantilla lobo", "/plantilla guardar Guardia", "/templates", "/template save Guardia"],
    narrator=True,
    menu=False,
    shows=True,
)
def stock_sheets(ctx: Context, name: Annotated[str, FreeText(phrase("a-name"))] = "") -> None:
    if name:
        ctx.reply(sheet_text(ctx, require_stock(ctx, name), with_notes=True), private=True)
        if not ctx.private:
            ctx.reply(phrase("sent-in-private"))
        return
    ctx.reply(phrase("stock-list", names=", ".join(each.name(ctx.language) for each in built_in())))
    if own := sorted(each.name for each in ctx.states(StockSheet).values()):
        ctx.reply(phrase("stock-own", names=", ".join(own)), private=True)


@stock_sheets.subcommand("guardar", "save", *NEW)
def keep_stock(
    ctx: Context, source: Annotated[Character, OneCharacter(looking=True)], typed: Annotated[str, CopyName()] = ""
) -> None:
    sheet = StockSheet(id=ctx.new_id(), name=checked_name(typed or source.name))
    if replaced := own_stock(ctx).get(stock_key(sheet.name)):
        ctx.delete(StockSheet, replaced.id)
    copy_sheet(ctx, source, sheet)
    ctx.put(sheet, sheet.id)
    ctx.say(
        phrase(
            "stock-replaced" if replaced else "stock-kept",
            name=secret(sheet.name, "…") if source.hidden else sheet.name,
        )
    )


@stock_sheets.subcommand(*DELETE)
def drop_stock(ctx: Context, name: Annotated[str, FreeText(phrase("a-name"))]) -> None:
    if not (sheet := own_stock(ctx).get(stock_key(name))):
        raise Refusal(phrase("stock-not-own", name=name[:60]))
    ctx.delete(StockSheet, sheet.id)
    ctx.say(phrase("stock-dropped", name=secret(sheet.name, "…")))


@command("fill_from_stock", hidden=True, narrator=True)
def fill_from_stock(ctx: Context) -> None:
    """The button under a blank NPC. It never overwrites what was written since."""
    ids, _, name = ctx.text.partition(" ")
    stock = require_stock(ctx, name)
    blank = [each for key in ids.split(",") if (each := ctx.find(Character, key)) and _is_blank(each)]
    if not blank:
        raise Refusal(phrase("stock-too-late"))
    for character in blank:
        copy_sheet(ctx, stock, character)
    ctx.say(phrase("stock-filled", count=len(blank), name=batch_name(blank)))


def _is_blank(character: Character) -> bool:
    written = character.traits, character.details, character.notes, character.weapon, character.armour
    return not (any(written) or character.wounds or character.owner)
