"""`/pnj` and `/como`: create and copy NPCs, and act as any characters."""

import re
from collections.abc import Iterator
from typing import Annotated

from senescal import Choice, Context, Refusal, Text, command, hookimpl, italic, join, phrase
from senescal.grammar import ADD, NEW, FreeText, Number, Reading, Unclear, Words, clean_name
from senescal_characters._character import Character
from senescal_characters._commands.roster import CopyName, list_sheets
from senescal_characters._commands.sheets import MANAGEMENT, show_sheets
from senescal_characters._commands.stock import (
    copy_sheet,
    find_stock,
    require_stock,
    singular_stock_name,
    stock_name_for,
)
from senescal_characters._import.commands import IMPORT, import_npc
from senescal_characters._import.typed import offering_fixes, read_typed, split_name, starts_an_entry
from senescal_characters._names import candidates, reference
from senescal_characters._portraits import speak
from senescal_characters._roster import CHARACTERS, Impersonation, add_character, last_number, require_control, run_as
from senescal_characters._sheet.edits import write_new
from senescal_characters._sheet.views import kind_text
from senescal_characters._status import NotNow, batch_name, guarded, named
from senescal_characters.parameters import ManyCharacters, OneCharacter, OnlyNames, find_character

MOST_IN_A_BUTTON = 50
_STOCK = re.compile(r"(?:^|[\s:,;])(?:plantilla|template)[ :]+(?=[^\W\d])", re.IGNORECASE)
_SPEECH = re.compile(r'(?:dice|says)(?: *: *| +(?=["“«¡¿]))(\S.*)', re.IGNORECASE | re.DOTALL)
_NOTES = re.compile(r"\b(?:notas?|notes?)\b", re.IGNORECASE)


class Count(Number):
    """How many to make. `Dos Caras` and `Los 3 reyes` are names."""

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        if not (words.lead or words.text(1).istitle() or words[1] in ("", ":")):
            yield from super().read(ctx, words)


HowMany = Annotated[int, Count(1, units=["x"])]


@command(
    "pnj",
    "npc",
    examples=[
        "/pnj Lobo: mortal, Fuerza 3, Pelea 2",
        "/pnj 3 Soldado: plantilla guardia, Arma espada",
        "/pnj copiar Guardia como Capitán",
        "/npc 3 Soldier: template guard",
        "/npc copy Guard as Captain",
    ],
    narrator=True,
    takes="lines",
    keywords=(*NEW, *ADD),
)
def npc(ctx: Context, *, count: HowMany = 0, text: Annotated[str, FreeText(phrase("a-sheet"))]) -> None:
    _check_count(ctx, count)
    name, stock, entries = _split_stock(ctx, text)
    if not name:
        raise Refusal(phrase("npc-hint"))
    if count > 1 and (singular := singular_stock_name(ctx, name)):
        name, stock = singular, stock or (None if entries.strip() else find_stock(ctx, singular))
    last = last_number(ctx, name) if count else 0
    with offering_fixes(ctx, f"/pnj nuevo {count or ''}", text):
        draft = read_typed(ctx, entries)
    made = []
    for each in _numbered(name, last, count) if count > 1 or last else [name]:
        made.append(character := add_character(ctx, each, npc=True))
        if stock:
            copy_sheet(ctx, stock, character)
            character.vitae *= draft.kind in (None, "ghoul")
        warnings = write_new(ctx, character, draft)
    blank = not (stock or entries.strip())
    _announce(ctx, made, warnings)
    if blank:
        ctx.say(phrase("npc-blank", count=len(made)))
    if blank and len(made) <= MOST_IN_A_BUTTON and (key := stock_name_for(ctx, name)):
        line = f"/fill_from_stock {','.join(each.id for each in made)} {key}"
        ctx.offer(
            "characters.stock", [Choice("📋", phrase("stock-offer", name=name), line, ctx.narrators)], built_in=True
        )


for keywords, handler in [(IMPORT, import_npc), *MANAGEMENT]:
    npc.subcommand(*keywords)(handler)


@npc.show()
async def show_npcs(
    ctx: Context, who: Annotated[list[Character] | None, OnlyNames(looking=True)] = None
) -> Text | None:
    if not who:
        return [list_sheets(ctx), "\n", phrase("npc-hint")]
    await show_sheets(ctx, who)
    return None


def _check_count(ctx: Context, count: int) -> None:
    if count > ctx.limit(CHARACTERS):
        raise Refusal(phrase("too-many-characters", limit=ctx.limit(CHARACTERS)))


@npc.subcommand("copiar", "copy")
def copy_npc(
    ctx: Context,
    *,
    count: HowMany = 0,
    source: Annotated[Character, OneCharacter(looking=True)],
    name: Annotated[str, CopyName()] = "",
) -> None:
    _check_count(ctx, count)
    stem = name or re.sub(r" \d+$", "", source.name)
    # The first copy of a lone "Lobo" is the second wolf.
    last = last_number(ctx, stem) or int(not name)
    names = [name] if name and count < 2 else _numbered(stem, last, count or 1)
    made = [add_character(ctx, each, npc=True) for each in names]
    for character in made:
        copy_sheet(ctx, source, character)
        character.was_hidden |= source.hidden or source.was_hidden
    _announce(ctx, made, [])


def _split_stock(ctx: Context, text: str) -> tuple[str, Character | None, str]:
    """The name, the stock sheet to start from, and the other entries."""
    found = _STOCK.search(text)
    if not found or _NOTES.search(text, 0, found.start()):
        return _split_unmarked_stock(ctx, *split_name(text))
    (name, before), (wanted, after) = split_name(text[: found.start()]), split_name(text[found.end() :])
    stock = require_stock(ctx, wanted)
    return name or stock.name, stock, f"{before}\n{after}"


def _split_unmarked_stock(ctx: Context, name: str, entries: str) -> tuple[str, Character | None, str]:
    """Reads `Anselmo, sacerdote`, `Ordoño, ancilla ventrue` and `Doña Urraca ancilla`."""
    first, others = split_name(entries.strip())
    word, _, more = first.partition(" ")
    for wanted, rest in [] if starts_an_entry(first) else [(first, others), (word, f"{more}\n{others}")]:
        if not more[:1].isdecimal() and (stock := find_stock(ctx, wanted)):
            return name, stock, rest
    # A mortal's trade or a beast may be part of the name, as in "Viejo lobo".
    person, _, rank = name.rpartition(" ")
    stock = find_stock(ctx, rank) if person.rpartition(" ")[2].istitle() and rank.islower() else None
    return (person, stock, entries) if stock and stock.kind == "vampire" else (name, None, entries)


def _numbered(name: str, last: int, count: int) -> list[str]:
    return [f"{clean_name(name)} {last + number}" for number in range(1, count + 1)]


def _announce(ctx: Context, made: list[Character], warnings: list[Text]) -> None:
    first = made[0]
    news = phrase("npc-created", count=len(made), name=batch_name(made))
    more = guarded(ctx, first, join("\n", [[" (", kind_text(first), ")"], *warnings]))
    ctx.say([news, more, ["\n", phrase("npc-unknown-yet")] if first.hidden else ""])


class Order(FreeText):
    """What they are to do. It comes after their names, or it would take in a name that is misspelt."""

    label = phrase("a-command")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if words.earlier or ctx.plugin_for(words.text()):
            yield from super().read(ctx, words)


@command("como", "as", examples=["/como Guardia tirar fuerza", "/as Guard roll strength"], takes="prose")
async def act_as(
    ctx: Context, who: Annotated[list[Character], ManyCharacters(looking=True)], line: Annotated[str, Order()]
) -> None:
    if line[:1].isupper() and len(line.split()) > 1 and not (_SPEECH.fullmatch(line) or ctx.plugin_for(line)):
        raise Unclear(phrase("as-speech"), line, [f"{'says' if ctx.language == 'en' else 'dice'}: {line}"])
    for character in who:
        require_control(ctx, character)
    ctx.scratch(Impersonation).in_a_group = len(who) > 1
    passed_over: list[tuple[Character, NotNow]] = []
    for character in who:
        if spoken := _SPEECH.fullmatch(line):
            ctx.say(speak(ctx, find_character(ctx, reference(character)), spoken[1]))
            continue
        before = character.hidden, character.channel
        try:
            await run_as(ctx, character, line)
        except NotNow as refusal:
            if refusal._character_id != character.id:  # a target's, which may come after a change
                raise
            character.hidden, character.channel = before
            passed_over.append((character, refusal))
        except Refusal as refusal:
            if who[1:] and character.name not in ctx.plain(refusal.text):
                refusal.text = [named(character), ": ", refusal.text]
            raise
    if len(passed_over) == len(who):
        raise passed_over[0][1]
    if names := [named(each, strong=False) for each, _ in passed_over if not each.hidden]:
        ctx.say(italic(phrase("as-passed-over", count=len(names), names=join(", ", names))))


@hookimpl
def senescal_guess_command(ctx: Context, line: str, refused: bool) -> list[str] | None:
    """`/Guardia ataca a Yodok` lacks its `/como`."""
    found = candidates(ctx, words := Words(line))
    is_an_order = found.whole and found.characters and ctx.plugin_for(words.after(found.length).text())
    if refused or not is_an_order:
        return None
    return [f"/{act_as.name(ctx.language)} {found.characters[0].name} {words.after(found.length).text()}"]
