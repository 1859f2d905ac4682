"""The only source of chance."""

import os
from collections.abc import Sequence
from secrets import randbelow

from senescal._engine.events import Refusal
from senescal._words.text import phrase


class Dice:
    """Dice from the system's secure generator. The terminal and the test kit can script them."""

    def __init__(self, script: Sequence[int] = ()) -> None:
        self._script = script
        self._rolled = 0

    def roll(self, count: int = 1, sides: int = 10) -> list[int]:
        """Roll `count` dice numbered from 1 to `sides`."""
        if count < 0 or sides < 1:
            raise ValueError(f"cannot roll {count} dice of {sides} sides")
        faces = list(self._script[self._rolled : self._rolled + count])
        if faces and max(faces) > sides:
            raise Refusal(phrase("scripted-die-too-high", face=max(faces), sides=sides))
        self._rolled += count
        # Bytes past the last whole multiple of `sides` are dropped, so that no face is favoured.
        fair = 256 - 256 % sides
        while missing := count - len(faces):
            if fair:
                faces += [byte % sides + 1 for byte in os.urandom(missing) if byte < fair]
            else:
                faces.append(randbelow(sides) + 1)
        return faces
