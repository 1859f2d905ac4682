"""A line as words, and the words that every command knows in both languages."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any

from senescal._text.typed import fold

NEW = ("nuevo", "new", "nueva", "crear", "create")
ADD = ("añadir", "add", "agregar", "poner")
START = ("empezar", "start", "empieza", "iniciar", "comenzar", "comienza", "begin")
DELETE = ("borrar", "delete", "eliminar", "quitar", "remove", "borra", "elimina", "quita")
END = ("fin", "end", "final", "terminar", "termina", "acabar", "acaba", "cerrar", "finalizar", "finish")
LIST = ("lista", "list", "listar", "listado")
SHOW = ("ver", "show", "mostrar", "mirar", "consultar", "actual", "cuánto", "cuánta", "see", "view", "current", *LIST)
HELP = ("ayuda", "help")
BECAUSE = ("para", "por", "porque", "a ver si", "because", "so that", "in order to")
SECRETLY = ("en secreto", "secretly", "a escondidas", "in secret")
PUBLICLY = ("en público", "in public", "publicly")
NOTES = ("nota", "notas", "note", "notes")
POLITE = ("por favor", "porfa", "porfi", "gracias", "please", "pls", "thanks", ".", "!", "¡", "…")
ARTICLES = ("el", "la", "los", "las", "un", "una", "mi", "mis", "su", "sus", "the", "a", "an", "my", "his", "her")
SEPARATORS = (",", ";", ":", "=")
LITTLE = frozenset((*ARTICLES, *SEPARATORS, "al", "de", "del", "con", "en", "sobre", "y", "e")) | frozenset(
    ("to", "at", "on", "in", "of", "from", "with", "and")
)
NEGATIONS = ("no", "sin", "ni", "not", "without", "don't")

_COUNTING = (
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
)
_NUMBERS = {word: number for words in _COUNTING for number, word in enumerate(words.split())}
_NUMBERS |= {"un": 1, "una": 1, "veinte": 20, "twenty": 20, "treinta": 30, "thirty": 30}

_WORD = re.compile(
    r"""  "[^"\n]+" | “[^”\n]+” | «[^»\n]+»               # a quotation is one word, and never a keyword
        | id:\w+ | @[^\s,]*[^\s,:.]                       # a button's reference to a record, and a handle
        | (?:[-+−–＋]\ ?)? \d+ (?:[.,/'⁄]\d+)* [¼½¾]?     # a number with its sign
        | \w+ (?:['’.-][^\W\d]\w*)*
        | \S
    """,
    re.VERBOSE,
)


class Words:
    """What is left of a line, as folded words. Signs and punctuation are words too: `Yodok, +2` has three."""

    def __init__(self, text: str) -> None:
        found = [(each.span(), folded) for each in _WORD.finditer(text) if (folded := _folded(each[0]))]
        self._line, self._start = text, 0
        self._spans, self._all = [span for span, _ in found], [folded for _, folded in found]
        self.earlier: dict[str, Any] = {}
        """The values that the line has given so far, by parameter, in the order typed."""

    def __len__(self) -> int:
        return len(self._all) - self._start

    def __getitem__(self, place: int) -> str:
        """Past the end there are empty words."""
        return self._all[self._start + place] if 0 <= place < len(self._all) - self._start else ""

    def __iter__(self) -> Iterator[str]:
        return islice(self._all, self._start, None)

    def after(self, count: int) -> "Words":
        """The words that follow the first `count`."""
        rest = copy(self)
        rest._start = min(self._start + count, len(self._all))
        return rest

    def text(self, count: int | None = None) -> str:
        """The first `count` words as they were typed, or all of them."""
        if not (self and count != 0):
            return ""
        to_the_end = count is None or count >= len(self)
        return self._line[
            self._offset(0) : None if to_the_end else self._spans[self._start + (count or 0) - 1][1]
        ].rstrip()

    def starts(self, *phrases: str) -> int:
        """How many words the longest of these phrases takes, if they start with one. Otherwise 0."""
        first = (self[0],)
        spelt = (words for words in map(words_in, phrases) if words[:1] == first)
        return max((len(words) for words in spelt if all(self[n] == word for n, word in enumerate(words))), default=0)

    def little(self) -> int:
        """How many articles, prepositions and commas they start with."""
        return len(list(takewhile(LITTLE.__contains__, self)))

    def number(self) -> int | None:
        """The first word as a whole number, in figures or in letters."""
        if figures := re.fullmatch(r"([+-]?)0*([0-9]+)", self[0]):
            return int(figures[1] + figures[2][:10])  # Ten figures pass every limit, and thousands are slow to convert.
        return _NUMBERS.get(self[0])

    @property
    def opens(self) -> bool:
        """Whether these are the line's first words."""
        return not self._start

    @property
    def lead(self) -> list[str]:
        """The little words that came just before, such as `con` and `la` in `con la daga`."""
        return list(takewhile(LITTLE.__contains__, reversed(self._all[max(self._start - 5, 0) : self._start])))[::-1]

    def _offset(self, place: int) -> int:
        """Where a word begins in the line."""
        return self._spans[self._start + place][0] if place < len(self) else len(self._line)


@lru_cache(8192)
def words_in(phrase: str) -> tuple[str, ...]:
    return tuple(Words(phrase))


def _folded(word: str) -> str:
    folded = fold(word)
    return folded.replace(" ", "") if folded[:1] in "+-" else folded


def in_language(names: Sequence[str], language: str) -> str:
    """Of names that go Spanish, English and any others, the one for this language. A lone one serves both."""
    return names[min(language == "en", len(names) - 1)] if names else ""


def secrecy_in(text: str) -> str:
    """The words that ask for secrecy, wherever they stand before the comment."""
    words = Words(text.partition("#")[0])
    rests = (words.after(place) for place in range(len(words)) if words[place - 1] not in NEGATIONS)
    return next((rest.text(length) for rest in rests if (length := rest.starts(*SECRETLY))), "")
