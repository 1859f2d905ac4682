"""Blood bonds, which grow as blood passes from a vampire to another."""

from typing import ClassVar

from senescal import Audience, Context, Event, Record, hookimpl, phrase
from senescal_characters import Character, CharacterRemoved, named
from senescal_resources import BloodPassed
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
