"""Say why a line does not bind, and work out the lines that would. None of them runs until someone presses it."""

from itertools import islice
from typing import NamedTuple

from senescal._grammar.binder import REASON, Binding, Problem, Search, locate, problem_at, search_forms
from senescal._grammar.commands import Slot
from senescal._grammar.parameters import Unclear, quoted
from senescal._grammar.words import BECAUSE, DELETE, LITTLE, NEW, SEPARATORS, Words, in_language
from senescal._text.text import Text, phrase

MOST_LINES = 99
LONGEST_MENDED = 40
"""In words. Mending a line means binding it again for each of them."""


class Mended(NamedTuple):
    """What could follow the command's name instead."""

    text: str
    comment: str = ""


class Doubt(NamedTuple):
    why: Text
    lines: list[Mended]
    needs_usage: bool = True


def doubt_about(search: Search) -> Doubt | None:
    """None if the line has one reading, and lacks nothing."""
    if not (best := search.best):
        return _stray(search)
    if best[1:]:
        return Doubt(phrase("two-readings"), list(dict.fromkeys(_in_order(search, each) for each in best)), False)
    return asking_for(search, best[0].missing[0]) if best[0].missing else None


def asking_for(search: Search, slot: Slot) -> Doubt:
    lines, called = _completed(search, slot), slot.parameter._called(search.ctx.language)
    return Doubt(phrase("missing-choose" if lines else "missing", what=called), lines, needs_usage=not lines)


def corrections_for(search: Search, refusal: Unclear) -> list[Mended]:
    """For words that the binder let through, and that the handler then refused."""
    words = search.words
    start, count = locate(words, refusal.typed)
    if words.after(start).starts(refusal.typed[:200]) != count:
        return []
    lines = [Mended(_without(words, start, start + count, each)) for each in refusal.instead]
    start = _start_of_aside(search, start, 0)
    aside = Mended(_without(words, start, len(words)), words.after(start).text())
    return lines or ([aside] if start and _binding(search, aside.text) else [])


def _stray(search: Search) -> Doubt:
    words, pieces = search.words, search.furthest
    placed = pieces[-1].end if pieces else 0
    if search.reached == len(words):  # It ends in a little word, or without its subcommand's.
        typed = words.after(placed).text()
        return Doubt(phrase("not-understood", words=quoted(typed)), _set_aside(search, placed, len(words)))
    problem = _problem(search)
    start, end = problem[1:] if problem else (search.reached, _end_of_chunk(words, search.reached))
    instead = problem.refusal.instead if problem and isinstance(problem.refusal, Unclear) else ()
    lines = [Mended(_without(words, start, end, each)) for each in islice(instead, MOST_LINES)]
    if reason := next((each for each in pieces if each.slot is REASON), None):
        # The word at fault is either more of the reason, or the first of those that follow it.
        lines += [each for stop in (reason.end, end) for each in _set_aside(search, reason.start, stop)]
    elif not problem or (placed and problem not in search.problems and not lines[1:]):
        lines += _set_aside(search, _start_of_aside(search, min(start, search.reached), placed), end)
    if not lines and words[start].isalpha() and words[start + 1]:
        lines = _as_new(search) or _set_aside(search, _start_of_aside(search, start, placed), end)
    if problem:
        return Doubt(problem.refusal.text, lines, needs_usage=False)
    titled = [Mended(title)] if _is_a_title(search, title := f'"{words.text()}"') else []
    return Doubt(phrase("not-understood", words=quoted(words.after(start).text(end - start))), titled + lines)


def _as_new(search: Search) -> list[Mended]:
    """`/tarea Muro: 10, fuerza` only lacks its `nueva`."""
    makers = [form for form in search.command.forms if NEW[0] in form.keywords and form.slots[1:]]
    lines = [f"{in_language(form.keywords, search.ctx.language)} {search.words.text()}" for form in makers]
    return [Mended(each) for each in lines if (again := _binding(search, each)) and not again.best[0].missing]


def _problem(search: Search) -> Problem | None:
    """What some parameter has against the word where every reading stopped. One that can mend it comes first."""
    problems = [each for each in search.problems if each.end > search.reached]
    for slot in search.open_slots(search.furthest):
        words = search.at([search.reached, *search.starts_of(slot, search.reached)][-1], search.furthest)
        if refusal := search.explain(slot, words):
            problems.append(problem_at(words, refusal))
    return max(problems, key=lambda each: bool(getattr(each.refusal, "instead", ())), default=None)


def _set_aside(search: Search, start: int, end: int) -> list[Mended]:
    """The line without the fewest words from `start` on that let it bind. They become its comment."""
    words = search.words
    for stop in range(end, len(words) + 1) if len(words) <= LONGEST_MENDED else ():
        text = _without(words, start, stop).strip("¿? ")
        if not (again := _binding(search, text)):
            continue
        binding, aside = again.best[0], words.after(start).text(stop - start).strip(" ,;:")
        # Without its last word, "/ficha Yodok quitar Sigilo" would delete Yodok.
        if DELETE[0] in binding.form.keywords:
            return []
        # A command that would only show, or would lack something, had those words as its parameter.
        wanting = again if binding.missing else _same_form(search, text) if binding.form.shows else None
        if wanting and ((completed := _completed(wanting, wanting.best[0].missing[0])) or binding.missing):
            return completed
        is_said = not binding.form.shows and any(word.isalpha() and word not in LITTLE for word in Words(aside))
        return [Mended(text, aside if is_said else "")]
    return []


def _completed(search: Search, slot: Slot) -> list[Mended]:
    """The line with each likely value of a parameter that it lacks."""
    words, binding, slots = search.words, search.best[0], search.form.slots
    # Free text would swallow a value that came after it.
    later = [
        each for each in binding.pieces if each.slot.parameter.free and each.slot not in slots[: slots.index(slot)]
    ]
    place = later[0].start if later else len(words)
    lines = []
    for value in islice(slot.parameter.likely(search.ctx, search.at(place, binding.pieces)), MOST_LINES):
        introduction = in_language(slot.parameter.after, search.ctx.language) if slot.parameter.only_after else ""
        text = _without(words, place, place, f"{introduction} {value}".strip())
        # After "Guardia", a bare 2 would name the second guard.
        if value[:1].isdecimal() and (again := _binding(search, text)) and slot in again.best[0].missing:
            text = _without(words, place, place, f", {value}").replace(" ,", ",")
        lines.append(Mended(text))
    return lines


def _in_order(search: Search, binding: Binding) -> Mended:
    slots = binding.form.slots
    pieces = sorted(binding.pieces, key=lambda each: slots.index(each.slot) if each.slot.name else -1)
    return Mended(" ".join(search.words.after(each.start).text(each.end - each.start) for each in pieces))


def _binding(search: Search, text: str) -> Search | None:
    best = search_forms(search.ctx, search.command, Words(text), may_be_secret=search.may_be_secret)[0]
    return best if best.found else None


def _same_form(search: Search, text: str) -> Search | None:
    again = Search(search.ctx, search.command, search.form, Words(text), search.may_be_secret)
    return again if again.found and again.best[0].missing else None


def _is_a_title(search: Search, text: str) -> bool:
    """In quotes, `Fin del camino` holds no keyword and `¿Quién mató al abad?` asks nothing."""
    again = _binding(search, text) if text[1:].lstrip("¿")[:1].isupper() else None
    return bool(
        again
        and again.form.slots
        and not again.best[0].missing
        and again.best[0].doubts[0]
        and not again.best[0].has(REASON)
    )


def _start_of_aside(search: Search, place: int, earliest: int) -> int:
    """The little words before a stray one go with it."""
    while place > earliest and search.words[place - 1] in (*LITTLE, *BECAUSE, *search.form.reason):
        place -= 1
    return place


def _end_of_chunk(words: Words, place: int) -> int:
    """`2d6` is quoted whole, although it is two words."""
    end = place + 1
    while words[end][:1].isalnum() and " " not in words.after(end - 1).text(2) and words[end - 1] not in SEPARATORS:
        end += 1
    return end


def _without(words: Words, start: int, end: int, instead: str = "") -> str:
    """The line with something else, or nothing, in place of those words."""
    before, after = words._line[: words._offset(start)], words._line[words._offset(end) :]
    if start < end and instead:
        return before + instead + words._line[len(before) + len(words.after(start).text(end - start)) :]
    return " ".join(filter(None, (before.rstrip(" "), instead, after))).strip(" ,;")
