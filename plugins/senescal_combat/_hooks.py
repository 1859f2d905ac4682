"""The options, events and hooks through which a table and other plugins change a fight."""

from dataclasses import dataclass, field

from senescal import Choice, Context, Event, Limit, Option, Text, hookspec
from senescal_characters import Character
from senescal_combat._fight import Defence
from senescal_combat._gear import Weapon

BASHING = Option("contundente", "bashing", {"despues": "after", "antes": "before"})
MORTAL_ARMOUR = Option("armadura_mortal", "mortal_armour", {"no": "no", "si": "yes"})
SEVERAL_ACTIONS = Option("acciones_multiples", "multiple_actions", {"edad_oscura": "dark_ages", "libres": "free"})
DEFENCES = Option("defensas", "defenses", {"libres": "free", "menguantes": "dwindling"})
DEFAULT_DEFENCE = Option("defensa_por_defecto", "default_defense", {"no": "no", "mejor": "best"}, recommended="mejor")
FOLLOWING = Option("seguir", "follow", {"cualquiera": "anyone", "narrador": "storyteller"})
HASTE = Option("apresurar", "hasten", {"fdv": "wp", "gratis": "free"})
BLOOD_CAP = Option("tope_sangre", "blood_cap", {"flexible": "flexible", "estricto": "strict"})
FIRE = Option("fuego", "fire", {"fortalecida": "threshold", "siempre": "always"})

COMBATANTS = Limit("combatants", 100)
ACTIONS = Limit("actions_per_turn", 10)


class TurnBegan(Event):
    """A turn begins for these fighters, before anyone acts."""

    type: str = "turn_began"
    turn: int
    character_ids: list[str]


class TurnEnded(Event):
    """A turn is over for these fighters."""

    type: str = "turn_ended"
    turn: int
    character_ids: list[str]


class FightEnded(Event):
    """The fight of these characters is over. It includes those who had left."""

    type: str = "fight_ended"
    character_ids: list[str]


class ReadiedFired(Event):
    """What a plugin readied under `tag` is fired, and that plugin resolves it. `text` holds the typed modifiers."""

    type: str = "readied_fired"
    character_id: str
    target_id: str
    tag: str
    text: str


class HitLanded(Event):
    """An attack hit, and any damage has been marked. Narradores only."""

    type: str = "hit"
    character_id: str
    target_id: str
    tags: list[str]
    margin: int
    levels: int


@dataclass
class Actions:
    """What a fighter may do this turn, beyond what they declare."""

    character: Character
    extra: int = 0
    """Actions after the declared ones, with no penalty."""
    eased: int = 0
    """How many of the first actions take no added difficulty."""
    lost: bool = False
    """The turn passes over them. They still defend."""


@dataclass
class Declaration:
    """An attack about to be rolled. A hook that reads words from `text` takes them out, and the rest are modifiers."""

    attacker: Character
    target: Character
    weapon: Weapon
    text: str
    traits: list[str]
    defences: list[Defence]
    """Those that may answer it. With none it lands at once."""
    tags: list[str]
    """Plugins' own words, which come back with the hit."""
    _dice: list[tuple[int, Text]] = field(default_factory=list)
    _harder: list[tuple[int, Text]] = field(default_factory=list)

    def add(self, dice: int, label: Text) -> None:
        """Add dice to its pool, or take them away."""
        self._dice.append((dice, label))

    def harder(self, steps: int, label: Text) -> None:
        """Raise its difficulty, or lower it."""
        self._harder.append((steps, label))


@dataclass
class Hit:
    """An attack that beat its defence by `margin`, before any damage."""

    attacker: Character
    target: Character
    weapon: Weapon
    tags: list[str]
    margin: int
    harms: bool = True
    meets_armour: bool = True
    _parts: list[tuple[int, Text]] = field(default_factory=list)

    def add(self, points: int, label: Text) -> None:
        """Add raw damage, or take it away, under a name that the working shows."""
        if points:
            self._parts.append((points, label))


@dataclass
class Wielded:
    """Set `name` to the weapon that a character attacks with when they name none. Empty is a punch."""

    character: Character
    name: str


@dataclass
class Moves:
    """The buttons of a fighter whose time it is to act. Passing is always offered."""

    character: Character
    targets: list[Character]
    """Each gets a button to attack, unless they are many."""
    choices: list[Choice] = field(default_factory=list)
    may_attack: bool = True
    may_act: bool = True
    """Whether an ordinary action is open to them."""


@dataclass
class Readying:
    """What follows `/preparar`. A plugin that knows the `text` sets a `tag` of its own, and a `label` to show."""

    character: Character
    text: str
    tag: str = ""
    label: Text = ""


@hookspec
def senescal_ready(ctx: Context, readying: Readying) -> None:
    """May take on something that is readied. `ReadiedFired` brings its tag back."""


@hookspec
def senescal_moves(ctx: Context, moves: Moves) -> None:
    """Changes a fighter's buttons. It is asked often, so it must store nothing."""


@hookspec
def senescal_action(ctx: Context, character: Character, kind: str) -> None:
    """May refuse an action. `kind` is `attack`, `run`, `pass`, `drink`, `other` or a plugin's own."""


@hookspec
def senescal_actions(ctx: Context, actions: Actions) -> None:
    """Changes how many actions a fighter has. It is asked often, so it must store nothing."""


@hookspec
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    """Changes or refuses an attack before it is rolled."""


@hookspec
def senescal_hit(ctx: Context, hit: Hit) -> None:
    """Changes the raw damage of a hit."""


@hookspec
def senescal_weapon(ctx: Context, wielded: Wielded) -> None:
    """Changes a character's default weapon."""
