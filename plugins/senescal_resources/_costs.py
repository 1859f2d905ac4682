"""What blood and Willpower buy, and how they are paid. Nobody spends more than they hold."""

from typing import Annotated

from senescal import Audience, Context, Refusal, Text, hookimpl, phrase
from senescal.grammar import Number
from senescal_characters import Character, Trait, fitness, guarded, named, require_able
from senescal_characters.parameters import TraitName
from senescal_resources._hooks import BloodCost, BloodPassed, BloodSpent, senescal_blood_cost
from senescal_resources._records import night_number
from senescal_rolling import Roll

PHYSICAL = ("strength", "dexterity", "stamina")
HEALING_TRAITS = ("stamina", "survival")
HEALING_DIFFICULTY = 8
LEAST_EMBRACE = 3
THINNEST_GENERATION = 15
MOST_VITAE = 10


def power_cost(level: int) -> int:
    """The blood that a power of this level costs, before any hook."""
    return (0, 1, 1, 2, 3)[min(level, 5) - 1]


def masquerade_cost(character: Character) -> int:
    return max(6 - character.dots(character.restraint), 1)


def boost_ceiling(character: Character) -> int:
    return character.trait_maximum + 1


def spendable(character: Character) -> float:
    """A ghoul spends vitae, never their own blood."""
    return character.blood if character.kind == "vampire" else character.vitae


def room_for_vitae(character: Character) -> float:
    return character.blood_pool - character.blood if character.kind == "vampire" else MOST_VITAE - character.vitae


def is_hungry(character: Character) -> bool:
    return character.blood < 7 - character.dots(character.restraint)


def spend_blood(ctx: Context, character: Character, amount: float, purpose: str = "other") -> Text:
    """Pay from a vampire's blood or a ghoul's vitae, or refuse. It returns a note to end the result's line with."""
    return pay(ctx, price(ctx, character, amount, purpose))


def price(ctx: Context, character: Character, amount: float, purpose: str) -> BloodCost:
    require_vitae(character)
    cost = BloodCost(character, amount, purpose)
    ctx.call_hook(senescal_blood_cost, cost=cost)
    cost.amount = max(cost.amount, 0)
    return cost


def require_blood(ctx: Context, cost: BloodCost) -> None:
    character, amount = cost.character, cost.amount
    if amount > spendable(character):
        numbers = guarded(ctx, character, [" ", phrase("blood-short-by", needed=amount, held=spendable(character))])
        key = "blood-short" if character.kind == "vampire" else "vitae-short"
        raise Refusal(phrase(key, name=named(character), numbers=numbers))


def pay(ctx: Context, cost: BloodCost) -> Text:
    character, amount = cost.character, cost.amount
    require_blood(ctx, cost)
    if not amount:
        return ""
    if character.kind == "vampire":
        character.blood -= amount
    else:
        character.vitae -= amount
    ctx.emit(
        BloodSpent(
            character=character.name,
            character_id=character.id,
            amount=amount,
            purpose=cost.purpose,
            audience=Audience(narrators=True),
        )
    )
    return blood_note(ctx, character, -amount)


def emit_passed(ctx: Context, source: Character, taker: Character, amount: float) -> None:
    ctx.emit(
        BloodPassed(
            character=taker.name,
            character_id=taker.id,
            source=source.name,
            source_id=source.id,
            amount=amount,
            night=night_number(ctx),
            audience=Audience(narrators=True),
        )
    )


def blood_note(ctx: Context, character: Character, change: float, *, own: bool = False) -> Text:
    """With `own`, it speaks of a ghoul's own blood and not of the vitae."""
    vitae = character.kind == "ghoul" and not own
    left: Text = phrase("status-vitae", held=character.vitae) if vitae else [character.blood, "/", character.blood_pool]
    return guarded(ctx, character, [" · 🩸 ", "−" if change < 0 else "+", abs(change), " → ", left])


def spend_willpower(ctx: Context, character: Character, points: int = 1) -> Text:
    """Pay Willpower, or refuse. It returns a note to end the result's line with."""
    if points > character.willpower:
        raise Refusal(phrase("willpower-short", name=named(character), left=willpower_note(ctx, character)))
    character.willpower -= points
    return willpower_note(ctx, character)


def willpower_note(ctx: Context, character: Character) -> Text:
    left = phrase("status-willpower", held=character.willpower, pool=character.dots("willpower"))
    return guarded(ctx, character, [" · ", left])


@hookimpl
def senescal_roll(ctx: Context, roll: Roll) -> None:
    if roll.pool.willpower and roll.pool.character:
        roll.notes.append(spend_willpower(ctx, roll.pool.character))


def require_vitae(character: Character) -> None:
    if character.kind not in ("vampire", "ghoul"):
        raise Refusal(phrase("mortals-have-no-vitae", name=named(character)))


def require_vampire(character: Character) -> None:
    if character.kind != "vampire":
        raise Refusal(phrase("only-vampires", name=named(character)))


def require_awake(ctx: Context, character: Character) -> None:
    """Refuse for a character who is dead or in torpor, but not for one who is only incapacitated."""
    if not fitness(ctx, character).awake:
        require_able(ctx, character)


HIGHEST_LEVEL = 10


Discipline = Annotated[Trait, TraitName("discipline", label=phrase("a-discipline"))]
Level = Annotated[int, Number(1, HIGHEST_LEVEL, usual=range(1, 6), label=phrase("a-level"), after=("nivel", "level"))]


def read_power(ctx: Context, character: Character, text: str) -> tuple[Trait, int]:
    """Reads a Discipline and a level, as in `dominación 3`, and refuses one that the character lacks."""

    def power(
        ctx: Context, trait: Annotated[Trait, TraitName("discipline", of=character)], level: Level
    ) -> tuple[Trait, int]:
        require_level(ctx, character, trait, level)
        return trait, level

    return ctx.read(text, power)


def require_level(ctx: Context, character: Character, trait: Trait, level: int) -> None:
    if trait.group != "discipline":
        raise Refusal(phrase("not-a-discipline", trait=trait.name(ctx.language)))
    require_vitae(character)
    if level > character.dots(trait.key):
        ctx.forbid(phrase("power-too-high", name=named(character), trait=trait.name(ctx.language), level=level))


def use_power(ctx: Context, character: Character, trait: Trait, level: int) -> Text:
    """Pay for a power of that level, or refuse. It returns the line that tells of it."""
    require_able(ctx, character)
    paid = spend_blood(ctx, character, power_cost(level), "discipline")
    power = [trait.name(ctx.language), guarded(ctx, character, [" ", level])]
    return [phrase("power-used", name=named(character), power=power), paid]
