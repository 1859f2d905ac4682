"""The events and the hooks that this plugin adds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from senescal import Context, Event, Text, hookspec
from senescal_characters._character import PENALTIES, Character, Condition, Kind, clan_of


class Sheet(Event):
    type: str = "sheet"
    character: str
    character_id: str
    traits: dict[str, int]


class Review(Event):
    type: str = "review"
    character: str
    character_id: str
    freebies: int
    unspent: int


class Status(Event):
    """A character's health, blood, Willpower or Humanity changed, or was shown."""

    type: str = "status"
    character: str
    character_id: str
    kind: Kind
    generation: int
    blood: float
    vitae: float
    willpower: int
    humanity: int | None
    bashing: int
    lethal: int
    aggravated: int
    condition: Condition


class CharacterRemoved(Event):
    """A character is about to be deleted: drop what you keep under `character_id`."""

    type: str = "character_removed"
    character: str
    character_id: str


class CharacterMoved(Event):
    """A Narrador took a character out of the event's `channel`."""

    type: str = "character_moved"
    character_id: str


@dataclass(frozen=True)
class Wait:
    """Something that `people` must answer in `channel`. `key` is the same for as long as it waits."""

    key: str
    channel: str
    people: Sequence[str]
    text: Text
    private: bool = False


@dataclass
class Spotlight:
    """Set `character` to make a command that names nobody theirs."""

    character: Character | None = None


@dataclass
class Fitness:
    """Whether a character can act now, and how many dice their wounds take away."""

    character: Character
    can_act: bool
    wound_penalty: int
    reason: Text = field(default="", kw_only=True)
    """Why they cannot act, when it is not their health."""
    awake: bool = field(default=True, kw_only=True)
    """False for one who does not wake or spend anything, as in torpor."""


@dataclass
class Rating:
    """A trait as it counts now. `changes` are what plugins have added to the dots and boosts."""

    character: Character
    key: str
    changes: list[tuple[int, Text]] = field(default_factory=list)

    @property
    def value(self) -> int:
        """The rating so far."""
        return self.character.rating(self.key) + sum(points for points, _ in self.changes)

    def add(self, points: int, label: Text) -> None:
        """Raise it or lower it, not below 0, under a name that the working shows."""
        if points := max(points, -self.value):
            self.changes.append((points, label))


@dataclass
class StatusLines:
    """Append to `lines`, which follow health, blood and Willpower, or to `marks`."""

    character: Character
    lines: list[Text] = field(default_factory=list)
    marks: list[Text] = field(default_factory=list, kw_only=True)
    """A word or two each, for the tracker and the picture. Anyone may see them, so guard what is secret."""


@dataclass
class Equipment:
    """A weapon or an armour about to be written on a sheet. Set `name` to its proper spelling, or refuse."""

    slot: Literal["weapon", "armour"]
    name: str


@hookspec
def senescal_actor(ctx: Context, spotlight: Spotlight) -> None:
    """Chooses who acts, before the person's active character does."""


@hookspec
def senescal_fitness(ctx: Context, fitness: Fitness) -> None:
    """Changes whether a character can act, or their wound penalty. It is asked often, so it must store nothing."""


@hookspec
def senescal_rating(ctx: Context, rating: Rating) -> None:
    """Changes a rating wherever it counts. It is asked often, so it must store nothing."""


@hookspec
def senescal_status(ctx: Context, status: StatusLines) -> None:
    """Adds to what `/estado` shows."""


@hookspec
def senescal_equipment(ctx: Context, equipment: Equipment) -> None:
    """Checks a weapon or an armour that is written on a sheet."""


@hookspec
def senescal_waits(ctx: Context) -> list[Wait] | None:
    """All that awaits someone at the table, for `/resumen` and `/aviso`. It must store nothing. Provisional."""


def fitness(ctx: Context, character: Character) -> Fitness:
    """Whether they can act and what their wounds cost, once every plugin has had its say."""
    level = character.wound_level
    result = Fitness(character, character.condition in ("ok", "needs_care"), level and PENALTIES[level - 1])
    result.awake = character.condition not in ("dead", "torpor")
    ctx.call_hook(senescal_fitness, fitness=result)
    return result


def rating(ctx: Context, character: Character, key: str) -> Rating:
    """The trait with this key, with boosts and whatever plugins change."""
    ctx.call_hook(senescal_rating, rating=(result := Rating(character, key)))
    if (clan := clan_of(character)) and clan.lacks == key:
        result.add(-result.value, clan.name(ctx.language))
    return result


def marks(ctx: Context, character: Character) -> list[Text]:
    """The short labels that plugins show beside the character's name."""
    ctx.call_hook(senescal_status, status=(status := StatusLines(character)))
    return status.marks
