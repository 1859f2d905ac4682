"""The turn order: one state machine over a `Fight`.

A fighter "has the floor" when it is their time to act. Tied fighters have it together.

Each `…_breach` method says which rule a move would break. The moves check nothing, so that a Narrador can force them.
After any move, `settle` finds who has the floor:

    a Seizure on top of `pending`   its holder takes one action
    an Attack on top of `pending`   its target answers; others may interrupt or fire
    nothing pending                 the highest initiative that is due; else the next phase; else the next turn
    nobody able to act              paused
"""

from collections.abc import Callable
from enum import StrEnum, auto

from senescal_combat._fight import Attack, Fight, Fighter, Floor, Manner, Seizure, Turn
from senescal_combat._gear import Weapon

Health = Callable[[str], int | None]
"""A fighter's wound penalty, or None if they cannot act. It must allow for `Floor.penalties`."""


class Breach(StrEnum):
    UNABLE = auto()
    NOT_YET_IN = auto()
    ANSWER_FIRST = auto()
    NOT_THEIR_FLOOR = auto()
    ALREADY_ACTED = auto()
    NO_ACTIONS_LEFT = auto()
    ALREADY_DELAYED = auto()
    NOT_LOWER = auto()
    ALREADY_FOLLOWED = auto()
    NOT_DELAYED = auto()
    ALREADY_INTERRUPTED = auto()
    NOTHING_TO_INTERRUPT = auto()
    NOT_ACTED_YET = auto()
    HAS_THE_FLOOR = auto()


class Turns:
    def __init__(self, fight: Fight, health: Health) -> None:
        self.fight = fight
        self._health = health

    def can_act(self, key: str) -> bool:
        return self._health(key) is not None

    # Joining and leaving

    def join(self, key: str, initiative: int) -> None:
        """Add a fighter, bring one back, or change their initiative. If its moment has passed, they start next turn."""
        fight = self.fight
        fighter = fight.fighters.get(key)
        late = not fighter or not fighter.present or fighter.first_turn > fight.turn
        fighter = fight.fighters.setdefault(key, Fighter(initiative=initiative))
        if initiative != fighter.initiative:
            fighter.initiative, fighter.turn.delayed_to = initiative, None
        if late:
            begun = any(each.turn.taken for each in fight.fighters.values())
            passed = fight.phase > 1 or (begun and (not fight.floor or fighter.value > fight.floor.value))
            fighter.present, fighter.first_turn = True, fight.turn + passed

    def leave(self, key: str) -> list[Attack]:
        """Take a fighter out, and return the pending attacks by or against them, which are cancelled."""
        fight = self.fight
        fight.fighters[key].present, fight.fighters[key].readied = False, None
        lapsed = [step for step in fight.pending if isinstance(step, Attack) and key in (step.by, step.target)]
        fight.pending = [step for step in fight.pending if step.by != key and step not in lapsed]
        fight.counters = {by: target for by, target in fight.counters.items() if key not in (by, target)}
        fight.last_action_by = "" if fight.last_action_by == key else fight.last_action_by
        if fight.floor:
            fight.floor.holders = [each for each in fight.floor.holders if each != key]
            fight.floor.penalties.pop(key, None)
            fight.floor.others.pop(key, None)
        return lapsed

    # Actions

    def action_breach(self, key: str) -> Breach | None:
        if self.fight.awaited:
            return Breach.ANSWER_FIRST
        return None if key in self.fight.acting else self._readiness_breach(key) or Breach.NOT_THEIR_FLOOR

    def act(self, key: str, manner: Manner = "in_order") -> Manner:
        """Use one action, and return whether it was taken in order, as an interruption, and so on."""
        fight, fighter = self.fight, self.fight.fighters[key]
        if (seizure := fight.seizure) and seizure.by == key:
            manner = fight.pending.pop().manner
        elif floor := fight.floor:
            if len(floor.penalties) > 1 and not floor.used:
                health = {each: self._health(each) for each in fight.present if each not in floor.penalties}
                floor.others = {each: penalty for each, penalty in health.items() if penalty is not None}
            floor.used = True
        fighter.turn.taken += 1
        is_extra = 0 < fighter.turn.taken - fighter.turn.declared <= fighter.turn.extra
        fighter.strain = fighter.turn.taken if fighter.turn.declared > 1 and not is_extra else 0
        fighter.readied, fighter.turn.order, fight.counters = None, None, {}
        fight.last_action_by = "" if manner == "interruption" else key
        return manner

    def declare_breach(self, key: str) -> Breach | None:
        return Breach.ALREADY_ACTED if self.fight.fighters[key].turn.taken else None

    def strike(self, key: str, target: str, weapon: Weapon, successes: int, manner: Manner) -> Attack:
        """Record an attack, which then awaits a defence. One with no successes has missed, and awaits nothing."""
        fight = self.fight
        fight.attacks_made += 1
        made = Attack(
            serial=fight.attacks_made, by=key, target=target, weapon=weapon, successes=successes, manner=manner
        )
        made.forced = not self.can_act(key)
        if successes:
            fight.pending.append(made)
        return made

    def answer(self, successes: int) -> int:
        """Settle the awaited attack against a defence, and return the margin. It hits if that is above 0."""
        attack = self.fight.awaited
        assert attack is not None
        self.fight.pending.pop()
        margin = attack.successes - successes
        if margin <= 0 and not attack.weapon.ranged:
            self.fight.counters[attack.target] = attack.by
        return margin

    # Changing the order

    def follow_breach(self, target: str) -> Breach | None:
        return Breach.ALREADY_FOLLOWED if self.fight.fighters[target].followed else None

    def follow(self, key: str, target: str) -> None:
        follower, followed = self.fight.fighters[key], self.fight.fighters[target]
        followed.initiative, followed.followed = follower.initiative, True
        follower.initiative = max(follower.initiative - 1, 0)
        for fighter in (follower, followed):
            if fighter.turn.delayed_to is not None:
                fighter.turn.delayed_to = min(fighter.turn.delayed_to, fighter.initiative)

    def delay_breach(self, key: str, value: int) -> Breach | None:
        fighter = self.fight.fighters[key]
        if fighter.turn.delayed_to is not None:
            return Breach.ALREADY_DELAYED
        if value >= fighter.initiative:
            return Breach.NOT_LOWER
        return (
            self.declare_breach(key)
            or self._readiness_breach(key)
            or (Breach.ANSWER_FIRST if self.fight.awaited else None)
        )

    def delay(self, key: str, value: int) -> None:
        self.fight.fighters[key].turn.delayed_to = value

    # Out of order

    def interrupt_breach(self, key: str) -> Breach | None:
        fight, turn = self.fight, self.fight.fighters[key].turn
        if turn.interrupted or turn.delayed_to is None:
            return Breach.ALREADY_INTERRUPTED if turn.interrupted else Breach.NOT_DELAYED
        declared_by = fight.last_action_by
        if fight.pending:
            attack = fight.awaited
            declared_by = attack.by if attack and attack.manner not in ("interruption", "shot") else ""
        return self._readiness_breach(key) or (Breach.NOTHING_TO_INTERRUPT if declared_by in ("", key) else None)

    def interrupt(self, key: str) -> None:
        fighter = self.fight.fighters[key]
        fighter.initiative, fighter.turn.interrupted = fighter.value, True
        self.fight.pending.append(Seizure(by=key, manner="interruption"))

    def hasten_breach(self, key: str) -> Breach | None:
        fight = self.fight
        if not fight.fighters[key].turn.taken:
            return Breach.NOT_ACTED_YET
        return self.counter_breach(key) or (Breach.HAS_THE_FLOOR if fight.acting == [key] else None)

    def hasten(self, key: str) -> None:
        self.fight.pending.append(Seizure(by=key, manner="haste"))

    def counter_breach(self, key: str) -> Breach | None:
        fight = self.fight
        if breach := self._readiness_breach(key):
            return breach
        if fight.awaited:
            return Breach.ANSWER_FIRST
        return Breach.NOT_THEIR_FLOOR if fight.pending else None

    def may_counter(self) -> list[str]:
        return [key for key in self.fight.counters if not self.counter_breach(key)]

    def may_interrupt(self) -> list[str]:
        return [key for key in self._undecided() if not self.interrupt_breach(key)]

    def may_fire(self) -> list[str]:
        return [key for key in self._undecided() if self.fight.fighters[key].readied and self.can_act(key)]

    def _undecided(self) -> list[str]:
        attack = self.fight.awaited
        return [key for key in self.fight.present if not (attack and key in (attack.by, *attack.declined))]

    def _readiness_breach(self, key: str) -> Breach | None:
        if not self.can_act(key):
            return Breach.UNABLE
        if self.fight.fighters[key].first_turn > self.fight.turn:
            return Breach.NOT_YET_IN
        return None if self.fight.has_actions(key) else Breach.NO_ACTIONS_LEFT

    # Moving on

    def settle(self) -> list[Attack]:
        """Drop what can no longer happen, and find who has the floor. It returns the attacks that lapse."""
        fight, lapsed = self.fight, []
        while fight.pending and not self._is_still_possible(step := fight.pending[-1]):
            fight.pending.pop()
            lapsed += [step] if isinstance(step, Attack) else []
        if not (fight.pending or self._keep_floor()):
            self._move_floor()
        return lapsed

    def _is_still_possible(self, step: Attack | Seizure) -> bool:
        if isinstance(step, Seizure):
            return self.can_act(step.by) and not self.fight.fighters[step.by].turn.lost
        return step.forced or self.can_act(step.by)

    def _due(self) -> dict[str, int]:
        fight = self.fight
        return {key: each.value for key, each in fight.fighters.items() if fight.is_due(key) and self.can_act(key)}

    def _keep_floor(self) -> bool:
        """Whether the fight stays at the current initiative. If so, update who has the floor.

        It stays while someone there has yet to act, unless nobody there has acted and a higher initiative is due.
        """
        floor, due = self.fight.floor, self._due()
        if not floor or floor.value not in due.values() or (not floor.used and max(due.values()) > floor.value):
            return False
        floor.holders = [key for key, value in due.items() if value == floor.value]
        tied = [key for key in floor.penalties if self.fight.fighters[key].value == floor.value]
        floor.penalties = {key: floor.penalties[key] for key in tied}
        self._remember_tied_penalties(floor)
        return True

    def _move_floor(self) -> None:
        fight = self.fight
        fight.floor = None
        able = [key for key in fight.present if self.can_act(key)]
        while able and not (due := self._due()):
            if any(map(fight.has_actions, able)):
                fight.phase += 1
            else:
                self._next_turn()
                able = [key for key in fight.present if self.can_act(key)]
        if able:
            top = max(due.values())
            fight.floor = Floor(value=top, holders=[key for key, value in due.items() if value == top])
            self._remember_tied_penalties(fight.floor)

    def _remember_tied_penalties(self, floor: Floor) -> None:
        if len({*floor.holders, *floor.penalties}) > 1:
            for key in floor.holders:
                floor.penalties.setdefault(key, self._health(key) or 0)

    def _next_turn(self) -> None:
        fight = self.fight
        fight.turn, fight.phase, fight.last_action_by, fight.counters = fight.turn + 1, 1, "", {}
        for fighter in fight.fighters.values():
            fighter.turn = Turn()
