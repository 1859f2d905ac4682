"""A ghoul needs a vampire's blood every month, or is mortal again."""

from typing import ClassVar

from senescal import Audience, Context, Event, Record, Text, hookimpl, phrase
from senescal_characters import Character, fitness, named
from senescal_resources import BloodPassed, TimePassed
from senescal_v20.beast._bonds import Bonds

NIGHTS_ON_A_POINT = 30
WARNING_NIGHTS = 7


class Thirst(Record):
    """Who last gave a ghoul blood, and in which night. Keyed by character."""

    record_name: ClassVar[str] = "v20.beast.Thirst"
    belongs_to, copied = Character, False

    domitor: str
    fed_in: int
    warned: bool = False


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, BloodPassed) and event.amount >= 1:
        taker, source = ctx.find(Character, event.character_id), ctx.find(Character, event.source_id)
        if taker and source and (taker.kind, source.kind) == ("ghoul", "vampire"):
            ctx.put(Thirst(domitor=source.id, fed_in=event.night), taker.id)
    elif isinstance(event, TimePassed):
        for ghoul in ctx.states(Character).values():
            if ghoul.kind == "ghoul" and not ghoul.dead and (thirst := _thirst_of(ctx, ghoul, event)):
                _let_time_pass(ctx, ghoul, thirst, event)


def _thirst_of(ctx: Context, ghoul: Character, span: TimePassed) -> Thirst | None:
    """Older stored data has only the bonds that feeding left, so its ghouls' count starts with this span."""
    drinks = [(bond.night, key) for key, bond in ctx.state(Bonds, ghoul.id).regnants.items() if bond.night is not None]
    if drinks and not ctx.find(Thirst, ghoul.id):
        ctx.put(Thirst(domitor=max(drinks)[1], fed_in=span.number - span.nights), ghoul.id)
    return ctx.find(Thirst, ghoul.id)


def _let_time_pass(ctx: Context, ghoul: Character, thirst: Thirst, span: TimePassed) -> None:
    if not (domitor := ctx.find(Character, thirst.domitor)):
        return
    if ghoul.away or domitor.away:
        thirst.fed_in += span.nights
    elif span.sated and fitness(ctx, domitor).awake:
        thirst.fed_in, thirst.warned = span.number, False
    elif (left := thirst.fed_in + NIGHTS_ON_A_POINT - span.number) < 0:
        ghoul.kind, ghoul.vitae = "mortal", 0
        ctx.delete(Thirst, ghoul.id)
        _tell(ctx, ghoul, domitor, phrase("ghoul-is-mortal", name=named(ghoul)))
    elif left <= WARNING_NIGHTS and not thirst.warned:
        thirst.warned = True
        _tell(ctx, ghoul, domitor, phrase("ghoul-thirsts", name=named(ghoul), domitor=named(domitor), count=left + 1))


def _tell(ctx: Context, ghoul: Character, domitor: Character, text: Text) -> None:
    players = () if ghoul.hidden else tuple(sorted({ghoul.owner, domitor.owner} - {""}))
    ctx.say(text, to=Audience(narrators=True, people=players))
