"""What a power is, and the built-in ones."""

import re
import tomllib
from dataclasses import KW_ONLY, dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from senescal import fold
from senescal_v20._common import USUAL_DIFFICULTY

Rule = Literal[
    "aimed",
    "either",
    "no_roll_alone",
    "extended",
    "failure_resets",
    "willpower_on_vampires",
    "soaks_aggravated",
    "defied",
    "backfires",
    "spares_elders",
    "harder_in_frenzy",
    "sways",
    "once_a_night",
]
RULES_OF_DISCIPLINES: dict[str, tuple[Rule, ...]] = {
    "dementation": ("once_a_night",),
    "dominate": ("spares_elders", "harder_in_frenzy"),
    "presence": ("sways",),
    "thaumaturgy": ("backfires",),
}
"""What holds for every power of a Discipline, a table's own included."""
BORROWED = {"mortis": "necromancy"}
"""Disciplines that have another's powers."""
EASIEST, HARDEST = 2, 10
CURRENT_WILLPOWER = "current_willpower"


@dataclass(frozen=True)
class Power:
    """A power of a Discipline. `names`, `description` and `results` are Spanish and then English.

    Pools and formulas are sums such as `wits + courage`, `stamina + 3` or `5 * restraint`.
    Some fields are only for the built-in powers: docs/api.md lists them as internal.
    """

    names: tuple[str, ...]
    discipline: str
    level: int
    _: KW_ONLY
    pool: str = ""
    difficulty: str = str(USUAL_DIFFICULTY)
    """Its traits are the target's."""
    easiest: int = EASIEST
    willpower: int = 0
    resisted: str = ""
    """The target's pool."""
    resisted_at: str = ""
    """The target's difficulty, from the user's traits. By default it is the user's difficulty."""
    goal: str = ""
    """The successes that an extended power needs, from the target's traits."""
    effect: str = ""
    """Parts of an effect for the user. `{n}` is the net successes, and `{rating}` the Discipline."""
    effect_from: int = 1
    """The net successes that `effect` needs."""
    target_effect: str = ""
    wounds: int = 0
    """The lethal levels that `effect` costs."""
    botch_wounds: int = 0
    ruling: str = ""
    """A command with `{target}` and `{n}`, which a Narrador is offered as a button."""
    rules: tuple[Rule, ...] = ()
    description: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    """A heading, a colon, and what 1, 2 or more successes buy, with ` / ` between them."""

    @property
    def _key(self) -> str:
        return key_of(self.names[0])

    def _follows(self, rule: Rule) -> bool:
        return rule in (*self.rules, *RULES_OF_DISCIPLINES.get(self.discipline, ()))


def key_of(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", fold(name)))


def by_successes(steps: str, successes: int) -> str:
    """The step of `a / b / c` that so many successes reach. The last stands for any more."""
    listed = steps.split(" / ")
    return listed[min(successes, len(listed)) - 1]


def terms(formula: str) -> list[str]:
    return [term.strip() for term in formula.split("+") if term.strip()]


def is_fixed(formula: str) -> bool:
    return all(term.isdecimal() for term in terms(formula))


def rolls(power: Power, *, has_target: bool) -> bool:
    return bool(power.pool) and (has_target or "no_roll_alone" not in power.rules)


def needs_target(power: Power, *, difficulty_typed: bool) -> bool:
    """A typed difficulty stands in for a target that has no sheet."""
    from_target = not is_fixed(power.difficulty) and rolls(power, has_target=False)
    return not difficulty_typed and (from_target or "aimed" in power.rules or not is_fixed(power.goal))


@cache
def built_in() -> tuple[Power, ...]:
    disciplines = tomllib.loads(Path(__file__).with_name("powers.toml").read_text("utf-8"))
    entries = [entry | {"discipline": key} for key, listed in disciplines.items() for entry in listed]
    return TypeAdapter(tuple[Power, ...]).validate_python(entries)
