"""Fit the words of a line to a command's parameters. A reading counts only if every word has a place in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from senescal._grammar.commands import Command, Form, Slot
from senescal._grammar.parameters import FreeText, OneOf, Unclear
from senescal._grammar.words import ARTICLES, LITTLE, NEGATIONS, POLITE, PUBLICLY, SECRETLY, SEPARATORS, Words, words_in
from senescal._model.events import Refusal
from senescal._slicing import give_way

MOST_PIECES = 12
MOST_LITTLE_WORDS = 6
LONGEST_REASON = 40
# These are placed like parameters, but no handler gets them.
KEYWORD = Slot("", OneOf({}), has_default=True)
SECRECY = Slot("", OneOf({}), has_default=True)
REASON = Slot("", FreeText(), has_default=True)


class Piece(NamedTuple):
    """The words from `start` to `end`, read as one slot."""

    slot: Slot
    start: int
    end: int
    value: Any = None
    whole: bool = True


@dataclass(frozen=True)
class Binding:
    """A place for every word. Parameters may still be missing."""

    form: Form
    pieces: tuple[Piece, ...]

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for slot, _, _, value, _ in self.pieces:
            if slot.name:
                values[slot.name] = f"{values.pop(slot.name)} {value}" if slot.name in values else value
        return values

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.form.slots if slot.required and not self.has(slot)]

    def has(self, slot: Slot) -> bool:
        return any(piece.slot is slot for piece in self.pieces)

    @property
    def doubts(self) -> tuple[int, int, int]:
        """What makes one reading worse than another: free words, then shortened names, then what is missing."""
        free = sum(each.end - each.start for each in self.pieces if each.slot.parameter.free)
        return free, sum(not each.whole for each in self.pieces), len(self.missing)

    @property
    def disorder(self) -> int:
        places = [self.form.slots.index(each.slot) for each in self.pieces if each.slot.name]
        return sum(first > second for first, second in combinations(places, 2))

    @property
    def rank(self) -> tuple[int, ...]:
        """In the end an earlier parameter takes all that it can: in `dominación 2 +1` the 2 is no difficulty."""
        shares = [sum(each.start - each.end for each in self.pieces if each.slot is slot) for slot in self.form.slots]
        return *self.doubts, self.disorder, sum(each.start - each.end for each in self.pieces), *shares


class Problem(NamedTuple):
    """A parameter refused the words from `start` to `end`."""

    refusal: Refusal
    start: int
    end: int


@dataclass
class Search:
    """Every reading of a line in one form. If there is none, how far the best attempt got."""

    ctx: Any
    command: Command
    form: Form
    words: Words
    may_be_secret: bool = False
    found: list[Binding] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    reached: int = -1
    furthest: tuple[Piece, ...] = ()
    met_keyword: bool = False

    def __post_init__(self) -> None:
        self._extend((), 0)

    @cached_property
    def best(self) -> list[Binding]:
        """Several only if they are equally good and none is in the declared order."""
        rank = min((each.rank for each in self.found), default=None)
        tied = {tuple(each.values): each for each in reversed(self.found) if each.rank == rank}
        best = list(reversed(tied.values()))
        return best if best and best[0].disorder else best[:1]

    @property
    def needs_one_change(self) -> bool:
        """Whether only its last word is wrong, and a parameter knows what to put there."""
        mendable = [each for each in self.problems if isinstance(each.refusal, Unclear) and each.refusal.instead]
        return not self.found and any(each.end == len(self.words) for each in mendable)

    def at(self, place: int, pieces: Sequence[Piece]) -> Words:
        words = self.words.after(place)
        words.earlier = Binding(self.form, tuple(pieces)).values
        return words

    def explain(self, slot: Slot, words: Words) -> Refusal | None:
        try:
            return slot.parameter.explain(self.ctx, words)
        except Refusal as refusal:
            return refusal

    def open_slots(self, pieces: Sequence[Piece]) -> list[Slot]:
        taken = [each.slot for each in pieces]
        if any(each is REASON for each in taken):
            # After "para curar", the name in "para curar a Arnaut" says nothing of whose command it is.
            return [slot for slot in self.form.slots if slot.parameter.repeats and slot is not taken[-1]]
        return [
            slot for slot in self.form.slots if slot not in taken or (slot.parameter.repeats and slot is not taken[-1])
        ]

    def _extend(self, pieces: tuple[Piece, ...], start: int) -> None:
        give_way()
        places, slots = self._places(start), self.open_slots(pieces)
        if places[-1] > self.reached:
            self.reached, self.furthest = places[-1], pieces
        if self._is_the_end(pieces, places[-1]):
            self.found.append(Binding(self.form, pieces))
        if len(pieces) == MOST_PIECES:
            return
        places = [place for place in places if place < len(self.words)]
        known = len(self.problems)
        following = [
            *(piece for place in places for piece in self._markers(pieces, start, place)),
            *(
                each
                for slot in slots
                if not slot.parameter.free
                for at in places
                for each in self._read(slot, at, pieces)
            ),
        ]
        # Words that a parameter knows and has refused must not end up as free text.
        if (following or len(self.problems) == known) and not self._is_a_question():
            opening = next((place for place in places if self.words[place] not in SEPARATORS), None)
            free = [slot for slot in slots if slot.parameter.free and opening is not None]
            following += [each for slot in free for each in self._read(slot, opening or 0, pieces)]
        for piece in [*following, *self._reasons(pieces, start)]:
            self._extend((*pieces, piece), piece.end)

    def _is_a_question(self) -> bool:
        """`/noche cuál es?` gives no title to a new night."""
        return self.words[len(self.words) - 1] == "?" and self.command.takes == "line" and not self.form.shows

    def _places(self, start: int) -> list[int]:
        """Where the next piece may begin: here, or after any of the little words that follow."""
        places = [start]
        while len(places) <= MOST_LITTLE_WORDS:
            words = self.words.after(places[-1])
            is_question = self.form.shows and words[0] in ("¿", "?")
            # The "!" of "5d10!" is notation that a parameter has refused.
            is_refused = any(each.start == places[-1] for each in self.problems)
            polite = 0 if is_refused else words.starts(*POLITE, *self.command.names)
            if not (skipped := polite or words[0] in LITTLE or is_question):
                break
            places.append(places[-1] + skipped)
        return places

    def _is_the_end(self, pieces: tuple[Piece, ...], place: int) -> bool:
        """A line does not end in a preposition: `/atacar Guardia con` was cut short."""
        last = self.words[place - 1] if place > (pieces[-1].end if pieces else 0) else ""
        has_keyword = any(each.slot is KEYWORD for each in pieces) or not self.form.keywords
        return place == len(self.words) and has_keyword and (last not in LITTLE or last in SEPARATORS)

    def _markers(self, pieces: tuple[Piece, ...], start: int, place: int) -> Iterator[Piece]:
        words, taken = self.words.after(place), [each.slot for each in pieces]
        # The "fin" of "El fin" belongs to a title.
        follows_directly = all(self.words[each] in SEPARATORS for each in range(start, place))
        is_open = not any(slot is KEYWORD or (slot.parameter.free and not slot.parameter.repeats) for slot in taken)
        if follows_directly and is_open and (length := words.starts(*self.form.keywords)):
            self.met_keyword = True
            yield Piece(KEYWORD, place, place + length)
        if (
            self.may_be_secret
            and not _is_negated(self.words, pieces)
            and (length := words.starts(*SECRETLY, *PUBLICLY))
        ):
            yield Piece(SECRECY, place, place + length, words.text(length))

    def _read(self, slot: Slot, place: int, pieces: tuple[Piece, ...]) -> Iterator[Piece]:
        if _is_negated(self.words, pieces) or (pieces and pieces[-1].slot is REASON and self.words[place].isdecimal()):
            return
        for start in self.starts_of(slot, place):
            words = self.at(start, pieces)
            try:
                for value, length, whole in slot.parameter.read(self.ctx, words):
                    if length > 0:
                        yield Piece(slot, place, start + length, value, whole)
            except Refusal as refusal:
                self.problems.append(problem_at(words, refusal))

    def starts_of(self, slot: Slot, place: int) -> list[int]:
        """Where its value may begin: after the words that introduce it, if they are here, or else at once."""
        parameter = slot.parameter
        if not (introduced := place + self.words.after(place).starts(*parameter.after)) > place:
            return [] if parameter.only_after else [place]
        little = 0 if parameter.free else min(self.words.after(introduced).little(), MOST_LITTLE_WORDS)
        return [each for each in range(introduced, introduced + little + 1) if each < len(self.words)]

    def _reasons(self, pieces: tuple[Piece, ...], start: int) -> Iterator[Piece]:
        """A reason runs up to the first word that means something to the command, and never past it."""
        if not self.form.reason or any(each.slot is REASON for each in pieces):
            return
        after_colon = self.words[start] == ":"
        start += self.words[start] in SEPARATORS
        words = self.words.after(start)
        is_spoken = len(words[0]) > 1 and words[0][0] == '"'
        opener = 0 if words.starts(*SECRETLY, *PUBLICLY) else words.starts(*self.form.reason)
        if not (words and (opener or is_spoken or after_colon)) or self._is_a_name(start + opener, pieces, opener):
            return
        end = start + (opener or is_spoken)
        while end < len(self.words) and end - start < LONGEST_REASON and not self._means_something(end, pieces):
            end += 1
        if any(self.words[each] not in LITTLE for each in range(start + opener, end)):
            yield Piece(REASON, start, end, self.words.after(start).text(end - start).rstrip(" ,;"))

    def _is_a_name(self, place: int, pieces: tuple[Piece, ...], opener: int) -> bool:
        """In `para Pedro` or `para yodk` someone was meant, though nobody is called so."""
        words = self.at(place + self.words.after(place).little(), pieces)
        slots = self.open_slots(pieces) if opener and words else []
        explained = [self.explain(slot, words) for slot in slots if not slot.parameter.repeats]
        is_capital = bool(opener) and words.text(1).istitle()
        return is_capital or any(isinstance(each, Unclear) and each.instead for each in explained)

    def _means_something(self, place: int, pieces: tuple[Piece, ...]) -> bool:
        words = self.at(place, pieces)
        if words[0].lstrip("+-")[:1].isdecimal() or words.starts(*SECRETLY, *PUBLICLY):
            return True
        slots = [slot for form in self.command.forms for slot in form.slots if not slot.parameter.free]
        starts = [
            (slot, start)
            for slot in slots
            for start in self.starts_of(slot, place)
            if self.words[start] not in ARTICLES
        ]
        try:
            return any(each.whole for slot, at in starts for each in slot.parameter.read(self.ctx, self.at(at, pieces)))
        except Refusal:
            return True


def _is_negated(words: Words, pieces: tuple[Piece, ...]) -> bool:
    """Nothing is read after a reason such as `para no gastar`, whose next word would be taken the wrong way round."""
    return any(words[at] in NEGATIONS for each in pieces if each.slot is REASON for at in range(each.start, each.end))


def problem_at(words: Words, refusal: Refusal) -> Problem:
    """A refusal may blame the little words that came just before too, such as the `a` of `a Yodok`."""
    typed = refusal.typed if isinstance(refusal, Unclear) else ""
    if (with_lead := words.after(-len(words.lead))).starts(typed[:200]) > len(words.lead):
        words = with_lead
    first, count = locate(words, typed)
    return Problem(refusal, words._start + first, words._start + first + count)


def locate(words: Words, typed: str) -> tuple[int, int]:
    """Where the words of `typed` are among these, and how many they are. If they are not there, the first word."""
    wanted = words_in(typed[:200])
    places = (place for place in range(len(words)) if all(words[place + n] == word for n, word in enumerate(wanted)))
    return next(((place, len(wanted)) for place in places if wanted), (0, 1))


def search_forms(ctx: Any, command: Command, words: Words, *, may_be_secret: bool = False) -> list[Search]:
    """The forms that the line may be for, the best first. Once a subcommand's word is met, only it is left."""
    present = set(words)
    keyed = [form for form in command.forms if any(words_in(each)[0] in present for each in form.keywords)]
    searches = [each for form in keyed if (each := Search(ctx, command, form, words, may_be_secret)).met_keyword]
    if not any(each.found for each in searches):
        plain = [Search(ctx, command, form, words, may_be_secret) for form in command.forms if not form.keywords]
        # A keyword may be only a word: of a note, "borrar las huellas", or of a whole name, "Lista de deudas".
        is_a_name = any(each.found and not any(each.best[0].doubts) and not each.best[0].has(REASON) for each in plain)
        is_prose = command.takes == "prose" and any(each.found for each in plain)
        searches = plain if not searches or is_prose or is_a_name else searches
    searches.sort(key=merit)
    # "/sangre 2" lacks its sign, more likely than the trait of "/sangre 2 fuerza".
    if searches[0].found and searches[0].best[0].missing:
        searches.sort(key=lambda search: not search.needs_one_change)
    # A reason is no reading of the words that another form needs: "/pedir Yodok para cazar".
    if searches[0].found and searches[0].best[0].missing and searches[0].best[0].has(REASON):
        searches.sort(key=lambda search: not search.found or bool(search.best[0].missing) or search.form.shows)
    return searches


def merit(search: Search) -> tuple[int, ...]:
    if search.found:
        return 0, *search.best[0].doubts
    blamed = max((each.end for each in search.problems), default=-1)
    return 1, -max(search.reached, blamed), -len(search.problems)
