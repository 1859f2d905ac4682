import pytest

from senescal._store.connection import open_store
from tests.core.delivery.scripted import Bridge


@pytest.fixture
async def bridge():
    """Rooms `a`, `b` and `c` at one table."""
    async with open_store(":memory:") as store:
        bridge = Bridge(store)
        await bridge.start()
        await bridge.link("a", "b", "c")
        yield bridge
        await bridge.crash()
