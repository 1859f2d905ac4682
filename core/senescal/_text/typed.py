"""Read words as people type them: any case, any accents, a phone's quotes and dashes."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from zoneinfo import available_timezones

from rapidfuzz.distance import OSA

from senescal._slicing import give_way

_PHONE = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’‚´`", "'") | dict.fromkeys("“”„«»", '"') | {"＋": "+"}
)
_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_NOT_LETTERS = "ːˑꓽꓺǀǁǂᐳᐸ\u115f\u1160\u3164\uffa0"
"""Unicode calls these letters, but they are drawn as signs or as blanks."""


def fold(text: str) -> str:
    """Text for comparing: lower case, no accents, plain dashes and quotes, and single spaces."""
    give_way()
    if text.isascii() and "`" not in text:
        return " ".join(text.lower().split())
    return " ".join("".join(map(_fold_letter, text.translate(_PHONE))).split())


@lru_cache(2048)
def _fold_letter(letter: str) -> str:
    # ½ and ª keep their meaning; wide and ornamental letters become plain ones.
    form = "NFD" if unicodedata.category(letter) in ("No", "Lo", "So") else "NFKD"
    parts = unicodedata.normalize(form, letter).casefold()  # type: ignore[arg-type]
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def suggest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is probably a misspelling of."""
    typed = fold(word)
    slips = sum(len(typed) >= length for length in (3, 8))  # one more is allowed from each of these lengths
    distances = {name: OSA.distance(typed, fold(name), score_cutoff=slips) for name in known}
    best = min(distances, key=distances.__getitem__, default=None)
    return best if best is not None and distances[best] <= slips else None


def one_kind_of_break(text: str) -> str:
    """Every character that some client draws as a new line becomes a plain one."""
    return _BREAKS.sub("\n", text)


def display_name(name: str) -> str:
    """A name on one short line, without the pictures and controls that could dress it as the bot's."""
    kept = "".join(" " if c.isspace() else c for c in name if c.isspace() or unicodedata.category(c)[0] != "C")
    letters = "".join(c for c in kept if unicodedata.category(c) != "So" and c != "\ufe0f")
    return " ".join(letters.split())[:40] or "?"


@lru_cache(4096)
def person_name(name: str) -> str:
    """A person's name as the bot prints it: without the signs and numbers that results are made of.

    A number may end it, as in "Ana 2".
    """
    *words, last = "".join(c if _spells_names(c) else " " for c in display_name(name)).split() or ["?"]
    return " ".join([*(word for word in words if any(map(str.isalpha, word)) and not word[0].isdigit()), last])


def _spells_names(letter: str) -> bool:
    kind = unicodedata.category(letter)
    return letter in "'’-._<>" or (letter not in _NOT_LETTERS and (kind[0] == "L" or kind in ("Mn", "Mc", "Nd")))


@cache
def time_zones() -> dict[str, str]:
    """Each zone by its folded name and by its city's, as in `europe/madrid` and `buenos aires`."""
    # A city is in the database under old names too, and the last to be listed here wins.
    zones = sorted(available_timezones() - {"localtime"}, key=len)
    places = [zone for zone in zones if not zone.startswith("Etc/")]  # Etc/GMT+1 is an hour behind, not ahead
    cities = {_spelt(zone.rpartition("/")[2]): zone for zone in places if "GMT" not in zone}
    return cities | {_spelt(zone): zone for zone in zones if "/" in zone or zone == "UTC"}


def time_zone_named(typed: str) -> str | None:
    return time_zones().get(_spelt(typed))


def _spelt(name: str) -> str:
    return fold(name.replace("_", " "))
