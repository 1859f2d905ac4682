"""The only source of chance."""

from collections.abc import Sequence
from secrets import randbelow

from senescal._model.events import Refusal
from senescal._text.text import phrase


class Dice:
    """Dice from the system's secure generator. The terminal and the test kit can script them."""

    def __init__(self, script: Sequence[int] = ()) -> None:
        self._script = script
        self._rolled = 0

    def roll(self, count: int = 1, sides: int = 10) -> list[int]:
        """Roll `count` dice numbered from 1 to `sides`."""
        if count < 0 or sides < 1:
            raise ValueError(f"cannot roll {count} dice of {sides} sides")
        scripted = self._script[self._rolled : self._rolled + count]
        if scripted and max(scripted) > sides:
            raise Refusal(phrase("scripted-die-too-high", face=max(scripted), sides=sides))
        self._rolled += count
        return [*scripted, *(randbelow(sides) + 1 for _ in range(count - len(scripted)))]
