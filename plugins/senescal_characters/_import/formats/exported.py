"""Our own file, written and read. People keep these, so every version stays readable."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from senescal import Refusal, fold, phrase
from senescal_characters._character import Character, Kind, Points
from senescal_characters._import.formats.any_json import Document, text_of
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.refusals import Unreadable, too_much
from senescal_characters._lore import TRAITS, exact_trait
from senescal_characters._sheet.draft import DETAILS, KINDS, LISTS
from senescal_characters._sheet.edits import LONGEST_DETAIL
from senescal_characters._traits import Group, Trait, key_of

FORMAT = "senescal-sheet"
VERSION = 1
MOST_TRAITS = 500
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Name = Annotated[str, Field(max_length=LONGEST_DETAIL, pattern=r"^[^\n\t]+$")]
_ByName = Annotated[dict[_Name, _Count], Field(max_length=MOST_TRAITS)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True, allow_inf_nan=False)


class _OwnTrait(_Part):
    name: _Name
    group: Group = "ability"


class _Status(_Part):
    blood: Points | None = None
    vitae: Points | None = None
    willpower: _Count | None = None
    bashing: _Count = 0
    lethal: _Count = 0
    aggravated: _Count = 0
    boosts: dict[str, _Count] = {}
    spent: dict[_Name, _Count] = {}
    torpor: bool = False
    dead: bool = False
    experience: _Count = 0


class _Sheet(_Part):
    """The file format. It is separate from `Character`, so that changing the record cannot change it by accident."""

    format: str
    version: int
    name: str = ""
    kind: Kind = "vampire"
    generation: _Count = 12
    traits: dict[str, _Count] = {}
    own_traits: dict[str, _OwnTrait] = {}
    specialties: dict[str, list[str]] = {}
    details: dict[str, str] = {}
    # Older exports lack these four and `shield`. They must still open, so every field keeps a default.
    merits: _ByName = {}
    flaws: _ByName = {}
    paths: _ByName = {}
    rituals: _ByName = {}
    gear: _ByName = {}
    notes: str = ""
    weapon: str = ""
    armour: str = ""
    shield: bool = False
    boxes: _Count = 7
    wake_cost: _Count = 1
    status: _Status = Field(default_factory=_Status)


def export(character: Character) -> bytes:
    status = character.model_dump(include=set(_Status.model_fields))
    fields = character.model_dump(include=set(_Sheet.model_fields))
    sheet = _Sheet.model_validate(fields | {"format": FORMAT, "version": VERSION, "status": status})
    return sheet.model_dump_json(indent=2).encode() + b"\n"


def is_exported(document: Document) -> bool:
    return document.get("format") == FORMAT


def read_exported(document: Document, findings: Findings) -> None:
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(phrase("import-newer-version", version=str(version)[:9], known=VERSION))
    # People edit these files, and write the kind as they would type it.
    if kind := KINDS.get(fold(text_of(document.get("kind"))[:LONGEST_DETAIL]).strip(".")):
        document = document | {"kind": kind}
    try:
        sheet = _Sheet.model_validate(document)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(phrase("import-bad-field", field=field[:60])) from None
    if sheet.version != VERSION:
        raise Refusal(phrase("import-bad-field", field="version"))
    if max(len(sheet.traits), len(sheet.specialties)) > MOST_TRAITS:
        raise too_much()
    draft, status, findings.complete = findings.draft, sheet.status, True
    for name in ("name", "kind", "generation", "notes", "weapon", "armour", "shield", "boxes", "wake_cost"):
        setattr(draft, name, getattr(sheet, name))
    for name in ("blood", "vitae", "willpower", "dead", "experience"):
        setattr(draft, name, getattr(status, name))
    draft.torpor = status.torpor and sheet.kind == "vampire"
    draft.wounds = {"bashing": status.bashing, "lethal": status.lethal, "aggravated": status.aggravated}
    draft.details = {key: text for key, text in sheet.details.items() if key in DETAILS}
    draft.lists = {name: getattr(sheet, name) for name in LISTS}
    # Older exports, which people keep, have no `gear` field. That does not mean that nothing is carried.
    if "gear" in sheet.model_fields_set:
        draft.gear = {name: count for name, count in sheet.gear.items() if count}
    draft.spent = {key: gone for key, gone in status.spent.items() if key in sheet.own_traits}
    draft.boosts = {key: dots for key, dots in status.boosts.items() if key in TRAITS}
    _read_traits(sheet, findings)
    unknown = [sheet.model_extra, status.model_extra, {k: v for k, v in sheet.details.items() if k not in DETAILS}]
    for fields in [*unknown, {key: dots for key, dots in status.boosts.items() if key not in TRAITS}]:
        for key, value in (fields or {}).items():
            findings.skip(f"{key} {text_of(value)}")


def _read_traits(sheet: _Sheet, findings: Findings) -> None:
    for key, rating in sheet.traits.items():
        if trait := _trait(sheet, key):
            findings.draft.rate(trait, rating, findings.language)
        else:
            findings.skip(f"{key} {rating}")
    for key, specialties in sheet.specialties.items():
        if trait := _trait(sheet, key):
            findings.draft.specialties[trait] = specialties
        else:
            findings.skip(f"{key} ({', '.join(specialties)})")


def _trait(sheet: _Sheet, key: str) -> Trait | None:
    if not (own := sheet.own_traits.get(key)) or not key_of(own.name):
        return TRAITS.get(key)
    # A later release may come to know a trait that was the sheet's own.
    is_usable = key and key == key_of(key) and key not in TRAITS  # A plugin's trait has its English name as its key.
    return exact_trait(own.name) or Trait((own.name,), own.group, key=key if is_usable else "")
