"""Read a sheet as it is typed in a command: `Fuerza 3, generación 10, FdV 3/5, Arma espada`."""

import re

from senescal import Context, Refusal, fold, phrase, suggest
from senescal_characters._reading import find_trait, read_amount
from senescal_characters._rules.character import Character
from senescal_characters._rules.traits import TRAITS, Group, Trait, exact_trait, matching_traits, near_trait, own_trait
from senescal_characters._sheets.draft import DETAILS, KINDS, Draft
from senescal_characters._sheets.keywords import LONGEST_TRAIT_NAME, NOTHING, NUMBERS, OWN, TEXTS, bears_shield

_NOTES = re.compile(r"(?:^|[,;]) *(?:notas?|notes?)\b *[:=]?(.*)", re.IGNORECASE)
_ENTRY = re.compile(r"(?:\([^()]*\)|(?<=\d),(?=\d)|[^,;])+")
_FIRST_WORD = re.compile(r"(\w+)[ :=]*(.*)")
_ORDINAL = r"(?:\.?[ªº°]|th\b|a\b)?"
_GENERATION_FIRST = re.compile(rf"(\d{{1,2}}){_ORDINAL} *(generaci[oó]n|generation|gen)\b", re.IGNORECASE)
_RATED = re.compile(
    rf"(?P<name>[^\W\d_](?:[^\W\d]|[ .'’]|-(?=[^\W\d])){{0,60}}+)(?:\((?P<before>[^()]*)\))?[ :=]*+"
    rf"(?:(?P<value>[\d¼½¾][\d¼½¾/]*(?:[.,]\d+)?|[●•]+){_ORDINAL}○*)? *(?:\((?P<after>[^()]*)\))?"
)
_WITHOUT = re.compile(r"^(?:sin|without|no) (arma|armadura|weapon|armou?r)$", re.IGNORECASE)
_AND_SHIELD = re.compile(r"((?:arma|weapon|armou?r).+) (?:y escudo|and shield)", re.IGNORECASE)
_ROAD = re.compile(r"(?:camino|road) (?:de|del|of) .+|(?:senda de(?: la)?|path of) humani(?:dad|ty)")


def read_typed(ctx: Context, text: str, character: Character | None = None) -> Draft:
    reader = _Reader(ctx, character)
    for line in text.splitlines():
        line = re.sub(r" ?/ ?", "/", " ".join(line.split()))
        if notes := _NOTES.search(line):
            reader.draft.notes = "" if fold(notes[1]) in NOTHING else notes[1].strip()
            line = line[: notes.start()]
        for entry in _ENTRY.findall(line):
            while entry := re.sub(r"^(?:y|e|and) ", "", entry.strip(" .·*-")):
                entry = reader.take(entry)
    if reader.draft.notes and not ctx.private:
        ctx.reply(phrase("notes-in-a-room"))
    return reader.draft


def starts_an_entry(text: str) -> bool:
    """Whether it opens with something that the game knows, and so not with a character's name."""
    folded = _WITHOUT.sub(r"\1 no", fold(text.partition("\n")[0]))
    word, rated = _FIRST_WORD.match(folded), _RATED.match(folded)
    if _NOTES.match(folded) or _GENERATION_FIRST.match(folded) or folded.partition(",")[0] in KINDS:
        return True
    if bears_shield(folded.partition(",")[0]) is not None:
        return True
    if word and word[2] and (word[1] in TEXTS or word[1] in OWN):
        return True
    name = rated["name"].strip() if rated and (rated["value"] or rated["before"]) else ""
    return bool(name and (name in NUMBERS or exact_trait(name)))


def split_name(text: str) -> tuple[str, str]:
    """A new character's name, and the entries after it."""
    text = re.sub(r"^(?:nombre|name) *: *(?![^,\n]*\d)", "", text, flags=re.IGNORECASE)
    name, rest = [*re.split(r"[:,;\n]", text, maxsplit=1), ""][:2]
    if not text[len(name) :].startswith(":") or re.search(r"\d +\D", name):
        # "Yodok Fuerza 3, Pelea 2" lacks the colon.
        for word in list(re.finditer(r"\S+", name))[:20]:
            if re.search(r"\d", name[word.start() :]) and starts_an_entry(name[word.start() :]):
                return name[: word.start()].strip(), text[word.start() :]
    return name.strip(), rest


class _Reader:
    def __init__(self, ctx: Context, character: Character | None) -> None:
        self.draft = Draft()
        self._ctx = ctx
        self._character = character

    def take(self, entry: str) -> str:
        """Read what the entry starts with, and return the rest."""
        if (shield := bears_shield(entry)) is not None:
            self._set("shield", shield, entry)
            return ""
        if both := _AND_SHIELD.fullmatch(entry):
            self._set("shield", True, entry)
            return both[1]
        entry = _WITHOUT.sub(r"\1 no", entry)
        folded, words = fold(entry), entry.split()
        for name, kind in KINDS.items():
            if f"{folded} ".startswith(f"{name} "):
                self._set("kind", kind, entry)
                return " ".join(words[len(name.split()) :])
        if first := _GENERATION_FIRST.match(entry):
            self._number("generation", first[1], entry)
            return entry[first.end() :]
        word = _FIRST_WORD.match(entry)
        keyword, rest = (fold(word[1]), word[2]) if word else ("", "")
        if keyword in TEXTS and not (keyword in NUMBERS and rest[:1].isdigit()):
            self._text(TEXTS[keyword], "" if fold(rest) in NOTHING else rest)
            return ""
        return self._rated(rest, OWN[keyword]) if keyword in OWN and rest[:1].isalpha() else self._rated(entry)

    def _rated(self, entry: str, group: Group | None = None) -> str:
        rated = _RATED.match(entry)
        specialties = rated and (rated["before"] if rated["after"] is None else rated["after"])
        if not rated or (not rated["value"] and specialties is None):
            raise Refusal(phrase("entry-unclear", entry=entry[:60]))
        name, value = rated["name"].strip(" ."), rated["value"] or ""
        value = str(len(value)) if value[:1] in ("●", "•") else value
        if fold(name) in NUMBERS and not group:
            self._number(NUMBERS[fold(name)], value, entry)
            return entry[rated.end() :]
        trait = self._trait(name, group)
        if trait.key == "willpower" and "/" in value:
            current, _, value = value.partition("/")
            self._set("willpower", self._whole(current, entry), entry)
        if value:
            self.draft.rate(trait, self._whole(value, entry), self._ctx.language)
        if specialties is not None:
            self.draft.specialties[trait] = [each.strip() for each in re.split("[,;]", specialties) if each.strip()]
        return entry[rated.end() :]

    def _trait(self, name: str, group: Group | None) -> Trait:
        own = self._character.own if self._character else []
        if _ROAD.fullmatch(fold(name)) and not group:
            self.draft.details["road"] = name
            return TRAITS["humanity"]
        if (exact := exact_trait(name, own)) and not (group and exact in own):
            return exact
        if not group and (matching_traits(name, own) or near_trait(name, own)):
            try:
                return find_trait(self._ctx, name, self._character)
            except Refusal as refusal:
                raise Refusal([refusal.text, " ", phrase("own-trait-hint", name=name)]) from None
        if not group and (near := _near_field(name)):
            raise Refusal([phrase("near-trait", name=name, near=near), " ", phrase("own-trait-hint", name=name)])
        if len(name) > LONGEST_TRAIT_NAME or len(name) < 2 or not fold(name).isprintable():
            raise Refusal(phrase("entry-unclear", entry=name[:60]))
        return own_trait(exact.spanish if exact else name[0].upper() + name[1:], group or "ability")

    def _number(self, field: str, value: str, entry: str) -> None:
        if field in ("blood", "vitae"):
            # In "8/13" the second number is the pool, which the Generation decides.
            held = re.sub(r"/[1-9]\d$", "", value)
            if (amount := read_amount(held)) is None:
                raise Refusal(phrase("entry-unclear", entry=entry[:60]))
            self._set(field, amount, entry)
        else:
            number = self._whole(value, entry)
            self._set(field, str(number or "") if field == "armour" else number, entry)

    def _text(self, field: str, value: str) -> None:
        if field in DETAILS:
            self.draft.details[field] = value
        else:
            self._set(field, value, value)

    def _whole(self, value: str, entry: str) -> int:
        if not value.isdecimal() or len(value) > 6:
            raise Refusal(phrase("entry-unclear", entry=entry[:60]))
        return int(value)

    def _set(self, field: str, value: object, entry: str) -> None:
        if getattr(self.draft, field) not in (None, value):
            raise Refusal(phrase("said-twice", entry=entry[:60]))
        setattr(self.draft, field, value)


def _near_field(name: str) -> str | None:
    near = suggest(name, [word for word in NUMBERS if len(word) > 3])
    return near and near.capitalize()
