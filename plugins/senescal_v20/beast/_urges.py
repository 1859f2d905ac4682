"""What is kept of a struggle with the Beast. Once it is loose, it is a named state."""

from typing import ClassVar

from senescal import Context, Event, Record, hookimpl, phrase
from senescal_characters import Character, CharacterRemoved, StatusLines
from senescal_resources import SceneEnded
from senescal_v20.beast._rules import CAUSES, TO_MASTER, Outcome, Urge
from senescal_v20.effects import EffectChanged, State, find_effect


class Struggle(Record):
    """The successes so far against one urge. Keyed by character."""

    record_name: ClassVar[str] = "v20.beast.Struggle"
    urge: Urge = "frenzy"
    successes: int = 0


class BeastRolled(Event):
    type: str = "beast"
    character: str
    character_id: str
    urge: Urge
    state: Outcome
    successes: int


def loose_urges(ctx: Context, character: Character) -> list[Urge]:
    return [urge for urge in CAUSES if find_effect(ctx, character, urge)]


@hookimpl
def senescal_states(states: list[State]) -> None:
    states += [State(("frenesí", "frenzy"), "ignores wounds"), State(("rötschreck", "rotschreck"))]


@hookimpl
def senescal_status(ctx: Context, status: StatusLines) -> None:
    if struggle := ctx.find(Struggle, status.character.id):
        status.lines.append(phrase(f"beast-status-{struggle.urge}", total=struggle.successes, needed=TO_MASTER))


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, CharacterRemoved) or (isinstance(event, EffectChanged) and event.name in CAUSES):
        ctx.delete(Struggle, event.character_id)
    elif isinstance(event, SceneEnded):
        for key in ctx.keys(Struggle):
            character = ctx.find(Character, key)
            if not character or character.channel == event.channel:
                ctx.delete(Struggle, key)
