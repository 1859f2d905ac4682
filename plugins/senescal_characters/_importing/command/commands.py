"""`/ficha importar`, `/pnj importar` and `/ficha exportar`."""

import re

from senescal import Context, File, Limit, Refusal, Text, join, phrase, secret
from senescal_characters._acting import require_control
from senescal_characters._announcing import emit_sheet
from senescal_characters._importing.command import amending, applying, naming, reporting
from senescal_characters._importing.command.bounded import read_bounded
from senescal_characters._importing.command.provisional import Provisional
from senescal_characters._importing.formats.archives import ZIP
from senescal_characters._importing.formats.exported import export
from senescal_characters._importing.formats.pdf import PDF
from senescal_characters._importing.formats.shapes import OLD_OFFICE, read_sheet
from senescal_characters._importing.reader.findings import Findings
from senescal_characters._importing.reader.refusals import Unreadable
from senescal_characters._lists import one_file_each
from senescal_characters._roster import Player, add_character, bring_into_channel, by_name, clean_name
from senescal_characters._rules.character import Character
from senescal_characters._sheets.showing import edits_text, file_name, kind_text, sheet_body
from senescal_characters._wording import NPC_NUMBERS, is_guarded, named

SHEET_BYTES = Limit("sheet_bytes", 2**20)
DOCUMENT_BYTES = Limit("document_bytes", 10 * 2**20)
IMPORT = ("importar", "import")


async def import_sheet(ctx: Context, text: str, *, npc: bool = False) -> None:
    # A pasted sheet has nothing to do with a file in another message.
    pasted = bool(text) and not (ctx.is_caption or naming.is_only_a_name(text))
    file = None if pasted else await _attached(ctx)
    if not (file or pasted):
        ctx.ask_for_file(phrase("import-usage", npc=int(npc)))
    try:
        await _import(ctx, text, file, npc=npc)
    except Refusal as refusal:
        if npc and ctx.option(NPC_NUMBERS) == "ocultos" and not isinstance(refusal, Unreadable):
            raise Refusal(secret(refusal.text, phrase("import-cause-is-private"))) from None
        raise


def export_sheet(ctx: Context, names: str) -> None:
    for character in one_file_each(ctx, names):
        require_control(ctx, character)
        file = File(file_name(character, "json"), export(character), "application/json")
        ctx.reply(phrase("export-done", name=named(character), npc=int(not character.owner)), private=True, file=file)
    if not ctx.private:
        ctx.reply(phrase("sent-in-private"))


async def _attached(ctx: Context) -> File | None:
    """Documents hold pictures and may be larger. Only its content says whether a file is one."""
    file = await ctx.attachment(max(ctx.limit(SHEET_BYTES), ctx.limit(DOCUMENT_BYTES)))
    is_document = file and file.data.startswith((PDF, ZIP, OLD_OFFICE))
    if file and len(file.data) > (limit := ctx.limit(DOCUMENT_BYTES if is_document else SHEET_BYTES)):
        raise Refusal(phrase("file-too-large", megabytes=round(limit / 2**20, 2)))
    return file


async def _import(ctx: Context, text: str, file: File | None, *, npc: bool) -> None:
    if file:
        naming.check_caption(given := text)
    else:
        # Only the command's own line can hold a name.
        given, text = ("", text) if re.match(r"\S+[ :]*\n", ctx.text) else naming.split_opening_name(text)
    findings = await read_bounded(read_sheet, file.data if file else text, ctx.language)
    name = clean_name(naming.choose_name(findings, given, file.name if file else None, npc=npc))
    character = by_name(ctx, name)
    if character and not (not character.owner if npc else ctx.is_me(character.owner)):
        raise naming.name_taken(name, npc=npc)
    if character:
        _update(ctx, character, findings)
    else:
        character = _create(ctx, name, findings, npc=npc)
    if lines := reporting.leftovers(findings):
        _tell_the_sender(ctx, character, join("\n", lines))
    if whole_list := reporting.whole_list(ctx, findings):
        listing = File(file_name(character, "txt"), whole_list.encode(), "text/plain")
        _tell_the_sender(ctx, character, phrase("import-whole-list"), listing)


def _create(ctx: Context, name: str, findings: Findings, *, npc: bool) -> Character:
    draft, player = findings.draft, None if npc else ctx.find(Player, ctx.person.id)
    missing = {field for field in ("kind", "generation") if getattr(draft, field) is None}
    if draft.has_lineage:
        missing.discard("kind")
    provisional = Provisional(
        id=ctx.new_id(),
        played_before=player.active if player else "",
        assumed=sorted(draft.assumed | missing),
        blood=draft.blood,
        vitae=draft.vitae,
    )
    character = add_character(ctx, name, npc=npc)
    warnings = applying.fill(ctx, character, findings)
    ctx.put(provisional, character.id)
    own = ", ".join(trait.spanish for trait in character.own)
    lines = [
        sheet_body(ctx, character),
        own and phrase("own-traits-noted", names=own),
        *reporting.choices_made(ctx, character, draft, provisional.assumed),
        *reporting.defaults_used(ctx, character),
        *warnings,
    ]
    details: Text = ["\n", join("\n", lines)]
    if npc:
        news = phrase("npc-created", count=1, name=named(character), last="")
        details = [" (", kind_text(character), ")", details]
    else:
        news = phrase("import-created", name=named(character), kind=kind_text(character), player=ctx.person.name)
    amending.announce(ctx, character, provisional, news, details)
    if character.hidden:
        ctx.say(phrase("npc-unknown-yet"))
    return character


def _update(ctx: Context, character: Character, findings: Findings) -> None:
    before = character.model_copy(deep=True)
    warnings = applying.update(ctx, character, findings)
    if not (edits := edits_text(ctx, before, character)):
        _tell_the_sender(ctx, character, join("\n", [phrase("sheet-unchanged", name=named(character)), *warnings]))
        if is_guarded(ctx, character) and not ctx.private:
            ctx.reply(phrase("import-details-in-private"))
        emit_sheet(ctx, character)
        return
    bring_into_channel(ctx, character, acts=ctx.is_me(character.owner))
    provisional = Provisional(id=ctx.new_id(), before=before, assumed=sorted(findings.draft.assumed))
    ctx.put(provisional, character.id)
    assumed = reporting.choices_made(ctx, character, findings.draft, provisional.assumed)
    details = ["\n", join(", ", edits), "\n\n", join("\n", [sheet_body(ctx, character), *assumed, *warnings])]
    amending.announce(ctx, character, provisional, phrase("import-updated", name=named(character)), details)


def _tell_the_sender(ctx: Context, character: Character, text: Text, file: File | None = None) -> None:
    """A reply stays in the chat that the sheet came from, and out of the journal."""
    ctx.reply(text, private=is_guarded(ctx, character), file=file)
