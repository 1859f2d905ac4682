"""The clans with their Disciplines, and the Roads with their Virtues."""

import re
from typing import NamedTuple

from senescal import fold


class Clan(NamedTuple):
    """A clan's names, its Disciplines and its weakness."""

    spanish: str
    english: str
    disciplines: tuple[str, ...]
    """Trait keys."""
    aliases: tuple[str, ...] = ()
    lacks: str = ""
    """The key of a trait that is always 0. This and the next fields are the weaknesses that are numbers."""
    frenzy_steps: int = 0
    sun_levels: int = 0
    sun_times: int = 1
    drinks_animals: bool = True

    def name(self, language: str) -> str:
        """What it is called in `es` or `en`."""
        return self.english if language == "en" else self.spanish


CLANS = (
    Clan("Assamita", "Assamite", ("celerity", "obfuscate", "quietus"), ("Asamita", "Banu Haqim")),
    Clan("Brujah", "Brujah", ("celerity", "potence", "presence"), frenzy_steps=2),
    Clan("Capadocio", "Cappadocian", ("auspex", "fortitude", "necromancy", "mortis"), ("Capadocia",)),
    Clan("Gangrel", "Gangrel", ("animalism", "fortitude", "protean")),
    Clan("Lasombra", "Lasombra", ("dominate", "obtenebration", "potence"), sun_levels=1),
    Clan("Malkavian", "Malkavian", ("auspex", "dementation", "obfuscate"), ("Malkaviano", "Malkaviana")),
    Clan("Nosferatu", "Nosferatu", ("animalism", "obfuscate", "potence"), lacks="appearance"),
    Clan("Ravnos", "Ravnos", ("animalism", "chimerstry", "fortitude")),
    Clan(
        "Setita",
        "Setite",
        ("obfuscate", "presence", "serpentis"),
        ("Seguidores de Set", "Seguidor de Set", "Seguidora de Set", "Followers of Set", "Follower of Set"),
        sun_times=2,
    ),
    Clan("Toreador", "Toreador", ("auspex", "celerity", "presence")),
    Clan("Tremere", "Tremere", ("auspex", "dominate", "thaumaturgy")),
    Clan("Tzimisce", "Tzimisce", ("animalism", "auspex", "vicissitude")),
    Clan("Ventrue", "Ventrue", ("dominate", "fortitude", "presence"), drinks_animals=False),
    Clan("Giovanni", "Giovanni", ("dominate", "necromancy", "potence")),
)
CLAN_NAMES = {name: clan for clan in CLANS for name in (clan.spanish, clan.english, *clan.aliases)}
_CLANS_BY_NAME = {fold(name): clan for name, clan in CLAN_NAMES.items()}
_A_NAME = re.compile(rf"\b({'|'.join(_CLANS_BY_NAME)})s?\b")


def exact_clan(name: str) -> Clan | None:
    return _CLANS_BY_NAME.get(fold(name))


def find_clan(text: str) -> Clan | None:
    """The first clan that a text names, as `Brujah antitribu` does."""
    found = _A_NAME.search(fold(text))
    return _CLANS_BY_NAME[found[1]] if found else None


class Road(NamedTuple):
    spanish: str
    english: str
    virtues: tuple[str, str]
    """Trait keys. Every Road has Courage too."""

    def name(self, language: str) -> str:
        return self.english if language == "en" else self.spanish


HUMANITY = Road("Camino de la Humanidad", "Road of Humanity", ("conscience", "self_control"))
ROADS = (
    HUMANITY,
    Road("Camino del Cielo", "Road of Heaven", ("conscience", "self_control")),
    Road("Camino de los Reyes", "Road of Kings", ("conviction", "self_control")),
    Road("Camino de los Huesos", "Road of Bones", ("conviction", "self_control")),
    Road("Camino de la Bestia", "Road of the Beast", ("conviction", "instinct")),
    Road("Camino del Pecado", "Road of Sin", ("conviction", "instinct")),
    Road("Camino de la Metamorfosis", "Road of Metamorphosis", ("conviction", "instinct")),
    Road("Camino de Lilith", "Road of Lilith", ("conviction", "instinct")),
)
VIRTUE_PAIRS = (("conscience", "conviction"), ("self_control", "instinct"))
_OPENING = re.compile(r"^(?:(?:camino|senda|via|road|path|de|del|of|el|la|los|las|the) )+")


def _bare(name: str) -> str:
    return _OPENING.sub("", fold(name))


_ROADS_BY_NAME = {_bare(name): road for road in ROADS for name in (road.spanish, road.english)}


def find_road(name: str) -> Road | None:
    """The Road with this name, whole or as in `Reyes`."""
    return _ROADS_BY_NAME.get(_bare(name))


def road_name(written: str, language: str) -> str:
    """What to call the rating of a sheet with this Road. It is empty where that is plain Humanity."""
    road = find_road(written)
    if not written or road == HUMANITY:
        return ""
    # The Path of the Bones is not the Road of Bones.
    if road and not fold(written).startswith(("senda", "path")):
        return road.name(language)
    label = "Road" if language == "en" else "Camino"
    return written if fold(written).startswith(("camino", "senda", "via", "road", "path")) else f"{label} ({written})"
