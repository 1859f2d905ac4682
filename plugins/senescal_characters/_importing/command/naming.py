"""Settle what an imported character is called."""

import re
from pathlib import PurePosixPath

from senescal import Refusal, fold, phrase
from senescal_characters._importing.reader.findings import Findings
from senescal_characters._importing.reader.labels import label_of, mentions_a_sheet
from senescal_characters._importing.reader.lines import Cutter
from senescal_characters._importing.reader.plain_text import without_webhooks
from senescal_characters._importing.reader.refusals import Unreadable
from senescal_characters._importing.reader.sections import Sections
from senescal_characters._rules.names import LONGEST_NAME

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
