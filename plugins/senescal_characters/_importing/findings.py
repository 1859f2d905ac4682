"""Gather what a reader finds: a draft, and an account of all that did not go into it."""

import re
from typing import NamedTuple, cast

from senescal import Refusal, Text, fold, phrase, suggest
from senescal_characters._importing import values
from senescal_characters._importing.cleaning import tidy, without_webhooks
from senescal_characters._importing.labels import HUMANITY, Label, label_of, names_a_road, squeeze
from senescal_characters._importing.refusals import too_much
from senescal_characters._reading import read_amount
from senescal_characters._rules.character import HIGHEST_RATING, LIVING_BLOOD, PENALTIES, DamageKind
from senescal_characters._rules.generations import USUAL
from senescal_characters._rules.traits import TRAITS, Group, Trait, exact_trait, matching_traits, near_trait, own_trait
from senescal_characters._sheets.draft import DETAILS, KINDS, Draft
from senescal_characters._sheets.keywords import LONGEST_TRAIT_NAME, NOTHING, NUMBERS, OWN, bears_shield
from senescal_characters._sheets.writing import LONGEST_DETAIL, LONGEST_NOTES, MOST_SPECIALTIES

MOST_UNKNOWN_NAMES = 300
MOST_GENERATION_DOTS = 5
LONGEST_QUOTE = 60
_JUST_NOTES = ("", "notas", "nota", "notes", "note")
_HUMANITY = ("humanidad", "humanity")
_OWN_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’/-])+")
_ROAD_AND_RATING = re.compile(rf"([^\W\d_].*?)(?:[ :,(-]+({values.VALUE})\)?)?")
_UNMARKED_BOX = re.compile(rf"[-−–+\d\s()\[\]_:.oO{values.EMPTY}]*")


class Unread(NamedTuple):
    quote: str
    suggestion: str = ""


class Findings:
    def __init__(self, language: str) -> None:
        self.language = language
        self.draft = Draft()
        self.unread: list[Unread] = []
        self.remarks: list[Text] = []
        self.noted: list[str] = []
        """The headings whose text went into the notes."""
        self.complete = False
        """True if the sheet lists every trait, so that the character lacks any that it leaves out."""
        self._notes: list[str] = []
        self._heading = ""
        self._generations: list[int] = []
        self._generation_dots: int | None = None
        self._unknown_names = 0

    @property
    def has_traits(self) -> bool:
        return any(trait.key in TRAITS for trait in self.draft.ratings)

    def clean(self, text: str) -> str:
        """All text from outside passes through here."""
        safe = without_webhooks(tidied := tidy(text))
        if safe != tidied:
            self.remark(phrase("import-webhook-dropped"))
        return safe

    def remark(self, text: Text) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def skip(self, quote: str, suggestion: str = "") -> None:
        quote = " ".join(quote[: LONGEST_QUOTE * 4].split())
        self.unread.append(Unread(quote if len(quote) <= LONGEST_QUOTE else quote[:LONGEST_QUOTE] + "…", suggestion))

    def note(self, text: str, heading: str = "") -> None:
        """A heading with no text is kept for the lines that follow, if any do."""
        self._heading = heading or self._heading
        if not (text := text.strip()):
            return
        if self._heading:
            self.noted.append(self._heading.capitalize())
        self._notes.append(text if squeeze(self._heading) in _JUST_NOTES else f"{self._heading}: {text}")
        self._heading = ""

    def entry(self, name: str, value: str, *, section: str = "", specialties: str = "") -> None:
        """Take a name and what stands beside it, or else list them as not understood."""
        label, quote = label_of(name), " ".join(filter(None, (name, specialties and f"({specialties})", value)))
        if values.is_blank(value) and not (specialties and label and label.role == "trait"):
            return
        if (shield := bears_shield(f"{name} {value}")) is not None:
            self.draft.shield = shield
        elif label and label.key == "awareness" and section == "virtue":
            self.skip(quote, TRAITS["conscience"].name(self.language))
        elif not label or label.role == "heading":
            self._unknown(name, value, section, specialties, quote)
        elif not self._known(label, name, value, section, specialties):
            self.skip(quote)

    def rate(self, trait: Trait, value: str, specialties: str = "") -> bool:
        """It returns False if the value cannot be read as a rating."""
        rating = values.whole(value)
        if both := values.pair(value):
            if trait.key == "willpower":
                rating = max(both)
                self._set("willpower", min(both))
            elif both[0] <= both[1] and 5 <= both[1] <= HIGHEST_RATING:
                rating = both[0]
        if rating is not None:
            self.draft.rate(trait, rating, self.language)
        elif not values.is_blank(value):
            return False
        for specialty in filter(None, map(str.strip, re.split("[,;]", specialties))):
            if specialty != str(rating) and not values.is_blank(specialty):
                self._specialty(trait, specialty)
        return True

    def finish(self) -> None:
        """Decide the fields that can be read only once the whole sheet is known."""
        stated = sorted(set(self._generations))
        if len(stated) == 2 and stated[0] <= MOST_GENERATION_DOTS < stated[1]:
            del stated[0]  # the Background, under no heading
        if len(stated) > 1:
            raise Refusal(phrase("rated-twice", name=phrase("label-generation"), first=stated[0], second=stated[1]))
        if stated:
            self.draft.generation = stated[0]
        elif self._generation_dots:
            self.draft.generation = USUAL - self._generation_dots
            self.remark(phrase("import-generation-from-dots", dots=self._generation_dots, usual=USUAL))
        if self._notes:
            self.draft.notes = self.fitting_notes("\n".join(self._notes))

    def fitting_notes(self, notes: str) -> str:
        if len(notes) > LONGEST_NOTES:
            self.remark(phrase("import-notes-cut", limit=LONGEST_NOTES))
        return notes[:LONGEST_NOTES]

    def _known(self, label: Label, name: str, value: str, section: str, specialties: str) -> bool:
        if label == HUMANITY:
            return self._road(name, value, specialties)
        if label.role == "trait":
            return self.rate(TRAITS[label.key], value, specialties)
        if label.role == "health":
            return bool(_UNMARKED_BOX.fullmatch(value))
        if label.role == "number":
            if specialties:
                self.skip(f"{name} ({specialties})")
            return self._generation(value, section) if label.key == "generation" else self._number(label.key, value)
        if label.role == "aside" or (label.key in DETAILS and len(value) > LONGEST_DETAIL):
            self.note(value, name)
            return True
        return self._text(label.key, " ".join(value.split()))

    def _unknown(self, name: str, value: str, section: str, specialties: str, quote: str) -> None:
        first, _, rest = name.partition(" ")
        declared = OWN.get(fold(first)) if rest else None
        name, rating = rest if declared else name, values.whole(value.removesuffix("/5"))
        if rating == 0:
            return
        # Under no heading, a Path may be a morality or a branch of Thaumaturgy.
        unplaced = fold(name).startswith(("senda ", "path ")) and not declared and section != "discipline"
        if rating is None or rating > HIGHEST_RATING or unplaced or not is_own_name(name):
            self.skip(quote)
            return
        self._unknown_names += 1
        if self._unknown_names > MOST_UNKNOWN_NAMES:
            raise too_much()
        if not declared and ((near := self._near(name)) or section in ("attribute", "virtue")):
            self.skip(quote, near)
            return
        group = declared or cast("Group", section if section in ("discipline", "background") else "ability")
        spelt = name.capitalize() if name.isupper() else name[0].upper() + name[1:]
        self.rate(exact_trait(name) or own_trait(spelt, group), value, specialties)

    def _near(self, name: str) -> str:
        if trait := near_trait(name) or next(iter(matching_traits(name)), None):
            return trait.name(self.language)
        return (suggest(name, [word for word in NUMBERS if len(word) > 3]) or "").capitalize()

    def _specialty(self, trait: Trait, specialty: str) -> None:
        listed = self.draft.specialties.get(trait, [])
        if len(specialty) > LONGEST_DETAIL or len(listed) >= MOST_SPECIALTIES or values.is_value(specialty):
            self.skip(f"{trait.name(self.language)} ({specialty})")
        elif specialty not in listed:
            self.draft.specialties[trait] = [*listed, specialty]

    def _road(self, name: str, value: str, bracketed: str) -> bool:
        """Reads `Humanidad 6`, `Camino de los Reyes 6` and `Camino: Reyes 6`."""
        road = name if names_a_road(name) else bracketed
        if not (values.is_value(value) or values.is_blank(value)):
            both = _ROAD_AND_RATING.fullmatch(value) if len(value) <= LONGEST_DETAIL else None
            if not both or (road or squeeze(name) in _HUMANITY):
                return False
            road, value = both[1], both[2] or ""
        if road and (label_of(road) != HUMANITY or names_a_road(road)):
            self.draft.details.setdefault("road", road[:LONGEST_DETAIL])
        return self.rate(TRAITS["humanity"], value)

    def _generation(self, value: str, section: str) -> bool:
        value = re.sub(r"(?i) (?:generaci[oó]n|generation|gen\.?)$", "", value)
        if (number := values.whole(value.lower())) is None:
            return False
        dots = section == "background" or number < 4 or not value[0].isdigit()
        if dots and number <= MOST_GENERATION_DOTS and not values.is_ordinal(value):
            if self._generation_dots not in (None, number):
                name = phrase("label-generation")
                raise Refusal(phrase("rated-twice", name=name, first=self._generation_dots or 0, second=number))
            self._generation_dots = number
        else:
            self._generations.append(number)
        return True

    def _number(self, field: str, value: str) -> bool:
        number = _blood(value) if field in ("blood", "vitae") else values.whole(value)
        if number is None or (field == "boxes" and number < len(PENALTIES)):
            return False
        if field in ("bashing", "lethal", "aggravated"):
            wounds = self.draft.wounds = self.draft.wounds or {}
            return wounds.setdefault(cast("DamageKind", field), int(number)) == number
        self._set(field, number)
        return True

    def _text(self, field: str, value: str) -> bool:
        if field == "name":
            if self.draft.name and fold(self.draft.name) != fold(value):
                first, second = self.draft.name[:LONGEST_QUOTE], value[:LONGEST_QUOTE]
                raise Refusal(phrase("import-two-names", first=first, second=second))
            self.draft.name = value
            return True
        if field in DETAILS:
            return self.draft.details.setdefault(field, value) == value
        chosen: str | None = "" if fold(value) in (*NOTHING, "0") else value
        if field == "kind":
            chosen = KINDS.get(fold(value))
        if chosen is None or getattr(self.draft, field) not in (None, chosen):
            return False
        setattr(self.draft, field, chosen)
        return True

    def _set(self, field: str, number: float) -> None:
        if (earlier := getattr(self.draft, field)) not in (None, number):
            name = phrase("label-" + {"boxes": "health", "wake_cost": "wake"}.get(field, field))
            raise Refusal(phrase("rated-twice", name=name, first=earlier, second=number))
        setattr(self.draft, field, number)


def is_own_name(name: str) -> bool:
    fits = len(name) <= LONGEST_TRAIT_NAME and len(name.split()) <= 4
    return fits and bool(_OWN_NAME.fullmatch(name)) and len(squeeze(name)) > 1


def _blood(value: str) -> float | None:
    both = values.pair(value)
    # "8/13" is held and pool, and a stat block's "14/2" is pool and points a turn.
    if both and max(both) >= LIVING_BLOOD:
        return both[0]
    if not value[0].isdigit():
        return values.whole(value) or None  # a row of empty boxes is one that nobody filled in
    try:
        return None if len(value) > 20 or (both and both[1] not in (2, 4)) else read_amount(value)
    except Refusal:
        return None
