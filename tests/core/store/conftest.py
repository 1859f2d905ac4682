import secrets

import pytest

from senescal._store.connection import open_store
from tests.support.servers.redis_server import RedisCluster


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "redis_server", "redis_cluster"])
def location(request, tmp_path):
    """The arguments of `open_store` for a new installation on each kind of store."""
    url = str(tmp_path / "store.db") if request.param == "sqlite" else request.getfixturevalue(request.param).url
    return url, secrets.token_hex(4)


@pytest.fixture
async def store(location):
    async with open_store(*location) as opened:
        yield opened
