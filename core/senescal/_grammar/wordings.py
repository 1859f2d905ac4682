"""Other names for a command: verbs, their conjugations, and a subcommand's word put first."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from senescal._grammar.commands import Command
from senescal._grammar.words import ARTICLES, DELETE, END, LITTLE, NEW, SHOW, START, Words, words_in
from senescal._text.typed import fold

WORDS_SEARCHED = 8
_CONJUGATED = re.compile(r"(\w{3,}?)(?:o|[ae]n?|[aei]r(?:me|se|le|lo|la))")
_SHARED = {fold(word) for word in (*NEW, *START, *DELETE, *END, *SHOW)}


class Wording(NamedTuple):
    """`words`, typed as a command, stand for `line`: `Wording("dominar", "/poder dominación")`. The rest follows."""

    words: str
    line: str


class Meaning(NamedTuple):
    """A command that a line may be for. It gets `opening`, and what was typed after its first `skipped` characters."""

    command: Command
    name: str
    opening: str = ""
    skipped: int = 0

    def rest(self, typed: str) -> str:
        return f" {self.opening} {typed[self.skipped :].lstrip(' ')}" if self.opening else typed[self.skipped :]


class Vocabulary:
    """What the first words of a line stand for at one table. Lines that plugins wrote get no wordings."""

    def __init__(
        self, commands: Mapping[str, Command], wordings: Iterable[Wording] | None = None, taken: Collection[str] = ()
    ) -> None:
        """`taken` are the names of operators' commands, which no wording displaces."""
        self.commands, self._taken = commands, taken
        self._wordings: dict[str, list[tuple[tuple[str, ...], Meaning]]] = {}
        self._by_keyword: dict[str, list[Meaning]] = {}
        self._is_typed = wordings is not None
        for words, line in wordings or ():
            name, _, opening = line.lstrip("/").partition(" ")
            if (command := commands.get(fold(name))) and not command.hidden:
                first, *others = words_in(words)
                needed = tuple(word for word in others if word not in LITTLE)
                self._wordings.setdefault(first, []).append((needed, Meaning(command, name, opening)))
        for name, command in commands.items() if self._is_typed else ():
            for word in {fold(word) for form in command.forms for word in form.keywords if not command.hidden}:
                self._by_keyword.setdefault(word, []).append(Meaning(command, name))

    def meanings(self, name: str, rest: str) -> list[Meaning]:
        """The longest wording wins. Where several commands share one, the binder finds which of them the rest fits."""
        words, own = Words(rest[:300].partition("\n")[0].partition("#")[0]), self.commands.get(name)
        if own and (name in self._taken or not self._is_typed):
            return [Meaning(own, name)]
        for verb in [name] if own else self._forms(name):
            worded = list(self._worded(verb, words))
            if longest := max((length for length, _ in worded), default=0):
                return [each for length, each in worded if length == longest]
            itself = [Meaning(self.commands[verb], verb)] if verb in self.commands else []
            itself = [each for each in itself if own or not each.command.hidden]
            turned = list(self._keyword_first(verb, words))
            # "/crear pnj Lobo" is not for "/crear", which would take any words.
            if found := [*(itself if not (turned and verb in _SHARED) else []), *turned, *(each for _, each in worded)]:
                return list(dict.fromkeys(found))
        return []

    def with_keyword(self, name: str) -> list[Meaning]:
        """The subcommands that have this word, for a line that does not say whose it is: `/borrar Guardia`."""
        found = {
            each.command: each._replace(opening=verb)
            for verb in self._forms(name)
            for each in self._by_keyword.get(verb, [])[::-1]
        }
        return list(found.values())[::-1]

    def _forms(self, word: str) -> list[str]:
        """`ataco` and `atacarle` are forms of `atacar`."""
        stem = _CONJUGATED.fullmatch(word) if self._is_typed else None
        return [word, *(stem[1] + ending for ending in ("ar", "er", "ir") if stem)]

    def _worded(self, verb: str, words: Words) -> Iterator[tuple[int, Meaning]]:
        """Each wording that the line starts with, and how many more words it has. Little words do not count."""
        places = [place for place in range(min(len(words), 2 * WORDS_SEARCHED)) if words[place] not in LITTLE]
        for needed, meaning in self._wordings.get(verb, ()):
            if tuple(words[place] for place in places[: len(needed)]) == needed:
                yield len(needed), meaning._replace(skipped=_end(words, places[len(needed) - 1]) if needed else 0)

    def _keyword_first(self, verb: str, words: Words) -> Iterator[Meaning]:
        """`/terminar el combate` is `/combate terminar`, and `/mi ficha` is `/ficha ver`."""
        keyword = SHOW[0] if verb in ARTICLES else verb
        owners = {each.command for each in self._by_keyword.get(keyword, ())}
        for place in range(min(len(words), WORDS_SEARCHED)) if owners else ():
            before = [words[each] for each in range(place) if words[each] not in LITTLE]
            for meaning in self._nouns(words[place]):
                if meaning.command not in owners:
                    continue
                if all(map(str.isdecimal, before)):
                    yield meaning._replace(opening=" ".join([keyword, *before]), skipped=_end(words, place))
                    return
                if keyword not in _SHARED:  # The binder passes over the name in "/dar un punto de voluntad".
                    yield meaning._replace(opening=keyword)

    def _nouns(self, word: str) -> Iterator[Meaning]:
        for noun in dict.fromkeys((word, word.removesuffix("s"))):
            if noun in self.commands:
                yield Meaning(self.commands[noun], noun)
            yield from (each for needed, each in self._wordings.get(noun, ()) if not (needed or each.opening))


def _end(words: Words, place: int) -> int:
    return words._offset(place) + len(words.after(place).text(1))
