"""The rule, which knows nothing of chat."""

from typing import Literal

from senescal import Record

Urge = Literal["frenzy", "rotschreck"]
NEEDED = 5


class Beast(Record):
    """One character's struggle, kept under the character's id until it is over."""

    urge: Urge
    successes: int = 0
    loose: bool = False

    def resist(self, successes: int) -> Literal["loose", "held", "mastered"]:
        """Successes add up from roll to roll, and a roll with none lets the Beast out."""
        self.successes += successes
        self.loose = not successes
        return "loose" if self.loose else "held" if self.successes < NEEDED else "mastered"
