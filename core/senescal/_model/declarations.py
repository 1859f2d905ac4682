"""What a plugin declares: table options, limits, settings and its part of a recap."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, SecretStr

from senescal._text.text import Text

Source: TypeAlias = Literal["person", "operator", "built_in", "format_1"]
"""Who wrote a command line: a person, an operator's plugin, a built-in one, or any plugin of the first release."""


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


_SOUNDS_SECRET = re.compile(r"(?:^|_)(?:key|token|secret|password)(?:_|$)")


class Settings(BaseModel):
    """A plugin's settings. The operator gives each field as `SENESCAL_PLUGIN__FIELD`, or under `[plugin]`."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)


S = TypeVar("S", bound=Settings)


def secrets_in(section: BaseModel) -> list[str]:
    """Each `SecretStr`, and any text whose name says that it should have been one."""
    declared = [value.get_secret_value() for _, value in section if isinstance(value, SecretStr)]
    return declared + [value for name, value in section if isinstance(value, str) and _SOUNDS_SECRET.search(name)]


@dataclass(kw_only=True)
class Recap:
    """Append lines to its lists. They are read where it was asked for, which may be a room."""

    overview: bool
    """It is for a Narrador in private, and covers the whole table."""
    setting: list[Text] = field(default_factory=list)
    characters: list[Text] = field(default_factory=list)
    ongoing: list[Text] = field(default_factory=list)
    awaited: list[Text] = field(default_factory=list)
    """What waits for the asker or, in an overview, for anyone."""


class Card(NamedTuple):
    """Someone or something in the chronicle. `picture` is a JPEG."""

    name: str
    text: Text
    picture: bytes = b""


@dataclass
class Book:
    """What the game adds to the chronicle. Add only what the chat that asks may see."""

    subtitle: Text = ""
    cast: list[Card] = field(default_factory=list)
    appendices: list[tuple[Text, list[Card]]] = field(default_factory=list)
    told: set[str] = field(default_factory=set)
    """The types of event that make a result part of the story. Other results are folded away as bookkeeping."""
