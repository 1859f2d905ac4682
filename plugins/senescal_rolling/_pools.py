"""Build a pool from a sheet, let plugins change it, and roll it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from senescal import Context, Event, Limit, Option, Refusal, Text, bold, hookspec, join, phrase, strike
from senescal_characters import Character, Trait, fitness, guarded, health_line, named
from senescal_rolling._notation import Request, read_roll
from senescal_rolling._rules.counting import DIFFICULTIES, USUAL_DIFFICULTY, Tens, throw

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
    request = read_roll(ctx, text, character, after_pool=bool(traits))
    if traits:
        if not character:
            raise ValueError("a pool of traits needs a character")
        request = Request([(1, character.trait(key)) for key in traits]).amended(request)
    return pool_of(ctx, character, request, difficulty, purpose)


def pool_of(
    ctx: Context,
    character: Character | None,
    request: Request,
    difficulty: int = USUAL_DIFFICULTY,
    purpose: str = "roll",
) -> Pool:
    if not request.terms:
        raise Refusal(phrase("roll-what"))
    pool = Pool(character, purpose, request.difficulty or difficulty, request.specialty, request.willpower)
    for dice, trait in request.terms:
        if trait is None:
            pool._add_part(dice, "")
        else:
            _add_trait(ctx, pool, trait, dice)
    if character and pool.traits:
        for attribute, discipline in _DISCIPLINE_ADDED_TO.items():
            has_it = character.rating(discipline) and pool.uses(attribute) and not pool.uses(discipline)
            if has_it and ctx.option(PHYSICAL_DISCIPLINES) == "si":
                pool.add(character.rating(discipline), character.trait(discipline).name(ctx.language))
        if _takes_wounds(pool):
            pool.wound_penalty = fitness(ctx, character).wound_penalty
    ctx.call_hook(senescal_pool, pool=pool)
    pool.difficulty = min(max(pool.difficulty, DIFFICULTIES[0]), DIFFICULTIES[-1])
    return pool


def _add_trait(ctx: Context, pool: Pool, trait: Trait, sign: int) -> None:
    character = pool.character
    if not character:
        raise Refusal(phrase("no-character-as-narrator" if ctx.is_narrator else "no-character"))
    if trait.key == "humanity" and trait.key not in character.traits:
        raise Refusal(phrase("no-humanity", name=named(character)))
    pool._add_part(sign * character.rating(trait.key), trait.name(ctx.language))
    if sign > 0:
        pool.traits.append(trait)


def _takes_wounds(pool: Pool) -> bool:
    return any(trait.group in _HINDERED_BY_WOUNDS for trait in pool.traits)


def check_pool(ctx: Context, pool: Pool) -> None:
    character = pool.character
    if pool.size > ctx.limit(POOL_DICE):
        raise Refusal(phrase("too-many-dice", limit=ctx.limit(POOL_DICE)))
    if character and _takes_wounds(pool) and not fitness(ctx, character).can_act:
        ctx.forbid(phrase("cannot-act", name=named(character), health=health_line(ctx, character, boxes=False)))
    if pool.size < 1:
        working = _guarded(ctx, pool, [" (", pool.working(), ")"] if pool.traits else "")
        ctx.forbid(phrase("empty-pool", working=working))
        pool.add(1 - pool.size)


def tens_of(ctx: Context, pool: Pool) -> Tens:
    if not pool.specialty:
        return "single"
    return "double" if ctx.option(TENS) == "dobles" else "again"


def roll_pool(ctx: Context, pool: Pool, title: Text = "") -> Roll:
    """Roll it, say the result under `title` or else the roller's name, and emit `roll`."""
    check_pool(ctx, pool)
    size, character = pool.size, pool.character
    dice, extra, successes, botch = throw(
        ctx.dice.roll, size, pool.difficulty, tens_of(ctx, pool), willpower=pool.willpower
    )
    roll = Roll(pool, dice + extra, successes, botch)
    ctx.call_hook(senescal_roll, roll=roll)
    title = title or ["🎲 ", named(character) if character else bold(ctx.person.name)]
    outcome = phrase("botch") if roll.botch else phrase("successes", count=roll.successes)
    faces = [_faces(dice, pool.difficulty), [" ↻ ", " ".join(map(str, extra))] if extra else ""]
    ctx.say([title, ": ", pool_text(ctx, pool), "\n", faces, " → ", bold(outcome), roll.notes])
    ctx.emit(
        Rolled(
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


def pool_text(ctx: Context, pool: Pool) -> Text:
    working = _guarded(ctx, pool, [pool.working(), " = "]) if pool.traits or len(pool._parts) > 1 else ""
    text = [working, phrase("pool", count=pool.size, difficulty=pool.difficulty)]
    if pool.specialty:
        text += [", ", phrase("with-specialty")]
    if pool.willpower:
        text += [", ", phrase("with-willpower")]
    return text


def _guarded(ctx: Context, pool: Pool, text: Text) -> Text:
    return guarded(ctx, pool.character, text) if pool.character else text


def _faces(dice: list[int], difficulty: int) -> Text:
    """The dice from highest to lowest, with successes in bold and 1s struck out."""
    faces = sorted(dice, reverse=True)
    hits = " ".join(str(face) for face in faces if face >= difficulty)
    misses = " ".join(str(face) for face in faces if 1 < face < difficulty)
    ones = " ".join(str(face) for face in faces if face == 1)
    return join(" ", [hits and bold(hits), misses, ones and strike(ones)])
