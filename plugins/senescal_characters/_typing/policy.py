"""What typing changes in the reading of a sheet: a doubt is refused, and a new name is meant."""

import re
from contextlib import suppress

from senescal import Context, Refusal, fold, phrase, suggest
from senescal_characters._hooks import Equipment
from senescal_characters._importing.reader import values
from senescal_characters._importing.reader.findings import Findings, declaration, near_field
from senescal_characters._importing.reader.labels import Label, names_a_path, typed_label
from senescal_characters._importing.reader.values import Item, item_of
from senescal_characters._reading import find_trait, read_amount
from senescal_characters._rules.character import HIGHEST_RATING, Character
from senescal_characters._rules.clans import CLAN_NAMES
from senescal_characters._rules.generations import GENERATIONS
from senescal_characters._rules.traits import Group, Trait, exact_trait, matching_traits, near_trait, own_trait
from senescal_characters._sheets.draft import DETAILS, KINDS, out_of_range
from senescal_characters._sheets.keywords import LISTED, LONGEST_TRAIT_NAME, NOTHING, OWN_GROUPS
from senescal_characters._sheets.writing import equipment_name
from senescal_characters._typing.fixes import Misspelt
from senescal_characters._wording import is_guarded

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
        near = suggest(quote[:60], [*CLAN_NAMES, *KINDS])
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
        if near := near_field(name):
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
