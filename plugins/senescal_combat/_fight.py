"""The state of one combat, and what can be read off it. `turns` has the moves that change it."""

from typing import ClassVar, Literal

from senescal import Record
from senescal_combat._gear import Weapon

Manner = Literal["in_order", "interruption", "haste", "counter", "shot"]
Defence = Literal["dodge", "block", "parry"]
Answer = Literal[Defence, "take"]


def usual_defences(weapon: Weapon) -> list[Defence]:
    return ["dodge"] if weapon.ranged else ["dodge", "block", "parry"]


class Readied(Record):
    """A ranged weapon, the key and level of a Discipline, or another plugin's tag."""

    weapon: Weapon | None = None
    discipline: str = ""
    level: int = 0
    tag: str = ""


class PlannedAttack(Record):
    """An attack that was given to a group, and waits for this fighter's time to act."""

    target: str
    weapon: Weapon
    text: str = ""
    tag: str = ""
    answer: Answer | None = None
    """What its target has already chosen to do about it."""


class Turn(Record):
    """What a fighter has done in the current turn."""

    declared: int = 1
    taken: int = 0
    delayed_to: int | None = None
    interrupted: bool = False
    attacks: int = 0
    defences: int = 0
    blood: float = 0
    willpower: bool = False
    order: PlannedAttack | None = None
    told: list[str] = []
    """The ways to step in that they have been told of."""
    extra: int = 0
    """This and the next two are the latest answer of `senescal_actions`."""
    eased: int = 0
    lost: bool = False


class Fighter(Record):
    initiative: int
    present: bool = True
    """False after leaving. The record is kept, so that coming back gives no new roll and no new actions."""
    first_turn: int = 1
    followed: bool = False
    seen: bool = False
    """It has acted in the room's sight. Until then a hidden NPC is not in the room's tracker."""
    readied: Readied | None = None
    strain: int = 0
    """The penalty of their latest action: n for the nth of several. A readied shot takes it later."""
    turn: Turn = Turn()

    @property
    def value(self) -> int:
        return self.initiative if self.turn.delayed_to is None else self.turn.delayed_to

    @property
    def actions_left(self) -> int:
        return 0 if self.turn.lost else max(self.turn.declared + self.turn.extra - self.turn.taken, 0)


class Attack(Record):
    """An attack that has been rolled, and awaits its target's defence."""

    type: Literal["attack"] = "attack"
    serial: int
    by: str
    target: str
    weapon: Weapon
    successes: int
    manner: Manner
    forced: bool = False
    """A Narrador forced it although the attacker could not act, so that is no reason to cancel it."""
    declined: list[str] = []
    """The fighters who chose not to interrupt it or fire at it."""
    answer: Answer | None = None
    tags: list[str] = []
    defences: list[Defence] | None = None
    """None in an attack stored by format 1."""

    @property
    def legal_defences(self) -> list[Defence]:
        return usual_defences(self.weapon) if self.defences is None else self.defences


class Seizure(Record):
    """The right to take one action out of order, gained by interrupting or hastening."""

    type: Literal["seizure"] = "seizure"
    by: str
    manner: Literal["interruption", "haste"]


class Floor(Record):
    """The initiative `value` that the turn has reached, and the fighters whose time it is to act."""

    value: int
    holders: list[str]
    penalties: dict[str, int] = {}
    """In a tie, each one's wound penalty when it began. They keep it, and can act, until the floor moves on."""
    others: dict[str, int] = {}
    """The same for the rest of the fighters, since the tied attacks reach them all at once."""
    used: bool = False
    """Whether anyone has acted at this value yet."""


class Fight(Record):
    """Keyed by channel. Fighters are keyed by character, in the order that they joined."""

    record_name: ClassVar[str] = "combat.Fight"
    turn: int = 1
    phase: int = 1
    fighters: dict[str, Fighter] = {}
    floor: Floor | None = None
    """None while nobody can act."""
    pending: list[Attack | Seizure] = []
    """A stack of unresolved attacks and out-of-order actions. The last is resolved first."""
    attacks_made: int = 0
    last_action_by: str = ""
    """Who took the latest action. Empty if this turn has no action that could be interrupted."""
    counters: dict[str, str] = {}
    """Who may counterattack whom."""
    shown: bool = False
    """A room has been told whose turn it is."""
    offered: list[str] = []
    """The commands of the buttons that plugins added to the prompt. When they change, it is shown again."""

    @property
    def present(self) -> dict[str, Fighter]:
        return {key: fighter for key, fighter in self.fighters.items() if fighter.present}

    @property
    def awaited(self) -> Attack | None:
        return self.pending[-1] if self.pending and isinstance(self.pending[-1], Attack) else None

    @property
    def seizure(self) -> Seizure | None:
        return self.pending[-1] if self.pending and isinstance(self.pending[-1], Seizure) else None

    def orders_against(self, key: str) -> list[PlannedAttack]:
        return [each.turn.order for each in self.present.values() if each.turn.order and each.turn.order.target == key]

    def is_due(self, key: str) -> bool:
        """Whether the fighter has yet to act in this phase."""
        return self.has_actions(key) and self.fighters[key].turn.taken < self.phase

    def has_actions(self, key: str) -> bool:
        fighter = self.fighters[key]
        return fighter.present and fighter.first_turn <= self.turn and fighter.actions_left > 0

    @property
    def acting(self) -> list[str]:
        """The fighters whose time it is to act. An attacker stays among them until the attack is answered."""
        if self.seizure:
            return [self.seizure.by]
        holders = self.floor.holders if self.floor else []
        for step in reversed(self.pending):
            if step.manner == "in_order":
                return list(dict.fromkeys([step.by, *(key for key in holders if self.is_due(key))]))
            if step.manner != "shot":
                return [step.by]
        return holders

    @property
    def awaiting(self) -> list[str]:
        """Who must defend now."""
        return [self.awaited.target] if self.awaited else []

    @property
    def waiting_for(self) -> list[str]:
        """Who holds the fight up: the defender, or else those whose time it is to act."""
        return self.awaiting or self.acting
