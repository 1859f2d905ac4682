"""One character: ratings, blood and health."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from senescal import Prepared, Record
from senescal_characters._lineage import VIRTUE_PAIRS, Clan
from senescal_characters._lore import exact_trait, find_clan, known, near_trait, road_name
from senescal_characters._traits import Group, Trait, key_of, own_trait

Kind = Literal["vampire", "ghoul", "mortal", "exceptional"]
DamageKind = Literal["bashing", "lethal", "aggravated"]
Condition = Literal["dead", "torpor", "dying", "incapacitated", "needs_care", "ok"]
Points = Annotated[float, Field(ge=0, multiple_of=0.25)]

HIGHEST_RATING = 10
PENALTIES = (0, 1, 1, 2, 2, 5, 5)
"""The wound penalty of each of the last seven health boxes. Extra boxes fill first, and have no penalty."""
LIVING_BLOOD = 10
UNHARMED_BLOOD = 7
SURVIVING_BLOOD = 5


class Generation(NamedTuple):
    trait_maximum: int
    blood_pool: int
    blood_per_turn: int


USUAL_GENERATION = 12
GHOUL_GENERATION = 13
GENERATIONS = {
    4: Generation(9, 50, 10),
    5: Generation(8, 40, 8),
    6: Generation(7, 30, 6),
    7: Generation(6, 20, 4),
    8: Generation(5, 15, 3),
    9: Generation(5, 14, 2),
    10: Generation(5, 13, 1),
    11: Generation(5, 12, 1),
    12: Generation(5, 11, 1),
    **dict.fromkeys((13, 14, 15), Generation(5, 10, 1)),
}


class OwnTrait(Record):
    name: str
    group: Group = "ability"


class Character(Prepared):
    """Keyed by `id`. Change its fields in place, except `name`, `owner` and `hidden`, which have commands."""

    record_name: ClassVar[str] = "characters.Character"

    id: str
    owner: str = ""
    """The id of its player. An NPC has none."""
    was_hidden: bool = False
    """It was made in private, so players know its name and not what it is."""
    channel: str = ""
    in_combat: bool = False
    away: bool = False
    """Nights, `todos` and reminders pass over them."""
    created: float = 0

    kind: Kind = "vampire"
    generation: int = Field(default=USUAL_GENERATION, ge=4, le=15)
    traits: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_RATING)]] = {}
    own_traits: dict[str, OwnTrait] = {}
    specialties: dict[str, list[str]] = {}
    details: dict[str, str] = {}
    """Clan, Nature and the like."""
    merits: dict[str, PositiveInt] = {}
    """Points by name, as are `flaws`."""
    flaws: dict[str, PositiveInt] = {}
    paths: dict[str, Annotated[int, Field(ge=1, le=HIGHEST_RATING)]] = {}
    """Dots in the secondary paths of its Disciplines, by name."""
    rituals: dict[str, Annotated[int, Field(ge=1, le=HIGHEST_RATING)]] = {}
    """The level of each that it knows, by name."""
    gear: dict[str, PositiveInt] = {}
    """How many it carries of each thing, by name."""
    concealed: dict[str, PositiveInt] = {}
    """How many of those it got out of any room's sight."""
    notes: str = ""
    """Only for its player and the Narradores."""
    weapon: str = ""
    armour: str = ""
    """A name, or a bare rating."""
    shield: bool = False
    boxes: int = Field(default=len(PENALTIES), ge=len(PENALTIES))
    wake_cost: NonNegativeInt = 1

    blood: Points = 0
    vitae: Points = 0
    willpower: NonNegativeInt = 0
    """What is left now. The permanent rating is `dots("willpower")`."""
    experience: NonNegativeInt = 0
    boosts: dict[str, NonNegativeInt] = {}
    spent: dict[str, PositiveInt] = {}
    """The points that are gone from each resource that a plugin adds."""
    bashing: NonNegativeInt = 0
    lethal: NonNegativeInt = 0
    aggravated: NonNegativeInt = 0
    torpor: bool = False
    dead: bool = False

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        if self.blood > self.blood_pool or self.vitae > LIVING_BLOOD:
            raise ValueError("it holds more blood than its pool")
        if self.willpower > self.dots("willpower") or self.wounds > self.boxes:
            raise ValueError("its Willpower or its wounds pass their maximum")
        return self

    # Traits

    def dots(self, key: str) -> int:
        """A permanent rating, or its default if the sheet does not list it. A whole name works as a key."""
        if key in self.traits:
            return self.traits[key]
        if not (trait := exact_trait(key)):
            held = self.paths | self.traits
            return next((dots for name, dots in held.items() if key_of(name) == key_of(key)), 0)
        if listed := self._keys_of(trait):
            return self.traits[listed[0]]
        return self.dots("courage") if trait.key == "willpower" else int(trait.group in ("attribute", "virtue"))

    def _keys_of(self, trait: Trait) -> list[str]:
        """A sheet may have had a trait as its own, under another of its names, before a plugin added it."""
        others = map(key_of, trait.names) if trait.key in known().added_traits else ()
        return [key for key in dict.fromkeys([trait.key, *others]) if key in self.traits]

    def rating(self, key: str) -> int:
        """The dots, and any boost."""
        return self.dots(key) + (self.boosts.get(_proper_key(key), 0) if self.boosts else 0)

    def points(self, key: str) -> int:
        """What is left of a resource."""
        return max(self.dots(key) - self.spent.get(_proper_key(key), 0), 0)

    def set_points(self, key: str, points: int) -> None:
        """Leave so many in a resource, from none to its rating."""
        self.spent[_proper_key(key)] = self.dots(key) - max(points, 0)
        self.spent = {each: gone for each, gone in self.spent.items() if gone > 0}

    @property
    def own(self) -> list[Trait]:
        """The traits that only this sheet has."""
        return [
            Trait((each.name,), each.group, key=key)
            for key, each in self.own_traits.items()
            if key not in known().added_traits
        ]

    @property
    def rollable(self) -> list[Trait]:
        """Its `own` traits, and each secondary path whose name no trait has."""
        own = self.own
        return [*own, *(own_trait(name, "discipline") for name in self.paths if not exact_trait(name, own))]

    def trait(self, key: str) -> Trait:
        """The trait with this key or whole name. Humanity has the name of the sheet's Road."""
        rollable = self.rollable if self.own_traits or self.paths else []
        if not (trait := next((each for each in rollable if each.key == key), None) or exact_trait(key, rollable)):
            advice = f". Did you mean {near.key}?" if (near := near_trait(key, self.own)) else ""
            raise KeyError(f"neither the game nor this sheet has a trait called {key}{advice}")
        if trait.key == "humanity" and (spanish := road_name(road := self.details.get("road", ""), "es")):
            return replace(trait, names=(spanish, road_name(road, "en")))
        return trait

    def virtue(self, key: str) -> str:
        """The key to roll when this one is asked for: the other Virtue of its pair, if the sheet has only that."""
        pair = next((pair for pair in VIRTUE_PAIRS if key in pair), ())
        rated = [each for each in pair if self.traits.get(each)]
        return rated[0] if len(rated) == 1 else key

    @property
    def restraint(self) -> str:
        """The key of the Virtue that holds the Beast: `self_control`, or `instinct` if the sheet has only that."""
        return self.virtue("self_control")

    @property
    def open_gear(self) -> dict[str, int]:
        """What the table knows that it carries."""
        counts = {name: count - self.concealed.get(name, 0) for name, count in self.gear.items()}
        return {name: count for name, count in counts.items() if count > 0}

    # Generation

    @property
    def _limits(self) -> Generation:
        return GENERATIONS[self.generation if self.kind == "vampire" else GHOUL_GENERATION]

    @property
    def trait_maximum(self) -> int:
        """The most dots that its Generation allows."""
        return self._limits.trait_maximum

    @property
    def blood_pool(self) -> int:
        """The most blood that it holds."""
        return self._limits.blood_pool

    @property
    def blood_per_turn(self) -> int:
        """The most blood that it spends in a turn of combat."""
        return self._limits.blood_per_turn

    # Health

    @property
    def wounds(self) -> int:
        """How many boxes are filled."""
        return self.bashing + self.lethal + self.aggravated

    @property
    def wound_level(self) -> int:
        """0 when unhurt, and then from 1 (Bruised) to 7 (Incapacitated)."""
        return self.wounds and max(1, len(PENALTIES) - (self.boxes - self.wounds))

    @property
    def condition(self) -> Condition:
        """The worst that applies."""
        if self.dead or self.torpor:
            return "dead" if self.dead else "torpor"
        living = self.kind != "vampire"
        if living and self.blood < SURVIVING_BLOOD:
            return "dying"
        if self.wounds >= self.boxes:
            return "incapacitated"
        return "needs_care" if living and self.blood < UNHARMED_BLOOD else "ok"

    def wound(self, kind: DamageKind, levels: int) -> None:
        """Fill boxes, with no soak. What does not fit brings torpor or death."""
        fitting = min(levels, self.boxes - self.wounds)
        setattr(self, kind, getattr(self, kind) + fitting)
        if not (excess := levels - fitting):
            return
        if self.kind == "vampire" and kind != "aggravated":
            self.torpor = True
        elif self.kind != "vampire" and kind == "bashing":
            worsened = min(excess, self.bashing)
            self.bashing, self.lethal = self.bashing - worsened, self.lethal + worsened
            self.dead |= excess > worsened
        else:
            self.dead = True

    def heal(self, kind: DamageKind, levels: int) -> int:
        """Clear up to so many boxes of one kind, and return how many there were."""
        cleared: int = min(levels, getattr(self, kind))
        setattr(self, kind, getattr(self, kind) - cleared)
        return cleared


def clan_disciplines(character: Character) -> tuple[str, ...]:
    """The keys of its clan's Disciplines. There are none if it has no clan, or one that the game does not know."""
    clan = find_clan(character.details.get("clan", ""))
    return clan.disciplines if clan else ()


def clan_of(character: Character) -> Clan | None:
    """A vampire's clan, if the game knows it."""
    return find_clan(character.details.get("clan", "")) if character.kind == "vampire" else None


def resources_of(character: Character) -> list[Trait]:
    """Those that it has, of the resources that plugins add."""
    traits = (*known().added_traits.values(), *character.own)
    return [trait for trait in traits if trait.group == "resource" and character.traits.get(trait.key)]


def _proper_key(name: str) -> str:
    return trait.key if (trait := exact_trait(name)) else name
