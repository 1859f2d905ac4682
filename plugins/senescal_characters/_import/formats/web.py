"""Read the save file of the Spanish web sheet (Kel-hendros/v20-character-sheets): each field of its form, by id."""

import re

from senescal import fold, phrase
from senescal_characters._character import GENERATIONS, USUAL_GENERATION, DamageKind
from senescal_characters._import.formats.any_json import Document, text_of
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.labels import NOTES, label_of, mentions_a_path
from senescal_characters._import.reader.refusals import too_much
from senescal_characters._import.reader.values import whole
from senescal_characters._lore import squeeze
from senescal_characters._sheet.draft import KINDS

MOST_FIELDS = 2000
_MOST_BLOOD = 30
_WOUNDS: dict[int | None, DamageKind] = {1: "bashing", 2: "lethal", 3: "aggravated"}
_SLOT = re.compile(r"(disciplina|trasfondo|merito|defecto|virtue)\d{1,3}")
_SECTIONS = {"disciplina": "discipline", "trasfondo": "background"}
_LISTS = {"merito": "merits", "defecto": "flaws"}
_VIRTUES = {"virtue1": "Conciencia", "virtue2": "Autocontrol", "virtue3": "Coraje"}
_RENAMED = {"voluntadperm": "Fuerza de Voluntad", "voluntadtemp": "Voluntad actual", "blood": "Sangre"}
_UNSET_AT_ZERO = re.compile(r"humanidad|voluntad|voluntadperm|virtue\d")
# The dice roller, the logo and the link to Discord.
_OF_THE_PAGE = re.compile(r"discord|header-logo|dice|difficulty|penalizador|specialty|willpower$|.*webhook")


def is_web_sheet(document: Document) -> bool:
    return any(key.lower().endswith("-value") for key in document)


def read_web_sheet(document: Document, findings: Findings) -> None:
    if len(document) > MOST_FIELDS:
        raise too_much()
    fields = {key.strip().lower(): text_of(value) for key, value in document.items()}
    _settle_kind(fields, findings)
    for key, value in fields.items():
        name = key.removesuffix("-value")
        label = label_of(name)
        if _OF_THE_PAGE.match(key) or (value == "0" and _UNSET_AT_ZERO.fullmatch(name)):
            continue
        if slot := _SLOT.fullmatch(name):
            if key != name or f"{name}-value" not in fields:
                _slot(slot, fields.get(name, ""), fields.get(f"{name}-value", ""), findings)
        elif label and label.role == "health":
            _box(name, value, findings)
        elif label == NOTES:
            findings.note(value, name.capitalize())
        elif label or name in _RENAMED or key != name:
            findings.entry(_RENAMED.get(name, name.capitalize()), value, section="" if label else "ability")
        elif value:
            findings.skip(f"{key} {value}")
    _settle_blood(whole(fields.get("generacion", "")), findings)


def _settle_kind(fields: dict[str, str], findings: Findings) -> None:
    """The page has no field for the kind, so players write `Ghoul` or `Ghoul Ventrue` as the clan or the Generation."""
    for key in ("clan", "generacion"):
        words = re.findall(r"\w+", fields.get(key, ""))
        if said := next((word for word in words if KINDS.get(fold(word)) in ("ghoul", "mortal")), None):
            findings.draft.kind = KINDS[fold(said)]
            fields[key] = " ".join(word for word in words if word != said)
    if findings.draft.kind == "ghoul" and "blood-value" in fields:
        fields["vitae-value"] = fields.pop("blood-value")


def _settle_blood(generation: int | None, findings: Findings) -> None:
    """Ignore a blood of 0, or of one less than the pool: the page writes those itself, whatever the character has."""
    pool = GENERATIONS.get(generation or 0, GENERATIONS[USUAL_GENERATION]).blood_pool
    field = "vitae" if findings.draft.kind == "ghoul" else "blood"
    if (blood := getattr(findings.draft, field)) in (0, min(pool, _MOST_BLOOD) - 1):
        setattr(findings.draft, field, None)
        findings.remark(phrase("import-web-blood", blood=blood))


def _slot(slot: re.Match[str], name: str, rating: str, findings: Findings) -> None:
    """A row where the player writes or picks the name."""
    if slot[1] == "virtue":
        chosen = fold(name).startswith(("convic", "instin"))
        findings.entry(name if chosen else _VIRTUES.get(slot[0], slot[0]), rating, section="virtue")
    elif slot[1] in _LISTS:
        findings.hold(_LISTS[slot[1]], name, rating)
    elif slot[1] == "disciplina" and mentions_a_path(name):
        findings.hold("paths", name, rating)
    elif squeeze(name[:100]):
        title, _, specialties = name.partition("(")
        findings.entry(title.strip(), rating, section=_SECTIONS[slot[1]], specialties=specialties.rstrip(")"))
    elif rating and whole(rating) != 0:
        findings.skip(f"{slot[0]} {rating}")


def _box(name: str, value: str, findings: Findings) -> None:
    wounds = findings.draft.wounds = findings.draft.wounds or {}
    if kind := _WOUNDS.get(whole(value)):
        wounds[kind] = wounds.get(kind, 0) + 1
    elif value and whole(value) != 0:
        findings.skip(f"{name} {value}")
