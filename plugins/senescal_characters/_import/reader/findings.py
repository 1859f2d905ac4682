"""Decide what each entry that a reader finds means, from its name and its section."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from senescal import fold, suggest
from senescal_characters._character import HIGHEST_RATING
from senescal_characters._import.reader import values
from senescal_characters._import.reader.fields import LIVING, Filling
from senescal_characters._import.reader.labels import (
    CURRENT,
    HIGHEST_PATH,
    HUMANITY,
    ITEMS,
    MAGIC,
    MAXIMUM,
    Label,
    is_a_title,
    is_an_open_pair,
    is_magic,
    is_morality,
    is_qualified,
    label_of,
    may_be_a_power,
    mentions_a_sheet,
    names_a_path,
    names_a_road,
)
from senescal_characters._import.reader.refusals import too_much
from senescal_characters._import.reader.sections import label_under
from senescal_characters._import.reader.values import item_of
from senescal_characters._lore import TRAITS, exact_trait, matching_traits, near_trait, squeeze
from senescal_characters._sheet.draft import (
    DETAILS,
    LISTED,
    LONGEST_TRAIT_NAME,
    NOTHING,
    NUMBERS,
    OWN,
    OWN_GROUPS,
    bears_shield,
)
from senescal_characters._sheet.edits import LONGEST_DETAIL
from senescal_characters._traits import own_trait

MOST_UNKNOWN_NAMES = 300
_TITLE_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,'’\"“”«»-]){1,50}")
_PRIORITY = re.compile(r"(?>(?:[\W\d]|(?:primar|secundar|secondar|terciar|tertiar)\w++|puntos|points|dots)*)")
_JOINING_WORDS = ("a", "de", "of", "del", "en", "in", "at", "el", "la", "the", "por", "con")
_WHOLE_GROUP = re.compile(r"\b(?:tod[oa]s|demas|resto|cada|elegir|all|every|each|rest|others|choice)\b")
_HUMANITY = ("humanidad", "humanity")
_OWN_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’/-])+")
_ROAD_AND_RATING = re.compile(rf"([^\W\d_].*?)(?:[ :,(-]+({values.VALUE})\)?)?")
_UNMARKED_BOX = re.compile(rf"[-−–+\d\s()\[\]_:.oO{values.EMPTY}]*")


# These three wait in `Findings` until the whole sheet has been read, since later lines may settle them.


class Stranger(NamedTuple):
    """An unknown name with a rating and no heading above it, such as `Herbolaria 2`."""

    name: str
    value: str
    specialties: str
    quote: str


class Level(NamedTuple):
    """A power's level, as in `Obfuscate 1: Cloak of Shadows`. With `rates`, it is the rating if no other is given."""

    key: str
    dots: int
    quote: str
    rates: bool


class UnplacedPath(NamedTuple):
    """A `Senda` that may be a morality or magic. `labelled` says that it was written as `Senda: …`."""

    name: str
    value: str
    section: str
    labelled: bool


class Findings(Filling):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.complete = False
        """True if the sheet lists every trait, so that the character lacks any that it leaves out."""
        self._unknown_names = 0
        self._title = self._last_trait = ""
        self._columns: dict[int, list[Stranger | str]] = {}
        self._levels: list[Level] = []
        self._paths: list[UnplacedPath] = []

    def label_of(self, name: str) -> Label | None:
        return label_of(name)

    @property
    def has_traits(self) -> bool:
        return any(trait.key in TRAITS for trait in self.draft.ratings)

    def pass_over(self, text: str, *, may_be_the_name: bool = True) -> None:
        """Text that is no entry. At the top of a sheet it may be a title, or the character's name."""
        at_the_top = not (self.strict or self.draft.ratings)
        if at_the_top and is_a_title(text):
            return
        if at_the_top and mentions_a_sheet(text) and (living := LIVING.search(fold(text))):
            self.hint("kind", living[0])
        elif at_the_top and may_be_the_name and not (self._title or self.unread or mentions_a_sheet(text)):
            self._title = text if _TITLE_NAME.fullmatch(text) and len(text.split()) <= 6 else ""
        self.skip(text)

    def name_after_title(self) -> None:
        self.draft.name = self._title
        self.unread = [each for each in self.unread if each.quote != self._title]

    def heading(self, label: Label, name: str, annotated: str = "") -> None:
        """`annotated` is the whole heading, if it says more than its name."""
        extra = fold(annotated[len(name) :])
        is_a_budget = label.key in ("attribute", "virtue", *OWN_GROUPS) and _PRIORITY.fullmatch(extra)
        # `Mentales (3)` says how many dots they share, but `Mentales 3` may rate each.
        if annotated and (not is_a_budget or values.whole(extra.strip(" :")) in range(HIGHEST_PATH + 1)):
            self.skip(annotated)
        if not self.strict:
            self._heading = name if label.key in ITEMS else ""

    def item(self, section: str, text: str) -> None:
        """Take a path, a power, a Merit, a Flaw or a piece of gear. One with no points is kept as a note."""
        if section == "paths":
            text = re.sub(r"(?i)^\W*+(?:senda|path) ?: ?", "", text)
        if fold(text).strip(" .") in NOTHING:
            return
        item = item_of(section, text)
        label = item and label_of(item.name)
        if section == "sums":
            self.skip(text)
        elif section == "powers" and item and label and label.group == "discipline":
            self.level(label.key, str(item.points), text, rates=False)
        elif section == "powers" or not item:
            self.note(text)
        elif label and label.role == "trait":
            self.skip(text)
        elif not item.points and item.field in LISTED.values():
            self.note(text if item.remark else item.name)
        else:
            self._list(item)
            self.note(text if item.remark else "")

    def level(self, key: str, value: str, text: str, *, rates: bool) -> None:
        if (dots := values.whole(value)) is None:
            self.skip(text)
        else:
            self._levels.append(Level(key, dots, text, rates))
            self.note(text)

    def entry(self, name: str, value: str, *, section: str = "", specialties: str = "", column: int = 0) -> None:
        """Take a name and what stands beside it, or else list them as not understood."""
        label = label_under(section, self.label_of(name), value)
        quote = " ".join(filter(None, (name, specialties and f"({specialties})", value)))
        if label:
            self._columns.setdefault(column, []).append(label.group)
        if (
            values.is_blank(value)
            and not (specialties and (self.strict or (label and label.role == "trait")))
            and not names_a_road(name)
        ):
            self._blank(label, name, quote)
        elif (shield := bears_shield(f"{name} {value}")) is not None:
            self.draft.shield = shield
        elif label and label.key == "awareness" and section == "virtue":
            self.skip(quote, TRAITS["conscience"].name(self.language))
        elif not label or label.role == "heading":
            self._unknown(name, value, section, specialties, quote, column)
        elif not self._known(label, name, value, section, specialties):
            self.skip(quote)
        if label:
            self._last_trait = label.key

    def finish(self) -> None:
        self._settle_levels()
        self._settle_paths()
        for column in self._columns.values():
            for stranger, group in _with_their_groups(column):
                self._own_trait(stranger, "" if group == "discipline" and may_be_a_power(stranger.name) else group)
        super().finish()
        if self._title and fold(self._title) == fold(self.draft.name):
            self.name_after_title()

    def _settle_levels(self) -> None:
        for level in sorted(self._levels, key=lambda each: -each.dots):
            trait = TRAITS[level.key]
            if level.rates and trait not in self.draft.ratings:
                self.draft.rate(trait, level.dots, self.language)
            elif level.dots > self.draft.ratings.get(trait, 0):
                self.skip(level.quote)

    def _settle_paths(self) -> None:
        magic = max(self.draft.ratings.get(TRAITS[key], 0) for key in MAGIC)
        for name, value, section, labelled in self._paths:
            has_a_road = TRAITS["humanity"] in self.draft.ratings
            if (magic or section == "discipline") and (has_a_road or section == "discipline" or is_magic(name)):
                self.item("paths", f"{name} {value}")
            elif labelled and not (magic or has_a_road or is_magic(name)):
                self._rate_road(name, value)
            else:
                self.skip(f"{name} {value}")

    def _blank(self, label: Label | None, name: str, quote: str) -> None:
        """List an Attribute or a Discipline that has no rating, since it should have one. A blank Ability is normal."""
        if label and label.group in ("attribute", "discipline"):
            self.skip(name)

    def _known(self, label: Label, name: str, value: str, section: str, specialties: str) -> bool:
        if label == HUMANITY:
            return self._road(name, value, section, specialties)
        if label.role == "trait":
            if label.key == "willpower" and is_qualified(name, MAXIMUM) and values.whole(value) == HIGHEST_RATING:
                return False  # "Willpower max 10" may only say where the scale ends
            if label.group == "virtue" and is_an_open_pair(name) and values.is_value(value):
                if (chosen := label_of(specialties)) and chosen.group == "virtue":
                    return self.rate(TRAITS[chosen.key], value)
                self.draft.assumed.add(label.key)
            return self.rate(TRAITS[label.key], value, specialties)
        if label.role == "health":
            return bool(_UNMARKED_BOX.fullmatch(value))
        if label.role == "number":
            return self._count(label.key, name, value, section, specialties)
        if label.role == "foreign":
            return False
        if not self.strict and (label.role == "aside" or (label.key in DETAILS and len(value) > LONGEST_DETAIL)):
            if label.key == "domitor" and fold(value) not in NOTHING:
                self.hint("kind", "ghoul")
            self.note(value, name)
            return True
        return self._text(label.key, " ".join(value.split()))

    def _count(self, field: str, name: str, value: str, section: str, specialties: str) -> bool:
        if specialties:
            self.skip(f"{name} ({specialties})")
        if field == "generation":
            return self._generation(value, section)
        if field in ("blood", "pool"):
            # Beside Thaumaturgy, "Sangre 3" may be its path.
            beside_magic = self._last_trait in MAGIC or (
                section == "discipline" and TRAITS["thaumaturgy"] in self.draft.ratings
            )
            small = 0 < (values.whole(value) or 0) <= HIGHEST_PATH
            if beside_magic and small and squeeze(name) in ("sangre", "blood") and not self.strict:
                return False
            self._blood_quotes.append(f"{name} {value}")
            if not self.strict and is_qualified(name, CURRENT + MAXIMUM):
                field = "held" if field == "blood" else "most"
        return self._number(field, value)

    def _unknown(self, name: str, value: str, section: str, specialties: str, quote: str, column: int) -> None:
        """An unknown name becomes a trait only if it is declared (`Disciplina Valeren`) or stands in a known group."""
        declared, bare = declaration(name)
        rating = values.whole(value.removesuffix("/5"))
        if rating == 0 and (declared or section in (*OWN_GROUPS, *ITEMS)) and is_own_name(bare) and not specialties:
            return
        self._unknown_names += 1
        if self._unknown_names > MOST_UNKNOWN_NAMES:
            raise too_much()
        stranger = Stranger(bare, value, specialties, quote)
        if declared in ITEMS or section in ITEMS:
            self.item(declared or section, quote.partition(" ")[2] if declared else quote)
        elif rating is None or rating > HIGHEST_RATING:
            self.skip(quote)
        elif not declared and (names_a_path(name) or (self._last_trait in MAGIC and is_magic(name))):
            self._unplaced(name, value, section, specialties, labelled=False)
        elif not is_own_name(bare):
            self.skip(quote)
        elif not declared and ((near := self._near(name)) or section in ("attribute", "virtue", "doubtful")):
            self.skip(quote, near)
        elif declared or section in OWN_GROUPS:
            self._own_trait(stranger, declared or section)
        else:
            self._columns.setdefault(column, []).append(stranger)

    def _own_trait(self, stranger: Stranger, group: str) -> None:
        name = stranger.name.capitalize() if stranger.name.isupper() else stranger.name[0].upper() + stranger.name[1:]
        trait = group and (exact_trait(name) or own_trait(name, OWN_GROUPS[group]))
        if not (trait and self.rate(trait, stranger.value, stranger.specialties)):
            self.skip(stranger.quote)

    def _near(self, name: str) -> str:
        if trait := near_trait(name) or next(iter(matching_traits(name)), None):
            return trait.name(self.language)
        return near_field(name)

    def _road(self, name: str, value: str, section: str, bracketed: str) -> bool:
        """Reads `Humanidad 6`, `Camino de los Reyes 6` and `Camino: Reyes 6`."""
        plain = squeeze(name) in _HUMANITY
        road = next(filter(names_a_road, map(str.strip, name.split("/"))), "")
        if not (values.is_value(value) or values.is_blank(value)):
            both = _ROAD_AND_RATING.fullmatch(value) if len(value) <= LONGEST_DETAIL else None
            if not both or road or (plain and not names_a_road(both[1])) or re.search(r"\d", both[1]):
                return False
            road, value = both[1], both[2] or ""
        elif bracketed and not road and (not plain or names_a_road(bracketed) or is_morality(bracketed)):
            road, bracketed = bracketed, ""
        if road and squeeze(name) in ("senda", "path"):
            self._unplaced(road, value, section, bracketed, labelled=True)
            return True
        return self._rate_road(road, value, bracketed)

    def _unplaced(self, name: str, value: str, section: str, specialties: str, *, labelled: bool) -> None:
        """A `Senda` is the Road if it is rated over 5 or has a morality's name. Otherwise it waits for `finish`."""
        high = (values.whole(value) or 0) > HIGHEST_PATH
        if high or (is_morality(name) and section != "discipline") or not (value or is_magic(name)):
            if not self._rate_road(name, value, specialties):
                self.skip(f"{name} {value}")
        else:
            self._path(f"{name} ({specialties})" if specialties else name, value, section, labelled=labelled)

    def _path(self, name: str, value: str, section: str, *, labelled: bool) -> None:
        self._paths.append(UnplacedPath(name, value, section, labelled))


def declaration(name: str) -> tuple[str, str]:
    """Parts `Disciplina Valeren` or `Mérito Ambidiestro` into a section and a name. The section may be empty."""
    first, _, rest = name.partition(" ")
    section = OWN.get(fold(first)) or LISTED.get(fold(first))
    return (section, rest) if section and rest else ("", name)


def near_field(name: str) -> str:
    near = suggest(name, [word for word in NUMBERS if len(word) > 3]) or ""
    return near.capitalize().replace("Generacion", "Generación")


def is_own_name(name: str) -> bool:
    """A phrase that happens to end before a number, as in `Dos a elegir a 3`, is none."""
    words = fold(name).split()
    fits = len(name) <= LONGEST_TRAIT_NAME and 0 < len(words) <= 4 and words[-1] not in _JOINING_WORDS
    return fits and bool(_OWN_NAME.fullmatch(name)) and len(squeeze(name)) > 1 and not _WHOLE_GROUP.search(fold(name))


def _with_their_groups(column: list[Stranger | str]) -> Iterator[tuple[Stranger, str]]:
    """Guess each unknown trait's group from its neighbours: one between two Abilities is an Ability.

    In `column`, a string is the group of a known trait. If the neighbours differ, the group is empty.
    """
    runs = [list(run) for _, run in groupby(["", *column, ""], lambda each: isinstance(each, str))]
    for above, run, below in zip(runs[::2], runs[1::2], runs[2::2], strict=False):
        group = str(below[0]) if above[-1] == below[0] and below[0] in OWN_GROUPS else ""
        yield from ((each, group) for each in run if isinstance(each, Stranger))
