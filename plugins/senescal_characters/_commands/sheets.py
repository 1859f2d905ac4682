"""`/ficha`: make, show, review and edit a sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from senescal import Audience, Context, Refusal, Text, code, command, fold, italic, join, phrase
from senescal.grammar import ADD, DELETE, LIST, NEW, FreeText, Parameter, Reading, Words
from senescal_characters._character import Character
from senescal_characters._commands import roster
from senescal_characters._hooks import Review
from senescal_characters._import.commands import IMPORT, export_sheet, import_own
from senescal_characters._import.typed import (
    offering_fixes,
    read_typed,
    split_name,
    starts_an_entry,
    starts_with_a_clan,
)
from senescal_characters._lore import find_road
from senescal_characters._names import reference
from senescal_characters._picture.command import send_picture
from senescal_characters._roster import add_character, bring_into_channel, called, require_control
from senescal_characters._sheet.approval import approve, decline
from senescal_characters._sheet.budget import FREEBIES, Budget, Share, budget_of
from senescal_characters._sheet.edits import write_changes, write_new
from senescal_characters._sheet.views import edits_text, kind_text, sheet_text, withheld_text
from senescal_characters._status import emit_sheet, guarded, is_guarded, named
from senescal_characters.parameters import OwnCharacters, Shown


def review(ctx: Context, who: Shown) -> None:
    for character in who:
        _review(ctx, character)


def _review(ctx: Context, character: Character) -> None:
    secret = is_guarded(ctx, character)
    if secret and not ctx.is_narrator:
        ctx.reply(withheld_text(ctx, character))
        return
    budget = budget_of(character)
    shares = [_share_line(share) for share in budget.shares if share.dots or share.allowed]
    title = phrase("review-title", name=named(character))
    ctx.reply(join("\n", [title, *shares, *_totals(budget), *_remarks(ctx, character)]), private=secret)
    if secret and not ctx.private:
        ctx.reply(phrase("sent-in-private"))
    ctx.emit(
        Review(
            audience=Audience(narrators=True) if secret else None,
            character=character.name,
            character_id=character.id,
            freebies=budget.freebies,
            unspent=budget.unspent,
        )
    )


def _share_line(share: Share) -> Text:
    return [
        phrase(f"section-{share.part}"),
        f": {share.dots}/{share.allowed}" if share.allowed else f": {share.dots}",
        [" → ", phrase("review-costs", count=share.freebies)] if share.freebies else "",
    ]


def _totals(budget: Budget) -> list[Text]:
    left = budget.freebies_left
    lines: list[Text] = [
        [
            phrase("review-freebies", spent=budget.freebies, allowed=FREEBIES),
            [" ", phrase("review-flaws", count=budget.from_flaws)] if budget.from_flaws else "",
        ],
        phrase("review-over", count=-left) if left < 0 else phrase("review-within", count=left),
    ]
    return [*lines, phrase("review-unspent", count=budget.unspent)] if budget.unspent else lines


def _remarks(ctx: Context, character: Character) -> list[Text]:
    remarks: list[Text] = []
    if character.kind != "vampire":
        remarks.append(phrase("review-not-a-vampire"))
    elif "humanity" not in character.traits:
        remarks.append(phrase("humanity-reminder"))
    road = find_road(character.details.get("road", ""))
    if road and any(character.virtue(key) != key for key in road.virtues):
        first, second = (character.trait(key).name(ctx.language) for key in road.virtues)
        remarks.append(phrase("review-road", road=road.name(ctx.language), first=first, second=second))
    return remarks


class SheetOwners(OwnCharacters):
    def read(self, ctx: Context, words: Words) -> Iterator[Reading[list[Character]]]:
        if not starts_an_entry(words.text()):
            yield from super().read(ctx, words)


class Entries(Parameter[str]):
    """What to write on a sheet. With nobody named it must look like an entry, or it may be a name that is misspelt."""

    label, free = phrase("some-traits"), True

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        text = words.text()
        is_an_edit = starts_an_entry(text) or starts_with_a_clan(text) or re.search(r"[\d(]|^(?i:camino|road) ", text)
        if (words.earlier or is_an_edit) and not (called(ctx, text) and not words.earlier):
            yield Reading(text, len(words))


def create(ctx: Context, text: Annotated[str, FreeText(phrase("a-sheet"))] = "") -> None:
    if not text:
        ctx.reply([phrase("template-intro"), "\n", code(phrase("template")), "\n", phrase("template-more")])
        return
    name, entries = split_name(text)
    if fold(name) in ("", "nombre", "name"):
        raise Refusal(phrase("sheet-needs-name"))
    character = add_character(ctx, name, npc=False)
    with offering_fixes(ctx, "/ficha nueva", text):
        warnings = write_new(ctx, character, read_typed(ctx, entries))
    own = ", ".join(trait.spanish for trait in character.own)
    created = phrase("sheet-created", name=named(character), kind=kind_text(character), player=ctx.person.name)
    ctx.say(join("\n", [created, own and phrase("own-traits-noted", names=own), *warnings]))


@command(
    "ficha",
    "sheet",
    examples=[
        "/ficha nueva Inés: Fuerza 2, Pelea 3, generación 10, FdV 5, Humanidad 6",
        "/ficha",
        "/ficha Fuerza 4, Arma daga",
        "/ficha revisar",
        "/sheet new Agnes: Strength 2, Brawl 3, Generation 10, Willpower 5, Humanity 6",
        "/sheet",
        "/sheet Strength 4, Weapon dagger",
    ],
    takes="lines",
    keywords=("cambiar", "set", "editar", "edit", *ADD),
)
def sheet(
    ctx: Context, who: Annotated[list[Character], SheetOwners(looking=True)], entries: Annotated[str, Entries()]
) -> None:
    for character in who:
        _edit(ctx, character, entries)


async def show_sheets(ctx: Context, who: Shown) -> None:
    if ctx.shows_pictures and len(who) == 1:
        await send_picture(ctx, who)
    else:
        show_as_text(ctx, who)


def show_as_text(ctx: Context, who: Shown) -> None:
    for character in who:
        _show(ctx, character)


MANAGEMENT: list[tuple[Sequence[str], Callable[..., Any]]] = [
    (("exportar", "export"), export_sheet),
    (("imagen", "image", "picture"), send_picture),
    (("texto", "text"), show_as_text),
    (("revisar", "check", "review"), review),
    (("usar", "use"), roster.use),
    (DELETE, roster.delete),
    (("renombrar", "rename"), roster.change_name),
    (("ceder", "give"), roster.give),
    (("ceder", "give"), roster.give_in_reply),
]
"""The subcommands that `/ficha` and `/pnj` share."""

for keywords, handler in [
    (("nueva", "new", *NEW), create),
    (IMPORT, import_own),
    (LIST, roster.sheets.handler),
    (("aprobar", "approve"), approve),
    (("rechazar", "decline"), decline),
    *MANAGEMENT,
]:
    sheet.subcommand(*keywords)(handler)
sheet.show()(show_sheets)


def _show(ctx: Context, character: Character) -> None:
    if not is_guarded(ctx, character):
        mine = ctx.is_narrator or ctx.is_me(character.owner)
        ctx.reply(sheet_text(ctx, character, with_notes=ctx.private and mine))
    elif ctx.is_narrator:
        ctx.reply(sheet_text(ctx, character, with_notes=True), private=True)
        if not ctx.private:
            ctx.reply(phrase("sent-in-private"))
    else:
        ctx.reply(withheld_text(ctx, character))
        return
    emit_sheet(ctx, character)


def _edit(ctx: Context, character: Character, entries: str) -> None:
    require_control(ctx, character)
    before = character.model_copy(deep=True)
    with offering_fixes(ctx, f"/ficha {reference(character)}", entries, edits=True):
        warnings = write_changes(ctx, character, read_typed(ctx, entries, character))
    if not (edits := edits_text(ctx, before, character)):
        why = guarded(ctx, character, join("\n", warnings))
        ctx.reply(join("\n", [phrase("sheet-unchanged", name=named(character)), why]))
        return
    bring_into_channel(ctx, character, acts=ctx.is_me(character.owner))
    told = guarded(ctx, character, join("\n", [join(", ", edits), *warnings]), phrase("sheet-changed"))
    ctx.say(["✏️ ", named(character), ": ", told])
    if before.notes not in ("", character.notes):
        ctx.reply(phrase("notes-replaced", name=named(character), notes=italic(before.notes)), private=True)
