"""The real engine and store, behind a network that takes no time."""

import time
from contextlib import asynccontextmanager
from functools import cache

from senescal._delivery.dispatcher import Dispatcher
from senescal._delivery.runner import NetworkRunner
from senescal._engine.engine import Engine
from senescal._host.host import Host
from senescal._local import LocalAdapter
from senescal._settings import BotSettings
from senescal._store import keys
from senescal._store.connection import open_store
from senescal.adapter import Place, Said, Sender, Span

SHEET = "Fuerza 3, Destreza 3, Resistencia 2, Astucia 2, Pelea 3, Sigilo 2, Vicisitud 3, FdV 10, Humanidad 5"
ROLL = "/t destreza + pelea fdv"
host = cache(Host)


class Rig:
    def __init__(self, store, network):
        self.store, self.network = store, network
        self.adapter = LocalAdapter({"ana"})
        self.engine = Engine(BotSettings(), host(), store)
        self.dispatcher = Dispatcher(self.engine)
        self.runner = NetworkRunner(self.dispatcher, network, self.adapter)
        self.dispatcher.couriers[network] = self.runner.courier

    def said(self, room, text):
        name = keys.new_id()
        where = {"place": Place(room), "sender": Sender("ana", "ana")}
        return Said(id=name, message_id=name, at=time.time(), spans=[Span(text)], **where)

    async def say(self, room, text):
        await self.runner.intake.receive([self.said(room, text)])
        return await self.finish()

    async def finish(self):
        """The texts delivered since the last call, once each is acknowledged. None may be a refusal."""
        await self.runner.intake.workers.idle()
        await self.runner.courier.workers.idle()
        delivered, self.adapter.delivered = self.adapter.delivered, []
        assert not [each.text for each in delivered if each.text[0] in "⛔⚠"]
        return [each.text for each in delivered]

    async def seat(self, room):
        await self.say(room, "/narrador")
        await self.say(room, f"/ficha nueva Yodok: {SHEET}")


@asynccontextmanager
async def rig_on(redis, tag, network="bench"):
    async with open_store(redis.url, tag) as store:
        rig = Rig(store, network)
        assert await rig.runner.lease.acquire()
        await rig.runner.settle()
        yield rig
