"""`@command`: a handler's signature is its grammar."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, get_type_hints

from senescal._grammar.parameters import Parameter, parameter_for
from senescal._grammar.words import SHOW, in_language
from senescal._text.text import Text

Handler: TypeAlias = Callable[..., Text | Awaitable[Text | None] | None]
H = TypeVar("H", bound=Handler)
Takes: TypeAlias = Literal["line", "lines", "prose", "nothing"]


class Slot(NamedTuple):
    """One parameter of one handler."""

    name: str
    parameter: Parameter[Any]
    has_default: bool

    @property
    def required(self) -> bool:
        return not self.has_default and type(self.parameter).omitted is Parameter.omitted


@dataclass(frozen=True, eq=False)
class Form:
    """One thing that a command does. A subcommand is a form with `keywords`, one of which must be in the line."""

    handler: Callable[..., Any]
    keywords: tuple[str, ...] = ()
    narrator: bool = False
    reason: tuple[str, ...] = ()
    """The words that may open a reason, which becomes the comment."""
    shows: bool = False

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        _, *others = inspect.signature(self.handler).parameters.values()
        named = [each for each in others if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        # Only these are evaluated, since the annotation of `ctx` may be imported just for a type checker.
        notes = {each.name: each.annotation for each in named if each.annotation is not each.empty}
        module = getattr(inspect.unwrap(self.handler), "__globals__", {})
        hints = get_type_hints(SimpleNamespace(__annotations__=notes), module, include_extras=True)
        slots = []
        for each in named:
            if parameter := parameter_for(hints.get(each.name)):
                slots.append(Slot(each.name, parameter, each.default is not each.empty))
            elif each.default is each.empty:
                raise TypeError(
                    f"nothing can read the parameter {each.name} of {self.handler.__name__}: give it a type"
                )
        return tuple(slots)


@dataclass(frozen=True, eq=False)
class Command:
    """What `@command` returns."""

    names: tuple[str, ...]
    examples: tuple[str, ...]
    narrator: bool
    menu: bool
    hidden: bool
    secret: bool
    takes: Takes
    forms: list[Form] = field(default_factory=list)
    """The first is the decorated handler. Of two that fit a line equally well, the earlier runs."""

    def subcommand(self, *keywords: str, narrator: bool | None = None, reason: Sequence[str] = ()) -> Callable[[H], H]:
        """Add a handler for the lines that hold one of these words. With none, for the lines that fit it better."""

        def declare(handler: H) -> H:
            self.forms.append(Form(handler, keywords, self.narrator if narrator is None else narrator, tuple(reason)))
            return handler

        return declare

    def show(self, *, narrator: bool | None = None) -> Callable[[H], H]:
        """Add the handler that only shows. It answers `?`, `ver` and `lista`, and a line that gives nothing to do."""

        def declare(handler: H) -> H:
            restricted = self.narrator if narrator is None else narrator
            self.forms.extend(Form(handler, keywords, restricted, shows=True) for keywords in ((), SHOW))
            return handler

        return declare

    @property
    def handler(self) -> Handler:
        return self.forms[0].handler

    @property
    def is_declared(self) -> bool:
        """False for a handler that takes only `ctx`, and reads `ctx.text` by itself."""
        return bool(self.forms[1:] or self.forms[0].slots) or self.takes == "nothing"

    def name(self, language: str) -> str:
        return in_language(self.names, language)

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
    takes: Takes = "line",
    keywords: Sequence[str] = (),
    reason: Sequence[str] = (),
    shows: bool = False,
) -> Callable[[Handler], Command]:
    """Make a function a command. The first name is Spanish, the second English, and the rest are aliases."""
    if not names or not all(isinstance(name, str) and name.isidentifier() for name in names):
        raise ValueError('a command needs names of one word each, as in @command("antorcha", "torch")')
    if isinstance(examples, str) or not all(isinstance(each, str) and each.strip() for each in examples):
        raise ValueError('examples must be a list of lines, as in examples=["/antorcha"]')

    def declare(handler: Handler) -> Command:
        optional = [(), tuple(keywords or SHOW)] if keywords or shows else [()]
        forms = [Form(handler, each, narrator, tuple(reason), shows) for each in optional]
        return Command(names, tuple(examples), narrator, menu and not hidden, hidden, secret, takes, forms)

    return declare
