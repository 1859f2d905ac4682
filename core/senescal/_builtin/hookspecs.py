"""The hooks that the engine calls during a command."""

from senescal import Context, Event, Recap, hookspec
from senescal._model.declarations import Book
from senescal._text.text import Text


@hookspec(firstresult=True)
def senescal_find_person(ctx: Context, name: str) -> str | None:
    """The id of the person whom a name stands for, when it is not their own."""


@hookspec
def senescal_start(ctx: Context) -> None:
    """Runs before a line is read. It must store nothing. Provisional."""


@hookspec
def senescal_check(ctx: Context) -> None:
    """Runs at an empty table as each added plugin loads. An exception leaves that plugin out. Provisional."""


@hookspec
def senescal_event(ctx: Context, event: Event) -> None:
    """Hears each event as it is emitted, inside the same commit."""


@hookspec
def senescal_finish(ctx: Context) -> None:
    """Runs once after a command's handler succeeds, inside the same commit. An undo does not call it."""


@hookspec
def senescal_recap(ctx: Context, recap: Recap) -> None:
    """Adds the game's lines to `/resumen`. It must store nothing."""


@hookspec
def senescal_book(ctx: Context, book: Book) -> None:
    """Adds the cast and the world to `/cronica`. It must store nothing. Provisional."""


@hookspec
def senescal_search(ctx: Context, words: list[str]) -> list[Text] | None:
    """Lines for `/buscar`, about what holds all these folded words. It must store nothing. Provisional."""


@hookspec
def senescal_guess_command(ctx: Context, line: str, refused: bool) -> list[str] | None:
    """Lines to offer for a command that is unknown, or whose words were `refused`. None is run. Provisional."""
