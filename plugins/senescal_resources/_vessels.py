"""`/beber`, `/alimentar` and `/abrazar`: blood passes from one body to another."""

from collections.abc import Iterator
from math import inf
from typing import Annotated, Literal, NamedTuple

from senescal import Context, Refusal, Text, command, join, phrase
from senescal.grammar import BECAUSE, Parameter, Reading, Unclear, Words, did_you_mean, match_name, near_name
from senescal_characters import Character, actor, choice_for, clan_of, guarded, named, rating, require_able
from senescal_characters.parameters import OneCharacter
from senescal_resources._costs import (
    LEAST_EMBRACE,
    THINNEST_GENERATION,
    blood_note,
    emit_passed,
    is_hungry,
    require_vampire,
    room_for_vitae,
    spend_blood,
)
from senescal_resources._hooks import Drink, senescal_drink
from senescal_resources._parameters import Amount
from senescal_resources._records import NightState, night_number
from senescal_resources._referrals import refer

SAFE_DRINK = 3


class Vessel(NamedTuple):
    key: str
    points: float
    names: tuple[str, ...]
    usual_drink: float | None = None
    """What is drunk when the player names no amount. If it is not set, the whole vessel is."""

    @property
    def is_animal(self) -> bool:
        return self.usual_drink is None and self is not HERD


HUMAN = Vessel("human", 10, ("humano", "humana", "mortal", "persona", "human", "person"), SAFE_DRINK)
STORED = Vessel("stored", inf, ("almacenada", "sangre almacenada", "stored", "stored blood"), SAFE_DRINK)
HERD = Vessel("herd", inf, ("rebaño", "herd"))
_ALL = (
    Vessel("rat", 0.25, ("rata", "rat")),
    Vessel("bird", 0.5, ("pajaro", "ave", "bird")),
    Vessel("cat", 1, ("gato", "gata", "cat")),
    Vessel("dog", 2, ("perro", "perra", "dog")),
    Vessel("sheep", 5, ("oveja", "sheep")),
    Vessel("pig", 5, ("cerdo", "pig")),
    Vessel("horse", 5, ("caballo", "horse")),
    Vessel("cow", 8, ("vaca", "cow")),
    Vessel("ox", 8, ("buey", "ox")),
    Vessel("werewolf", 20, ("hombre lobo", "werewolf"), 6),
    HUMAN,
    STORED,
    HERD,
)
VESSELS = {name: vessel for vessel in _ALL for name in vessel.names}
PASSERS_BY = (
    *("campesino", "campesina", "aldeano", "aldeana", "mendigo", "mendiga", "borracho", "borracha", "monje", "monja"),
    *("criado", "criada", "siervo", "sierva", "viajero", "viajera", "peregrino", "peregrina", "pastor", "pastora"),
    *("tabernero", "tabernera", "mercader", "soldado", "hombre", "mujer", "doncella", "alguien", "presa", "victima"),
    *("posadero", "posadera", "fraile", "ramera", "prostituta", "vagabundo", "persona", "mozo", "moza"),
    *("peasant", "villager", "beggar", "drunk", "monk", "nun", "servant", "traveller", "traveler", "pilgrim"),
    *("shepherd", "innkeeper", "merchant", "soldier", "man", "woman", "someone", "prey", "victim"),
)
"""Words for a human with no sheet. A character of that name comes first."""


def state_after(vessel: Vessel, taken: float) -> Literal["unharmed", "needs_care", "dying"]:
    """A human needs care below 7 of their 10 points, and is dying below 5. Other vessels follow in proportion."""
    tenths_left = (vessel.points - taken) * 10
    if tenths_left >= 7 * vessel.points:
        return "unharmed"
    return "needs_care" if tenths_left >= 5 * vessel.points else "dying"


class Source(Parameter[Vessel | Character]):
    """A character's whole name comes first, then a vessel, and a passer-by only if no character is called so."""

    label = phrase("a-source")
    _character = OneCharacter(not_after=("con", "with"))

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Vessel | Character]]:
        vessel, passer_by = match_name(words, VESSELS, whole=True), words.starts(*PASSERS_BY)
        for character, length, whole in self._character.read(ctx, words):
            yield Reading(character, length, whole)
            passer_by = 0
        if vessel.names or passer_by:
            yield Reading(VESSELS[vessel.names[0]], vessel.length) if vessel.names else Reading(HUMAN, passer_by)

    def explain(self, ctx: Context, words: Words) -> Refusal:
        near, refusal = near_name(words, VESSELS), self._character.explain(ctx, words)
        if near.names:
            return did_you_mean(words.text(near.length), near.names[0])
        if isinstance(refusal, Unclear) and refusal.instead:
            return refusal
        return Unclear(phrase("unknown-source", typed=words.text(1)[:40]), words.text(1))

    def accept(self, ctx: Context, value: Vessel | Character) -> None:
        if isinstance(value, Character):
            self._character.accept(ctx, value)


@command(
    "beber",
    "drink",
    examples=[
        "/beber 3",
        "/beber de humano",
        "/beber 1/4 de rata",
        "/beber 2 de Guardia",
        "/drink from human",
        "/drink 2 from cow",
    ],
    reason=BECAUSE,
)
def drink(ctx: Context, asked: Amount = 0, source: Annotated[Vessel | Character, Source()] = HUMAN) -> None:
    drinker = actor(ctx)
    require_vampire(drinker)
    require_able(ctx, drinker)
    if not (room := room_for_vitae(drinker)):
        raise Refusal(phrase("pool-full", name=named(drinker)))
    if isinstance(source, Character):
        if refer(ctx, drinker, source, "drink", asked):
            return
        require_victim(ctx, drinker, source)
    elif source.is_animal and (clan := clan_of(drinker)) and not clan.drinks_animals:
        ctx.forbid(guarded(ctx, drinker, phrase("no-animals", name=named(drinker)), phrase("numbers-hidden")))
    held = source.blood if isinstance(source, Character) else source.points
    if source is HERD:
        held = _left_in_herd(ctx, drinker)
    if isinstance(source, Character) and not held:
        raise Refusal(phrase("drained-already", name=named(source)))
    wanted = Drink(drinker, asked or min(_usual_drink(source), held if source is HERD else inf), chosen=bool(asked))
    ctx.call_hook(senescal_drink, drink=wanted)
    taken, hungry = max(min(wanted.amount, room, held), 0), is_hungry(drinker)
    drinker.blood += taken
    if isinstance(source, Character):
        source.blood -= taken
    elif source is HERD:
        tonight = ctx.state(NightState, drinker.id)
        tonight.herd = night_number(ctx), rating(ctx, drinker, "herd").value - held + taken
    short: Text = ""
    if taken < wanted.amount:
        short = phrase("no-more-fits" if taken == room else "no-more-left")
    drunk = [phrase("drank", name=named(drinker), source=_called(source)), blood_note(ctx, drinker, taken)]
    ctx.say(
        join("\n", [drunk, join(" ", [guarded(ctx, drinker, short) if short else "", _aftermath(ctx, source, taken)])])
    )
    if taken and isinstance(source, Character):
        emit_passed(ctx, source, drinker, taken)
    if hungry and (source is HUMAN or (isinstance(source, Character) and source.kind != "vampire")):
        _offer_restraint(ctx, drinker)


def _left_in_herd(ctx: Context, drinker: Character) -> float:
    """A Herd gives a point a night for each dot."""
    if drinker.in_combat:
        ctx.forbid(phrase("herd-in-combat"))
    night, drunk = ctx.state(NightState, drinker.id).herd
    dots = rating(ctx, drinker, "herd").value
    if (left := dots - (drunk if night == night_number(ctx) else 0)) <= 0:
        raise Refusal(phrase("herd-is-spent" if dots else "no-herd", name=named(drinker)))
    return left


def require_victim(ctx: Context, vampire: Character, victim: Character) -> None:
    if victim is vampire:
        raise Refusal(phrase("not-oneself"))
    if not ctx.is_narrator and (victim.owner or victim.kind == "vampire"):
        raise Refusal(phrase("narrator-orders-that", name=named(victim)))


def _usual_drink(source: Vessel | Character) -> float:
    if isinstance(source, Vessel):
        return source.usual_drink or source.points
    safe = SAFE_DRINK if source.kind == "vampire" else source.blood - (HUMAN.points - SAFE_DRINK)
    if safe <= 0:
        raise Refusal(phrase("no-safe-drink", name=named(source), plain=named(source, strong=False)))
    return safe


def _called(source: Vessel | Character) -> Text:
    if isinstance(source, Character):
        return phrase("vessel-character", name=named(source))
    return phrase(f"vessel-{source.key}")


def _aftermath(ctx: Context, source: Vessel | Character, taken: float) -> Text:
    if source is HERD:
        return ""
    if isinstance(source, Vessel):
        return phrase("beast-unsated" if source is STORED else f"vessel-is-{state_after(source, taken)}")
    harmed = source.condition in ("needs_care", "dying")
    state = phrase(f"condition-{source.condition}") if harmed else ""
    left = blood_note(ctx, source, -taken, own=True)
    return [named(source), " ", state, left] if harmed else guarded(ctx, source, [named(source), left])


def _offer_restraint(ctx: Context, drinker: Character) -> None:
    virtue = drinker.trait(drinker.restraint).name(ctx.language)
    ctx.say(guarded(ctx, drinker, phrase("hungry", name=named(drinker), virtue=virtue, typed=virtue.lower())))
    if drinker.owner:
        ctx.offer(
            f"resources.restraint {drinker.id}",
            [choice_for(ctx, drinker, "🎲", virtue, f"/tirar +{virtue}")],
            built_in=True,
        )


Taker = Annotated[Character, OneCharacter(not_after=("de", "del", "from", "on", "con", "with"))]


@command(
    "alimentar",
    "feed",
    examples=["/alimentar Guardia", "/alimentar Guardia 2", "/feed Guard 2"],
    menu=False,
    reason=BECAUSE,
)
def feed(ctx: Context, taker: Taker, asked: Amount = 1) -> None:
    giver = _giver(ctx, taker)
    if taker is giver:
        raise Refusal(phrase("not-oneself"))
    if asked < 1:
        ctx.forbid(phrase("feed-too-little"))
    if refer(ctx, giver, taker, "feed", asked):
        return
    if not (given := min(asked, room_for_vitae(taker))):
        raise Refusal(phrase("pool-full", name=named(taker)))
    paid, new_ghoul = spend_blood(ctx, giver, given, "feed"), taker.kind in ("mortal", "exceptional")
    if taker.kind == "vampire":
        taker.blood += given
    else:
        taker.kind, taker.vitae = "ghoul", taker.vitae + given
    gained = blood_note(ctx, taker, given)
    after = (
        [phrase("now-a-ghoul", name=named(taker)), gained] if new_ghoul else guarded(ctx, taker, [named(taker), gained])
    )
    fed = [phrase("fed", name=named(giver), other=named(taker)), paid]
    ctx.say(join("\n", [fed, after, phrase("no-more-fits") if given < asked else ""]))
    emit_passed(ctx, giver, taker, given)


@command("abrazar", "embrace", examples=["/abrazar Guardia", "/embrace Guard 4"], menu=False, reason=BECAUSE)
def embrace(ctx: Context, childe: Taker, asked: Amount = LEAST_EMBRACE) -> None:
    sire = _giver(ctx, childe)
    if asked < LEAST_EMBRACE:
        ctx.forbid(phrase("embrace-too-little", least=LEAST_EMBRACE))
    if refer(ctx, sire, childe, "embrace", asked):
        return
    require_victim(ctx, sire, childe)
    if childe.kind == "vampire":
        raise Refusal(phrase("already-a-vampire", name=named(childe)))
    if childe.blood:
        ctx.forbid(phrase("drain-first", name=named(childe), plain=named(childe, strong=False)))
    childe.kind, childe.generation = "vampire", min(sire.generation + 1, THINNEST_GENERATION)
    childe.blood, childe.vitae, childe.dead = min(asked, childe.blood_pool), 0, False
    paid = spend_blood(ctx, sire, childe.blood, "embrace")
    risen = [
        named(childe),
        ": ",
        phrase("kind-vampire", generation=childe.generation),
        blood_note(ctx, childe, childe.blood),
    ]
    ctx.say([phrase("embraced", name=named(sire), other=named(childe)), paid])
    ctx.say(guarded(ctx, childe, guarded(ctx, sire, risen)))
    emit_passed(ctx, sire, childe, childe.blood)


def _giver(ctx: Context, taker: Character) -> Character:
    giver = actor(ctx)
    require_vampire(giver)
    require_able(ctx, giver)
    if taker.dead:
        ctx.forbid(phrase("too-late", name=named(taker)))
    return giver
