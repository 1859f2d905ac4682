"""Read a roll as people type it, in our spelling or another tool's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from senescal import Context, Refusal, fold, phrase
from senescal.grammar import Unclear, Words
from senescal_characters import Character, Trait, find_trait, matching_traits
from senescal_rolling._dice import DIFFICULTIES

LONGEST_TRAIT = 6
MOST_TERMS = 30
MOST_WORDS = 8 * MOST_TERMS
SPECIALTY = ("esp", "espec", "especialidad", "spec", "specialty", "speciality")
WILLPOWER = ("fdv", "wp")
EASIEST_BARE = 4
SPENDING = (
    r"(?:con|gastando|gasto|gastar|usando|uso|with|spending|spend|using)\ (?:(?:1|un|a|mi|my)\ )?"
    r"(?:(?:punto|point)\ (?:de|of)\ )?(?:fuerza\ de\ voluntad|voluntad|fdv|willpower|wp)\b"
)
_PLUS, _MINUS, _WITH = ("y", "and", "mas", "plus"), ("menos", "minus"), ("con", "usando", "with", "using")
_ARTICLES = ("el", "la", "mi", "su", "the", "my")
_NOT_THE_END_OF_A_TRAIT = ("-", "de", "a", "en", "of", *_PLUS, *_WITH, *_ARTICLES)
_DICE = ("dado", "dados", "die", "dice")
_ONES_CANCEL = ("f1", "b1")
_TOKEN = re.compile(
    rf"""(?:(?P<pool>\d+)|(?<=\))(?=d10(?!\d)))(?:
            wod(?P<wod>\d+)?
          | d10(?!\d)(?:\ ?(?:cs)?\ ?(?P<how>>=?|≥|t)\ ?(?P<target>\d+))?(?:\ ?d?f\ ?<?=?\ ?1(?!\d))?
          | d(?P<sides>\d+))
      | (?:(?:a\ |at\ )?(?:dificultad|difficulty|diff?|d)(?:\ de|\ of)?|vs|contra|against|@)[.:=\ ]*(?P<difficulty>\d+)
      | (?P<foreign>(?<![^\W\d])(?:ie|e|ir|r|kl|k|b|f|t)\d+|(?<![^\d\ ])!+)
      | (?P<spending>{SPENDING})
      | (?P<number>\d+)
      | (?P<word>[^\W\d](?:[^\W\d]|[.'](?!\d))*)
      | (?P<mark>\S)""",
    re.VERBOSE,
)


@dataclass
class Notation:
    terms: list[tuple[int, Trait | None]] = field(default_factory=list)
    """A number of dice; or a trait, with 1 to add it or -1 to take it away."""
    difficulty: int | None = None
    specialty: bool = False
    willpower: bool = False

    def amended(self, later: "Notation") -> "Notation":
        specialty, willpower = self.specialty or later.specialty, self.willpower or later.willpower
        return Notation(self.terms + later.terms, later.difficulty or self.difficulty, specialty, willpower)


class NotNotation(Unclear):
    """A word that has no place in a roll. It may have one elsewhere in the line."""


def read_roll(
    ctx: Context,
    text: str,
    character: Character | None,
    *,
    after_pool: bool = False,
    traits: Sequence[str] | None = None,
) -> Notation:
    """With `after_pool` the text only modifies a pool, whose `traits` may be known."""
    reader = NotationReader(ctx, character, Words(text), after_pool=after_pool, traits=traits)
    for _ in reader.steps():
        pass
    return reader.notation


class NotationReader:
    """After a pool, `fdv` spends a point, a bare number is the difficulty, and a trait needs a sign."""

    def __init__(
        self,
        ctx: Context,
        character: Character | None,
        words: Words,
        *,
        after_pool: bool,
        traits: Sequence[str] | None = None,
    ) -> None:
        self._ctx, self._character, self._words = ctx, character, words
        self._after_pool = self._begun = after_pool
        self._own = character.rollable if character else []
        self._specialties = character.specialties if character else {}
        self._keys = set(self._specialties if traits is None and after_pool else traits or ())
        """The traits whose specialties may be named."""
        self._sign = self._brackets = 0
        self._last = ""
        self._has_threshold = False
        text, self._ends = _in_figures(words)
        self._tokens = list(_TOKEN.finditer(text))[::-1]
        self.notation = Notation()

    @property
    def lacks_a_term(self) -> bool:
        """Whether it stopped just after a `+` or a `-`."""
        return self._last in ("+", "-")

    def steps(self) -> Iterator[int]:
        """Read on, and yield how many words are read each time that they make a whole roll."""
        token = None
        while self._tokens:
            end = self._take(token := self._tokens.pop())
            self._last = token[0]
            if len(self.notation.terms) > MOST_TERMS:
                raise Refusal(phrase("too-many-terms", limit=MOST_TERMS))
            if end in self._ends and not (self._sign or self._brackets):
                yield self._ends.index(end) + 1
        if len(self._words) > MOST_WORDS:
            raise Refusal(phrase("too-many-terms", limit=MOST_TERMS))
        if token and (self._sign or self._brackets):
            raise NotNotation(phrase("roll-unfinished"), self._typed(token))

    def _take(self, token: re.Match[str]) -> int:
        """It returns where what it read ends, or 0 if that only joins two things."""
        if token["word"]:
            return self._word(token)
        if token["mark"]:
            return self._mark(token)
        if token["difficulty"]:
            self._set_difficulty(token, token["difficulty"])
        elif token["foreign"]:
            self._foreign_flag(token)
        elif token["spending"] and self._begun:
            self.notation.willpower, self._sign = True, 0
        elif token["spending"]:
            raise self._stray(token)
        elif token["number"]:
            self._number(token)
        else:
            self._dice(token)
        return token.end()

    def _dice(self, token: re.Match[str]) -> None:
        """`8d10>=7`, `8wod7`, or the `d10` of `(5-2)d10`."""
        if token["sides"]:
            key = "d10-or-difficulty" if _whole(token["sides"]) in DIFFICULTIES else "not-d10"
            count, sides = token["pool"][:9], token["sides"][:9]
            instead = [f"{count} d{sides}"] if key != "not-d10" else []
            raise Unclear(phrase(key, count=count, sides=sides), self._typed(token), instead)
        if token["pool"] and self._begun and not self._sign:
            raise self._stray(token)
        if token["pool"]:
            self._add(_whole(token["pool"]))
        self._has_threshold = token["how"] not in (None, "t")
        self._set_difficulty(token, token["wod"] or token["target"])

    def _number(self, token: re.Match[str]) -> None:
        typed = token["number"]
        if self._sign or not self._begun:
            self._add(_whole(typed))
            return
        # In "Destreza 3 + Pelea" the number repeats the sheet, and must not make the roll easy.
        after_trait = self.notation.terms and self.notation.terms[-1][1]
        following = [each["word"] or each[0] for each in self._tokens[:-3:-1]]
        sum_goes_on = (
            following[:1] == ["+"]
            and following[1:]
            and following[1].isalpha()
            and following[1] not in (*SPECIALTY, *WILLPOWER)
        )
        counts_dice = following[:1] and following[0] in _DICE
        if self._last in _WITH or counts_dice or (after_trait and (_whole(typed) < EASIEST_BARE or sum_goes_on)):
            instead = [f"+{typed}", f"d{typed}"][: 1 + (_whole(typed) in DIFFICULTIES)]
            raise Unclear(phrase("stray-number", number=typed[:9]), self._typed(token), instead)
        self._set_difficulty(token, typed)

    def _mark(self, token: re.Match[str]) -> int:
        mark = token[0]
        if mark in "+-":
            self._sign = -(self._sign or 1) if mark == "-" else self._sign or 1
        elif mark == "(" and self._sign >= 0:
            self._brackets += 1
        elif mark == ")" and self._brackets and not self._sign:
            self._brackets -= 1
            return token.end()
        elif mark == "/" and self._is_other_virtue():
            return self._trait(self._tokens.pop())[1]
        elif mark not in ",.!" or (mark == "," and not (self._begun and self._tokens)) or self._sign:
            raise self._stray(token)
        return 0

    def _is_other_virtue(self) -> bool:
        """`autocontrol/instinto` is whichever of the two the sheet has."""
        first = self.notation.terms[-1][1] if self.notation.terms else None
        second = matching_traits(self._tokens[-1][0]) if self._tokens else []
        keys = {each.key for each in (first, *second[:1]) if each}
        return keys in ({"conscience", "conviction"}, {"self_control", "instinct"})

    def _foreign_flag(self, token: re.Match[str]) -> None:
        """Other dice bots are told the rules with each roll. Here the table's rules decide."""
        flag = token[0]
        if flag == "t10" and self._has_threshold:
            self.notation.specialty = True
        elif flag[0] == "t":
            self._set_difficulty(token, flag[1:])
        elif flag[0] in "e!" or flag.startswith("ie"):
            raise Unclear(phrase("roll-flag-explodes", flag=flag[:9]), flag, ["esp"])
        elif flag not in _ONES_CANCEL:
            raise Unclear(phrase("roll-flag-ones" if flag[0] in "bf" else "roll-flag-unknown", flag=flag[:9]), flag)

    def _word(self, token: re.Match[str]) -> int:
        word, is_own = token[0].rstrip("."), any(fold(each.spanish).startswith(f"{token[0]} ") for each in self._own)
        if word in SPECIALTY:
            self.notation.specialty, self._sign = True, 0
        elif word.replace(".", "") in WILLPOWER and self._begun and self._sign >= 0:
            self.notation.willpower, self._sign = True, 0
        elif word in _DICE and self._last.isdecimal():
            pass
        elif word in (*_PLUS, *_MINUS, *_WITH, *_ARTICLES) and self._tokens and not is_own:
            # Among modifiers only a sign adds: "y recursos" may be the end of a reason.
            if word in (*_PLUS, *_MINUS) and self._begun and not (self._after_pool and not self._tokens[-1]["number"]):
                self._sign = -1 if word in _MINUS else 1
            return 0
        else:
            return self._specialty(token) or self._term(token)
        return token.end()

    def _specialty(self, token: re.Match[str]) -> int:
        """One of the sheet's, by its name, as in `pelea garras`."""
        coming = [token, *self._tokens[: -LONGEST_TRAIT - 1 : -1]]
        for name in (name for key in self._keys for name in self._specialties.get(key, ())):
            spelt = fold(name).split()
            is_a_trait = not self._brackets and self._sign and matching_traits(name, self._own)
            if spelt == [each[0] for each in coming[: len(spelt)]] and not is_a_trait:
                del self._tokens[len(self._tokens) - len(spelt) + 1 :]
                self.notation.specialty, self._sign = True, 0
                return coming[len(spelt) - 1].end()
        return 0

    def _term(self, token: re.Match[str]) -> int:
        joins, follows_a_comma = self._sign or not self._begun, self._last == ","
        # With no sign before it, "for" opens a reason and is not short for Fortitude.
        if not joins and (token[0] == "for" or (self._after_pool and token[0] not in ("voluntad", "willpower"))):
            raise self._stray(token)
        trait, end = self._trait(token)
        typed = self._typed(token, end)
        if trait.key == "willpower" and not joins and self._after_pool:
            self.notation.willpower = True
        elif trait.key == "willpower" and not joins:
            raise Unclear(phrase("roll-willpower-how", typed=typed), typed, ["fdv", f"+ {typed}"])
        elif not joins and self._last.isdecimal() and self.notation.terms and not self.notation.difficulty:
            # In "3 fuerza + 2 pelea" the numbers repeat the sheet.
            instead = [typed, f"{self._last} + {typed}"]
            raise Unclear(phrase("stray-number", number=self._last[:9]), f"{self._last} {typed}", instead)
        elif follows_a_comma and not joins:
            raise Unclear(phrase("roll-two-pools", typed=typed), f", {typed}", [f" + {typed}"])
        else:
            self._add(1, trait)
        return end

    def _trait(self, token: re.Match[str]) -> tuple[Trait, int]:
        """The longest run of words that names one trait, and where it ends."""
        coming = [token]
        for each in self._tokens[: -LONGEST_TRAIT - 1 : -1]:
            if not (each["word"] or each[0] == "-") or each[0] in (*SPECIALTY, *WILLPOWER):
                break
            coming.append(each)
        if len(coming) > 2 and coming[1][0] == "con" and not matching_traits(coming[2][0], self._own):
            self._refuse_near_miss(self._typed(token, coming[2].end()))
        for count in range(len(coming), 0, -1):
            last = coming[count - 1]
            # "fuerza de Yodok" does not start "Fuerza de Voluntad".
            found = matching_traits(" ".join(each[0] for each in coming[:count]), self._own)
            if len(found) == 1 and last[0] not in _NOT_THE_END_OF_A_TRAIT:
                del self._tokens[len(self._tokens) - count + 1 :]
                return found[0], last.end()
        try:
            return find_trait(self._ctx, self._typed(token), self._character), token.end()
        except Unclear as refusal:
            raise NotNotation(refusal.text, refusal.typed, refusal.instead) from None

    def _refuse_near_miss(self, typed: str) -> None:
        """`pelea con armsa` is no roll of Pelea."""
        try:
            find_trait(self._ctx, typed, self._character)
        except Unclear as refusal:
            if any(len(each.split()) > 2 for each in refusal.instead):
                raise

    def _add(self, dice: int, trait: Trait | None = None) -> None:
        self.notation.terms.append((dice * (self._sign or 1), trait))
        self._keys |= {trait.key} if trait else set()
        self._begun, self._sign = True, 0

    def _set_difficulty(self, token: re.Match[str], typed: str | None) -> None:
        if typed is None:
            return
        number, earlier = _whole(typed), self.notation.difficulty
        instead = [f"+{number}"] if token["number"] else []
        if number not in DIFFICULTIES:
            raise Unclear(phrase("bad-difficulty"), self._typed(token), instead)
        if earlier not in (None, number):
            raise Unclear(phrase("two-difficulties", first=earlier or 0, second=number), self._typed(token), instead)
        self.notation.difficulty, self._sign = number, 0

    def _stray(self, token: re.Match[str]) -> NotNotation:
        return NotNotation(phrase("roll-unclear", text=self._typed(token)[:40]), self._typed(token))

    def _typed(self, token: re.Match[str], end: int = 0) -> str:
        """The words that hold the token, as they were typed."""
        first, last = bisect_right(self._ends, token.start()), bisect_left(self._ends, end or token.end())
        return self._words.after(first).text(last - first + 1)


def _in_figures(words: Words) -> tuple[str, list[int]]:
    """The folded text, with `ocho` as `8`, and where each word ends in it."""
    text, ends = "", []
    for place in range(min(len(words), MOST_WORDS)):
        rest = words.after(place)
        is_number = (
            rest[0].isalpha() and rest.number() is not None and (rest[0] not in ("un", "una") or rest[1] in _DICE)
        )
        is_apart = place and words.after(place - 1).text(2) != words.after(place - 1).text(1) + rest.text(1)
        text += " " * bool(is_apart) + (str(rest.number()) if is_number else rest[0])
        ends.append(len(text))
    return text, ends


def _whole(digits: str) -> int:
    """The number, cut to nine digits. That is already over every limit, and a huge one is slow to convert."""
    return int(digits.lstrip("0")[:9] or 0)
