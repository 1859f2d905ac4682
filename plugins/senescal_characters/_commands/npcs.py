"""`/pnj` and `/como`: create NPCs, and act as any character."""

import re
from functools import partial

from senescal import Context, Refusal, command, join, phrase
from senescal_characters._acting import run_as
from senescal_characters._commands.sheets import NEW, SUBCOMMANDS, run_subcommand
from senescal_characters._finding import split_character
from senescal_characters._importing.commands import IMPORT, import_sheet
from senescal_characters._roster import CHARACTERS, add_character, clean_name
from senescal_characters._sheets.fixes import offering_fixes
from senescal_characters._sheets.showing import kind_text
from senescal_characters._sheets.typed import read_typed, split_name
from senescal_characters._sheets.writing import write_new
from senescal_characters._wording import guarded, named


@command(
    "pnj",
    "npc",
    examples=["/pnj Lobo: mortal, Fuerza 3, Pelea 2", "/pnj 3 Soldado: mortal, Arma lanza", "/npc 3 Soldier: mortal"],
    narrator=True,
    takes="lines",
)
async def npc(ctx: Context) -> None:
    # People expect the words of `/ficha` here, and "borrar Guardia" is nobody's name.
    if not await run_subcommand(ctx, SUBCOMMANDS | {NEW: _create, IMPORT: partial(import_sheet, npc=True)}):
        _create(ctx, ctx.text)


def _create(ctx: Context, text: str) -> None:
    counted = re.match(r"(\d+)\s*x?\s+", text)
    name, entries = split_name(text[counted.end() :] if counted else text)
    if not name:
        raise Refusal(phrase("npc-usage"))
    count = int(counted[1][:9]) if counted else 1
    if not 0 < count <= ctx.limit(CHARACTERS):
        raise Refusal(phrase("too-many-characters", limit=ctx.limit(CHARACTERS)) if count else phrase("npc-usage"))
    names = [name] if count == 1 else [f"{clean_name(name)} {number}" for number in range(1, count + 1)]
    with offering_fixes(ctx, "/pnj nuevo", text):
        draft = read_typed(ctx, entries)
    made = []
    for each in names:
        made.append(add_character(ctx, each, npc=True))
        warnings = write_new(ctx, made[-1], draft)
    first, last = made[0], made[-1]
    news = phrase("npc-created", count=count, name=named(first), last=named(last))
    more = guarded(ctx, first, join("\n", [[" (", kind_text(first), ")"], *warnings]))
    ctx.say([news, more, ["\n", phrase("npc-unknown-yet")] if first.hidden else ""])


@command(
    "como", "as", examples=["/como Guardia tirar fuerza", "/as Guardia roll strength"], narrator=True, takes="prose"
)
async def act_as(ctx: Context) -> None:
    character, line = split_character(ctx, ctx.text, looking=True) if ctx.text else (None, "")
    if not (character and line):
        raise Refusal(phrase("as-usage"))
    await run_as(ctx, character, line)
