"""The clans and their Disciplines."""

import re
from typing import NamedTuple

from senescal import fold
from senescal_characters._rules.character import Character


class Clan(NamedTuple):
    spanish: str
    english: str
    disciplines: tuple[str, ...]
    """Trait keys."""
    aliases: tuple[str, ...] = ()

    def name(self, language: str) -> str:
        return self.english if language == "en" else self.spanish


CLANS = (
    Clan("Assamita", "Assamite", ("celerity", "obfuscate", "quietus"), ("Asamita", "Banu Haqim")),
    Clan("Brujah", "Brujah", ("celerity", "potence", "presence")),
    Clan("Capadocio", "Cappadocian", ("auspex", "fortitude", "necromancy", "mortis"), ("Capadocia",)),
    Clan("Gangrel", "Gangrel", ("animalism", "fortitude", "protean")),
    Clan("Lasombra", "Lasombra", ("dominate", "obtenebration", "potence")),
    Clan("Malkavian", "Malkavian", ("auspex", "dementation", "obfuscate"), ("Malkaviano", "Malkaviana")),
    Clan("Nosferatu", "Nosferatu", ("animalism", "obfuscate", "potence")),
    Clan("Ravnos", "Ravnos", ("animalism", "chimerstry", "fortitude")),
    Clan(
        "Setita",
        "Setite",
        ("obfuscate", "presence", "serpentis"),
        ("Seguidores de Set", "Seguidor de Set", "Seguidora de Set", "Followers of Set", "Follower of Set"),
    ),
    Clan("Toreador", "Toreador", ("auspex", "celerity", "presence")),
    Clan("Tremere", "Tremere", ("auspex", "dominate", "thaumaturgy")),
    Clan("Tzimisce", "Tzimisce", ("animalism", "auspex", "vicissitude")),
    Clan("Ventrue", "Ventrue", ("dominate", "fortitude", "presence")),
    Clan("Giovanni", "Giovanni", ("dominate", "necromancy", "potence")),
)
CLAN_NAMES = {name: clan for clan in CLANS for name in (clan.spanish, clan.english, *clan.aliases)}
_BY_NAME = {fold(name): clan for name, clan in CLAN_NAMES.items()}
_A_NAME = re.compile(rf"\b({'|'.join(_BY_NAME)})s?\b")


def exact_clan(name: str) -> Clan | None:
    return _BY_NAME.get(fold(name))


def find_clan(text: str) -> Clan | None:
    """The first clan that a text names, as `Brujah antitribu` does."""
    found = _A_NAME.search(fold(text))
    return _BY_NAME[found[1]] if found else None


def clan_disciplines(character: Character) -> tuple[str, ...]:
    """The keys of its clan's Disciplines. There are none if it has no clan, or one that the game does not know."""
    clan = find_clan(character.details.get("clan", ""))
    return clan.disciplines if clan else ()
