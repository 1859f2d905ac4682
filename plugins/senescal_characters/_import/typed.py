"""Sheets that are typed in a command. They are read as imported ones are, but a doubt is refused."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from senescal import Choice, Context, Refusal, Text, fold, phrase, suggest
from senescal_characters._character import GENERATIONS, HIGHEST_RATING, Character
from senescal_characters._hooks import Equipment
from senescal_characters._import.reader import values
from senescal_characters._import.reader.findings import Findings, declaration, near_field
from senescal_characters._import.reader.labels import CLAN_HINT, NOTES, Label, names_a_path, typed_label
from senescal_characters._import.reader.lines import Cutter, Piece
from senescal_characters._import.reader.sections import Sections
from senescal_characters._import.reader.text import placed, take
from senescal_characters._import.reader.values import Item, item_of
from senescal_characters._lore import clan_names, exact_trait, matching_traits, near_trait
from senescal_characters._sheet.draft import (
    DETAILS,
    KINDS,
    LISTED,
    LONGEST_TRAIT_NAME,
    NOTHING,
    OWN,
    OWN_GROUPS,
    Draft,
    out_of_range,
)
from senescal_characters._sheet.edits import equipment_name
from senescal_characters._status import is_guarded
from senescal_characters._traits import Group, Trait, own_trait
from senescal_characters.parameters import find_trait, read_amount

_CORRECTION_BUTTONS = ("✅", "2️⃣", "3️⃣", "4️⃣")


class Misspelt(Refusal):
    """A name that is not known, with what could be typed in its place."""

    def __init__(self, text: Text, name: str, meant: Sequence[str]) -> None:
        super().__init__(text)
        self.name, self.meant = name, meant


class BadEntry(Refusal):
    """One entry of the sheet `typed`, with the text on each side of it."""

    def __init__(self, cause: Refusal, typed: str, before: str, entry: str, after: str) -> None:
        super().__init__(cause.text)
        self.typed, self.before, self.entry, self.after = typed, before, entry, after
        self.corrections = (
            [entry.replace(cause.name, each, 1) for each in cause.meant] if isinstance(cause, Misspelt) else []
        )


@contextmanager
def offering_fixes(ctx: Context, opening: str, text: str, *, edits: bool = False) -> Iterator[None]:
    """`opening` is the command line up to `text`, which ends with the entries that are read inside."""
    try:
        yield
    except BadEntry as bad:
        if not text.endswith(bad.typed):
            raise
        before, me = f"{opening} {text.removesuffix(bad.typed)}{bad.before}", [ctx.person.id]
        choices = [
            Choice(emoji, entry, f"{before}{entry}{bad.after}", me)
            for emoji, entry in zip(_CORRECTION_BUTTONS, bad.corrections, strict=False)
        ]
        if not edits or any(map(str.isalnum, bad.before + bad.after)):
            choices.append(Choice("✂️", phrase("entry-leave-out", entry=bad.entry[:24]), before + bad.after, me))
        ctx.ask_to_choose(bad.text, choices, built_in=True)


_CHANGE = re.compile(r"(?:(?:cambiar|poner|subir|bajar|set) )?(.+?)(?: (?:a|en|to))?", re.IGNORECASE)


class Typed(Findings):
    strict = True

    def __init__(self, ctx: Context, character: Character | None) -> None:
        super().__init__(ctx.language)
        self._ctx, self._character = ctx, character
        self._own = character.own if character else []
        self._own_names = {fold(trait.spanish) for trait in self._own}

    def label_of(self, name: str) -> Label | None:
        label = typed_label(name)
        return None if label and fold(name) in self._own_names else label

    def skip(self, quote: str, suggestion: str = "") -> None:
        """What an import would list is refused, unless it names a weapon or an armour."""
        quote = quote.strip(" .·*-")
        if fold(quote).partition(" ")[0] in LISTED:
            raise Refusal(phrase("listed-needs-points", entry=quote[:60]))
        # Without the combat rules, no name is known to be one.
        for field in ("weapon", "armour") if quote[:1].isalpha() and self._ctx.plugin_for("/weapon") else ():
            with suppress(Refusal):
                self._text(field, quote)
                return
        near = suggest(quote[:60], [*clan_names(), *KINDS])
        raise Misspelt(phrase("entry-unclear", entry=quote[:60]), quote, [near] if near else [])

    def note(self, text: str, heading: str = "") -> None:
        self.draft.notes = "" if fold(text) in NOTHING else text.strip()

    def hint(self, field: str, value: str) -> None:
        self._text(field, value)

    def item(self, section: str, text: str) -> None:
        item = item_of(section, text)
        if not item or item.remark:
            raise Refusal(phrase("listed-needs-points", entry=text[:60]))
        self._list(item)

    def rate(self, trait: Trait, value: str, specialties: str = "") -> bool:
        if (both := values.pair(value)) and trait.key == "willpower" and both[0] > both[1]:
            raise Refusal(out_of_range(phrase("label-willpower"), 0, both[1]))
        if specialties:
            self.draft.specialties[trait] = []
        return super().rate(trait, value, specialties)

    def _blank(self, label: Label | None, name: str, quote: str) -> None:
        if label and label.role == "text":
            self._text(label.key, "")
        else:
            self.skip(quote)

    def _specialty(self, trait: Trait, specialty: str) -> None:
        self.draft.specialties[trait].append(specialty)

    def _list(self, item: Item) -> None:
        if item.points > HIGHEST_RATING:
            raise Refusal(out_of_range(item.name, 0, HIGHEST_RATING))
        if self.draft.lists.setdefault(item.field, {}).setdefault(item.name, item.points) != item.points:
            raise Refusal(phrase("said-twice", entry=item.name[:60]))

    def _path(self, name: str, value: str, section: str, *, labelled: bool) -> None:
        self.item("paths", f"{name} {value}")

    def _unknown(self, name: str, value: str, section: str, specialties: str, quote: str, column: int) -> None:
        declared, bare = ("", name) if fold(name) in self._own_names else declaration(name)
        if declared in LISTED.values():
            self.item(declared, quote.partition(" ")[2])
        elif not declared and names_a_path(name) and fold(name) not in self._own_names:
            self._unplaced(name, value, section, specialties, labelled=False)
        else:
            group = OWN_GROUPS.get(declared or section)
            meant = bool(declared) or section == "names"
            trait = self._declared(bare, group or "ability") if meant else self._named(name, group)
            if not self.rate(trait, value, specialties):
                self.skip(quote)

    def _named(self, name: str, group: Group | None) -> Trait:
        change = _CHANGE.fullmatch(name)
        if exact := exact_trait(name, self._own) or (change and exact_trait(change[1], self._own)):
            return exact
        as_own, hint = self._ctx.plain(phrase("own-trait-entry", name=name)), phrase("own-trait-hint", name=name)
        if meant := matching_traits(name, self._own) or list(filter(None, [near_trait(name, self._own)])):
            try:
                return find_trait(self._ctx, name, self._character)
            except Refusal as refusal:
                secret = self._own if self._character and is_guarded(self._ctx, self._character) else []
                names = [each.name(self.language) for each in meant if each not in secret][:3]
                raise Misspelt([refusal.text, " ", hint], name, [*names, as_own]) from None
        # "ahora Fuerza 4" would leave Fuerza as it was, and add a trait called so.
        within = [trait.name(self.language) for word in name.split()[1:] if (trait := exact_trait(word))]
        if near := near_field(name) or next(iter(within), None):
            raise Misspelt([phrase("near-trait", name=name, near=near), " ", hint], name, [near, as_own])
        return self._declared(name, group or "ability")

    def _declared(self, name: str, group: Group) -> Trait:
        exact = exact_trait(name, self._own)
        if exact and exact not in self._own:
            return exact
        if not 2 <= len(name) <= LONGEST_TRAIT_NAME or "/" in name or not fold(name).isprintable():
            raise Refusal(phrase("entry-unclear", entry=name[:60]))
        return own_trait(exact.spanish if exact else name[0].upper() + name[1:], group)

    def _generation(self, value: str, section: str) -> bool:
        number = values.whole(value.lower())
        if section == "background" or number is None:
            return super()._generation(value, section)
        if number not in GENERATIONS:
            raise Refusal(out_of_range(phrase("label-generation"), min(GENERATIONS), max(GENERATIONS)))
        self._set("generation", number)
        return True

    def _number(self, field: str, value: str) -> bool:
        held = field in ("blood", "pool", "vitae") and value[0] not in values.FILLED
        # In "8/13" the second number is the pool, which the Generation decides.
        number = read_amount(re.sub(r"/[1-9]\d$", "", value)) if held else values.whole(value)
        if number is not None:
            self._set("blood" if field == "pool" else field, number)
        return number is not None

    def _text(self, field: str, value: str) -> bool:
        value = "" if fold(value) in NOTHING else value
        if field in DETAILS:
            self.draft.details[field] = value
            return True
        if field in ("weapon", "armour"):
            # Checked here, so that an unknown name is refused as an entry.
            equipment_name(self._ctx, Equipment("weapon" if field == "weapon" else "armour", value))
        if not super()._text(field, value):
            raise Refusal(phrase("said-twice", entry=value[:60]))
        return True


_LONGEST_OPENING = 200


def read_typed(ctx: Context, text: str, character: Character | None = None) -> Draft:
    findings, sections = Typed(ctx, character), Sections()
    lines = [" " * line[:1].isspace() + " ".join(line.split()) for line in text.lstrip(" ").splitlines()]
    for number, line in enumerate(lines):
        for piece in placed(line, findings, sections):
            try:
                take(piece, line, findings)
            except Refusal as refusal:
                before = "\n".join([*lines[:number], line[: piece.start]])
                after = "\n".join([line[piece.end :], *lines[number + 1 :]])
                raise BadEntry(refusal, text, before, line[piece.start : piece.end], after) from None
    findings.finish()
    if findings.draft.notes and not ctx.private:
        ctx.reply(phrase("notes-in-a-room"))
    return findings.draft


def starts_an_entry(text: str) -> bool:
    """Whether it opens with something that the game knows, and so not with a character's name."""
    line, piece = _opening(text)
    word, *rest = re.split("[ :=]+", fold(line))
    if any(rest) and (word in OWN or word in LISTED):
        return True
    if not piece.label or piece.label == CLAN_HINT:
        return False
    if piece.label.role == "hint":
        return line[piece.end : piece.end + 1] in ("", ",")
    if piece.label.role == "heading":
        return piece.label == NOTES
    return bool(piece.specialties or piece.value.strip("-") or line[: piece.end].endswith("-"))


def starts_with_a_clan(text: str) -> bool:
    return _opening(text)[1].label == CLAN_HINT


def split_name(text: str) -> tuple[str, str]:
    """A new character's name, and the entries after it."""
    text = re.sub(r"^(?:nombre|name) *: *(?![^,\n]*\d)", "", text, flags=re.IGNORECASE)
    name, rest = [*re.split(r"[:,;\n]", text, maxsplit=1), ""][:2]
    if not text[len(name) :].startswith(":") or re.search(r"\d\.? +\D|\. ", name):
        # "Yodok Fuerza 3, Pelea 2" lacks the colon.
        for word in list(re.finditer(r"\S+", name))[:20]:
            before, after = name[: word.start()], text[word.start() :]
            if before.endswith(". ") and (starts_an_entry(after) or starts_with_a_clan(after)):
                return before.strip(" ."), after
            if re.search(r"\d", name[word.start() :]) and starts_an_entry(name[word.start() :]):
                return before.strip(), after
    return name.strip(), rest


def _opening(text: str) -> tuple[str, Piece]:
    line = " ".join(text[:_LONGEST_OPENING].partition("\n")[0].split())
    return line, next(Cutter(line, typed_label, strict=True).pieces(Sections()), Piece(0, 0))
