"""What plugins tell someone who comes back."""

from dataclasses import dataclass, field

from senescal._words.text import Text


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
