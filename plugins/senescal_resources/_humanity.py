"""`/humanidad`: its player decides, a Narrador may disagree, and the dice settle only what both leave to them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from senescal import Audience, Choice, Context, Record, Refusal, Text, command, hookimpl, italic, join, mention, phrase
from senescal.grammar import BECAUSE, FreeText, Number, Reading, Words
from senescal_characters import Character, Wait, guarded, named, reference
from senescal_characters.parameters import Actor, Actors, Shown
from senescal_resources._hooks import HumanityRolled
from senescal_resources._parameters import Change
from senescal_rolling import Modifiers, build_pool, roll_pool

HIGHEST = 10


Side = Literal["player", "narrator"]
_OTHER: dict[Side, Side] = {"player": "narrator", "narrator": "player"}


class Dispute(Record):
    """Keyed by character. It is open once a side has named a number. A side that names none proposes no change."""

    record_name: ClassVar[str] = "resources.Dispute"
    belongs_to, copied = Character, False

    before: int | None = None
    """The rating before its player's last change, to which a Narrador may still object."""
    numbers: dict[Side, int] = {}
    doubting: list[Side] = []
    """The sides that have asked for the roll."""
    awaits: Side = "player"
    channel: str = ""
    """Where it is argued, or nothing if that is in private."""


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
        current, dispute = character.traits.get("humanity"), _open_dispute(ctx, character)
        if not 0 <= rating <= HIGHEST:
            raise Refusal(phrase("out-of-range", name=_road(ctx, character), low=0, high=HIGHEST))
        if current is not None and not (reason or ctx.comment or dispute):
            ctx.forbid(phrase("humanity-needs-reason"))
        if current is None or not character.owner or (ctx.is_me(character.owner) and ctx.is_narrator) or ctx.forced:
            _settle(ctx, character, rating)
        elif dispute or ctx.is_narrator:
            _propose(ctx, character, dispute or Dispute(), rating)
        else:
            _settle(ctx, character, rating)
            _leave_room_to_object(ctx, character, current)
        if reason:
            ctx.say(italic(f"«{reason}»"))


def _side(ctx: Context, character: Character) -> Side:
    return "player" if ctx.is_me(character.owner) else "narrator"


def _open_dispute(ctx: Context, character: Character) -> Dispute | None:
    dispute = ctx.find(Dispute, character.id)
    return dispute if dispute and dispute.numbers else None


def _tell_both(ctx: Context, character: Character) -> None:
    """What is said in private about a player's Humanity must reach the other side."""
    if character.owner and not ctx.audience.channel:
        ctx.audience = Audience(narrators=True, people=(character.owner,))


def _settle(ctx: Context, character: Character, rating: int) -> None:
    if _open_dispute(ctx, character):
        _tell_both(ctx, character)
    ctx.delete(Dispute, character.id)
    ctx.offer(f"resources.humanity {character.id}", [])
    current, character.traits["humanity"] = character.traits.get("humanity"), rating
    change = guarded(ctx, character, [": ", "" if current in (None, rating) else [current or 0, " → "], rating])
    told = "humanity-stays" if current == rating else "humanity-set"
    ctx.say(phrase(told, name=named(character), road=_road(ctx, character), change=change), place="first")


def _leave_room_to_object(ctx: Context, character: Character, before: int) -> None:
    if before != character.traits["humanity"] and ctx.narrators:
        ctx.put(Dispute(before=before), character.id)
        objection = Choice("✋", phrase("button-object"), f"/humanity {reference(character)} object", ctx.narrators)
        ctx.offer(f"resources.humanity {character.id}", [objection], built_in=True)


def _propose(ctx: Context, character: Character, dispute: Dispute, rating: int) -> None:
    side = _side(ctx, character)
    dispute.numbers[side], dispute.doubting = rating, []
    if dispute.numbers.get(_OTHER[side]) == rating:
        _settle(ctx, character, rating)
    else:
        _ask_other_side(ctx, character, dispute, "humanity-open")


def _ask_other_side(ctx: Context, character: Character, dispute: Dispute, news: str) -> None:
    _tell_both(ctx, character)
    dispute.awaits, dispute.channel = _OTHER[_side(ctx, character)], ctx.audience.channel
    ctx.put(dispute, character.id)
    current, people = character.traits["humanity"], _people_of(ctx, character, dispute.awaits)
    player, narrator = (dispute.numbers.get(each, current) for each in _OTHER)
    ctx.say(phrase(news, name=named(character), road=_road(ctx, character), current=current))
    ctx.say(join(" ", [phrase(f"humanity-{side}-proposes", rating=each) for side, each in dispute.numbers.items()]))
    ctx.say(phrase("humanity-question", who=join(", ", map(mention, people))), place="last")
    theirs = player if dispute.awaits == "narrator" else narrator
    answers = (("✅", phrase("button-agree", rating=theirs), "accept"), ("🎲", phrase("button-leave-to-dice"), "roll"))
    choices = [
        Choice(emoji, label, f"/humanity {reference(character)} {word}", people) for emoji, label, word in answers
    ]
    ctx.offer(f"resources.humanity {character.id}", choices, built_in=True)


def _people_of(ctx: Context, character: Character, side: Side) -> Sequence[str]:
    return [character.owner] if side == "player" else ctx.narrators


@humanity.subcommand("objetar", "object", narrator=True, reason=BECAUSE)
def object_to(ctx: Context, who: Actor) -> None:
    dispute = ctx.find(Dispute, who.id)
    if not dispute or dispute.before is None:
        raise Refusal(phrase("humanity-nothing-to-object", name=named(who)))
    proposed, who.traits["humanity"] = who.traits["humanity"], dispute.before
    _ask_other_side(ctx, who, Dispute(numbers={"player": proposed}), "humanity-objected")


@humanity.subcommand("aceptar", "accept", "acepto", reason=BECAUSE)
def accept(ctx: Context, who: Actor) -> None:
    if not (dispute := _open_dispute(ctx, who)):
        raise Refusal(phrase("humanity-nothing-to-accept", name=named(who)))
    _settle(ctx, who, dispute.numbers.get(_OTHER[_side(ctx, who)], who.traits["humanity"]))


@hookimpl
def senescal_waits(ctx: Context) -> list[Wait]:
    waits = []
    for key, dispute in ctx.states(Dispute).items():
        if dispute.numbers and (character := ctx.find(Character, key)) and character.owner:
            people, text = _people_of(ctx, character, dispute.awaits), phrase("humanity-waits", name=named(character))
            channel = dispute.channel or character.channel
            waits.append(Wait(f"humanity {key} {dispute.awaits}", channel, people, text, private=not dispute.channel))
    return waits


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
        if dispute := _open_dispute(ctx, character):
            dispute.doubting = sorted({*dispute.doubting, _side(ctx, character)})
            _tell_both(ctx, character)
            if len(dispute.doubting) < len(_OTHER) and not ctx.forced:
                _ask_other_side(ctx, character, dispute, "humanity-doubted")
                continue
        roll = roll_pool(ctx, build_pool(ctx, character, modifiers, traits=["humanity"], purpose="humanity"))
        holds = roll.successes >= needed
        ctx.emit(HumanityRolled(character=character.name, character_id=character.id, needed=needed, holds=holds))
        if dispute:
            proposals = [dispute.numbers.get(side, character.traits["humanity"]) for side in _OTHER]
            _settle(ctx, character, max(proposals) if holds else min(proposals))
            continue
        outcome = "humanity-holds" if holds else "humanity-slips"
        ctx.say(phrase(outcome, name=named(character), road=_road(ctx, character), count=needed), place="first")


def _road(ctx: Context, character: Character) -> Text:
    """An NPC's Road is on its sheet, and as secret."""
    return guarded(ctx, character, character.trait("humanity").name(ctx.language), phrase("humanity-any-road"))
