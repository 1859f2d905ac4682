"""`/lazos`, and blood bonds, which grow as blood passes from a vampire to another."""

from typing import Annotated, ClassVar

from senescal import Audience, Context, Event, Record, Refusal, Text, command, fold, hookimpl, join, phrase
from senescal.grammar import Number
from senescal_characters import Character, CharacterRemoved, actor, named
from senescal_characters.parameters import ManyCharacters, OneCharacter, OnlyNames
from senescal_resources import BloodPassed
from senescal_v20.beast._frenzy import require_vampire
from senescal_v20.beast._rules import FULL_BOND


class Bond(Record):
    step: int = 0
    night: int | None = None
    """The last night in which a drink deepened it."""


class Bonds(Record):
    """Keyed by character."""

    record_name: ClassVar[str] = "v20.beast.Bonds"
    regnants: dict[str, Bond] = {}
    thralls: list[str] = []
    """Those bound to this character, so that deleting them reads nobody else's bonds."""


class BondChanged(Event):
    type: str = "bond"
    character: str
    character_id: str
    regnant: str
    regnant_id: str
    step: int


def bond_of(ctx: Context, thrall: Character, regnant: Character) -> Bond:
    return ctx.state(Bonds, thrall.id).regnants.get(regnant.id) or Bond()


def set_bond(ctx: Context, thrall: Character, regnant: Character, bond: Bond) -> None:
    _unbind(ctx, thrall.id, regnant.id)
    if bond.step:
        ctx.state(Bonds, thrall.id).regnants[regnant.id] = bond
        ctx.state(Bonds, regnant.id).thralls.append(thrall.id)
    ctx.emit(
        BondChanged(
            character=thrall.name,
            character_id=thrall.id,
            regnant=regnant.name,
            regnant_id=regnant.id,
            step=bond.step,
            audience=Audience(narrators=True),
        )
    )


def _unbind(ctx: Context, thrall_id: str, regnant_id: str) -> None:
    ctx.state(Bonds, thrall_id).regnants.pop(regnant_id, None)
    held = ctx.state(Bonds, regnant_id)
    held.thralls = [each for each in held.thralls if each != thrall_id]


def _deepen(ctx: Context, passed: BloodPassed) -> None:
    thrall, regnant = ctx.find(Character, passed.character_id), ctx.find(Character, passed.source_id)
    if not (thrall and regnant and regnant.kind == "vampire"):
        return
    bond = bond_of(ctx, thrall, regnant)
    if bond.step < FULL_BOND and bond.night != passed.night:
        # The step is left out, since earlier ones may have been taken in secret.
        ctx.say(phrase("bond-deepens", name=named(thrall), regnant=named(regnant)))
        set_bond(ctx, thrall, regnant, Bond(step=bond.step + 1, night=passed.night))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, BloodPassed):
        _deepen(ctx, event)
    elif isinstance(event, CharacterRemoved) and (bonds := ctx.find(Bonds, event.character_id)):
        for regnant_id in list(bonds.regnants):
            _unbind(ctx, event.character_id, regnant_id)
        for thrall_id in list(bonds.thralls):
            _unbind(ctx, thrall_id, event.character_id)
        ctx.delete(Bonds, event.character_id)


_TO = ("a", "to", "al", "con", "with")


@command(
    "lazos", "bonds", examples=["/lazos", "/lazos Arnaut a Yodok 2", "/bonds", "/bonds Arnaut to Yodok 2"], menu=False
)
def bonds(
    ctx: Context,
    thralls: Annotated[list[Character], ManyCharacters(looking=True, not_after=_TO)],
    regnant: Annotated[Character, OneCharacter(looking=True, after=_TO, only_after=True)],
    step: Annotated[int, Number(0, FULL_BOND, label=phrase("bond-step"))],
) -> None:
    ctx.require_narrator()
    if step:
        require_vampire(regnant)
    ctx.audience = Audience(narrators=True)
    for thrall in thralls:
        if regnant.id == thrall.id:
            raise Refusal(phrase("bond-not-oneself"))
        ctx.say(_line(thrall, regnant, step))
        if step != (bond := bond_of(ctx, thrall, regnant)).step:
            set_bond(ctx, thrall, regnant, Bond(step=step, night=bond.night))
    if not ctx.private:
        # As a result of the room's, so that an undo typed there takes back this change and not an earlier one.
        ctx.say(phrase("bond-in-private"), to=Audience(channel=ctx.channel))


@bonds.show()
def show_bonds(ctx: Context, who: Annotated[list[Character] | None, OnlyNames(looking=True)] = None) -> None:
    if who and not all(ctx.is_me(thrall.owner) for thrall in who):
        ctx.require_narrator()
    _show(ctx, who or (_everyone_bound(ctx) if ctx.is_narrator else [actor(ctx, looking=True)]))
    if not ctx.private:
        ctx.reply(phrase("bond-in-private"))


def _everyone_bound(ctx: Context) -> list[Character]:
    found = [ctx.find(Character, key) for key in ctx.keys(Bonds)]
    return sorted(filter(None, found), key=lambda each: fold(each.name))


def _show(ctx: Context, thralls: list[Character]) -> None:
    lines = [
        _line(thrall, regnant, bond.step)
        for thrall in thralls
        for key, bond in ctx.state(Bonds, thrall.id).regnants.items()
        if (regnant := ctx.find(Character, key))
    ]
    ctx.reply(join("\n", lines) if lines else phrase("bond-none"), private=True)


def _line(thrall: Character, regnant: Character, step: int) -> Text:
    dots = "●" * step + "○" * (FULL_BOND - step)
    return phrase("bond-line", name=named(thrall), regnant=named(regnant), dots=dots, step=step)
