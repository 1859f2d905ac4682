"""The pytest plugin. pytest imports it in every project that has Senescal installed, so it imports little."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from senescal.testing import Table


@pytest.fixture
def table() -> "Iterator[Table]":
    """An empty Senescal table with every installed plugin, kept in memory."""
    from senescal.testing import Table

    with Table() as fresh:
        yield fresh
