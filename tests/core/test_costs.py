"""What a command costs, in counts. Times are for the benchmarks."""

import secrets

import pytest

from senescal._model import records
from senescal._store.documents import Document
from tests.support.rig import ROLL, SHEET, rig_on


@pytest.fixture
async def rig(redis_server):
    async with rig_on(redis_server, secrets.token_hex(4)) as rig:
        await rig.seat("room")
        yield rig


def spy_on(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: calls.append(given[0]) or real(*given, **named))
    return calls


@pytest.mark.parametrize("line", ["/t 8 7", ROLL, "/sangre -1", "/estado"])
async def test_a_one_room_command_takes_three_round_trips(rig, monkeypatch, line):
    sent = spy_on(monkeypatch, rig.store._redis, "execute_command")
    assert await rig.say("room", line)
    assert sent == ["EVALSHA"] * 3


@pytest.mark.parametrize(("line", "most"), [(ROLL, 12), ("/salud Guardia 7 +1 letal", 12), ("/t 8 7", 9)])
async def test_a_command_parses_no_more_records_at_a_large_table(rig, monkeypatch, line, most):
    counts = []
    for crowd in ("/pnj 9 Guardia", f"/pnj 490 Rata: {SHEET}"):
        await rig.say("room", crowd)
        parsed = spy_on(monkeypatch, records, "decode")
        await rig.say("room", line)
        counts.append(len(parsed))
    assert 0 < counts[0] == counts[1] <= most


@pytest.mark.parametrize("name", ["gs,", "gs ", "G 7 y "])
async def test_a_list_is_read_once_however_often_it_repeats_a_name(rig, monkeypatch, name):
    await rig.say("room", "/pnj 20 G")
    counts = []
    for times in (40, 400):
        looked_up = spy_on(monkeypatch, records.Draft, "find")
        await rig.say("room", f"/combate {name * times}Yodok")
        counts.append(len(looked_up))
        await rig.say("room", "/combate fin")
    assert counts[1] < 1.5 * counts[0]


def test_listing_one_kind_reads_no_field_of_another():
    class Unlisted(dict):
        def __iter__(self):
            raise AssertionError("every field was read")

    document = Document("table", {"a.Note:1": "1:{}", "a.Task:1": "1:{}", "a.Task:2": "1:{}"})
    assert records.Draft(document, lambda kind: "a.Note").keys(records.Record) == ["1"]
    document.fields = Unlisted(document.fields)
    document.apply({"a.Task:1": None, "a.Task:3": "1:{}"})
    assert records.Draft(document, lambda kind: "a.Task").keys(records.Record) == ["2", "3"]
