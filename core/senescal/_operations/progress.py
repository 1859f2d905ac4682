"""How a long job reports its progress."""

from collections.abc import Callable

Advance = Callable[[int], None]
Track = Callable[[str, int | None], Advance]
"""Starts a stage, given its name and, if it is known, its size."""


def untracked(name: str, total: int | None) -> Advance:
    return lambda steps: None
