"""The one way to match a name: whole, then by a unique start, then as a suggestion."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from senescal._grammar.words import LITTLE, Words, words_in
from senescal._text.typed import suggest

LONGEST_NAME = 24
"""In words and signs."""
SHORTEST_START = 3
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_QUOTED = re.compile(r"""["“«']([^"“”«»]+)["”»']""")
_JOINER = "\u200d"


class Match(NamedTuple):
    """The names that the first `length` words may stand for."""

    names: list[str]
    length: int = 0
    whole: bool = True


def match_name(words: Words, names: Collection[str], *, whole: bool = False) -> Match:
    """The longest whole name that the words start with. Failing that, and unless `whole`, those they are short for."""
    typed = [word.strip('"') for word in islice(words, LONGEST_NAME)]
    opening = typed[0].partition(" ")[0] if typed else ""
    spelt = {name: key for name in names if opening and opening in " ".join(key := _key(name))}
    for length in range(len(typed), 0, -1) if spelt else ():
        wanted = _key(" ".join(typed[:length]))
        if typed[length - 1] != "." and (found := [name for name, key in spelt.items() if key == wanted]):
            return Match(found, length)
    # In mid-line, "ya" is far more often a word than the start of "Yago".
    too_short = len(opening) < SHORTEST_START and not words.opens
    if whole or too_short or opening in LITTLE:
        return Match([])
    surnames = [(name, key[start:]) for name, key in spelt.items() for start in range(1, len(key))]
    found, length = _shortened(typed, list(spelt.items()))
    if not length and len(opening) >= SHORTEST_START:
        found, length = _shortened(typed, surnames)
    return Match(found, length, whole=False)


def _shortened(typed: list[str], names: list[tuple[str, tuple[str, ...]]]) -> tuple[list[str], int]:
    """Narrow the names down word by word: `guar 2` is short for `Guardia 2`."""
    found: tuple[list[str], int] = [], 0
    for place, word in enumerate(typed):
        # Once one name is left only its whole words count, or "con" would be taken for "Conde".
        whole = word.isdecimal() or word in LITTLE or len(found[0]) == 1
        names = [(name, key) for name, key in names if key[place:] and key[place].startswith(word)]
        names = [(name, key) for name, key in names if key[place] == word or not whole]
        if not names:
            break
        if word not in LITTLE:  # The "de" of "Pedro de noche" does not pick out "Pedro de Luna".
            found = list(dict.fromkeys(name for name, _ in names)), place + 1
    return found


def near_name(words: Words, names: Iterable[str]) -> Match:
    """The name that the first words probably misspell."""
    names = list(names)
    for length in range(min(len(words), 4), 0, -1):
        if words[length - 1][:1].isalnum() and (near := suggest(words.text(length), names)):
            return Match([near], length, whole=False)
    return Match([])


@lru_cache(8192)
def _key(name: str) -> tuple[str, ...]:
    return tuple(word for word in words_in(re.sub('["“”«»]', "", name)) if word != ".")


def without_direction_marks(text: str) -> str:
    """They would make a name, or the numbers after it, read backwards."""
    return _DIRECTION_MARKS.sub("", text)


def clean_name(typed: str) -> str:
    """A name as it is kept: on one line, with no controls and no quotes around it. Any emoji stays."""
    kept = (c for c in typed if c.isspace() or c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs", "Co"))
    name = " ".join(word for word in "".join(kept).split() if word.strip(_JOINER))
    return quoted[1].strip() if (quoted := _QUOTED.fullmatch(name)) else name
