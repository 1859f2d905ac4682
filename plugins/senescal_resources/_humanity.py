"""`/humanidad`: it describes a character, so nothing buys it and no roll changes it."""

from collections.abc import Iterator
from typing import Annotated

from senescal import Context, Refusal, Text, command, italic, phrase
from senescal.grammar import BECAUSE, FreeText, Number, Reading, Words
from senescal_characters import Character, guarded, named
from senescal_characters.parameters import Actors, Shown
from senescal_resources._hooks import HumanityRolled
from senescal_resources._parameters import Change
from senescal_rolling import Modifiers, build_pool, roll_pool

HIGHEST = 10


class Why(FreeText):
    """A reason with no `#` before it. What starts with `a` or `de` may be a name that is misspelt."""

    label = phrase("a-reason")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if (
            words.earlier.keys() - {"who"}
            and not words.starts("a", "al", "de", "del", "to", "of")
            and words.number() is None
        ):
            yield from super().read(ctx, words)


@command(
    "humanidad",
    "humanity",
    examples=[
        "/humanidad",
        "/humanidad 4 # dejó morir al mensajero",
        "/humanidad tirar 2",
        "/humanity 4 # let the messenger die",
        "/humanity roll 2",
    ],
)
def humanity(
    ctx: Context, who: Actors, rating: Annotated[int, Number(0, HIGHEST)], reason: Annotated[str, Why()] = ""
) -> None:
    for character in who:
        current = character.traits.get("humanity")
        if not 0 <= rating <= HIGHEST:
            raise Refusal(phrase("out-of-range", name=_road(ctx, character), low=0, high=HIGHEST))
        if current is not None and not (reason or ctx.comment):
            ctx.forbid(phrase("humanity-needs-reason"))
        character.traits["humanity"] = rating
        change = guarded(ctx, character, [": ", "" if current is None else [current, " → "], rating])
        if reason:
            ctx.say(italic(f"«{reason}»"))
        ctx.say(phrase("humanity-set", name=named(character), road=_road(ctx, character), change=change))


@humanity.subcommand()
def shift(
    ctx: Context, who: Actors, change: Annotated[int, Change(-HIGHEST, HIGHEST)], reason: Annotated[str, Why()] = ""
) -> None:
    for character in who:
        if "humanity" not in character.traits:
            raise Refusal(phrase("humanity-not-chosen", name=named(character)))
        humanity.handler(ctx, [character], character.traits["humanity"] + change, reason)


@humanity.show()
def show_humanity(ctx: Context, who: Shown) -> None:
    for character in who:
        rating: Text = [character.trait("humanity").name(ctx.language), " ", character.traits.get("humanity", "—")]
        ctx.reply([named(character), ": ", guarded(ctx, character, rating, phrase("numbers-hidden"))])


@humanity.subcommand(
    "tirar", "roll", "tirada", "check", "test", "prueba", "degeneración", "degeneration", reason=BECAUSE
)
def roll_humanity(
    ctx: Context,
    who: Actors,
    needed: Annotated[int, Number(1, units=("éxito", "éxitos", "success", "successes"))] = 1,
    modifiers: Modifiers = "",
) -> None:
    for character in who:
        roll = roll_pool(ctx, build_pool(ctx, character, modifiers, traits=["humanity"], purpose="humanity"))
        holds = roll.successes >= needed
        ctx.emit(HumanityRolled(character=character.name, character_id=character.id, needed=needed, holds=holds))
        outcome = "humanity-holds" if holds else "humanity-slips"
        ctx.say(phrase(outcome, name=named(character), road=_road(ctx, character), count=needed), place="first")


def _road(ctx: Context, character: Character) -> Text:
    """An NPC's Road is on its sheet, and as secret."""
    return guarded(ctx, character, character.trait("humanity").name(ctx.language), phrase("humanity-any-road"))
