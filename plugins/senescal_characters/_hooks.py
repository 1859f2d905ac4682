"""The hooks that this plugin adds."""

from dataclasses import dataclass, field
from typing import Literal

from senescal import Context, Text, hookspec
from senescal_characters._rules.character import Character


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


@dataclass
class StatusLines:
    """Append to `lines`, which follow health, blood and Willpower."""

    character: Character
    lines: list[Text] = field(default_factory=list)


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
def senescal_status(ctx: Context, status: StatusLines) -> None:
    """Adds to what `/estado` shows."""


@hookspec
def senescal_equipment(ctx: Context, equipment: Equipment) -> None:
    """Checks a weapon or an armour that is written on a sheet."""
