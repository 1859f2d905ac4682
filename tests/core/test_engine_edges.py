import asyncio
import secrets

import pytest

from senescal import Record
from senescal._model.records import NewerRecord
from senescal._store import keys
from senescal._store.contract import Entry, Transaction
from senescal.testing import Table
from tests.support.dropins import drop_in
from tests.support.rig import rig_on

COUNTER = """
from senescal import spoiler
class Tally(Record):
    commands: int = 0
@hookimpl
def senescal_finish(ctx): ctx.state(Tally).commands += 1
@command("final")
def ending(ctx): ctx.say(["Muere ", spoiler("Arnaut")])
"""


def test_a_misspelt_field_is_an_error():
    class Torches(Record):
        lit: int = 0

    with pytest.raises(AttributeError, match="litt"):
        Torches().litt = 3


def test_a_deleted_table_keeps_nothing_that_a_plugin_adds_at_the_end(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, counter=COUNTER)) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/mesa borrar")
        marta.say("/mesa borrar confirmar")
        assert "nada" in marta.say("/historial").text
        assert marta.say("/t 3").ok


def test_history_keeps_a_spoiler_covered(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, counter=COUNTER)) as table:
        ana = table.seat("ana")
        ana.say("/final")
        assert "Muere ▒▒▒" in ana.say("/historial").text


async def test_a_long_look_finishes_though_the_table_changes_during_each_try(redis_server, monkeypatch):
    tag = secrets.token_hex(4)
    async with rig_on(redis_server, tag) as rig:
        await rig.seat("room")
        (key,), entries, tries = await rig.store.keys("table:"), rig.store.entries, []

        async def meanwhile(log, *given, **named):
            if log.startswith("journal:") and not named.get("beyond"):
                tries.append(change := Transaction())
                change.set_field(key, "@version", secrets.token_hex(4))
                await rig.store.commit(change)
            return await entries(log, *given, **named)

        monkeypatch.setattr(rig.store, "entries", meanwhile)
        assert await asyncio.wait_for(rig.say("room", "/cronica"), 60)
        assert len(tries) == 4  # two runs, each of which reads it twice


async def test_a_message_for_a_table_that_a_newer_version_wrote_is_not_set_aside(redis_server):
    async with rig_on(redis_server, secrets.token_hex(4)) as rig:
        await rig.seat("room")
        (key,), upgrade = await rig.store.keys("table:"), Transaction()
        upgrade.set_field(key, "core.Table:", "2:{}")
        await rig.store.commit(upgrade)
        rig.engine.documents.forget()
        with pytest.raises(NewerRecord):
            await rig.runner.intake._handle("inbox", Entry("1-0", rig.said("room", "hola").model_dump_json()))
        assert not await rig.store.length(keys.set_aside(rig.network))
