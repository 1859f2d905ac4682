"""`@command`. It is apart from `Command` because its signature names `Context`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, TypeAlias

from senescal._engine.context import Context
from senescal._model.declarations import Command
from senescal._words.text import Text

Handler: TypeAlias = Callable[[Context], Text | Awaitable[Text | None] | None]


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
