"""A Telegram group linked to an encrypted Matrix room, served by `senescal run` on Redis.

def test_chat_crosses(table):
    table.marta.say("hola")
    assert table.beto.sees("hola").body == "Marta: hola"
"""

import pytest

from tests.support.installation import Installation

SETTINGS = {"SENESCAL_LIMITS__MEDIA_BYTES": str(2**20)}


@pytest.fixture(scope="session")
def _installation(tmp_path_factory, synapse, redis_server):
    with Installation(tmp_path_factory.mktemp("bot"), synapse, redis_server, SETTINGS) as installation:
        yield installation


@pytest.fixture
def site(_installation):
    """One bot for all tests. A test may stop it or break its servers: they are mended afterwards."""
    site, bot = _installation, _installation.bot
    logged = len(bot.log)
    process = bot.process
    yield site
    log = bot.log[logged if bot.process is process else 0 :]
    print(log)
    site.api.heal()
    site.api.privacy = False
    site.api.start()
    if bot.process.poll() is not None:
        bot.start()
    assert "Traceback" not in log
    assert site.api.token not in log


@pytest.fixture(scope="session")
def _table(_installation):
    return _installation.table()


@pytest.fixture
def table(site, _table):
    """Shared, with what was said before out of sight. To change a table, make one with `site.table()`."""
    _table.forget()
    return _table
