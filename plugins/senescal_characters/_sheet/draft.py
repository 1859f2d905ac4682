"""What a typed or imported sheet says, before any of it is written on a character."""

from dataclasses import dataclass, field

from senescal import Refusal, Text, fold, phrase
from senescal_characters._character import HIGHEST_RATING, DamageKind, Kind
from senescal_characters._traits import Group, Trait

DETAILS = {
    "clan": ("clan",),
    "nature": ("naturaleza", "nature"),
    "demeanor": ("conducta", "demeanor", "demeanour"),
    "concept": ("concepto", "concept"),
    "sire": ("sire",),
    "road": (),
}
LISTS = ("paths", "rituals", "merits", "flaws")
"""The fields of a character that hold points by name, and that a sheet shows."""
KINDS: dict[str, Kind] = {
    **dict.fromkeys(("mortal excepcional", "exceptional mortal", "excepcional", "exceptional"), "exceptional"),
    **dict.fromkeys(("mortal", "humano", "humana", "human"), "mortal"),
    **dict.fromkeys(("ghoul", "gul"), "ghoul"),
    **dict.fromkeys(("vampiro", "vampira", "vampire"), "vampire"),
}


@dataclass
class Draft:
    """The values that a sheet gives. A field is None if the sheet does not mention it."""

    name: str = ""
    kind: Kind | None = None
    generation: int | None = None
    ratings: dict[Trait, int] = field(default_factory=dict)
    specialties: dict[Trait, list[str]] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)
    lists: dict[str, dict[str, int]] = field(default_factory=dict)
    """Entries for each of `LISTS`. One with no points is removed."""
    gear: dict[str, int] | None = None
    notes: str | None = None
    weapon: str | None = None
    armour: str | None = None
    shield: bool | None = None
    boxes: int | None = None
    wake_cost: int | None = None
    blood: float | None = None
    vitae: float | None = None
    willpower: int | None = None
    """Current Willpower. The permanent rating is in `ratings`."""
    spent: dict[str, int] = field(default_factory=dict)
    wounds: dict[DamageKind, int] | None = None
    experience: int | None = None
    boosts: dict[str, int] | None = None
    torpor: bool | None = None
    dead: bool | None = None
    assumed: set[str] = field(default_factory=set)
    """What a reader had to choose: a Virtue's key if its pair was left open, `generation` or `kind`."""

    @property
    def has_lineage(self) -> bool:
        """Whether it gives a clan and a Generation, which only a vampire has."""
        return self.generation is not None and bool(self.details.get("clan"))

    def rate(self, trait: Trait, rating: int, language: str) -> None:
        name = trait.name(language)
        if not 0 <= rating <= HIGHEST_RATING:
            raise Refusal(out_of_range(name, 0, HIGHEST_RATING))
        earlier = next((dots for each, dots in self.ratings.items() if each.key == trait.key), rating)
        if earlier != rating:
            raise Refusal(phrase("rated-twice", name=name, first=earlier, second=rating))
        self.ratings[trait] = rating

    def move(self, old: Trait, new: Trait) -> None:
        """Give one Virtue of a pair what was read for the other."""
        self.ratings = {new if trait == old else trait: dots for trait, dots in self.ratings.items()}
        self.specialties = {new if trait == old else trait: each for trait, each in self.specialties.items()}


def out_of_range(name: Text, low: float, high: float) -> Text:
    return phrase("out-of-range", name=name, low=low, high=high)


LONGEST_TRAIT_NAME = 40
NUMBERS = {
    **dict.fromkeys(("generacion", "generation", "gen"), "generation"),
    **dict.fromkeys(("salud", "health"), "boxes"),
    **dict.fromkeys(("despertar", "wake"), "wake_cost"),
    **dict.fromkeys(("sangre", "blood", "puntos de sangre"), "blood"),
    **dict.fromkeys(("reserva de sangre", "blood pool"), "pool"),
    **dict.fromkeys(("armadura", "armour", "armor"), "armour"),
    "vitae": "vitae",
}
TEXTS = {
    **dict.fromkeys(("arma", "weapon"), "weapon"),
    **dict.fromkeys(("armadura", "armour", "armor"), "armour"),
    **{word: key for key, words in DETAILS.items() for word in words},
}
OWN: dict[str, Group] = {
    **dict.fromkeys(("rasgo", "habilidad", "trait", "ability"), "ability"),
    **dict.fromkeys(("disciplina", "discipline"), "discipline"),
    **dict.fromkeys(("trasfondo", "background"), "background"),
}
OWN_GROUPS: dict[str, Group] = {group: group for group in OWN.values()}
LISTED = {
    **dict.fromkeys(("merito", "meritos", "merit", "merits"), "merits"),
    **dict.fromkeys(("defecto", "defectos", "flaw", "flaws"), "flaws"),
    "ritual": "rituals",
}
NOTHING = ("", "-", "no", "nada", "ninguna", "ninguno", "none")
_SHIELD = {
    **dict.fromkeys(("escudo", "con escudo", "escudo si", "shield", "with shield", "shield yes"), True),
    **dict.fromkeys(("sin escudo", "escudo no", "no shield", "without shield", "shield no"), False),
}


def bears_shield(entry: str) -> bool | None:
    """None if the entry is about something else. With a rating, as in `Escudo 2`, it is a trait of the sheet's own."""
    return _SHIELD.get(fold(entry.replace(":", " ").replace("=", " ")).strip(" ."))
