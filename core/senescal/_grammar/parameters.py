"""The types of a command's parameters. Each knows how to read itself, its likely values and what it is called."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from senescal._grammar.names import clean_name, match_name, near_name
from senescal._grammar.words import Words, in_language
from senescal._model.events import Refusal
from senescal._text.text import Text, phrase

T = TypeVar("T")
LONGEST_QUOTE = 40
LARGEST_NUMBER = 999_999
MOST_NAMED = 8
POINTS = ("punto", "puntos", "point", "points", "vez", "veces", "time", "times")


class Reading(NamedTuple, Generic[T]):
    """A value, and how many words it took. One that is not `whole`, such as a name's start, loses to one that is."""

    value: T
    length: int
    whole: bool = True


class Unclear(Refusal):
    """A refusal that blames some words of the line. Each of `instead` gets a button that puts it in their place."""

    def __init__(self, text: Text, typed: str, instead: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.typed, self.instead = typed, instead


class Omitted(Refusal):
    """The handler turns out to need a parameter that has a default."""

    def __init__(self, name: str) -> None:
        super().__init__(phrase("missing", what=name))
        self.name = name


def quoted(typed: str) -> str:
    typed = " ".join(typed.split())
    return typed if len(typed) <= LONGEST_QUOTE else typed[:LONGEST_QUOTE] + "…"


def not_understood(typed: str, usage: Text) -> Refusal:
    """A refusal that names the words that were not understood, if any were typed, and then says what to type."""
    if not typed.strip():
        return Refusal(usage)
    return Unclear([phrase("not-understood", words=quoted(typed)), " ", usage], typed)


_BY_ANNOTATION: dict[object, "Parameter[Any]"] = {}


class Parameter(Generic[T]):
    """A type of parameter. Its methods get the command's `Context`, and all but `accept` must change nothing."""

    label: Text = ""
    """What usage lines call it."""
    free: bool = False
    """It takes words whatever they are, so it gets only those that no other parameter reads."""
    repeats: bool = False
    """It is text that may come in several pieces, even after a reason. They are joined with spaces."""

    after: Sequence[str] = ()
    """Words that may introduce it, besides the little ones: `contra`, `por`."""
    only_after: bool = False
    """One of those must."""

    def __init__(self, label: Text = "", after: Sequence[str] = ()) -> None:
        self.label, self.after = label or self.label, after or self.after

    def read(self, ctx: Any, words: Words) -> Iterable[Reading[T]]:
        """Each way to read a start of the words, the likeliest first. It may refuse its own words if wrong."""
        raise NotImplementedError

    def explain(self, ctx: Any, words: Words) -> Refusal | None:
        """Why these words are not this parameter, if nothing else could read them either."""
        return None

    def likely(self, ctx: Any, words: Words) -> Iterable[str]:
        """What to offer when it is missing, as it would be typed."""
        return ()

    def omitted(self, ctx: Any) -> T:
        """Its value when the line leaves it out. A parameter with neither this nor a default is asked for."""
        raise NotImplementedError

    def accept(self, ctx: Any, value: T) -> None:
        """Called once the whole line is read and is going to run."""

    def stand_for(self, annotation: object) -> None:
        """Read every parameter that has this plain annotation."""
        _BY_ANNOTATION[annotation] = self

    def _called(self, language: str) -> Text:
        return self.label


class Number(Parameter[int]):
    """A whole number, in figures or in letters, and any of `units` after it. `signs` are those that it may have."""

    label = phrase("a-number")

    def __init__(
        self,
        low: int = 0,
        high: int = LARGEST_NUMBER,
        *,
        signs: str = "",
        units: Sequence[str] = (),
        usual: Sequence[int] = (),
        label: Text = "",
        after: Sequence[str] = (),
    ) -> None:
        super().__init__(label, after)
        self._low, self._high, self._units = low, high, (*units, *POINTS)
        self._signs = signs or ("+-" if low < 0 else "")
        self._usual = usual or (range(low, high + 1) if high - low <= 10 else range(max(low, 1), max(low, 1) + 5))

    def read(self, ctx: Any, words: Words) -> Iterator[Reading[int]]:
        unit = words.after(1).starts(*self._units)
        number = 1 if unit and words[0] in ("a", "an") else words.number()
        if number is None or (words[0][0] in "+-" and words[0][0] not in self._signs):
            return
        if not self._low <= number <= self._high:
            typed, low, high = words.text(1), str(self._low), str(self._high)
            problem = phrase("number-out-of-range", typed=quoted(typed), low=low, high=high)
            raise Unclear(problem, typed, list(self.likely(ctx, words)))
        yield Reading(number, 1 + unit)

    def likely(self, ctx: Any, words: Words) -> Iterable[str]:
        return map(str, self._usual)


class Named(Parameter[T]):
    """One of a list, by any of its names or a unique start of one. With `whole`, a start is not enough."""

    whole: bool = False

    def entries(self, ctx: Any, words: Words) -> Iterable[tuple[Sequence[str], T]]:
        """Each value with its names: Spanish, English and any others. Of two with one name, the later counts."""
        raise NotImplementedError

    def read(self, ctx: Any, words: Words) -> Iterator[Reading[T]]:
        entries = self._by_name(ctx, words)
        match = match_name(words, entries, whole=self.whole)
        found = [entries[name] for name in (match.names[-1:] if match.whole else match.names)]
        if len(meant := dict.fromkeys(name for name, _ in found)) > 1:
            raise which_of(words.text(match.length), list(meant))
        if found:
            yield Reading(found[0][1], match.length, match.whole)

    def explain(self, ctx: Any, words: Words) -> Refusal | None:
        entries = self._by_name(ctx, words)
        near = near_name(words, entries)
        return did_you_mean(words.text(near.length), entries[near.names[0]][0]) if near.names else None

    def likely(self, ctx: Any, words: Words) -> Iterable[str]:
        return [in_language(names, ctx.language) for names, _ in self.entries(ctx, words)]

    def _by_name(self, ctx: Any, words: Words) -> dict[str, tuple[str, T]]:
        entries = self.entries(ctx, words)
        return {name: (in_language(names, ctx.language), value) for names, value in entries for name in names}


def which_of(typed: str, names: Sequence[str]) -> Unclear:
    """For words that fit several names."""
    listed = ", ".join(names[:MOST_NAMED]) + ("…" if names[MOST_NAMED:] else "")
    return Unclear(phrase("which-one", typed=quoted(typed), names=listed), typed, names)


def did_you_mean(typed: str, name: str) -> Unclear:
    """For words that probably misspell a name."""
    return Unclear(phrase("did-you-mean", typed=quoted(typed), near=name), typed, [name])


class OneOf(Named[T]):
    """A keyword. `values` gives each value its words: Spanish, English and any others."""

    def __init__(
        self, values: Mapping[T, Sequence[str]], *, whole: bool = True, label: Text = "", after: Sequence[str] = ()
    ) -> None:
        super().__init__(label, after)
        self._values, self.whole = values, whole

    def entries(self, ctx: Any, words: Words) -> Iterable[tuple[Sequence[str], T]]:
        return [(names, value) for value, names in self._values.items()]

    def _called(self, language: str) -> Text:
        return self.label or "|".join(in_language(names, language) for names in self._values.values())


class FreeText(Parameter[str]):
    """The rest of the line, as it was typed."""

    label, free = phrase("some-text"), True

    def read(self, ctx: Any, words: Words) -> Iterator[Reading[str]]:
        yield Reading(words.text(), len(words))


class NewName(Parameter[str]):
    """A name for something new. It is the first thing in the line, and runs up to a colon."""

    label, free = phrase("a-name"), True

    def __init__(self, longest: int, *, needs_colon: bool = False) -> None:
        super().__init__()
        self._longest, self._needs_colon = longest, needs_colon

    def read(self, ctx: Any, words: Words) -> Iterator[Reading[str]]:
        colon = next((place for place, word in enumerate(words) if word == ":"), 0)
        # With no colon, the name ends where the other parameters can take over.
        lengths = [colon] if colon or self._needs_colon else range(1, min(len(words), self._longest) + 1)
        for length in () if words.earlier else lengths:
            if len(name := clean_name(words.text(length).rstrip(",;"))) > self._longest:
                raise Unclear(phrase("name-over-limit", limit=self._longest), words.text(length))
            if any(map(str.isalnum, name)):
                yield Reading(name, length)


Number().stand_for(int)
FreeText().stand_for(str)
OneOf({True: ("sí", "yes", "on", "true"), False: ("no", "no", "off", "false")}).stand_for(bool)


def parameter_for(annotation: Any) -> Parameter[Any] | None:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return next((each for each in reversed(arguments) if isinstance(each, Parameter)), parameter_for(arguments[0]))
    if origin in (Union, UnionType):
        kinds = [each for each in arguments if each is not NoneType]
        return parameter_for(kinds[0]) if len(kinds) == 1 else None
    if origin is Literal and annotation not in _BY_ANNOTATION:
        return OneOf({value: [str(value)] for value in arguments}, whole=False)
    return _BY_ANNOTATION.get(annotation)
