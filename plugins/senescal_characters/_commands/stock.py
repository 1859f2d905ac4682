"""`/plantillas`: list, show, keep and drop stock sheets."""

from senescal import Context, Refusal, command, phrase, secret
from senescal_characters._commands.sheets import Subcommands, run_subcommand
from senescal_characters._finding import split_copy
from senescal_characters._roster import checked_name
from senescal_characters._rules.character import Character
from senescal_characters._sheets.showing import sheet_text
from senescal_characters._stock import StockSheet, built_in, copy_sheet, require_stock, stock_key
from senescal_characters._wording import named


@command(
    "plantillas",
    "templates",
    "plantilla",
    "template",
    examples=["/plantillas", "/plantilla lobo", "/plantilla guardar Guardia", "/templates", "/template save Guardia"],
    narrator=True,
    menu=False,
)
async def stock_sheets(ctx: Context) -> None:
    subcommands: Subcommands = {("guardar", "save"): _keep, ("borrar", "delete"): _drop}
    if await run_subcommand(ctx, subcommands):
        return
    if ctx.text:
        ctx.reply(sheet_text(ctx, require_stock(ctx, ctx.text), with_notes=True), private=True)
        if not ctx.private:
            ctx.reply(phrase("sent-in-private"))
        return
    ctx.reply(phrase("stock-list", names=", ".join(each.name(ctx.language) for each in built_in())))
    if own := sorted(each.name for each in ctx.states(StockSheet).values()):
        ctx.reply(phrase("stock-own", names=", ".join(own)), private=True)


def _keep(ctx: Context, text: str) -> None:
    if not text:
        raise Refusal(phrase("stock-usage"))
    source, typed = split_copy(ctx, text)
    name = checked_name(typed or source.name)
    key = stock_key(name)
    news = "stock-replaced" if ctx.find(StockSheet, key) else "stock-kept"
    sheet = StockSheet(id=key, name=name)
    copy_sheet(source, sheet)
    ctx.put(sheet, key)
    ctx.say(phrase(news, name=secret(name, "…") if source.hidden else name))


def _drop(ctx: Context, name: str) -> None:
    if not (sheet := ctx.find(StockSheet, stock_key(name))):
        raise Refusal(phrase("stock-not-own", name=name[:60]) if name else phrase("stock-usage"))
    ctx.delete(StockSheet, stock_key(name))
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
        copy_sheet(stock, character)
    ctx.say(phrase("stock-filled", count=len(blank), name=named(blank[0]), last=named(blank[-1])))


def _is_blank(character: Character) -> bool:
    written = character.traits, character.details, character.notes, character.weapon, character.armour
    return not (any(written) or character.wounds or character.owner)
