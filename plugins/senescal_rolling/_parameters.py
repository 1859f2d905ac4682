"""The types of parameter that a roll is made of. Their values are text, since each character rolls it differently."""

import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from senescal import Context, Refusal, fold, phrase
from senescal.grammar import BECAUSE, Parameter, Reading, Unclear, Words, in_language
from senescal_characters import Character, matching_traits, named
from senescal_characters.parameters import ManyCharacters, OwnCharacter, subject_of
from senescal_rolling._macros import macro_at
from senescal_rolling._notation import SPECIALTY, SPENDING, WILLPOWER, NotationReader, NotNotation

MOST_REPEATS = 20
AGAINST = ("contra", "against", "versus", "vs")
_ASKED = (
    "tirada",
    "tirar",
    "que tire",
    "que tiren",
    "que tires",
    "que haga una tirada",
    "que hagan una tirada",
    "roll",
    "for",
    "por",
)
REASONS = (*BECAUSE, "to", "for", "en", "in")
"""What may open the reason for a roll, as in `fuerza to lift the gate` and `percepción en la cripta`."""


def _readings(reader: NotationReader, words: Words, skipped: int = 0) -> Iterator[Reading[str]]:
    """As much as makes a roll, and also up to each comma. If a word after that is wrong, it then says why."""
    lengths, problem = [skipped] * bool(skipped), None
    try:
        lengths.extend(skipped + each for each in reader.steps())
    except Refusal as refusal:
        problem = refusal
    for length in reversed(lengths):
        # The 10 of "fuerza 10 éxitos" is no difficulty.
        before_a_count = problem and words[length].isdecimal() and length + 1 == lengths[-1]
        if length == lengths[-1] or words[length] == "," or before_a_count:
            yield Reading(words.text(length), length)
    if problem and (not isinstance(problem, NotNotation) or (lengths and (problem.instead or reader.lacks_a_term))):
        raise problem


class PoolText(Parameter[str]):
    """A whole roll, as in `destreza + pelea d7`. With `anyone`, it holds nothing of one sheet's or one person's."""

    label, after = phrase("a-pool"), _ASKED

    def __init__(
        self, *, anyone: bool = False, macros: bool = False, traits_first: bool = False, of: Character | None = None
    ) -> None:
        super().__init__()
        self._of = of
        self._anyone, self._macros, self._traits_first = anyone, macros, traits_first

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        # "con fdv" spends a point, and "+1" may only modify a pool that the command already has.
        if (words[0] in WILLPOWER and {"con", "with"} & {*words.lead}) or (
            self._traits_first and not words[0][0].isalpha()
        ):
            return
        is_macro = bool(self._macros and macro_at(ctx, words))
        reader = self._reader(ctx, words.after(is_macro), after_pool=is_macro)
        yield from (each for each in _readings(reader, words, is_macro) if is_macro or reader.notation.terms)

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        try:
            list(self._reader(ctx, words, after_pool=False).steps())
        except Unclear as refusal:
            return refusal if refusal.instead or (words.opens and words[0].isalpha()) else None
        return None

    def _reader(self, ctx: Context, words: Words, *, after_pool: bool) -> NotationReader:
        return NotationReader(
            ctx, None if self._anyone else self._of or subject_of(ctx, words), words, after_pool=after_pool
        )


class RollModifiers(Parameter[str]):
    """What changes a roll: `+1`, `d7`, `esp`, `fdv`."""

    label, repeats = phrase("some-modifiers"), True

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        before = next(reversed(words.earlier.values()), None)
        if words[0].isdecimal() and isinstance(before, Character):
            # In "Guardia 7" the number is more likely part of a mistyped name than a difficulty.
            problem = phrase("number-after-name", name=named(before), number=words[0][:9])
            raise Unclear(problem, words[0], [f"d{words[0]}", f"+{words[0]}"])
        if words.number() is not None and words[0][0] not in "+-" and isinstance(before, str | list | Opposition):
            return
        # The 3 of "3 fuerza" is no difficulty.
        if words.number() is not None and words[0][0] not in "+-" and _opens_a_pool(ctx, words.after(1)):
            return
        reader = NotationReader(ctx, subject_of(ctx, words), words, after_pool=True)
        for text, length, _ in _readings(reader, words):
            yield Reading(re.sub(SPENDING, "fdv", fold(text), flags=re.VERBOSE), length)


def _opens_a_pool(ctx: Context, words: Words) -> bool:
    is_a_word = words[0].isalpha() and not words.little() and words[0] not in (*WILLPOWER, *SPECIALTY)
    return is_a_word and any(PoolText().read(ctx, words))


class Opposition(NamedTuple):
    opponents: list[Character]
    pool: str = ""


class Against(Parameter[Opposition]):
    """`contra los guardias percepción + alerta`, or `contra percepción de Anselmo`."""

    label, after, only_after = phrase("an-opponent"), AGAINST, True
    _names = ManyCharacters(looking=True)

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Opposition]]:
        if listed := next(self._names.read(ctx, words), None):
            rest = words.after(listed.length + (words[listed.length] in (",", "con", "with")))
            readings = _readings(NotationReader(ctx, listed.value[0], rest, after_pool=False), rest)
            pool = next(readings, None)
            yield Reading(
                Opposition(listed.value, pool.value if pool else ""),
                len(words) - len(rest) + pool.length if pool else listed.length,
                listed.whole,
            )
            list(readings)  # It raises for a word that is wrong.
        elif pool := next(_readings(NotationReader(ctx, None, words, after_pool=False), words), None):
            owner = words.after(pool.length + (little := words.after(pool.length).little()))
            if (
                words[pool.length] in ("de", "del", "of")
                and owner
                and (listed := next(self._names.read(ctx, owner), None))
            ):
                yield Reading(Opposition(listed.value, pool.value), pool.length + little + listed.length, listed.whole)

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        """`/tirar fuerza a Guardia` may be a roll against him, or one for him."""
        listed = next(self._names.read(ctx, words), None) if words else None
        if not listed:
            return self._names.explain(ctx, words) if words else Refusal(phrase("contest-whom"))
        name = words.text(listed.length)
        return Unclear(
            phrase("roll-against-whom", name=name),
            " ".join([*words.lead, name]),
            [f"{in_language(AGAINST, ctx.language)} {name}"],
        )


class Repeats(Parameter[int]):
    """How many rolls `3x destreza` or `3 5d10` asks for."""

    label = "3x"

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        times = words.after(1).starts("x", "×", "veces", "times")
        before_dice = words.opens and words[1].isdecimal() and re.match(r"d10(?!\d)|wod", words[2])
        if words[0].isdecimal() and (times or before_dice):
            if not 1 <= (count := words.number() or 0) <= MOST_REPEATS:
                raise Unclear(phrase("bad-repeat", limit=MOST_REPEATS), words.text(1 + times))
            yield Reading(count, 1 + times)


class Roller(OwnCharacter):
    """Named first, or after `de`. Anywhere else the name may be an opponent's."""

    after = ()

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Character]]:
        is_first = not words.earlier and {*words.lead} <= {"el", "la", "the"}
        is_a_trait = any(
            fold(each.name(language)) == words[0] for each in matching_traits(words[0]) for language in ("es", "en")
        )
        if (is_first or words.lead[:1] in (["de"], ["del"])) and not is_a_trait:
            yield from super().read(ctx, words)


Modifiers = Annotated[str, RollModifiers()]
Times = Annotated[int, Repeats()]
Opponents = Annotated[Opposition | None, Against()]


def command_in(ctx: Context, text: str) -> str | None:
    """The line of the game's command that `text` starts with, if any. Run it with `typed=True`."""
    marked = text.startswith(("/", "!"))
    line = "/" + (text[1:].lstrip() if marked else text)
    plugin = ctx.plugin_for(line)
    # The table's own commands act on accounts, roles and links, which nobody expects of a roll's button.
    if plugin == "core" or (marked and not plugin):
        raise Refusal(phrase("not-a-game-command", name=line.split()[0][:40]))
    return line if plugin else None


class GameCommand(Parameter[str]):
    """Another command's line, in place of a pool."""

    label, free, after = phrase("a-command"), True, ("para", "to", "que")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        # In "para cazar", the first word is no form of /parar.
        line = None if words.starts(*self.after) else command_in(ctx, words.text())
        # What starts like a pool is one, and is refused as one if it is wrong further on.
        if line and not (ctx.plugin_for(line) == "rolling" and next(PoolText().read(ctx, words), None)):
            yield Reading(line, len(words))
