"""List the manoeuvres, attempt one, and apply it when it hits."""

from collections.abc import Sequence
from typing import Annotated

from senescal import Context, Event, Refusal, Text, bold, command, fold, hookimpl, join, phrase
from senescal.grammar import Named, Words
from senescal_characters import Character, matching_traits, named, rating
from senescal_combat import AttackWords, Declaration, Foe, Hit, HitLanded, Weapon, declare_attack, fighter, find_weapon
from senescal_v20.effects import find_effect, set_effect
from senescal_v20.manoeuvres._holds import BITE, take_hold, victim_of
from senescal_v20.manoeuvres._rules import HELD, Aim, Manoeuvre, Repertoire, name_of, repertoire_of, tag_of, tagged


def listing(ctx: Context, known: Repertoire) -> Text:
    lines = [*(_manoeuvre_line(ctx, each) for each in known.manoeuvres), phrase("manoeuvre-aims")]
    return join("\n", [*lines, *(_aim_line(ctx, each) for each in known.aims), phrase("manoeuvre-example")])


def _manoeuvre_line(ctx: Context, manoeuvre: Manoeuvre) -> Text:
    traits = [_trait_name(ctx, key) for key in (manoeuvre.attribute, manoeuvre.ability)]
    return [bold(name_of(ctx, manoeuvre)), ": ", " + ".join(traits), f", d{manoeuvre.difficulty}"]


def _aim_line(ctx: Context, aim: Aim) -> Text:
    numbers = {"dice": aim.dice, "difficulty": aim.difficulty, "damage": aim.damage}
    parts = [phrase(f"manoeuvre-aim-{key}", amount=f"{n:+}", count=abs(n)) for key, n in numbers.items() if n]
    return [
        bold(name_of(ctx, aim)),
        ": ",
        join(", ", [*parts, "" if aim.meets_armour else phrase("manoeuvre-aim-gap")]),
    ]


def _trait_name(ctx: Context, key: str) -> str:
    return next((each.name(ctx.language) for each in matching_traits(key.replace("_", " ")) if each.key == key), key)


@command("agarrar", "grab", examples=["/agarrar Guardia", "/grab Guard wp"], menu=False)
def grab(ctx: Context, target: Foe, words: AttackWords = "") -> None:
    _attempt(ctx, "agarrar", target, words)


@command("derribar", "trip", examples=["/derribar Guardia por el flanco", "/trip Guard"], menu=False)
def trip(ctx: Context, target: Foe, words: AttackWords = "") -> None:
    _attempt(ctx, "derribar", target, words)


@command("desarmar", "disarm", examples=["/desarmar Guardia", "/disarm Guard +1"], menu=False)
def disarm(ctx: Context, target: Foe, words: AttackWords = "") -> None:
    _attempt(ctx, "desarmar", target, words)


@command("estacar", "stake", examples=["/estacar Arnaut fdv", "/stake Arnaut from behind"], menu=False)
def stake(ctx: Context, target: Foe, words: AttackWords = "") -> None:
    _attempt(ctx, "estacar", target, words)


@command("morder", "bite", examples=["/morder Guardia", "/bite Guard"], menu=False)
def bite(ctx: Context, target: Foe | None = None, words: AttackWords = "") -> None:
    if not (target := target or victim_of(ctx, fighter(ctx))):
        ctx.ask_for("target")
    declare_attack(ctx, find_weapon(ctx, BITE), target=target, text=words)


class ManoeuvreName(Named[str]):
    label = phrase("a-manoeuvre")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], str]]:
        return [(each.names, each.names[0]) for each in repertoire_of(ctx).manoeuvres]


@command(
    "maniobra",
    "manoeuvre",
    "maniobras",
    "manoeuvres",
    "maneuver",
    examples=["/maniobra", "/maniobra derribar Guardia", "/manoeuvre trip Guard"],
    menu=False,
)
def any_manoeuvre(ctx: Context, name: Annotated[str, ManoeuvreName()], target: Foe, words: AttackWords = "") -> None:
    _attempt(ctx, name, target, words)


@any_manoeuvre.show()
def show_manoeuvres(ctx: Context) -> Text:
    return listing(ctx, repertoire_of(ctx))


def _attempt(ctx: Context, name: str, target: Character, text: str) -> None:
    manoeuvre = next(each for each in repertoire_of(ctx).manoeuvres if fold(each.names[0]) == fold(name))
    verb = name_of(ctx, manoeuvre)
    bonus = manoeuvre.bonus or 0
    weapon = Weapon(manoeuvre.names, manoeuvre.ability, bonus, manoeuvre.kind, difficulty=manoeuvre.difficulty)
    declare_attack(
        ctx, weapon, tag=tag_of(manoeuvre), verb=phrase("manoeuvre-tries", verb=verb), target=target, text=text
    )


@hookimpl(tryfirst=True)
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    for manoeuvre in tagged(repertoire_of(ctx).manoeuvres, attack.tags):
        attack.traits = [manoeuvre.attribute, manoeuvre.ability]
        if manoeuvre.effect == HELD and manoeuvre.bonus is None and victim_of(ctx, attack.attacker) is attack.target:
            raise Refusal(phrase("manoeuvre-holds-already", name=named(attack.attacker), target=named(attack.target)))


@hookimpl
def senescal_hit(ctx: Context, hit: Hit) -> None:
    if any(each.bonus is None for each in tagged(repertoire_of(ctx).manoeuvres, hit.tags)):
        hit.harms = False


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if not isinstance(event, HitLanded):
        return
    attacker, target = ctx.find(Character, event.character_id), ctx.find(Character, event.target_id)
    for manoeuvre in tagged(repertoire_of(ctx).manoeuvres, event.tags):
        if manoeuvre.effect and attacker and target and not target.dead:
            _take_effect(ctx, manoeuvre, attacker, target, event)


def _take_effect(ctx: Context, manoeuvre: Manoeuvre, attacker: Character, target: Character, hit: HitLanded) -> None:
    own, theirs = (rating(ctx, each, "strength").value for each in (attacker, target))
    if hit.levels < manoeuvre.levels:
        ctx.say(phrase("manoeuvre-too-shallow", verb=name_of(ctx, manoeuvre), levels=manoeuvre.levels), place="first")
    elif manoeuvre.overpowers and own + hit.margin <= theirs:
        ctx.say(phrase("manoeuvre-too-weak", verb=name_of(ctx, manoeuvre), name=named(target)), place="first")
    elif manoeuvre.kills_living and target.kind != "vampire":
        target.dead = True
        ctx.say(phrase("manoeuvre-kills", name=named(target)), place="first")
    else:
        effect = set_effect(ctx, target, manoeuvre.effect, manoeuvre.parts, source=attacker)
        if find_effect(ctx, target, HELD) is effect:
            take_hold(ctx, attacker, target)
