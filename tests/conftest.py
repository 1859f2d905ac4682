import gc
import secrets
from contextlib import ExitStack

import pytest
import structlog
from hypothesis import HealthCheck, settings

from senescal._cli.main import COLLECTOR_THRESHOLDS
from tests.support.servers.matrix_player import Player
from tests.support.servers.redis_server import RedisServer
from tests.support.servers.synapse import Synapse
from tests.support.servers.web_service import WebService

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# By default a logged exception is drawn with every local variable, which takes most of a second.
structlog.configure([structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)])


def pytest_collection_finish():
    """Modules and collected tests last to the end, so the garbage collector need not walk them again and again."""
    gc.freeze()
    gc.set_threshold(COLLECTOR_THRESHOLDS[0])


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def on_redis(redis_server):
    """Settings for an installation of its own on the shared Redis."""
    return {"SENESCAL_STORE": redis_server.url, "SENESCAL_STORE_TAG": secrets.token_hex(4)}


@pytest.fixture
def new_player(synapse):
    """Makes people on Matrix."""
    with ExitStack() as players:
        yield lambda name, **options: players.enter_context(Player(synapse, f"{name}{secrets.token_hex(4)}", **options))


@pytest.fixture
def marta(table):
    return table.seat("marta", narrator=True)


@pytest.fixture
def service():
    with WebService() as service:
        yield service
