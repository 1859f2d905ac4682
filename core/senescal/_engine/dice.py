"""The only source of chance."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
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
        scripted = self._script[self._rolled : self._rolled + count]
        if scripted and max(scripted) > sides:
            raise Refusal(phrase("scripted-die-too-high", face=max(scripted), sides=sides))
        self._rolled += count
        return [*scripted, *islice(_endless_faces(sides), count - len(scripted))]


@lru_cache(32)
def _endless_faces(sides: int) -> Iterator[int]:
    """Shared by every roll of such a die, so that the system is asked for bytes only now and then."""
    if sides > 255:
        return iter(lambda: randbelow(sides) + 1, None)
    # Bytes past the last whole multiple of `sides` are dropped, so that no face is favoured.
    faces, dropped = bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
    return chain.from_iterable(iter(lambda: os.urandom(256).translate(faces, dropped), None))
