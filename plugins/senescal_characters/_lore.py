"""The traits, clans and Roads that a table knows, and how a name finds one.

They depend on which plugins the table has on. Sheets and file readers have no `ctx` to ask, so the lore in force is a
context variable, which is set as each command starts. Outside a command it is the built-in lore.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from senescal import Context, fold, hookimpl, hookspec, suggest
from senescal_characters._lineage import Clan, Road
from senescal_characters._traits import BUILT_IN_NAMES, Trait, key_of

SHORTEST_PREFIX = 3
_ROAD_OPENING = re.compile(r"^(?:(?:camino|senda|via|road|path|de|del|of|el|la|los|las|the) )+")


@dataclass
class Lore:
    """Append what a plugin adds to the game."""

    traits: list[Trait] = field(default_factory=list)
    clans: list[Clan] = field(default_factory=list)
    roads: list[Road] = field(default_factory=list)


@hookspec
def senescal_lore(lore: Lore) -> None:
    """Adds traits, clans and Roads. A clan or a Road replaces an earlier one that has the same first name."""


def _built_in() -> Lore:
    data = tomllib.loads(Path(__file__).with_name("lore.toml").read_text("utf-8"))
    traits = [
        Trait(names, group, section=section, description=tuple(data["disciplines"].get(key_of(names[1]), ())))
        for (group, section), listed in BUILT_IN_NAMES.items()
        for names in (tuple(entry.strip().split("/")) for entry in listed.split(","))
    ]
    return Lore(traits, [Clan(**each) for each in data["clans"]], [Road(**each) for each in data["roads"]])


BUILT_IN = _built_in()


class Known:
    """The built-in lore and what plugins have added, indexed when it is first needed."""

    def __init__(self, added: Lore) -> None:
        self._added = added

    @cached_property
    def added_traits(self) -> dict[str, Trait]:
        return {trait.key: trait for trait in self._added.traits}

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return {trait.key: trait for trait in BUILT_IN.traits} | self.added_traits

    @cached_property
    def trait_names(self) -> dict[str, Trait]:
        return {squeeze(name): trait for trait in self.traits.values() for name in trait.names}

    @cached_property
    def clans(self) -> list[Clan]:
        added = [replace(each, disciplines=self._keys(each.disciplines)) for each in self._added.clans]
        return list({fold(clan.names[0]): clan for clan in (*BUILT_IN.clans, *added)}.values())

    @cached_property
    def clan_names(self) -> dict[str, Clan]:
        return {fold(name): clan for clan in self.clans for name in clan.names}

    @cached_property
    def any_clan_name(self) -> re.Pattern[str]:
        return re.compile(rf"\b({'|'.join(map(re.escape, self.clan_names))})s?\b")

    @cached_property
    def roads(self) -> list[Road]:
        return list({_bare(road.names[0]): road for road in (*BUILT_IN.roads, *self._added.roads)}.values())

    @cached_property
    def road_names(self) -> dict[str, Road]:
        return {_bare(name): road for road in self.roads for name in road.names}

    def _keys(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.trait_names[squeeze(name)].key for name in names)


_WITH_NOTHING_ADDED = Known(Lore())
IN_FORCE = ContextVar("lore", default=_WITH_NOTHING_ADDED)
known = IN_FORCE.get


def added_lore(ctx: Context) -> Lore:
    ctx.call_hook(senescal_lore, lore=(added := Lore()))
    return added


@hookimpl(tryfirst=True)
def senescal_start(ctx: Context) -> None:
    added = added_lore(ctx)
    IN_FORCE.set(_WITH_NOTHING_ADDED if added == Lore() else Known(added))


class _Traits(Mapping[str, Trait]):
    def __getitem__(self, key: str) -> Trait:
        return known().traits[key]

    def __iter__(self) -> Iterator[str]:
        return iter(known().traits)

    def __len__(self) -> int:
        return len(known().traits)


TRAITS: Mapping[str, Trait] = _Traits()


@lru_cache(4096)
def squeeze(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name))


def exact_trait(name: str, own: Iterable[Trait] = ()) -> Trait | None:
    wanted = squeeze(name)
    return next((trait for trait in own if squeeze(trait.spanish) == wanted), None) or known().trait_names.get(wanted)


def matching_traits(name: str, own: Iterable[Trait] = ()) -> list[Trait]:
    """The trait with this very name or, failing that, all whose names start so. `own` adds a sheet's own traits."""
    own, wanted = list(own), squeeze(name)
    if exact := exact_trait(name, own):
        return [exact]
    if any(wanted == squeeze(each) for road in known().roads for each in road.names):
        return [TRAITS["humanity"]]
    if len(wanted) < SHORTEST_PREFIX:
        return []
    named = [*known().trait_names.items(), *((squeeze(trait.spanish), trait) for trait in own)]
    return list(dict.fromkeys(trait for whole, trait in named if whole.startswith(wanted)))


def near_trait(name: str, own: Iterable[Trait] = ()) -> Trait | None:
    """The trait that this is probably a misspelling of."""
    names = {each: trait for trait in known().traits.values() for each in trait.names if len(each) > SHORTEST_PREFIX}
    names |= {trait.spanish: trait for trait in own}
    return names.get(suggest(name, names) or "")


def clan_names() -> list[str]:
    return [name for clan in known().clans for name in clan.names]


def exact_clan(name: str) -> Clan | None:
    return known().clan_names.get(fold(name))


def find_clan(text: str) -> Clan | None:
    """The first clan that a text names, as `Brujah antitribu` does."""
    found = known().any_clan_name.search(fold(text))
    return known().clan_names[found[1]] if found else None


def _bare(road: str) -> str:
    return _ROAD_OPENING.sub("", fold(road))


def find_road(name: str) -> Road | None:
    """The Road with this name, whole or as in `Reyes`."""
    return known().road_names.get(_bare(name))


def road_name(written: str, language: str) -> str:
    """What to call the rating of a sheet with this Road. It is empty where that is plain Humanity."""
    road = find_road(written)
    if not written or road is known().roads[0]:
        return ""
    # The Path of the Bones is not the Road of Bones.
    if road and (fold(written) in map(fold, road.names) or not fold(written).startswith(("senda", "path"))):
        return road.name(language)
    label = "Road" if language == "en" else "Camino"
    return written if fold(written).startswith(("camino", "senda", "via", "road", "path")) else f"{label} ({written})"
