"""What a plugin declares: commands, table options and limits."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from senescal._words.text import Text

if TYPE_CHECKING:
    from senescal._engine.context import Context

Handler: TypeAlias = "Callable[[Context], Text | Awaitable[Text | None] | None]"


@dataclass(frozen=True, eq=False)
class Command:
    handler: Handler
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


def command(
    *names: str,
    examples: Sequence[str] = (),
    narrator: bool = False,
    menu: bool = True,
    hidden: bool = False,
    secret: bool = False,
    takes: Literal["line", "lines", "prose"] = "line",
) -> Callable[[Handler], Command]:
    """Make a function a command. The first name is Spanish, the second English, and the rest are aliases."""
    if not names or not all(isinstance(name, str) and name.isidentifier() for name in names):
        raise ValueError('a command needs names of one word each, as in @command("antorcha", "torch")')
    if isinstance(examples, str) or not all(isinstance(each, str) and each.strip() for each in examples):
        raise ValueError('examples must be a list of lines, as in examples=["/antorcha"]')

    def declare(handler: Handler) -> Command:
        return Command(handler, names, tuple(examples), narrator, menu and not hidden, hidden, secret, takes)

    return declare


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
