"""The answers given so far. They are read from what was typed, stored, and replayed to work out the sheet."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path

from senescal import Context, Refusal, Text, fold, join, phrase, suggest
from senescal_characters._character import Character
from senescal_characters._create.steps import Answer, Step, steps
from senescal_characters._import.reader.plain_text import tidy
from senescal_characters._import.typed import read_typed
from senescal_characters._lore import SHORTEST_PREFIX, exact_clan, exact_trait
from senescal_characters._roster import MOST_WORDS, called, checked_name
from senescal_characters._sheet.budget import budget_of
from senescal_characters._sheet.draft import Draft
from senescal_characters._sheet.edits import LONGEST_DETAIL, above_generation, write_new

MOST_MOVES = 100
_NEW_NAME = re.compile(r"(?:nombre|name)[\s:]+(.+)", re.IGNORECASE)
_BETWEEN_ANSWERS = re.compile(r"[,;\n]|\s(?:y|e|and|luego|después|then)(?=\s)", re.IGNORECASE)
_WORD = re.compile(r'[^\s.,;:!¡"“”«»()]+')
_PUNCTUATION = " .,;:!¡"
_LISTS = tomllib.loads((Path(__file__).parent / "words/typed.toml").read_text("utf-8"))
_LISTS |= _LISTS.pop("openings")
_LISTS["name"] += f" {_LISTS['rename']}"


class Progress:
    """A move holds the answers of one tap or message. Going back removes a whole move."""

    def __init__(self, ctx: Context, memo: str = "") -> None:
        self._ctx = ctx
        self.note: Text = ""
        """Help, or a request for confirmation, to show with the question."""
        self.doubtful = ""
        """An answer that is taken only if the player confirms it."""
        self._replay(json.loads(memo or "[]"))

    @property
    def memo(self) -> str:
        return json.dumps(self.moves, ensure_ascii=False)

    def _replay(self, moves: list[list[str]]) -> None:
        self.sheet = Character(id=self._ctx.new_id(), name="", owner=self._ctx.person.id)
        self.moves: list[list[str]] = []
        self._steps = steps(self._ctx, self.sheet)
        self.step: Step | None = next(self._steps)
        """None once every question is answered."""
        # A later release may change the questions. Replay then stops at the first answer that no longer fits.
        with suppress(Refusal):
            for move in moves:
                self.moves.append([])
                for answer in move:
                    self._take(answer)
        self.moves = [move for move in self.moves if move]

    def back(self) -> None:
        self._replay(self.moves[:-1])

    def choose(self, key: str) -> None:
        self._begin_move()
        self._take(key)

    def fill_by_chance(self) -> None:
        self._begin_move()
        while self.step:
            keys = self.step.usual or [answer.key for answer in self.step.answers]
            if not keys:
                raise Refusal(phrase("create-name"))
            # Tests script d10 results, so this die needs at least ten sides.
            self._take(keys[self._ctx.dice.roll(sides=10 * len(keys))[0] % len(keys)])

    def type(self, typed: str) -> None:
        step, text = self.step, without_courtesy(tidy(typed))
        # On the finished sheet, a labelled text such as `Notas: ¿quién es su sire?` may hold a question.
        asks = re.search("[¿?]", text if step else text.partition(":")[0])
        if asks or f"{'_'.join(_folded(text))}_".startswith(tuple(f"{each}_" for each in _list("questions"))):
            self.note = phrase(f"create-help-{step.stage if step else 'sheet'}")
        elif step and (number := " ".join(_content(text, step.stage))).isdecimal() and step.is_a_scale:
            self._rate(step, number, bare=number == text)
        elif step:
            try:
                self._pick(step, text)
            except Refusal as refusal:
                if step.text_for and not text.isdecimal():
                    self._free_text(step, text)
                elif _BETWEEN_ANSWERS.search(text):
                    raise Refusal([refusal.text, " ", phrase("create-none-taken")]) from None
                elif text.isalpha() and not exact_trait(text) and (near := _nearest(step, text)):
                    self.doubtful, self.note = near.key, refusal.text
                else:
                    raise
        elif (name := _without_opening(text, "rename")) != text:
            # The whole sheet is confirmed next, so a doubtful name needs no button of its own.
            self.choose(f"name {_unused_name(self._ctx, name)}")
        else:
            self.choose(typed)

    def _rate(self, step: Step, number: str, *, bare: bool) -> None:
        """A low number by itself may mean the choice that has it, and not that rating."""
        if not bare or number not in map(str, range(1, len(step.emoji) + 1)):
            self.choose(number)
        else:
            label = next(each.label for each in step.answers if each.key == number)
            self.doubtful, self.note = number, phrase("create-near", near=label)

    def _pick(self, step: Step, text: str) -> None:
        """Take listed answers. One message may hold several, as in `Pelea, Alerta y Empatía`."""
        parts = [text] if step.text_for else [part for part in _BETWEEN_ANSWERS.split(text) if _content(part)]
        # The buttons are renumbered after each answer, but `1, 2, 3` means the ones that the player sees.
        buttons = {str(number): each.key for number, each in enumerate(step.answers[: len(step.emoji)], 1)}
        keys = [buttons.get(" ".join(_content(part, step.stage)), "") for part in parts]
        if not (parts and all(keys)):
            keys = [_named(step, (parts or [text])[0]), *[""] * (len(parts) - 1)]
        self._begin_move()
        for part, key in zip(parts, keys, strict=True):
            if not self.step or (key and key not in [each.key for each in self.step.answers]):
                raise Refusal(phrase("create-left-over", word=part.strip()[:40]))
            self._take(key or _named(self.step, part))

    def _free_text(self, step: Step, typed: str) -> None:
        text = " ".join(_without_opening(typed, step.text_for).split())
        if step.stage == "name":
            text = _unused_name(self._ctx, text)
        elif len(text) > LONGEST_DETAIL:
            raise Refusal(phrase("text-too-long", limit=LONGEST_DETAIL))
        # `Solitaria` is the feminine of a listed archetype, not a misspelling.
        near = "" if step.stage == "name" or text.endswith("a") else _near(step, text)
        if near or _reads_as_chat(text, alone=len(typed.split()) == 1):
            self.doubtful, self.note = text, join(" ", [phrase(f"create-doubt-{step.text_for}", text=text), near])
        else:
            self.choose(text)

    def _begin_move(self) -> None:
        if len(self.moves) >= MOST_MOVES:
            raise Refusal(phrase("create-too-many-changes"))
        self.moves.append([])

    def _take(self, answer: str) -> None:
        answer = tidy(answer)
        if not self.step:
            self._edit(answer)
        elif self.step.text_for or answer in [each.key for each in self.step.answers]:
            try:
                self.step = self._steps.send(answer)
            except StopIteration:
                self.step = None
                write_new(self._ctx, self.sheet, Draft())
        else:
            raise _not_offered(self.step, answer)
        self.moves[-1].append(answer)

    def _edit(self, text: str) -> None:
        """Change the finished sheet as `/ficha` would, within the budget."""
        sheet = self.sheet.model_copy(deep=True)
        if renamed := _NEW_NAME.fullmatch(text):
            sheet.name = renamed[1]
        else:
            write_new(self._ctx, sheet, draft := read_typed(self._ctx, text, sheet))
            if warnings := above_generation(self._ctx, sheet, draft):
                raise Refusal(warnings[0])
        if (left := budget_of(sheet).freebies_left) < 0:
            raise Refusal(phrase("create-over-budget", points=-left))
        self.sheet = sheet


def _unused_name(ctx: Context, typed: str) -> str:
    if called(ctx, name := checked_name(typed)):
        raise Refusal(phrase("name-taken", name=name))
    return name


def without_courtesy(text: str) -> str:
    """`Tremere, porfa` becomes `Tremere`, but `María de las Gracias` stays whole."""
    for word in list(_WORD.finditer(text))[1:][-2:]:
        before, after = text[: word.start()].rstrip(), text[word.start() :]
        if "_".join(_folded(after)) in _list("courtesy") and (not after.istitle() or before[-1] in _PUNCTUATION):
            return before.strip(_PUNCTUATION)
    return text.strip(_PUNCTUATION) or text


def _without_opening(text: str, field: str) -> str:
    """`Pues se llama El Cid` becomes `El Cid`. Filler after the opening stays, since it may be part of the answer."""
    openings = tuple(f"_{each}" for each in _list(field))
    for word in reversed(list(_WORD.finditer(text))[:MOST_WORDS][:-1]):
        before = text[: word.end()]
        if f"_{'_'.join(_folded(before))}".endswith(openings) and not _content(before, field):
            return text[word.end() :].strip(_PUNCTUATION)
    return text


def _reads_as_chat(text: str, *, alone: bool) -> bool:
    """A name or a Nature has no everyday word or game term, and is capitalised unless it is a one-word message."""
    words = [word for word in text.split() if fold(word) not in _list("particles")]
    odd = any(not (word[0] + word[-1]).isalpha() or (word[0].islower() and not alone) for word in words)
    everyday = len(_content(" ".join(words), "chat", "courtesy", "name", "nature", "demeanor")) < len(words)
    return odd or everyday or not words or bool(exact_clan(text) or exact_trait(text))


def _named(step: Step, text: str) -> str:
    """The key of the only answer that the text names. Each word must be filler, part of the name, or its rating."""
    lists = (step.text_for or step.stage, "dots")
    numbers = [word for word in _content(text, *lists) if word.isdecimal()]
    words = [word for word in _content(text, *lists) if not word.isdecimal()]
    names = [(_content(name, *lists), each) for each in step.answers for name in each.names]
    wanted, trait = _squeezed(words), exact_trait(text) or exact_trait(" ".join(words))
    found = {each.key: each for name, each in names if _squeezed(name) == wanted}
    # `Pelea` is a trait itself, so it is never short for `Pelea con Armas`.
    if not found and not trait and len(wanted) >= SHORTEST_PREFIX:
        found = {each.key: each for name, each in names if _squeezed(name).startswith(wanted)}
    rated = [key for key, each in found.items() if numbers in ([], [str(each.rating)])]
    if len(rated) == 1:
        return rated[0]
    if len(found) == 1 and (rating := next(iter(found.values())).rating):
        wrong = next((each for each in numbers if each != str(rating)), numbers[-1])
        raise Refusal(phrase("create-other-rating", word=wrong[:40], name=" ".join(words), rating=rating))
    if trait and not found and step.stage == "freebies":
        raise Refusal(phrase("create-cannot-raise", word=text.strip()[:40]))
    known = {fold(word) for name, _ in names for word in name}
    unknown = numbers if found else [word for word in words if not trait and fold(word) not in known]
    raise _not_offered(step, unknown[0] if unknown else text.strip(), _near(step, " ".join(words)) if not found else "")


def _not_offered(step: Step, word: str, near: Text = "") -> Refusal:
    labels = ", ".join(each.label for each in step.answers[: len(step.emoji)])
    return Refusal([phrase("create-not-offered", word=word[:40]), " ", near or phrase("create-options", labels=labels)])


def _nearest(step: Step, text: str) -> Answer | None:
    answers = {name: each for each in step.answers for name in (each.label, *each.names)}
    return answers.get(suggest(text, answers) or "")


def _near(step: Step, text: str) -> Text:
    return phrase("create-near", near=near.label) if (near := _nearest(step, text)) else ""


def _content(text: str, *lists: str) -> list[str]:
    """The words, as typed, that are neither filler nor in these lists."""
    filler = set(" ".join(_LISTS.get(name, "") for name in ("filler", *lists)).replace("_", " ").split())
    return [word for word in _WORD.findall(text) if fold(word) not in filler]


def _list(name: str) -> list[str]:
    return str(_LISTS.get(name, "")).split()


def _folded(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _squeezed(words: list[str]) -> str:
    return fold("".join(words)).replace("-", "")
