"""Read the save file of the Spanish web sheet (Kel-hendros/v20-character-sheets): each field of its form, by id."""

import re

from senescal import fold, phrase
from senescal_characters._importing.documents import Document, text_of
from senescal_characters._importing.findings import Findings
from senescal_characters._importing.labels import NOTES, label_of, squeeze
from senescal_characters._importing.refusals import too_much
from senescal_characters._importing.values import whole
from senescal_characters._rules.character import DamageKind
from senescal_characters._rules.generations import GENERATIONS, USUAL

MOST_FIELDS = 2000
_MOST_BLOOD = 30
_WOUNDS: dict[int | None, DamageKind] = {1: "bashing", 2: "lethal", 3: "aggravated"}
_SLOT = re.compile(r"(disciplina|trasfondo|merito|defecto|virtue)\d{1,3}")
_SECTIONS = {"disciplina": "discipline", "trasfondo": "background"}
_NOTED = {"merito": "Mérito", "defecto": "Defecto"}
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
            findings.entry(_RENAMED.get(name, name.capitalize()), value)
        elif value:
            findings.skip(f"{key} {value}")
    _settle_blood(whole(fields.get("generacion", "")), findings)


def _settle_blood(generation: int | None, findings: Findings) -> None:
    """The field starts at 0, and the page sets it to one less than the pool each time it loads."""
    pool = GENERATIONS.get(generation or 0, GENERATIONS[USUAL]).blood_pool
    if (blood := findings.draft.blood) is not None and blood in (0, min(pool, _MOST_BLOOD) - 1):
        findings.draft.blood = None
        findings.remark(phrase("import-web-blood", blood=blood))


def _slot(slot: re.Match[str], name: str, rating: str, findings: Findings) -> None:
    """A row where the player writes or picks the name."""
    if slot[1] == "virtue":
        chosen = fold(name).startswith(("convic", "instin"))
        findings.entry(name if chosen else _VIRTUES.get(slot[0], slot[0]), rating, section="virtue")
    elif slot[1] in _NOTED:
        findings.note(name and f"{name} {rating}", _NOTED[slot[1]] if name else "")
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
