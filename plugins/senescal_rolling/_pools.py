"""Build a pool from a sheet, let plugins change it, and roll it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from senescal import (
    Audience,
    Context,
    Event,
    Limit,
    Option,
    Refusal,
    Text,
    bold,
    hookspec,
    italic,
    join,
    phrase,
    working,
)
from senescal import dice as draw
from senescal_characters import Character, Trait, fitness, guarded, is_guarded, named, rating, require_able
from senescal_rolling._dice import DIFFICULTIES, USUAL_DIFFICULTY, Counting, Tens, throw
from senescal_rolling._notation import Notation, read_roll

POOL_DICE = Limit("pool_dice", 100)
TENS = Option("dieces", "tens", {"dobles": "double", "repiten": "reroll"})
PHYSICAL_DISCIPLINES = Option("disciplinas_fisicas", "physical_disciplines", {"si": "yes", "no": "no"})
_DISCIPLINE_ADDED_TO = {"dexterity": "celerity", "strength": "potence"}
_HINDERED_BY_WOUNDS = ("attribute", "ability", "discipline")


@dataclass
class Pool:
    """Dice about to be rolled. `purpose` says what for: `roll`, `attack`, `defence`, `initiative` and so on."""

    character: Character | None
    purpose: str
    difficulty: int
    specialty: bool = False
    willpower: bool = False
    traits: list[Trait] = field(default_factory=list)
    """The traits that were added to it."""
    wound_penalty: int = 0
    _parts: list[tuple[int, Text]] = field(default_factory=list)
    automatic: int = field(default=0, kw_only=True)
    """Successes that nothing cancels. They rule out a botch."""
    difficulty_from: Character | None = field(default=None, kw_only=True)
    """The character whose numbers set the difficulty. An NPC's stay hidden, and so do the faces."""
    difficulty_typed: bool = field(default=False, kw_only=True)
    """Whether the text gave the difficulty."""
    ones_cancel: bool = field(default=True, kw_only=True)
    can_botch: bool = field(default=True, kw_only=True)
    tens: Tens | None = field(default=None, kw_only=True)
    """How a 10 counts. With None, that depends on the specialty and the table's option."""
    _harder: list[tuple[int, Text]] = field(default_factory=list)
    _dice_by_trait: Counter[str] = field(default_factory=Counter)

    @property
    def takes_wounds(self) -> bool:
        """Whether it names an Attribute, an Ability or a Discipline."""
        return any(trait.group in _HINDERED_BY_WOUNDS for trait in self.traits)

    def dice_from(self, key: str) -> int:
        """How many dice the trait with this key gave it, named or not."""
        return self._dice_by_trait[key]

    def harder(self, steps: int, label: Text) -> None:
        """Raise the difficulty or lower it, under a name that the working shows."""
        if steps:
            self.difficulty += steps
            self._harder.append((steps, label))

    @property
    def size(self) -> int:
        """How many dice it has, after wounds."""
        return sum(dice for dice, _ in self._parts) - self.wound_penalty

    def uses(self, key: str) -> bool:
        """Whether the trait with this key is in it."""
        return any(trait.key == key for trait in self.traits)

    def add(self, dice: int, label: Text = "") -> None:
        """Add dice, or take them away, under a name that the working shows."""
        if dice:
            self._add_part(dice, label)

    def _add_part(self, dice: int, label: Text) -> None:
        """Like `add`, but the working shows a zero too."""
        self._parts.append((dice, label))

    def working(self) -> Text:
        """The sum, as in `Destreza 3 + Pelea 2 − heridas 1`."""
        parts = [*self._parts, (-self.wound_penalty, phrase("part-wounds"))] if self.wound_penalty else self._parts
        terms: list[Text] = []
        for dice, label in parts:
            plus = " + " if terms else ""
            terms += [" − " if dice < 0 else plus, label, " " if label else "", abs(dice)]
        return terms


@dataclass
class Roll:
    """A pool's result. `dice` ends with any that tens added."""

    pool: Pool
    dice: list[int]
    successes: int
    botch: bool
    notes: list[Text] = field(default_factory=list)
    """Added to the end of the result's line, so each starts with a separator."""


class Rolled(Event):
    """A pool was rolled. `pool` is its size."""

    type: str = "roll"
    character: str | None
    character_id: str | None
    purpose: str
    pool: int
    difficulty: int
    dice: list[int]
    successes: int
    botch: bool
    amends: bool = False
    """It counts again the dice of its channel's last plain roll."""


@hookspec
def senescal_pool(ctx: Context, pool: Pool) -> None:
    """Changes a pool, or refuses it. Pools are also built to compare them and for `/prob`, so it must store nothing."""


@hookspec
def senescal_roll(ctx: Context, roll: Roll) -> None:
    """Changes or pays for a roll once the dice have fallen, before anyone sees it."""


def build_pool(
    ctx: Context,
    character: Character | None,
    text: str = "",
    *,
    traits: Sequence[str] = (),
    difficulty: int = USUAL_DIFFICULTY,
    purpose: str = "roll",
) -> Pool:
    """The pool that `text` spells or, given the keys of `traits`, their sum with `text` as its modifiers."""
    request = read_roll(ctx, text, character, after_pool=bool(traits), traits=traits)
    if traits:
        if not character:
            raise ValueError("a pool of traits needs a character")
        request = Notation([(1, character.trait(key)) for key in traits]).amended(request)
    return pool_of(ctx, character, request, difficulty, purpose)


def pool_of(
    ctx: Context,
    character: Character | None,
    request: Notation,
    difficulty: int = USUAL_DIFFICULTY,
    purpose: str = "roll",
) -> Pool:
    if not request.terms:
        raise Refusal(phrase("roll-what"))
    pool = Pool(character, purpose, request.difficulty or difficulty, request.specialty, request.willpower)
    pool.difficulty_typed = request.difficulty is not None
    for dice, trait in request.terms:
        if trait is None:
            pool._add_part(dice, "")
        else:
            _add_trait(ctx, pool, trait, dice)
    if character and pool.traits:
        for attribute, discipline in _DISCIPLINE_ADDED_TO.items():
            adds = pool.uses(attribute) and not pool.uses(discipline) and ctx.option(PHYSICAL_DISCIPLINES) == "si"
            if adds and (dice := rating(ctx, character, discipline).value):
                pool.add(dice, character.trait(discipline).name(ctx.language))
                pool._dice_by_trait[discipline] = dice
        if pool.takes_wounds:
            pool.wound_penalty = fitness(ctx, character).wound_penalty
    ctx.call_hook(senescal_pool, pool=pool)
    _bound_difficulty(pool)
    return pool


def _bound_difficulty(pool: Pool) -> None:
    pool.difficulty = min(max(pool.difficulty, DIFFICULTIES[0]), DIFFICULTIES[-1])


def _add_trait(ctx: Context, pool: Pool, trait: Trait, sign: int) -> None:
    character = pool.character
    if not character:
        raise Refusal(phrase("no-character-as-narrator" if ctx.is_narrator else "no-character"))
    if trait.key == "humanity" and trait.key not in character.traits:
        raise Refusal(phrase("no-humanity", name=named(character)))
    asked = trait
    if trait.group in ("virtue", "rating") and trait not in character.own:
        trait = character.trait(character.virtue(trait.key))
    name: Text = trait.name(ctx.language)
    if trait.key != asked.key:
        name = phrase("part-other-virtue", name=name, asked=asked.name(ctx.language))
    pool._add_part(sign * character.rating(trait.key), name)
    now = rating(ctx, character, trait.key)
    for points, label in now.changes:
        pool.add(sign * points, label)
    pool._dice_by_trait[trait.key] += sign * now.value
    if sign > 0:
        pool.traits.append(trait)


def check_dice_limit(ctx: Context, dice: int) -> None:
    if dice > ctx.limit(POOL_DICE):
        raise Refusal(phrase("too-many-dice", limit=ctx.limit(POOL_DICE)))


def check_pool(ctx: Context, pool: Pool) -> None:
    character = pool.character
    check_dice_limit(ctx, pool.size)
    _bound_difficulty(pool)
    if character and pool.takes_wounds:
        require_able(ctx, character)
    if pool.size < 1 and not pool.automatic:
        total = _guarded(ctx, pool, [" (", pool.working(), ")"] if pool.traits else "")
        ctx.forbid(phrase("empty-pool", working=total))
        pool.add(1 - pool.size)


def counting_of(ctx: Context, pool: Pool) -> Counting:
    with_specialty: Tens = "double" if ctx.option(TENS) == "dobles" else "again"
    return Counting(pool.tens or (with_specialty if pool.specialty else "single"), pool.ones_cancel, pool.can_botch)


def roll_pool(ctx: Context, pool: Pool, title: Text = "") -> Roll:
    """Roll it, say the result under `title` or else the roller's name, and emit `roll`."""
    check_pool(ctx, pool)
    size, character = max(pool.size, 0), pool.character
    counting, added = counting_of(ctx, pool), pool.willpower + pool.automatic
    faces, extra, successes, botch = throw(ctx.dice.roll, size, pool.difficulty, counting, added=added)
    roll = Roll(pool, faces + extra, successes, botch)
    ctx.call_hook(senescal_roll, roll=roll)
    title = title or ["🎲 ", named(character) if character else bold(ctx.person.name)]
    outcome = phrase("botch") if roll.botch else phrase("successes", count=roll.successes)
    ctx.say(
        [
            title,
            ": ",
            bold(outcome),
            roll.notes,
            _detail(ctx, pool, faces_text(faces, extra, pool.difficulty, counting)),
        ]
    )
    hidden = (character and character.hidden) or (pool.difficulty_from and is_guarded(ctx, pool.difficulty_from))
    ctx.emit(
        Rolled(
            audience=Audience(narrators=True) if hidden else None,
            character=character.name if character else None,
            character_id=character.id if character else None,
            purpose=pool.purpose,
            pool=size,
            difficulty=pool.difficulty,
            dice=roll.dice,
            successes=roll.successes,
            botch=roll.botch,
        )
    )
    return roll


def _detail(ctx: Context, pool: Pool, faces: Text) -> Text:
    """A pool with no sum to show is short enough to share the line of its dice."""
    whole = pool_text(ctx, pool)
    brief = _unless_hidden(ctx, pool, ["\n", faces, " · ", italic(whole)], ["\n", working(whole)])
    if not (pool.traits or pool._parts[1:]):
        return brief
    in_full = [_unless_hidden(ctx, pool, ["\n", faces] if pool.size > 0 else ""), "\n", working(whole)]
    return guarded(ctx, pool.character, in_full, brief) if pool.character else in_full


def pool_text(ctx: Context, pool: Pool) -> Text:
    total = _guarded(ctx, pool, [pool.working(), " = "]) if pool.traits or len(pool._parts) > 1 else ""
    reasons = join(", ", [[label, f" {steps:+}".replace("-", "−")] for steps, label in pool._harder])
    difficulty = _unless_hidden(ctx, pool, [pool.difficulty], phrase("difficulty-secret"))
    text = [total, phrase("pool", count=max(pool.size, 0), difficulty=difficulty)]
    if pool._harder:
        text.append(_guarded(ctx, pool, [" (", reasons, ")"]))
    if pool.automatic:
        text.append(_guarded(ctx, pool, [", ", phrase("with-automatic", count=pool.automatic)]))
    if pool.specialty:
        text += [", ", phrase("with-specialty")]
    if pool.willpower:
        text += [", ", phrase("with-willpower")]
    return text


def _guarded(ctx: Context, pool: Pool, text: Text) -> Text:
    return guarded(ctx, pool.character, text) if pool.character else text


def _unless_hidden(ctx: Context, pool: Pool, text: Text, otherwise: Text = "") -> Text:
    return guarded(ctx, pool.difficulty_from, text, otherwise) if pool.difficulty_from else text


def faces_text(faces: list[int], extra: list[int], difficulty: int, counting: Counting) -> Text:
    """The dice from highest to lowest. A 1 is marked only where it cancels a success."""

    def apart(some: list[int], ones: Literal["failure"] | None) -> list[Text]:
        ranked = sorted(some, reverse=True)
        return [
            draw([face for face in ranked if face >= difficulty], "success"),
            draw([face for face in ranked if 1 < face < difficulty]),
            draw([face for face in ranked if face == 1], ones),
        ]

    return join(
        " ", [*apart(faces, "failure" if counting.ones_cancel else None), "↻" if extra else "", *apart(extra, None)]
    )
