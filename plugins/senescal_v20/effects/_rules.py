"""What an effect is, and the named states."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from senescal import Context, Record, Text, fold, hookspec, phrase
from senescal.grammar import in_language
from senescal_characters import Character, DamageKind

Duration = Literal["turns", "roll", "scene", "night", "always"]
EVERY_POOL = ""
PRONE = "prone"


class Parts(Record):
    """What an effect does. Dice and difficulty are by trait key, or `EVERY_POOL`."""

    dice: dict[str, int] = {}
    difficulty: dict[str, int] = {}
    raises: dict[str, int] = {}
    sets: dict[str, int] = {}
    soak: int = 0
    damage: int = 0
    ignores_wounds: bool = False
    cannot_act: bool = False
    weapon: str = ""
    harm: int = 0
    """Raw damage as each turn begins."""
    harm_kind: DamageKind = "lethal"
    fire: bool = False
    lasts: Duration = "scene"
    turns: int = 0
    """How many are left, the present one included."""


class Effect(Record):
    """Something that lasts on a character."""

    name: str
    """As it was typed, or a named state's English word."""
    source: str = ""
    """The id of the character who caused it, if any."""
    set_by: str = ""
    """The person who may end it, apart from the Narradores."""
    is_state: bool = False
    known_to: list[str] | None = None
    """If it was set out of the rooms' sight, the people who saw it. Only they and the Narradores are shown it."""
    parts: Parts = Parts()


class Effects(Record):
    """Keyed by character."""

    record_name: ClassVar[str] = "v20.effects.Effects"
    belongs_to, copied = Character, False
    active: list[Effect] = []


@dataclass(frozen=True)
class State:
    """An effect that has a name in both languages. `names` is Spanish, English and any others."""

    names: tuple[str, ...]
    parts: str = ""
    _: KW_ONLY
    public: bool = True
    """Whether players see it on an NPC."""
    forbids: tuple[str, ...] = ()
    """Kinds of action, and `ranged` for ranged attacks."""
    allows_only: tuple[str, ...] = ()
    """If given, the only kinds of action that are left."""
    hint: Text = ""
    """What to do about it, said when it forbids an action."""
    loses_actions: bool = False
    attackers: int = 0
    """The dice that attackers gain, unless it leaves no defence against them."""
    no_defence: Literal["", "next", "source"] = ""
    """Against the next attack, which ends it, or against whoever caused it."""
    asleep: bool = False
    """They neither wake nor spend anything."""
    spent_by: tuple[str, ...] = ()
    """If it lasts one roll, the keys of the traits whose roll it waits for."""


STATES = (
    State(
        ("cegado", "blinded", "cegada", "ciego", "ciega", "blind"), "+2 difficulty", forbids=("ranged",), attackers=2
    ),
    State(("derribado", PRONE, "derribada"), forbids=("attack", "run"), hint=phrase("effect-stand-first")),
    State(("aturdido", "stunned", "aturdida"), "2 turns", loses_actions=True),
    State(("sorprendido", "surprised", "sorprendida"), "1 turn", no_defence="next"),
    State(
        ("inmovilizado", "held", "inmovilizada"),
        allows_only=("escape", "pass"),
        attackers=2,
        no_defence="source",
        hint=phrase("effect-escape-first"),
    ),
    State(("estacado", "staked", "estacada"), "cannot act, always", asleep=True),
    State(("ardiendo", "burning"), "1 fire per turn"),
)


@hookspec
def senescal_states(ctx: Context, states: list[State]) -> None:
    """Appends named states. A later one replaces an earlier one that has its name."""


class KnownStates(dict[str, State]):
    """By each folded name. It is filled once for each command."""


def known_states(ctx: Context) -> dict[str, State]:
    if not (known := ctx.scratch(KnownStates)):
        ctx.call_hook(senescal_states, states=(states := list(STATES)))
        known.update((fold(name), state) for state in states for name in state.names)
    return known


def state_of(ctx: Context, effect: Effect) -> State:
    """For an effect that is no state, or whose plugin is gone, a state with no rules."""
    found = known_states(ctx).get(fold(effect.name)) if effect.is_state else None
    return found or State((effect.name,), public=False)


def name_of(ctx: Context, effect: Effect) -> str:
    return in_language(state_of(ctx, effect).names, ctx.language)
