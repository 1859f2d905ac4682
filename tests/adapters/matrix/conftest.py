import pytest

from tests.adapters.matrix.harness import Bot


@pytest.fixture
def ana(new_player):
    return new_player("ana", display_name="Ana")


@pytest.fixture
def beto(new_player):
    return new_player("beto")


@pytest.fixture
async def idle_bot(synapse, tmp_path):
    bot = Bot(synapse, tmp_path / "data")
    yield bot
    await bot.stop()


@pytest.fixture
async def bot(idle_bot):
    await idle_bot.start()
    return idle_bot


@pytest.fixture(params=[False, True], ids=["plain", "encrypted"])
def encrypted(request):
    return request.param
