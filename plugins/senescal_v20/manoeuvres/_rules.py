"""Manoeuvres and aims as data: the built-in ones, then what plugins add."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import TypeVar

from senescal import Context, check_data, fold, hookimpl, hookspec
from senescal.grammar import in_language
from senescal_characters import DamageKind, check_trait
from senescal_v20.effects import check_parts

HELD, DISARMED = "held", "disarmed"


@dataclass(frozen=True)
class Manoeuvre:
    """An attack of `attribute` + `ability`. `names` are verbs: Spanish, then English, then any others."""

    names: tuple[str, ...]
    ability: str
    difficulty: int = 6
    _: KW_ONLY
    attribute: str = "dexterity"
    bonus: int | None = None
    """The damage is Strength + this. With None there is no damage."""
    kind: DamageKind = "bashing"
    effect: str = ""
    """The state or the effect that a hit sets on the target. `parts` are as in `/efecto`."""
    parts: str = ""
    levels: int = 0
    """The effect needs this many levels of damage."""
    overpowers: bool = False
    """The effect needs Strength + margin to pass the target's Strength."""
    kills_living: bool = False
    """Anyone but a vampire dies instead of taking the effect."""


@dataclass(frozen=True)
class Aim:
    """Words that may follow any attack. `names` is Spanish, then English, then any others."""

    names: tuple[str, ...]
    _: KW_ONLY
    dice: int = 0
    difficulty: int = 0
    damage: int = 0
    meets_armour: bool = True
    group: str = ""
    """An attack takes one aim of a group."""


MANOEUVRES = (
    Manoeuvre(("agarrar", "grab"), "brawl", attribute="strength", effect=HELD),
    Manoeuvre(("derribar", "trip"), "brawl", 7, bonus=0, effect="prone"),
    Manoeuvre(("desarmar", "disarm"), "melee", 7, effect=DISARMED, overpowers=True),
    Manoeuvre(("estacar", "stake"), "melee", 9, bonus=1, kind="lethal", effect="staked", levels=3, kills_living=True),
)
AIMS = (
    Aim(("flanco", "flank", "costado"), dice=1, group="side"),
    Aim(("espalda", "behind", "detrás", "back", "rear"), dice=2, group="side"),
    Aim(("cabeza", "head"), difficulty=2, damage=1, group="spot"),
    Aim(("corazón", "heart"), difficulty=3, damage=2, group="spot"),
    Aim(("hueco", "gap"), difficulty=2, meets_armour=False),
)


Entry = TypeVar("Entry", Manoeuvre, Aim)


@dataclass
class Repertoire:
    manoeuvres: list[Manoeuvre]
    aims: list[Aim]


@hookspec
def senescal_manoeuvres(ctx: Context, manoeuvres: list[Manoeuvre], aims: list[Aim]) -> None:
    """Appends manoeuvres and aims. One replaces an earlier one that has the same first name."""


def repertoire_of(ctx: Context) -> Repertoire:
    manoeuvres, aims = list(MANOEUVRES), list(AIMS)
    ctx.call_hook(senescal_manoeuvres, manoeuvres=manoeuvres, aims=aims)
    return Repertoire(_latest(manoeuvres), _latest(aims))


def name_of(ctx: Context, entry: Manoeuvre | Aim) -> str:
    return in_language(entry.names, ctx.language)


def tag_of(entry: Manoeuvre | Aim) -> str:
    """What marks an attack as having this entry. It is stored while the attack awaits a defence."""
    return f"{'aim' if isinstance(entry, Aim) else 'manoeuvre'}:{fold(entry.names[0])}"


def tagged(entries: Sequence[Entry], tags: Sequence[str]) -> list[Entry]:
    return [entry for entry in entries if tag_of(entry) in tags]


def _latest(entries: list[Entry]) -> list[Entry]:
    return list({tag_of(entry): entry for entry in entries}.values())


@hookimpl
def senescal_check(ctx: Context) -> None:
    ctx.call_hook(senescal_manoeuvres, manoeuvres=(manoeuvres := list[Manoeuvre]()), aims=(aims := list[Aim]()))
    for manoeuvre in manoeuvres:
        check_data(ctx, manoeuvre, ability=check_trait, attribute=check_trait, parts=partial(check_parts, ctx))
    for aim in aims:
        check_data(ctx, aim)
