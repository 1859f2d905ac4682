"""The Roads and their Virtues."""

import re
from typing import NamedTuple

from senescal import fold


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


_BY_NAME = {_bare(name): road for road in ROADS for name in (road.spanish, road.english)}


def find_road(name: str) -> Road | None:
    """The Road with this name, whole or as in `Reyes`."""
    return _BY_NAME.get(_bare(name))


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
