import logging
import os
import secrets
import socket
import sys

import pytest
import structlog

from tests.operations.installation import Installation
from tests.support.servers.botapi import BotApi


@pytest.fixture(autouse=True)
def _a_process_of_its_own(tmp_path, monkeypatch):
    """Subcommands run in this process, for speed: hide the real settings, and undo what they do to logging."""
    for name in [name for name in os.environ if name.upper().startswith("SENESCAL_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {logger: logger.level for logger in (logging.root, logging.getLogger("senescal"))}
    configuration = structlog.get_config()
    yield
    structlog.configure(**configuration)
    logging.captureWarnings(False)
    for logger, level in levels.items():
        logger.setLevel(level)


@pytest.fixture
def here(tmp_path):
    """An installation on SQLite."""
    return Installation(tmp_path / "here")


@pytest.fixture
def there(tmp_path, on_redis):
    """An installation on Redis."""
    return Installation(tmp_path / "there", on_redis)


@pytest.fixture(params=["here", "there"], ids=["sqlite", "redis"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def api():
    with BotApi() as server:
        yield server


@pytest.fixture
def telegram(api):
    return api.env | {"SENESCAL_TELEGRAM__PACE": "false"}


@pytest.fixture
def account(synapse):
    """The bot's, on Matrix."""
    return synapse.register(f"bot{secrets.token_hex(4)}")


@pytest.fixture
def closed_port():
    """One of ours, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
