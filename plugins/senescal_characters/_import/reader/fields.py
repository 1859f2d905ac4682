"""Put values whose meaning is settled into a draft's fields, and keep account of the rest of the sheet."""

import re
from typing import NamedTuple, cast

from senescal import Refusal, Text, fold, phrase
from senescal_characters._character import HIGHEST_RATING, LIVING_BLOOD, PENALTIES, USUAL_GENERATION, DamageKind
from senescal_characters._import.reader import values
from senescal_characters._import.reader.labels import (
    HUMANITY,
    JUST_NOTES,
    MAGIC,
    Label,
    label_of,
    names_a_road,
)
from senescal_characters._import.reader.plain_text import tidy, without_webhooks
from senescal_characters._import.reader.values import Item, item_of
from senescal_characters._lineage import VIRTUE_PAIRS
from senescal_characters._lore import TRAITS, find_clan, find_road, squeeze
from senescal_characters._sheet.draft import DETAILS, KINDS, NOTHING, Draft
from senescal_characters._sheet.edits import LONGEST_DETAIL, LONGEST_NOTES, MOST_LISTED, MOST_SPECIALTIES
from senescal_characters._traits import Trait
from senescal_characters.parameters import read_amount

LONGEST_QUOTE = 60

MOST_GENERATION_DOTS = 5
LIVING = re.compile(r"\b(?:ghoul|gul|mortal|humano|humana|human)\b")
_MARKUP = re.compile(r"[=<>{}]")
_HEDGE = re.compile(r"(?:o|or|al menos|at least|como (?:minimo|maximo)) |(?:min|minim[ou]m?|app?rox|\+|\?)\.?$")
_HEADINGS = {
    "merits": ("Merit", "Mérito"),
    "flaws": ("Flaw", "Defecto"),
    "paths": ("Path", "Senda"),
    "rituals": ("Ritual", "Ritual"),
}
_ABILITIES = Label("heading", "ability")


class Unread(NamedTuple):
    quote: str
    suggestion: str = ""


class Account:
    """What a sheet says besides its values: notes, remarks, and what was not understood."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.unread: list[Unread] = []
        self.remarks: list[Text] = []
        self.noted: list[str] = []
        """The headings whose text went into the notes."""
        self._notes: list[str] = []
        self._heading = ""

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
        self._notes.append(text if squeeze(self._heading) in JUST_NOTES else f"{self._heading}: {text}")
        self._heading = ""

    def fitting_notes(self, notes: str) -> str:
        if len(notes) > LONGEST_NOTES:
            self.remark(phrase("import-notes-cut", limit=LONGEST_NOTES))
        return notes[:LONGEST_NOTES]


class Filling(Account):
    strict = False
    """True for a typed sheet, which is refused if anything is in doubt. An import lists its doubts and goes on."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.draft = Draft()
        self._generations: list[int] = []
        self._generation_dots: int | None = None
        self._blood: dict[str, float] = {}
        """What the sheet calls its `held` blood, its `pool` and its `most`."""
        self._blood_quotes: list[str] = []
        self._hints: dict[str, list[str]] = {"clan": [], "kind": []}

    def rate(self, trait: Trait, value: str, specialties: str = "") -> bool:
        """It returns False if the value cannot be read as a rating."""
        rating = values.whole(value)
        if both := values.pair(value):
            if trait.key == "willpower" and both[0] < both[1] == HIGHEST_RATING and not self.strict:
                return False  # either 6 points left of 10, or 6 dots on a scale of 10
            if trait.key == "willpower":
                rating = max(both)
                self._set("willpower", min(both))
            elif trait.group == "resource":
                rating, self.draft.spent[trait.key] = max(both), max(both) - min(both)
            elif both[0] <= both[1] and 5 <= both[1] <= HIGHEST_RATING:
                rating = both[0]
        if not self.strict and self._is_another_field(trait, rating, specialties):
            return False
        if rating == 0 and trait.group == "rating" and not (self.strict or value[0].isdigit()):
            rating, value = None, ""  # Nobody filled in its boxes.
        if rating is not None:
            self.draft.rate(trait, rating, self.language)
        elif not values.is_blank(value):
            return False
        self._read_brackets(trait, rating, specialties)
        return True

    def _read_brackets(self, trait: Trait, rating: int | None, text: str) -> None:
        for specialty in filter(None, map(str.strip, re.split("[,;]", " ".join(text.split())))):
            path = item_of("paths", specialty) if trait.key in MAGIC else None
            if path and not path.remark:
                self._list(path)
            elif specialty != str(rating) and not values.is_blank(specialty) and label_of(specialty) != _ABILITIES:
                self._specialty(trait, specialty)

    def _is_another_field(self, trait: Trait, rating: int | None, specialties: str) -> bool:
        """`Artesanía (cuero) 3` may follow `Artesanía (forja) 2`, and a trait holds only one rating."""
        fields = self.draft.specialties.get(trait)
        return bool(fields and specialties not in ("", *fields) and self.draft.ratings.get(trait, rating) != rating)

    def hold(self, field: str, name: str, points: str) -> None:
        """Take a Merit, a Flaw, a path or gear from a format that keeps its name and its number apart."""
        name, number = " ".join(name.split()), values.whole(points.removeprefix("-") if field == "flaws" else points)
        if number and 0 < len(name) <= LONGEST_DETAIL:
            carried = self.draft.gear.pop(name, 0) if field == "gear" and self.draft.gear else 0
            self._list(Item(field, name, number + carried))
        elif name and points in ("", "0") and field in _HEADINGS:
            self.note(name, _HEADINGS[field][self.language == "es"])
        elif name or number:
            self.skip(f"{name} {points}")

    def hint(self, field: str, value: str) -> None:
        """A clan or a kind that the sheet only implies. One that it states wins."""
        self._hints[field].append(value)

    def finish(self) -> None:
        """Decide the fields that can be read only once the whole sheet is known."""
        self._settle_generation()
        self._settle_hints()
        self._settle_blood()
        self._settle_virtues()
        if self._notes:
            self.draft.notes = self.fitting_notes("\n".join(self._notes))

    def _settle_generation(self) -> None:
        stated = sorted(set(self._generations))
        if len(stated) == 2 and stated[0] <= MOST_GENERATION_DOTS < stated[1]:
            del stated[0]  # the lower one is the dots of the Generation Background
        if len(stated) > 1:
            raise Refusal(phrase("rated-twice", name=phrase("label-generation"), first=stated[0], second=stated[1]))
        if stated:
            self.draft.generation = stated[0]
        elif self._generation_dots:
            self.draft.generation = USUAL_GENERATION - self._generation_dots
            self.draft.assumed.add("generation")

    def _settle_virtues(self) -> None:
        """The Road chooses from a pair that the sheet leaves open."""
        draft, road = self.draft, find_road(self.draft.details.get("road", ""))
        for pair, key in zip(VIRTUE_PAIRS, road.virtues if road else (), strict=False):
            for taken in draft.assumed & {*pair} if TRAITS[key] not in draft.ratings else ():
                draft.assumed ^= {taken, key}
                draft.move(TRAITS[taken], TRAITS[key])

    def _settle_hints(self) -> None:
        clans, kinds = (list(dict.fromkeys(self._hints[field])) for field in ("clan", "kind"))
        for clan in clans:
            if len(clans) > 1 or fold(self.draft.details.setdefault("clan", clan)) != fold(clan):
                self.skip(clan)
        implied = {KINDS[fold(each)] for each in kinds}
        settled = self.draft.kind
        if not settled and self.draft.has_lineage:
            settled = "vampire"
            # The clan and the Generation on a ghoul's sheet may be its domitor's.
            if implied - {"vampire"}:
                self.draft.assumed.add("kind")
        elif not settled and len(implied) == 1 and (self.draft.generation is None or implied == {"vampire"}):
            settled = self.draft.kind = next(iter(implied))
            self.draft.assumed.add("kind")
        for kind in kinds:
            if KINDS[fold(kind)] != settled:
                self.skip(kind)

    def _settle_blood(self) -> None:
        """Choose the blood held: `Sangre actual`, or else `Sangre`, or else the size of the pool."""
        given = (self._blood.get("held"), self.draft.blood, self._blood.get("pool"), self._blood.get("most"))
        self.draft.blood = next((number for number in given if number is not None), None)
        # A ghoul's `Sangre` may mean its own blood or its vitae, so it is listed unless the vitae is given too.
        if self._blood_quotes and self.draft.kind == "ghoul" and self.draft.vitae is None and not self.strict:
            self.draft.blood = None
            for quote in self._blood_quotes:
                self.skip(quote)

    def _specialty(self, trait: Trait, specialty: str) -> None:
        listed = self.draft.specialties.get(trait, [])
        fits = (
            trait.group not in ("rating", "resource")
            and len(specialty) <= LONGEST_DETAIL
            and len(listed) < MOST_SPECIALTIES
        )
        if not fits or values.is_value(specialty) or _HEDGE.match(fold(specialty)) or _MARKUP.search(specialty):
            self.skip(f"{trait.name(self.language)} ({specialty})")
        elif specialty not in listed:
            self.draft.specialties[trait] = [*listed, specialty]

    def _list(self, item: Item) -> None:
        if item.field == "gear":
            listed = self.draft.gear = self.draft.gear or {}
        else:
            listed = self.draft.lists.setdefault(item.field, {})
        fits = item.points > 0 and len(listed) < MOST_LISTED and (item.points <= HIGHEST_RATING or item.field == "gear")
        name = next((each for each in listed if fold(each) == fold(item.name)), item.name)
        if not fits or listed.setdefault(name, item.points) != item.points:
            self.skip(f"{item.name} {item.points}")

    def _rate_road(self, road: str, value: str, specialties: str = "") -> bool:
        if _MARKUP.search(road):
            return False
        named = road and (label_of(road) != HUMANITY or names_a_road(road))
        if named and fold(self.draft.details.setdefault("road", road[:LONGEST_DETAIL])) != fold(road):
            self.skip(road)
        return self.rate(TRAITS["humanity"], value, specialties)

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
        number = _blood(value) if field in ("blood", "held", "pool", "most", "vitae") else values.whole(value)
        if number is None or (field == "boxes" and number < len(PENALTIES)):
            return False
        if field in ("held", "most") or (field == "pool" and not values.pair(value)):
            return self._blood.setdefault(field, number) == number
        field = "blood" if field == "pool" else field
        if field in ("bashing", "lethal", "aggravated"):
            wounds = self.draft.wounds = self.draft.wounds or {}
            return wounds.setdefault(cast("DamageKind", field), int(number)) == number
        self._set(field, number)
        return True

    def _text(self, field: str, value: str) -> bool:
        if field == "name":
            if value.startswith(tuple("{}[<=")):
                return False
            if self.draft.name and fold(self.draft.name) != fold(value):
                first, second = self.draft.name[:LONGEST_QUOTE], value[:LONGEST_QUOTE]
                raise Refusal(phrase("import-two-names", first=first, second=second))
            self.draft.name = value
            return True
        living = LIVING.search(fold(value)) if field in ("clan", "concept") else None
        if living and (field == "clan" or (not living.start() and KINDS[living[0]] == "ghoul")):
            self.hint("kind", living[0])
            if field == "clan" and not find_clan(value):
                self.note(value, "Clan")
                return True
        if field in DETAILS:
            value = value.removesuffix(".") if field == "clan" else value
            return not _MARKUP.search(value) and self.draft.details.setdefault(field, value) == value
        chosen: str | None = "" if fold(value) in (*NOTHING, "0") else value
        if field == "kind":
            kinds = {KINDS.get(each.strip()) for each in re.findall("[^()/,]+", fold(value))}
            chosen = kinds.pop() if len(kinds) == 1 else None
        if chosen is None or getattr(self.draft, field) not in (None, chosen):
            return False
        setattr(self.draft, field, chosen)
        return True

    def _set(self, field: str, number: float) -> None:
        if (earlier := getattr(self.draft, field)) not in (None, number):
            name = phrase("label-" + {"boxes": "health", "wake_cost": "wake"}.get(field, field))
            raise Refusal(phrase("rated-twice", name=name, first=earlier, second=number))
        setattr(self.draft, field, number)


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
