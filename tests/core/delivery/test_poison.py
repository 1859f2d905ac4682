"""One bad letter or stored row holds up nothing else, and an outage loses nothing."""

import asyncio

import pytest
from structlog.testing import capture_logs

from senescal._engine.waits import Backoff
from senescal._model.tables import own_table, place_id
from senescal._operations.aside import list_kept, retry
from senescal._protocol.arrivals import bounded
from senescal._store import Transaction, keys
from senescal.adapter import Attachment, Place, Rejected, Said, Sender, Span, Unavailable
from tests.core.delivery.scripted import ANA, NETWORK, Gate, until

A, B = (place_id(NETWORK, Place(room)) for room in "ab")
TABLE = own_table(A)
JUNK = '{"at": roto'


@pytest.fixture(autouse=True)
def _no_waits(monkeypatch):
    monkeypatch.setattr(Backoff, "next", lambda self: 0)
    with capture_logs():  # drawing each traceback is slow
        yield


def failing(error, word="veneno"):
    async def before(call):
        if call.room == "b" and word in call.text:
            raise error

    return before


async def write(bridge, step, *arguments):
    getattr(transaction := Transaction(), step)(*arguments)
    await bridge.store.commit(transaction)
    bridge.engine.documents.forget()


async def heard(bridge, room):
    await bridge.settle()
    return "\n".join(bridge.adapter.lines(room))


async def kept_texts(bridge):
    return [each.item.text for each in await list_kept(bridge.store)]


def test_every_string_of_an_arrival_is_bounded():
    long = "\ud800x" * 50_000
    texts = {name: long for name, field in Said.model_fields.items() if field.annotation is str}
    file = Attachment.model_construct(kind="file", ref=long, name=long + ".pdf", mime=long)
    others = {"place": Place(long, long), "sender": Sender(long, long, long), "spans": [Span(long, (), long, long)] * 3}
    said = bounded(Said.model_construct(at=1.0, attachment=file, **texts, **others))
    assert [len(span.text) for span in said.spans] == [65_536]
    assert len(said.model_dump_json()) < 80_000
    assert (said.attachment.name[-4:], len(said.attachment.name), said.attachment.mime) == (".pdf", 255, "")


@pytest.mark.parametrize("error", [KeyError(), Unavailable("500"), Rejected("no"), asyncio.CancelledError()], ids=repr)
async def test_a_letter_that_always_fails_is_set_aside_alone_and_can_be_retried(bridge, error):
    bridge.adapter.before = gate = Gate("b")
    for line in ("uno", "dos", "veneno", "tres"):
        await bridge.say("a", line)
    bridge.adapter.before = failing(error)
    gate.open()
    assert "no ha llegado a otra sala" in await heard(bridge, "a")
    assert [line[7:] for line in bridge.adapter.lines("b") if line[0] == "💬"] == ["uno", "dos", "tres"]
    [kept] = await list_kept(bridge.store)
    bridge.adapter.before = Gate()
    await retry(bridge.store, kept)
    assert (await heard(bridge, "b")).endswith("veneno")
    assert not await list_kept(bridge.store)


@pytest.mark.parametrize("error", [Unavailable("502"), ConnectionError()], ids=repr)
@pytest.mark.parametrize("lets_through", [None, 9])
async def test_an_outage_sets_nothing_aside_even_if_one_notice_gets_through(bridge, error, lets_through):
    tries = []

    async def down(call):
        if call.room == "b":
            tries.append(call)
            if len(tries) < 60 and len(tries) != lets_through:
                raise error

    bridge.adapter.before = down
    for line in ("uno", "dos"):
        await bridge.say("a", line)
    await until(lambda: len(tries) >= 60)
    assert (await heard(bridge, "b")).endswith("💬 Ana: uno\n💬 Ana: dos")
    assert not await list_kept(bridge.store)


async def test_the_sender_hears_of_mail_that_expired(bridge):
    bridge.adapter.before = failing(Unavailable("502"), "")
    await bridge.say("a", "hola")
    await until(lambda: bridge.adapter.lines("c"))
    bridge.ahead = 8 * keys.DAY
    assert "Un mensaje de aquí caducó" in await heard(bridge, "a")


@pytest.mark.parametrize("queue", ["inbox", "outbox"])
async def test_a_damaged_queue_entry(bridge, queue):
    await write(bridge, "push", f"{queue}:{NETWORK}:{B}", JUNK, f"{queue}es:{NETWORK}")
    await bridge.say("a", "hola")
    text = await heard(bridge, "b")
    assert "hola" in text
    assert "apartado" in text
    assert await kept_texts(bridge) == [JUNK]


@pytest.mark.parametrize(
    ("damage", "command", "answer"),
    [
        (("append", keys.journal(TABLE), JUNK, "0-1"), "/historial", "dañado"),
        (("append", keys.undo(TABLE, "main"), JUNK), "/deshacer", "dañado"),
        (("set_field", keys.chat(TABLE), "m", JUNK), "/cronica", "dañado"),
    ],
    ids=["journal", "undo", "chat"],
)
async def test_a_damaged_log(bridge, damage, command, answer):
    await write(bridge, "delete", damage[1])
    await write(bridge, *damage)
    await bridge.say("a", command)
    assert answer in await heard(bridge, "a")
    assert (await heard(bridge, "a")).count("⚠️") == 1
    assert await kept_texts(bridge) == [JUNK]


async def test_each_record_and_each_entry_of_the_message_map_in_turn(bridge):
    for line in ("/ficha nueva Yodok: Fuerza 3", "/pnj Guardia: Fuerza 2", "/combate Yodok, Guardia", "/t 3"):
        await bridge.say("a", line)
    said = await bridge.say("a", "hola")
    await bridge.settle()
    for key in [*await bridge.store.keys("shown:"), *await bridge.store.keys("copy:")]:
        await write(bridge, "put", key, JUNK)
    await bridge.say("a", "adiós", reply_to=said)
    assert "adiós" in await heard(bridge, "b")
    documents = [keys.table(TABLE), *await bridge.store.keys("account:"), keys.room(A)]
    rows = [(key, name) for key in documents for name in await bridge.store.fields(key) if name[0] != "@"]
    assert len(rows) > 8
    for key, name in sorted(rows, key=lambda row: row[1].startswith("core.")):
        await write(bridge, "set_field", key, name, f"1:{JUNK}")
        bridge.adapter.messages.clear()
        await bridge.say("a", "/t 3 # sigue")
        text = await heard(bridge, "a")
        assert "sigue" in text, name
        assert text.count("⚠️") == text.count("dañado"), name
    assert {each.item.what for each in await list_kept(bridge.store)} == {"damaged"}


async def test_a_table_with_one_bad_field_keeps_its_rooms(bridge):
    stored = (await bridge.store.fields(keys.table(TABLE)))["core.Table:"].replace('"relay":true', '"relay":[]')
    await write(bridge, "set_field", keys.table(TABLE), "core.Table:", stored)
    await bridge.say("a", "hola")
    assert await heard(bridge, "b") == "💬 Ana: hola"
    assert await kept_texts(bridge) == [stored]


async def test_what_the_first_release_set_aside_can_be_retried(bridge):
    said = Said(id="x", message_id="x", place=Place("a"), at=1, sender=ANA, spans=[Span("antiguo")])
    await write(bridge, "append", keys.set_aside(NETWORK), said.model_dump_json())
    [kept] = await list_kept(bridge.store)
    await retry(bridge.store, kept)
    assert await heard(bridge, "b") == "💬 Ana: antiguo"
