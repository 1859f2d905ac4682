"""No table can fill the store, and deleting one frees it."""

import json
import secrets

import pytest

from senescal._model.journal import Count
from senescal._model.tables import Member, account_id, own_table, place_id
from senescal._store import Transaction, keys
from senescal._store.connection import open_store
from senescal.adapter import Left, Place, Rejected, RoomClosed, Sender
from senescal.testing import Table
from tests.core.delivery.scripted import NETWORK, Bridge

ROOM = place_id(NETWORK, Place("a"))
TABLE = own_table(ROOM)


def close(bridge, *rooms):
    async def refuse(call):
        if call.room in rooms:
            raise RoomClosed("closed")

    bridge.adapter.before = refuse


async def files(bridge):
    return [key for key in await bridge.store.keys("blob:") if not key.endswith(":rooms")]


async def answer(bridge, line):
    await bridge.say("a", line)
    await bridge.settle()
    return bridge.adapter.texts("a")[-1]


async def test_waiting_files_are_capped_and_an_export_still_fits(bridge):
    bridge.engine.settings.limits["waiting_file_bytes"] = 3 * 64 * 1024
    for _ in range(5):  # delivered files do not count
        await bridge.say("a", "", file="mapa.png")
        await bridge.settle()
    assert bridge.adapter.texts("a") == []
    close(bridge, "c", "ana")
    for _ in range(5):
        await bridge.say("a", "", file="mapa.png")
        await bridge.settle()
    assert len(await files(bridge)) == 3
    assert "sin espacio" in bridge.adapter.texts("b")[-1]
    assert "no pasa a las otras salas" in bridge.adapter.texts("a")[-1]
    assert "esperan entrega" in await answer(bridge, "/cronica")
    for _ in range(4):
        await answer(bridge, "/mesa exportar")
    assert len(await files(bridge)) == 4


@pytest.mark.parametrize("listed", [True, False], ids=["now", "first release"])
async def test_deleting_a_table_frees_its_files_and_mail_and_no_other_table_s(bridge, listed):
    close(bridge, "c", "ana")
    await bridge.say("a", "/cronica si")
    await bridge.say("a", "mira", file="mapa.png")
    await bridge.say("a", "/mesa exportar")
    await bridge.say("z", "/narrador")
    await bridge.say("z", "/mesa exportar")
    await answer(bridge, "/mesa borrar")
    if listed:
        assert "sin entregar" in await answer(bridge, "/mesa borrar confirmar")
    else:
        transaction = Transaction()
        transaction.delete(keys.files(TABLE))
        await bridge.store.commit(transaction)
    assert len(await files(bridge)) == 3
    assert "ha borrado" in await answer(bridge, "/mesa borrar confirmar")
    assert len(await files(bridge)) == 1
    assert await bridge.waiting("c") == ["🗑️ Ana ha borrado la mesa."]
    assert await bridge.store.length(keys.outbox(NETWORK, place_id(NETWORK, Place("ana", private=True)))) == 1
    assert [key for key in await bridge.store.keys() if TABLE in key] == []


async def test_mail_for_a_closed_room_is_capped_and_the_room_is_told(bridge):
    bridge.engine.settings.limits["waiting_messages"] = 10
    close(bridge, "c")
    for number in range(30):
        await bridge.say("a", f"línea {number}")
        await bridge.settle()
    waiting = await bridge.waiting("c")
    assert len(waiting) <= 10
    assert waiting[-1].endswith("línea 29")
    bridge.engine.settings.limits.clear()
    close(bridge)
    await bridge.say("c", "hola")
    await bridge.settle()
    assert f"{30 - len(waiting)} mensajes para esta sala" in bridge.adapter.lines("c")[-1]


async def test_a_file_that_the_network_refuses_is_not_reported_as_sent(bridge):
    async def refuse(call):
        if "La mesa entera" in call.text and "No he podido" not in call.text:
            raise Rejected("too large")

    bridge.adapter.before = refuse
    await answer(bridge, "/mesa exportar")
    assert "No he podido enviar senescal-table.json" in bridge.adapter.texts("ana")[-1]


async def test_only_those_whom_nothing_refers_to_are_pruned(bridge):
    lines = {"mirón": "hola", "dueña": "/ficha nueva Yodok", "tahúr": "/t 3"}
    for name, line in lines.items():
        await bridge.say("a", line, sender=Sender(name, name, f"@{name}"))
    for name in lines:
        await bridge._receive(Left, "a", account=name)
    fields = await bridge.store.fields(keys.table(TABLE))
    assert [name for name in lines if f"{Member.record_name}:{account_id(NETWORK, name)}" in fields] == [*lines][1:]
    assert sum(name.startswith("core.Handle") for name in fields) == 2

    bo = Sender("bo", "Bo")
    for line in ("/narrador", "/mesa borrar", "/mesa borrar confirmar"):
        await bridge.say("z", line, sender=bo)
    await bridge.settle()
    for room in "za":
        await bridge._receive(Left, room, account="")
    left = await bridge.store.keys()
    assert keys.room(ROOM) in left
    assert not {keys.account(account_id(NETWORK, "bo")), keys.room(place_id(NETWORK, Place("z")))} & {*left}


async def test_fields_are_walked_in_pages_and_a_table_is_freed_on_redis(redis_server):
    for location in (":memory:", redis_server.url):
        async with open_store(location, secrets.token_hex(4)) as store:
            transaction, written = Transaction(), {str(number): "é" * 80 for number in range(700)}
            for name, value in written.items():
                transaction.set_field("many", name, value)
            await store.commit(transaction)
            assert sorted([row async for row in store.walk_fields("many", 50)]) == sorted(written.items())
            bridge = Bridge(store)
            await bridge.start()
            await bridge.link("a", "c")
            close(bridge, "c")
            await bridge.say("a", "mira", file="mapa.png")
            await answer(bridge, "/mesa borrar")
            await answer(bridge, "/mesa borrar confirmar")
            await bridge.crash()
            assert (await files(bridge), len(await bridge.waiting("c"))) == ([], 1)


def until_refused(player, line):
    replies = [player.say(line.format(number)) for number in range(60)]
    assert replies[0].ok
    assert not replies[-1].ok
    return replies


@pytest.mark.parametrize("quota", ["records_bytes", "journal_bytes"])
def test_a_full_table_keeps_everything_and_can_delete_and_export(quota):
    with Table(limits={quota: 8000}) as table:
        marta = table.seat("marta", narrator=True)
        replies = until_refused(marta, "/pnj Rata{}")
        assert f"limits.{quota}" in replies[-1].text
        assert sum("se acerca" in each.text for each in replies) == (quota == "journal_bytes")
        assert marta.say("/ficha borrar Rata0").ok
        exported = json.loads(next(each.file for each in marta.say("/mesa exportar").messages if each.file).data)
        assert len(exported["journal"]) == table.state(Count).public > sum(each.ok for each in replies)
        marta.say("/mesa borrar")
        assert "ha borrado" in marta.say("/mesa borrar confirmar").text


def test_full_chat_says_so_once_and_a_large_file_is_refused():
    with Table(limits={"chat_bytes": 9000, "export_bytes": 5000}) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/cronica si")
        assert marta.say("/cronica").messages[0].file
        assert sum("limits.chat_bytes" in marta.say("a" * 1000).text for _ in range(12)) == 1
        reply = marta.say("/mesa exportar")
        assert not reply.ok
        assert [("senescal table export" in each.text, each.file) for each in reply.messages] == [(True, None)]
