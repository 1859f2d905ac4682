import pytest

import senescal_telegram
from tests.support.servers.botapi import BotApi


class RecordingPort:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.arrivals = []
        self.notes = {}
        self.batches = 0
        self.barred = set()
        self.known = set()
        self.failure = None
        self.menus = {"es": [("tirar", "Tira dados")], "en": [("roll", "Roll dice")]}

    async def receive(self, arrivals, notes=None):
        if self.failure:
            raise self.failure
        self.arrivals += arrivals
        self.notes |= notes or {}
        self.batches += 1

    async def recall(self, note):
        return self.notes.get(note)

    def allows(self, account, handle=""):
        return not self.barred & {account, handle}

    async def knows(self, place):
        return place.address in self.known

    def is_secret(self, command):
        return command == "secreta"

    def menu(self, language, *, narrator=True):
        return self.menus[language] + [("pnj", "PNJ")] * narrator


@pytest.fixture
def api():
    with BotApi() as api:
        yield api


@pytest.fixture
def ana(api):
    return api.user("Ana", "ana")


@pytest.fixture
def new_group(api, ana):
    """Makes a group that the bot is already in, so that no update is waiting."""

    def new_group(kind="supergroup"):
        chat = api.group("Mesa", ana, kind=kind, add_bot=False)
        api.add_bot(chat, quietly=True)
        return chat

    return new_group


@pytest.fixture
def group(new_group):
    return new_group()


@pytest.fixture
def port(tmp_path):
    return RecordingPort(tmp_path)


@pytest.fixture
async def build(api):
    (network,) = senescal_telegram.senescal_networks()
    built = []

    def build(**changes):
        settings = {"token": api.token, "api_url": api.url, "pace": False} | changes
        built.append(network.build(network.settings(**settings)))
        return built[-1]

    yield build
    for adapter in built:
        await adapter.close()


@pytest.fixture
async def adapter(build, port):
    adapter = build()
    await adapter.connect(port)
    return adapter


@pytest.fixture
def poll(adapter, port):
    """Polls once, and returns what that stored."""

    async def poll():
        seen = len(port.arrivals)
        await adapter.poll()
        return port.arrivals[seen:]

    return poll
