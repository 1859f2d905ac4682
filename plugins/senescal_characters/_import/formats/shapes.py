"""Work out which shape a sheet has, from its content alone, and read it."""

import re

from senescal import phrase
from senescal_characters._import.formats.any_json import is_json, parse_json, read_other_json
from senescal_characters._import.formats.archives import ZIP, refusing_damage, unpack
from senescal_characters._import.formats.exported import is_exported, read_exported
from senescal_characters._import.formats.foundry import is_foundry_actor, read_foundry_actor
from senescal_characters._import.formats.opendocument import OpenDocument
from senescal_characters._import.formats.pages import Pages, read_pages
from senescal_characters._import.formats.spreadsheets import Tab, read_delimited, read_tabs, separator_of
from senescal_characters._import.formats.web import is_web_sheet, read_web_sheet
from senescal_characters._import.formats.word import is_word_file, word_pages
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.markup import without_markup
from senescal_characters._import.reader.plain_text import decode
from senescal_characters._import.reader.refusals import Unreadable, no_sheet
from senescal_characters._import.reader.text import read_text
from senescal_characters._lore import IN_FORCE, Known, known

PDF = b"%PDF-"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""How a .doc or an .xls starts, and a newer file that has a password."""

_FENCE = re.compile(r"\A```(?:\w*+\n)?|```\Z")
_JSON_SHAPES = ((is_exported, read_exported), (is_foundry_actor, read_foundry_actor), (is_web_sheet, read_web_sheet))


def read_sheet(source: bytes | str, language: str, lore: Known | None = None) -> Findings:
    IN_FORCE.set(lore or known())  # This runs in a process of its own.
    findings = Findings(language)
    if isinstance(source, bytes) and source.startswith((ZIP, OLD_OFFICE)):
        _read_office_file(source, findings)
    elif isinstance(source, bytes) and source.startswith(PDF):
        from senescal_characters._import.formats.pdf import read_pdf  # its libraries are slow to load

        read_pdf(source, findings)
    else:
        _read(decode(source) if isinstance(source, bytes) else source, findings)
    if not (findings.has_traits or findings.complete):
        raise no_sheet()
    findings.finish()
    return findings


def _read(text: str, findings: Findings) -> None:
    text = _FENCE.sub("", findings.clean(text).strip("\n "))
    if not text.strip():
        raise Unreadable(phrase("import-empty"))
    if is_json(text):
        document = parse_json(text, findings)
        reader = next((reader for fits, reader in _JSON_SHAPES if fits(document)), read_other_json)
        reader(document, findings)
        if reader is read_other_json and not findings.has_traits:
            raise Unreadable(phrase("import-other-json"))
        return
    text = findings.clean(without_markup(text))
    if separator := separator_of(text):
        read_delimited(text, separator, findings)
    else:
        read_text(text, findings)


def _read_office_file(data: bytes, findings: Findings) -> None:
    if data.startswith(OLD_OFFICE):
        raise Unreadable(phrase("import-old-office"))
    with refusing_damage():
        content = _office_content(unpack(data))
    if isinstance(content, Pages):
        read_pages(content, findings)
    else:
        read_tabs(content, findings)


def _office_content(parts: dict[str, bytes]) -> Pages | list[Tab]:
    """We walk Word and LibreOffice XML ourselves: libraries leave out text boxes, symbols or tracked insertions."""
    if is_word_file(parts):
        return word_pages(parts)
    if "content.xml" in parts:
        document = OpenDocument(parts)
        return list(document.tabs()) if document.is_spreadsheet else document.pages()
    if any(name.startswith("xl/") for name in parts):
        from senescal_characters._import.formats.excel import excel_tabs  # openpyxl is slow to load

        return excel_tabs(parts)
    raise Unreadable(phrase("import-other-archive"))
