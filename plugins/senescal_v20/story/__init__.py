"""The story: voices, the table's notebook, debts, the recap and the chronicle's cast."""

from senescal_v20.story import _book, _debts, _notebook, _plots, _recap, _reminders, _statistics, _voices  # noqa: F401 - for their commands and hooks

__all__: list[str] = []
