"""What a clan is, and what a Road is."""

from dataclasses import KW_ONLY, dataclass

from senescal.grammar import in_language

VIRTUE_PAIRS = (("conscience", "conviction"), ("self_control", "instinct"))


@dataclass(frozen=True)
class Clan:
    """A clan or a bloodline. `names`, `description` and `weakness` are Spanish and then English."""

    names: tuple[str, ...]
    disciplines: tuple[str, ...]
    _: KW_ONLY
    description: tuple[str, ...] = ()
    weakness: tuple[str, ...] = ()
    lacks: str = ""
    """The key of a trait that is always 0. This and the next fields are the weaknesses that are numbers."""
    frenzy_steps: int = 0
    sun_levels: int = 0
    sun_times: int = 1
    drinks_animals: bool = True

    def name(self, language: str) -> str:
        """What it is called in `es` or `en`."""
        return in_language(self.names, language)


@dataclass(frozen=True)
class Road:
    """A morality. `virtues` has one of each pair, and every Road has Courage too."""

    names: tuple[str, ...]
    virtues: tuple[str, str]
    _: KW_ONLY
    description: tuple[str, ...] = ()

    def name(self, language: str) -> str:
        """What it is called in `es` or `en`."""
        return in_language(self.names, language)
