"""Read the fields of a PDF form, such as MrGone's fillable sheets."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from senescal import phrase
from senescal_characters._character import DamageKind
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.labels import LONGEST_LABEL, label_of, mentions_a_path
from senescal_characters._import.reader.refusals import Unreadable
from senescal_characters._lore import TRAITS, exact_trait, squeeze


@dataclass
class Form:
    printed: str
    """The first page's own text."""
    texts: dict[str, str] = field(default_factory=dict)
    boxes: dict[str, bool] = field(default_factory=dict)

    def take(self, name: str) -> str:
        return self.texts.pop(name, "")

    def take_ticks(self, names: list[str]) -> list[bool]:
        return [self.boxes.pop(name, False) for name in names]


# Where MrGone's fillable sheets keep each value.
# A trait's name is printed on the page and is in no field, so only the order of the boxes says whose they are.


class Edition(NamedTuple):
    name: str
    clan_field: str
    signs: tuple[str, ...]
    """Words that, printed together, tell its page from any other edition's."""
    abilities: tuple[str, ...]


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


def _numbered(prefix: str, first: int, last: int, suffix: str = "") -> list[str]:
    return [f"{prefix}{number}{suffix}" for number in range(first, last + 1)]


def _dots(first: int, row: int = 0, suffix: str = "") -> list[str]:
    """The nine boxes of a row, in the block that starts at box `first`."""
    start = first + 8 * row
    return [*_numbered("dot", start, start + 7, suffix), f"dot{start + 7}{suffix}a"]


_TALENTS = "Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation, Leadership"
EDITIONS = (
    Edition(
        "V20",
        "Clan",
        ("awareness", "firearms", "larceny", "technology"),
        _names(f"""{_TALENTS}, Streetwise, Subterfuge,
            Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance, Stealth, Survival,
            Academics, Computer, Finance, Investigation, Law, Medicine, Occult, Politics, Science, Technology"""),
    ),
    Edition(
        "V20 Dark Ages",
        "clan",
        ("awareness", "archery", "enigmas", "seneschal"),
        _names(f"""{_TALENTS}, Legerdemain, Subterfuge,
            Animal Ken, Archery, Commerce, Crafts, Etiquette, Melee, Performance, Ride, Stealth, Survival,
            Academics, Enigmas, Hearth Wisdom, Investigation, Law, Medicine, Occult, Politics, Seneschal, Theology"""),
    ),
)
ATTRIBUTES = _names("Strength, Dexterity, Stamina, Charisma, Manipulation, Appearance, Perception, Intelligence, Wits")
FIRST_ATTRIBUTE, FIRST_ABILITY = 1, 73
WRITTEN_ROWS = (
    *(("ability", f"abilities{31 + column}", _dots(145 + 80 * column, suffix="q")) for column in range(3)),
    *(("discipline", f"disciplines{row + 1}", _dots(313, row)) for row in range(6)),
    *(("background", f"back{row + 1}", _dots(361, row)) for row in range(6)),
)
"""The rows that the player names: the section, the name's field and the boxes."""
VIRTUES = (
    (("conscience", "conviction"), "virtue1", _numbered("dot", 409, 413)),
    (("self_control", "instinct"), "virtue2", _numbered("dot", 414, 418)),
    (("courage",), "virtue3", _numbered("dot", 419, 423)),
)
COME_TICKED = {*(_dots(FIRST_ATTRIBUTE, row)[0] for row in range(len(ATTRIBUTES))), *(row[0] for *_, row in VIRTUES)}
ROAD, ROAD_DOTS = "pathofenlight", _numbered("hdot", 1, 10)
WILLPOWER_DOTS, WILLPOWER_POINTS = _numbered("willdot", 1, 10), _numbered("check", 1, 10)
BLOOD_POINTS = _numbered("check", 11, 60)
HEALTH = _numbered("health", 1, 7)
FREE_LINES = ["misctitle", *_numbered("misc", 1, 13)]
PLACEHOLDER = "[Type Here]"
LABELS = {
    **{name: name.capitalize() for name in _names("name, player, chronicle, nature, demeanor, concept, sire")},
    "Clan": "Clan",
    "clan": "Clan",
    "gen": "Generation",
    "weakness": "Weakness",
    "experience": "Experience",
    "ppt": "Blood per turn",
}
NOTED = {"bearing1": "Bearing", "bearing2": "Bearing modifier", "exp1": "Total experience", "exp2": "Spent experience"}


_WOUNDS: dict[str, DamageKind] = {"/": "bashing", "X": "lethal", "*": "aggravated"}
_TITLES = {
    **dict.fromkeys(("merits", "meritos"), "merits"),
    **dict.fromkeys(("flaws", "defectos"), "flaws"),
    **dict.fromkeys(("othertraits", "otrosrasgos"), "ability"),
}
_RATED_LINE = re.compile(r"([^\W\d_][^\d(]*?)[ :(-]+([1-9]) ?(?:pts?\.?)?\)?")
_PRINTS_ABILITIES = re.compile("brawl|pelea|briga|bagarre")


def read_form(form: Form, findings: Findings) -> None:
    """Each field is taken out of the form as it is read, and what remains is listed as not understood."""
    form.texts = {name: "" if text == PLACEHOLDER else text for name, text in form.texts.items()}
    ticked = {name for name, on in form.boxes.items() if on}
    if "disciplines1" in form.texts and {"dot1", "dot409", "willdot1"} <= form.boxes.keys():
        if not any(form.texts.values()) and ticked <= COME_TICKED:
            raise Unreadable(phrase("import-pdf-blank"))
        _read_mrgone(form, findings)
    elif ticked:  # nothing says which trait a box belongs to
        raise Unreadable(phrase("import-pdf-other-form"))
    else:
        for name in filter(label_of, [name for name, text in form.texts.items() if text]):
            findings.entry(name, form.take(name))
    for name, text in form.texts.items():
        if text:
            findings.skip(f"{name}: {text}")
    if unplaced := [name for name, on in form.boxes.items() if on]:
        findings.remark(phrase("import-pdf-other-ticks", count=len(unplaced)))


def _read_mrgone(form: Form, findings: Findings) -> None:
    blocks = (
        ("attribute", "attrib", FIRST_ATTRIBUTE, ATTRIBUTES),
        ("ability", "abilities", FIRST_ABILITY, _edition(form, findings).abilities),
    )
    for name, label in LABELS.items():
        findings.entry(label, form.take(name))
    for section, prefix, first, names in blocks:
        for row, name in enumerate(names):
            _row(name, form.take_ticks(_dots(first, row)), findings, section, form.take(f"{prefix}{row + 1}"))
    for section, name, boxes in WRITTEN_ROWS:
        _written_row(form.take(name) or "?", form.take_ticks(boxes), findings, section)
    for keys, name, boxes in VIRTUES:
        _virtue(keys, form.take(name), form.take_ticks(boxes), findings)
    _row("Humanity", form.take_ticks(ROAD_DOTS), findings, "", form.take(ROAD))
    _row("Willpower", form.take_ticks(WILLPOWER_DOTS), findings)
    _status(form, findings)
    for name, heading in NOTED.items():
        if text := form.take(name):
            findings.note(text, heading)
    _free_box(list(filter(None, map(form.take, FREE_LINES))), findings)


def _free_box(lines: list[str], findings: Findings) -> None:
    """Read the free lines. `Cojo 3` is taken only under a title such as `Defectos`; all else becomes notes."""
    title, notes = "", []
    for line in lines:
        rated = _RATED_LINE.fullmatch(line) if len(line) <= LONGEST_LABEL else None
        if squeeze(line) in _TITLES:
            title = _TITLES[squeeze(line)]
        elif rated and title == "ability":
            _written_row(rated[1], [True] * int(rated[2]), findings, title)
        elif rated and title:
            findings.hold(title, rated[1], rated[2])
        else:
            title = ""  # it may be a title of the player's own
            notes.append(line)
    if notes:
        findings.note("\n".join(notes), "Notas" if findings.language == "es" else "Notes")


def _edition(form: Form, findings: Findings) -> Edition:
    printed = squeeze(form.printed)
    for edition in EDITIONS:
        if all(sign in printed for sign in edition.signs):
            findings.remark(phrase("import-pdf-edition", edition=edition.name))
            return edition
    likely = next((edition for edition in EDITIONS if edition.clan_field in form.texts), None)
    # Other editions and translations have the same fields, with other Abilities printed beside them.
    if not likely or _PRINTS_ABILITIES.search(printed):
        raise Unreadable(phrase("import-pdf-other-form"))
    findings.remark(phrase("import-pdf-edition-assumed", edition=likely.name))
    return likely


def _rating(name: str, ticks: list[bool], findings: Findings) -> str:
    """The number of ticked dots. A row with a gap, such as `●○●`, could mean 2 or 3, so it is listed and not read."""
    if all(ticks[: sum(ticks)]):
        return str(sum(ticks) or "")
    findings.skip(f"{name} {''.join('●' if on else '○' for on in ticks)}")
    return ""


def _row(name: str, ticks: list[bool], findings: Findings, section: str = "", specialties: str = "") -> None:
    rating = _rating(name, ticks, findings)
    if section == "attribute" and not any(ticks):
        rating = "0"  # its first dot came ticked, so it was cleared on purpose
    findings.entry(name, rating, section=section, specialties=specialties)


def _written_row(written: str, ticks: list[bool], findings: Findings, section: str) -> None:
    name, _, specialties = (part.strip(" )") for part in written.partition("("))
    if not any(ticks):
        if written != "?":
            findings.skip(written)
    elif section == "discipline" and mentions_a_path(name):
        findings.hold("paths", written, _rating(written, ticks, findings))
    elif (label := label_of(name)) and not (exact_trait(name) or label.key == "generation"):
        findings.skip(f"{written} {sum(ticks)}")  # `Blood` in such a row is not the blood pool
    else:
        _row(name, ticks, findings, section, specialties)


def _virtue(keys: tuple[str, ...], written: str, ticks: list[bool], findings: Findings) -> None:
    """The blank beside a Virtue is for a specialty, but a player may write `Conviction` there to choose that one."""
    chosen = exact_trait(written)
    if chosen and chosen.key in keys:
        written = ""
    else:
        chosen = TRAITS[keys[0]]
        if len(keys) > 1:
            findings.draft.assumed.add(chosen.key)
    _row(chosen.name("en"), ticks, findings, "virtue", written)


def _status(form: Form, findings: Findings) -> None:
    if blood := sum(form.take_ticks(BLOOD_POINTS)):
        findings.draft.blood = blood
        findings.remark(phrase("import-pdf-blood", count=blood))
    if willpower := sum(form.take_ticks(WILLPOWER_POINTS)):
        findings.draft.willpower = willpower
        findings.remark(phrase("import-pdf-willpower", count=willpower))
    for name in HEALTH:
        if kind := _WOUNDS.get(form.texts.get(name, "").upper()):
            form.take(name)
            wounds = findings.draft.wounds = findings.draft.wounds or {}
            wounds[kind] = wounds.get(kind, 0) + 1
