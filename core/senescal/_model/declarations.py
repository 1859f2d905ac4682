"""What a plugin declares: commands, table options and limits."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from senescal._words.text import Text

Source: TypeAlias = Literal["person", "operator", "built_in", "format_1"]
"""Who wrote a command line: a person, an operator's plugin, a built-in one, or any plugin of the first release."""


@dataclass(frozen=True, eq=False)
class Command:
    handler: Callable[..., Text | Awaitable[Text | None] | None]
    names: tuple[str, ...]
    examples: tuple[str, ...]
    narrator: bool
    menu: bool
    hidden: bool
    secret: bool
    takes: Literal["line", "lines", "prose"]

    def name(self, language: str) -> str:
        return self.names[min(language == "en", len(self.names) - 1)]

    @property
    def summary(self) -> str:
        return inspect.getdoc(self.handler) or ""


@dataclass(frozen=True, eq=False)
class Option:
    """A switch that a Narrador sets with `/regla`.

    `values` maps each Spanish value, which is what is stored, to its English spelling. The first is the default.
    A new Narrador is offered the `recommended` one.
    """

    name: str
    english: str
    values: Mapping[str, str]
    recommended: str = ""

    def __post_init__(self) -> None:
        if not (isinstance(self.values, Mapping) and self.values):
            raise ValueError(f'the option {self.name} needs values, as in {{"si": "yes", "no": "no"}}')
        if self.recommended and self.recommended not in self.values:
            raise ValueError(f"the option {self.name} recommends {self.recommended!r}, which is not one of its values")


@dataclass(frozen=True)
class Limit:
    """A size that an operator can change with `SENESCAL_LIMITS__NAME`."""

    name: str
    default: int
