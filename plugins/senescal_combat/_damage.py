"""Take raw damage through soak to a character's health, with `/daño` or a hit."""

from dataclasses import dataclass, field
from math import ceil
from typing import Annotated, ClassVar, Literal

from senescal import Audience, Context, Event, Text, bold, command, hookspec, italic, join, phrase, working
from senescal.grammar import BECAUSE, Number, OneOf
from senescal_characters import Character, DamageKind, clan_of, guarded, health_line, named, rating
from senescal_characters.parameters import ManyCharacters
from senescal_combat._hooks import BASHING, FIRE, MORTAL_ARMOUR

Halving = Literal["none", "before", "after"]


def natural_soak(creature: str, kind: DamageKind, stamina: int, fortitude: int) -> dict[str, int]:
    """The soak that a character has without armour, by the key of each trait that gives some."""
    if creature == "vampire":
        return {"fortitude": fortitude} if kind == "aggravated" else {"stamina": stamina, "fortitude": fortitude}
    return {"stamina": ceil(stamina / 2)} if kind == "lethal" and creature != "mortal" else {}


def threshold(soak: int) -> int:
    """Raw damage up to this does nothing. The house rules call it "puntuación fortalecida"."""
    return ceil(soak / 2)


def levels_taken(raw: int, soak: int, halving: Halving) -> int:
    raw = raw // 2 if halving == "before" else raw
    if raw <= threshold(soak):
        return 0
    levels = max(1, raw - soak)
    return max(1, levels // 2) if halving == "after" else levels


@dataclass
class Soak:
    """What a character soaks of one blow. `meets_armour` is false for fire, sun and the like."""

    character: Character
    kind: DamageKind
    meets_armour: bool
    notes: list[Text] = field(default_factory=list)
    """Lines shown with the working."""
    _parts: list[tuple[int, Text]] = field(default_factory=list)
    fire: bool = field(default=False, kw_only=True)
    """Whether it is fire or sun."""
    armour_counts: bool = field(default=True, kw_only=True)
    """Whether this character soaks with armour at all. By the house rules the living do not."""

    @property
    def total(self) -> int:
        """The soak so far."""
        return max(sum(points for points, _ in self._parts), 0)

    def add(self, points: int, label: Text) -> None:
        """Add soak, or take it away, under a name that the working shows."""
        if points:
            self._parts.append((points, label))


@dataclass
class Blow:
    """Raw damage against a soak. Set `levels`, and the `working` that explains them."""

    soak: Soak
    raw: int
    attacker: Character | None
    """None unless the damage is an attack's."""
    levels: int
    working: Text


class Damage(Event):
    """Soak was applied, and `levels` were marked on `character`. `raw` is before any halving."""

    final: ClassVar[bool] = True

    type: str = "damage"
    character: str
    character_id: str
    kind: DamageKind
    raw: int
    soak: int
    threshold: int
    levels: int


@hookspec
def senescal_soak(ctx: Context, soak: Soak) -> None:
    """Changes a character's soak against one blow."""


@hookspec
def senescal_damage(ctx: Context, blow: Blow) -> None:
    """Changes the levels that a blow deals, once the soak is known."""


def sum_text(parts: list[tuple[int, Text]]) -> Text:
    terms: list[Text] = []
    for points, label in parts:
        plus = " + " if terms else ""
        terms += [" − " if points < 0 else plus, label, " ", abs(points)]
    return terms


def deal_damage(
    ctx: Context,
    character: Character,
    raw: int,
    kind: DamageKind,
    cause: Text,
    *,
    meets_armour: bool = False,
    fire: bool = False,
    sun: bool = False,
    attacker: Character | None = None,
    title: Text = "",
) -> int:
    """Apply soak, mark the wounds, and say `cause` and the result, under `title` or else their name.

    It returns the levels taken.
    """
    soak, halving = _soak_of(ctx, character, kind, meets_armour=meets_armour, fire=fire), _halving(ctx, character, kind)
    explained = guarded(ctx, character, _soak_text(soak, raw, halving))
    ctx.call_hook(
        senescal_damage, blow=(blow := Blow(soak, raw, attacker, levels_taken(raw, soak.total, halving), explained))
    )
    levels = max(blow.levels, 0)
    if fire and raw and not levels:
        levels = int(ctx.option(FIRE) == "siempre")
        soak.notes.append(guarded(ctx, character, phrase("fire-always-burns")) if levels else phrase("fire-soaked"))
    clan = clan_of(character) if sun and levels else None
    if clan and (worse := levels * clan.sun_times + clan.sun_levels) > levels:
        levels = worse
        soak.notes.append(guarded(ctx, character, phrase("sun-is-worse", clan=clan.name(ctx.language))))
    character.wound(kind, levels)

    # The levels would give an NPC's soak away, so rooms see only how the NPC is left.
    taken = guarded(ctx, character, [bold(phrase(f"levels-{kind}", count=levels)), " → "])
    outcome = [taken, health_line(ctx, character)] if levels else bold(phrase("no-damage"))
    if cause:
        ctx.say(cause)
    ctx.say(["💥 " if levels else "🛡️ ", title or named(character), ": ", outcome], place="first")
    ctx.say(join("\n", [*map(italic, soak.notes), working(blow.working)]))
    ctx.emit(
        Damage(
            character=character.name,
            character_id=character.id,
            kind=kind,
            raw=raw,
            soak=soak.total,
            threshold=threshold(soak.total),
            levels=levels,
            audience=Audience(narrators=True),
        )
    )
    return levels


def _soak_of(ctx: Context, character: Character, kind: DamageKind, *, meets_armour: bool, fire: bool) -> Soak:
    vampire = character.kind == "vampire"
    soak = Soak(character, kind, meets_armour, fire=fire, armour_counts=vampire or ctx.option(MORTAL_ARMOUR) == "si")
    ratings = {key: rating(ctx, character, key) for key in ("stamina", "fortitude")}
    for key, points in natural_soak(character.kind, kind, *(each.value for each in ratings.values())).items():
        causes = [[" (", label, ")"] for _, label in ratings[key].changes]
        name = [character.trait(key).name(ctx.language), causes]
        soak.add(points, name if vampire else phrase("part-halved", name=name, whole=ratings[key].value))
    ctx.call_hook(senescal_soak, soak=soak)
    return soak


def _halving(ctx: Context, character: Character, kind: DamageKind) -> Halving:
    if character.kind != "vampire" or kind != "bashing":
        return "none"
    return "before" if ctx.option(BASHING) == "antes" else "after"


def _soak_text(soak: Soak, raw: int, halving: Halving) -> Text:
    """The threshold is told only where subtracting the soak would not explain the result."""
    halved = "" if halving == "none" else [", ", phrase(f"halved-{halving}")]
    if not soak._parts:
        return [phrase("no-soak", name=named(soak.character, strong=False)), halved]
    text: list[Text] = [
        phrase("soak", name=named(soak.character, strong=False), soak=soak.total, parts=sum_text(soak._parts)),
        halved,
    ]
    if (raw // 2 if halving == "before" else raw) <= soak.total:
        key = "soak-least" if levels_taken(raw, soak.total, halving) else "soak-stops"
        text += [": ", phrase(key, threshold=threshold(soak.total))]
    return text


CAUSES = (*BECAUSE, "de", "con")
_FIRES = {
    "fire": ("fuego", "fire"),
    "sun": ("sol", "sun"),
    "torch": ("antorcha", "torch"),
    "bonfire": ("hoguera", "bonfire"),
    "inferno": ("incendio", "inferno"),
}
_USUAL_BURNS = {"torch": 1, "bonfire": 2, "inferno": 3}
_ARMOUR = {
    True: ("con armadura", "with armour", "with armor"),
    False: ("sin armadura", "without armour", "without armor", "no armour", "no armor"),
}

Victims = Annotated[list[Character], ManyCharacters(not_after=("de", "del", "con", "from", "with"))]
Raw = Annotated[int, Number(0, 9999, signs="+", units=("nivel", "niveles", "level", "levels"))]
Armoured = Annotated[bool | None, OneOf(_ARMOUR)]
Fire = Annotated[str, OneOf(_FIRES, after=("por", "by"))]


@command(
    "daño",
    "damage",
    examples=[
        "/daño Arnaut 6 letal",
        "/daño Arnaut 3 agravado fuego",
        "/daño Arnaut hoguera",
        "/damage Arnaut 6 lethal without armour",
    ],
    narrator=True,
    reason=CAUSES,
)
def damage(ctx: Context, who: Victims, raw: Raw, kind: DamageKind, armoured: Armoured = None) -> None:
    _deal(ctx, who, raw, kind, meets_armour=kind != "aggravated" if armoured is None else armoured)


@damage.subcommand(reason=CAUSES)
def burn(
    ctx: Context,
    *,
    who: Victims,
    raw: Raw | None = None,
    kind: DamageKind = "aggravated",
    fire: Fire,
    armoured: Armoured = None,
) -> None:
    if raw is None and fire not in _USUAL_BURNS:
        ctx.ask_for("raw")
    _deal(ctx, who, _USUAL_BURNS[fire] if raw is None else raw, kind, meets_armour=bool(armoured), fire=fire)


def _deal(
    ctx: Context, who: list[Character], raw: int, kind: DamageKind, *, meets_armour: bool, fire: str = ""
) -> None:
    ctx.say(working(phrase(f"raw-blow-{kind}", raw=raw)))
    for character in who:
        deal_damage(ctx, character, raw, kind, "", meets_armour=meets_armour, fire=bool(fire), sun=fire == "sun")
