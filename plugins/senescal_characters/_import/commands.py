"""`/ficha importar`, `/pnj importar` and `/ficha exportar`."""

import re
from pathlib import PurePosixPath

from senescal import Context, File, Limit, Refusal, Text, fold, join, phrase, secret
from senescal.grammar import clean_name
from senescal_characters._character import Character
from senescal_characters._import import report, updates
from senescal_characters._import.bounded import read_bounded
from senescal_characters._import.formats.archives import ZIP
from senescal_characters._import.formats.exported import export
from senescal_characters._import.formats.shapes import OLD_OFFICE, PDF, read_sheet
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.labels import label_of, mentions_a_sheet
from senescal_characters._import.reader.lines import Cutter
from senescal_characters._import.reader.plain_text import without_webhooks
from senescal_characters._import.reader.refusals import Unreadable
from senescal_characters._import.reader.sections import Sections
from senescal_characters._import.updates import Provisional
from senescal_characters._lore import known
from senescal_characters._roster import (
    LONGEST_NAME,
    Player,
    add_character,
    bring_into_channel,
    called,
    require_control,
)
from senescal_characters._sheet.views import edits_text, file_name, kind_text, sheet_body
from senescal_characters._status import NPC_NUMBERS, emit_sheet, is_guarded, named
from senescal_characters.parameters import Shown, one_file_each

SHEET_BYTES = Limit("sheet_bytes", 2**20)
DOCUMENT_BYTES = Limit("document_bytes", 10 * 2**20)
IMPORT = ("importar", "import")


async def import_own(ctx: Context, text: str = "") -> None:
    await _import_sheet(ctx, text, npc=False)


async def import_npc(ctx: Context, text: str = "") -> None:
    await _import_sheet(ctx, text, npc=True)


async def _import_sheet(ctx: Context, text: str, *, npc: bool) -> None:
    # A pasted sheet has nothing to do with a file in another message.
    pasted = bool(text) and not (ctx.is_caption or is_only_a_name(text))
    file = None if pasted else await _attached(ctx)
    if not (file or pasted):
        ctx.ask_for_file(phrase("import-usage", npc=int(npc)))
    try:
        await _import(ctx, text, file, npc=npc)
    except Refusal as refusal:
        if npc and ctx.option(NPC_NUMBERS) == "ocultos" and not isinstance(refusal, Unreadable):
            raise Refusal(secret(refusal.text, phrase("import-cause-is-private"))) from None
        raise


def export_sheet(ctx: Context, who: Shown) -> None:
    for character in one_file_each(who):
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
        check_caption(given := text)
    else:
        # Only the command's own line can hold a name.
        given, text = ("", text) if re.match(r"\S+[ :]*\n", ctx.text) else split_opening_name(text)
    findings = await read_bounded(read_sheet, file.data if file else text, ctx.language, known())
    name = clean_name(choose_name(findings, given, file.name if file else None, npc=npc))
    character = called(ctx, name)
    if character and not (not character.owner if npc else ctx.is_me(character.owner)):
        raise name_taken(name, npc=npc)
    if character:
        _update(ctx, character, findings)
    else:
        character = _create(ctx, name, findings, npc=npc)
    if lines := report.leftovers(findings):
        _tell_the_sender(ctx, character, join("\n", lines))
    if whole_list := report.whole_list(ctx, findings):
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
    warnings = updates.fill(ctx, character, findings)
    ctx.put(provisional, character.id)
    own = ", ".join(trait.spanish for trait in character.own)
    lines = [
        sheet_body(ctx, character),
        own and phrase("own-traits-noted", names=own),
        *report.choices_made(ctx, character, draft, provisional.assumed),
        *report.defaults_used(ctx, character),
        *warnings,
    ]
    details: Text = ["\n", join("\n", lines)]
    if npc:
        news = phrase("npc-created", count=1, name=named(character))
        details = [" (", kind_text(character), ")", details]
    else:
        news = phrase("import-created", name=named(character), kind=kind_text(character), player=ctx.person.name)
    report.announce(ctx, character, provisional, news, details)
    if character.hidden:
        ctx.say(phrase("npc-unknown-yet"))
    return character


def _update(ctx: Context, character: Character, findings: Findings) -> None:
    before = character.model_copy(deep=True)
    warnings = updates.update(ctx, character, findings)
    if not (edits := edits_text(ctx, before, character)):
        _tell_the_sender(ctx, character, join("\n", [phrase("sheet-unchanged", name=named(character)), *warnings]))
        if is_guarded(ctx, character) and not ctx.private:
            ctx.reply(phrase("import-details-in-private"))
        emit_sheet(ctx, character)
        return
    bring_into_channel(ctx, character, acts=ctx.is_me(character.owner))
    provisional = Provisional(id=ctx.new_id(), before=before, assumed=sorted(findings.draft.assumed))
    ctx.put(provisional, character.id)
    assumed = report.choices_made(ctx, character, findings.draft, provisional.assumed)
    details = ["\n", join(", ", edits), "\n\n", join("\n", [sheet_body(ctx, character), *assumed, *warnings])]
    report.announce(ctx, character, provisional, phrase("import-updated", name=named(character)), details)


def _tell_the_sender(ctx: Context, character: Character, text: Text, file: File | None = None) -> None:
    """A reply stays in the chat that the sheet came from, and out of the journal."""
    ctx.reply(text, private=is_guarded(ctx, character), file=file)


_OPENING = re.compile(r"([^\W\d_](?>(?:[^\W\d_]|[ .'’\"“”«»-]){0,60})\d{0,3}) *+(?::|\n|(?=[{]))")


def split_opening_name(pasted: str) -> tuple[str, str]:
    """Parts `Yodok` from the sheet in `/ficha importar Yodok: Fuerza 3`, or with a line end for the colon."""
    opening = _OPENING.match(pasted)
    name = opening[1].strip() if opening else ""
    if not opening or mentions_a_sheet(name) or _is_an_entry(name) or label_of(name.rstrip("0123456789 ")):
        return "", pasted
    rest = pasted[opening.end() :]
    # "Herbolaria: 2" is an entry.
    return ("", pasted) if opening[0].endswith(":") and not rest.lstrip()[:1].isalpha() else (name, rest)


def _is_an_entry(text: str) -> bool:
    piece = next(Cutter(text, label_of).pieces(Sections()), None)
    return bool(piece and piece.label and piece.label.role != "hint" and (piece.value or piece.is_heading))


def is_only_a_name(text: str) -> bool:
    return not split_opening_name(f"{text}\n")[1]


def check_caption(caption: str) -> None:
    if "\n" in caption or len(caption) > LONGEST_NAME or without_webhooks(caption) != caption:
        raise Unreadable(phrase("import-file-and-text"))


def choose_name(findings: Findings, given: str, file_name: str | None, *, npc: bool) -> str:
    """A name sent with a file wins. The first line of a paste may be a title, so there the sheet's own does."""
    if not (given or findings.draft.name):
        findings.name_after_title()
    written = " ".join(re.sub("[,:;#]", " ", findings.draft.name[: LONGEST_NAME * 4]).split())
    usable = written.lstrip("\"“«'")[:1].isalpha()
    if given and (file_name is not None or not usable):
        return given
    if usable:
        if given and fold(given) != fold(written):
            findings.skip(given)
        return written
    stem = " ".join(re.findall(r"[^\W\d_]+", PurePosixPath(file_name or "").stem)).title()
    if not (written and stem):
        raise Unreadable(phrase("import-needs-name", npc=int(npc)))
    findings.remark(phrase("import-named-after-file", name=written[:40]))
    return stem


def name_taken(name: str, *, npc: bool) -> Refusal:
    return Refusal(phrase("import-name-taken", name=name, npc=int(npc)))
