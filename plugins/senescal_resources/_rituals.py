"""`/ritual`: learn one and perform it. What a ritual does is for the Narrador to tell."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from senescal import Context, Refusal, Text, bold, command, fold, italic, join, phrase
from senescal.grammar import BECAUSE, Named, NewName, Number, Words
from senescal_characters import Character, actor, guarded, named
from senescal_characters.parameters import OneCharacter, Shown, subject_of
from senescal_resources._experience import blood_magic, pay_for
from senescal_rolling import Modifiers, build_pool, roll_pool

TRAITS = ("intelligence", "occult")
STEPS_ABOVE_LEVEL, HARDEST = 3, 9
PRICE_OF_A_LEVEL = 2
MOST_RITUALS, LONGEST_NAME = 30, 60


class KnownRitual(Named[str]):
    label = phrase("a-ritual")

    def entries(self, ctx: Context, words: Words) -> Iterable[tuple[Sequence[str], str]]:
        caster = subject_of(ctx, words)
        return [([name], name) for name in (caster.rituals if caster else ())]

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        return super().explain(ctx, words) or Refusal(phrase("ritual-unknown", name=words.text()[:40]))


@command(
    "ritual", examples=["/ritual aprender Umbral 2", "/ritual", "/ritual learn Threshold 2"], menu=False, reason=BECAUSE
)
def ritual(
    ctx: Context,
    name: Annotated[str, KnownRitual()],
    target: Annotated[Character | None, OneCharacter(after=("sobre", "on"), only_after=True)] = None,
    modifiers: Modifiers = "",
) -> None:
    caster = actor(ctx)
    if caster.in_combat:
        ctx.forbid(phrase("ritual-in-combat"))
    difficulty = min(caster.rituals[name] + STEPS_ABOVE_LEVEL, HARDEST)
    pool = build_pool(ctx, caster, modifiers, traits=TRAITS, difficulty=difficulty, purpose="ritual")
    on = [" ", phrase("ritual-on", target=named(target))] if target else ""
    roll = roll_pool(ctx, pool, [phrase("ritual-performed", name=named(caster), ritual=bold(name)), on])
    if roll.successes or roll.botch:
        ctx.say(italic(phrase("ritual-backfires" if roll.botch else "ritual-works")))


@ritual.subcommand("aprender", "learn", "aprendo")
def learn(ctx: Context, name: Annotated[str, NewName(LONGEST_NAME)], level: Annotated[int, Number(1, 10)]) -> None:
    pupil = actor(ctx)
    if fold(name) in map(fold, pupil.rituals):
        raise Refusal(phrase("ritual-known", name=named(pupil)))
    if len(pupil.rituals) >= MOST_RITUALS:
        raise Refusal(phrase("too-many-listed", limit=MOST_RITUALS))
    if level > blood_magic(pupil):
        ctx.forbid(phrase("ritual-too-high", name=named(pupil), level=level))
    pupil.rituals[name] = level
    pay_for(ctx, pupil, f"{name} {level}", PRICE_OF_A_LEVEL * level)


@ritual.show()
def show_rituals(ctx: Context, who: Shown) -> Text:
    lines: list[Text] = []
    for character in who:
        known = ", ".join(f"{name} {level}" for name, level in character.rituals.items()) or phrase("ritual-none")
        lines.append([named(character), ": ", guarded(ctx, character, known, phrase("numbers-hidden"))])
    return join("\n", lines)
