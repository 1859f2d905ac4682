"""What the engine relies on, checked alike on every store."""

import asyncio
from contextlib import suppress

import pytest

from senescal._store.connection import FORMAT, open_store
from senescal._store.contract import Conflict, Entry, Transaction

AWKWARD = 'ñ🧛 "quoted" \\ / \t\n\x00 \u2028 1e3 007'


async def commit(store, **steps):
    """Each keyword is a method of `Transaction`, with the arguments of one call or a list of them."""
    transaction = Transaction()
    for name, calls in steps.items():
        for arguments in calls if isinstance(calls, list) else [calls]:
            getattr(transaction, name)(*arguments)
    return await store.commit(transaction)


async def values_of(store, key):
    return [entry.value async for entry in store.walk(key, page=2)]


async def test_missing_keys_read_as_empty(store):
    assert await store.values(["a", "b"]) == [None, None]
    assert await store.values([]) == []
    assert await store.fields("a") == await store.fields("a", ["x"]) == await store.fields("a", []) == {}
    assert await store.entries("a", 5) == await store.members("a") == await commit(store) == []
    assert await store.length("a") == 0


@pytest.mark.parametrize("text", [AWKWARD, "007", "x" * 2**21], ids=["awkward", "numeric", "large"])
async def test_text_comes_back_as_it_was(store, text):
    await commit(
        store, put=("v", text), set_field=("f", text[:50], text), append=("e", text), score=("m", text[:50], 1)
    )
    assert await store.value("v") == text
    assert await store.fields("f") == {text[:50]: text}
    assert await values_of(store, "e") == [text]
    assert await store.members("m") == [text[:50]]


async def test_a_value_expires_unless_it_is_put_again_to_last(store):
    await commit(store, put=[("lasting", "1", 0.01), ("lasting", "2"), ("long", "3", 30 * 86400), ("brief", "4", 0.02)])
    while await store.value("brief"):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert await store.keys() == ["format", "identity", "lasting", "long"]
    await commit(store, expect_value=("brief", None))


async def test_fields_are_set_and_dropped_one_by_one(store):
    await commit(store, set_field=[("f", "a", "1"), ("f", "b", "2"), ("f", "c", "3")])
    await commit(store, set_field=[("f", "a", "4"), ("f", "b", None)])
    assert await store.fields("f") == {"a": "4", "c": "3"}
    assert await store.fields("f", ["a", "b"]) == {"a": "4"}


@pytest.mark.parametrize(
    ("expectation", "key", "found"),
    [
        ({"expect_value": ("v", None)}, "v", "1"),
        ({"expect_value": ("v", "2")}, "v", "1"),
        ({"expect_value": ("absent", "1")}, "absent", None),
        ({"expect_field": ("f", "a", None)}, "f", "1"),
        ({"expect_field": ("f", "b", "1")}, "f", None),
        ({"expect_entry": ("e", "1-1")}, "e", None),
    ],
)
async def test_a_failed_expectation_writes_nothing(store, expectation, key, found):
    await commit(store, put=("v", "1"), set_field=("f", "a", "1"), append=("e", "1", "1-0"))
    with pytest.raises(Conflict) as conflict:
        await commit(store, **expectation, put=("new", "1"), delete=("v",), push=("queue", "1", "index"))
    assert (conflict.value.key, conflict.value.found) == (key, found)
    assert await store.keys() == ["e", "f", "format", "identity", "v"]


async def test_expectations_that_hold_let_the_steps_run_in_order(store):
    await commit(store, put=("v", "1"), set_field=("f", "a", "1"), append=("e", "1", "5-0"))
    expected = {"expect_value": ("v", "1"), "expect_field": ("f", "a", "1"), "expect_entry": ("e", "5-0")}
    await commit(store, **expected, delete=[("v",), ("f",), ("e",)], append=("e", "again", "1-0"))
    assert await store.keys() == ["e", "format", "identity"]
    assert await store.entries("e", 9) == [Entry("1-0", "again")]


async def test_entries_are_ordered_by_number_and_read_from_either_end(store):
    ids = ["0-1", "2-0", "2-9", "2-10", "10-0"]
    await commit(store, append=[("log", each, each) for each in ids])
    assert await values_of(store, "log") == ids
    assert [each.id for each in await store.entries("log", 2, beyond="2-0")] == ["2-9", "2-10"]
    assert [each.id for each in await store.entries("log", 2, beyond="2-11", newest_first=True)] == ["2-10", "2-9"]
    assert [each.id async for each in store.walk("log", newest_first=True, page=2)] == ids[::-1]


async def test_a_log_keeps_its_newest_entries(store):
    await commit(store, append=[("log", str(number), "*", 3) for number in range(6)])
    await commit(store, erase=("log", (await store.entries("log", 2))[1].id))
    assert await values_of(store, "log") == ["3", "5"]


async def test_a_queue_is_in_its_index_while_it_holds_something(store):
    first, second = await commit(store, push=[("queue", "a", "index"), ("queue", "b", "index")])
    assert (first.key, first.length, second.length) == ("queue", 1, 2)
    assert await store.entries("queue", 9) == [Entry(first.id, "a"), Entry(second.id, "b")]
    assert await commit(store, remove=("queue", [first.id], "index")) == [("queue", 1, "")]
    assert await store.members("index") == ["queue"]
    await commit(store, remove=("queue", [first.id, second.id], "index"))
    assert await store.members("index") == []


async def test_an_emptied_queue_never_repeats_an_id(store):
    ids = []
    for _ in range(50):
        (pushed,) = await commit(store, push=("queue", "a", "index"))
        await commit(store, remove=("queue", [pushed.id], "index"))
        ids.append(pushed.id)
    assert len(set(ids)) == 50


async def test_members_come_by_score_up_to_a_moment(store):
    now = 1_800_000_000.123456
    await commit(store, score=[("due", "late", now + 1e-6), ("due", "now", now), ("due", "a", 1), ("due", "b", 2)])
    await commit(store, score=[("due", "a", 3), ("due", "b", None)])
    assert await store.members("due", now) == ["a", "now"]
    assert await store.members("due") == ["a", "now", "late"]


async def test_writers_that_race_lose_no_update(store, location):
    async def count(through):
        while True:
            seen = await through.value("count")
            with suppress(Conflict):
                return await commit(through, expect_value=("count", seen), put=("count", str(int(seen or 0) + 1)))

    async with open_store(*location) as other:
        await asyncio.gather(*(count(each) for each in [store, other] * 10))
    assert await store.value("count") == "20"


async def test_a_crowd_of_calls_waits_its_turn(store):
    await asyncio.gather(*(commit(store, put=(f"k{number}", str(number))) for number in range(150)))
    assert await asyncio.gather(*(store.value(f"k{number}") for number in range(150))) == list(map(str, range(150)))


async def test_a_ring_ends_a_wait(store, location):
    async with open_store(*location, patience=600) as other:
        waiting = asyncio.create_task(other.wait("bell", 500))  # longer than a test may take
        await commit(store, ring=("bell",))
        await waiting
    assert await store.keys("bell") == []


async def test_a_snapshot_is_of_one_moment(store):
    journal = [(f"{number}-0", str(number)) for number in range(1, 1202)]
    await commit(
        store,
        put=[("lasting", AWKWARD), ("blob:1", "=", 600), *((f"filler{number}", "1") for number in range(30))],
        set_field=("table:1", "a", "1"),
        append=[("journal:1", value, entry_id) for entry_id, value in journal],
        score=("timers", "t", 1_800_000_000.123456),
    )
    snapshot = store.snapshot()
    items = [await anext(snapshot)]
    await commit(store, set_field=("table:1", "a", "2"), append=("journal:1", "late", "2000-0"), put=("late", "1"))
    items += [item async for item in snapshot]

    found = {item.key: item for item in items}
    assert "late" not in found
    assert found["lasting"] == ("value", "lasting", AWKWARD, 0)
    assert 0 < found["blob:1"].seconds_left <= 600
    assert found["table:1"].content == [("a", "1")]
    assert found["timers"].content == [("t", 1_800_000_000.123456)]
    assert [row for item in items if item.key == "journal:1" for row in item.content] == journal


async def test_what_was_committed_is_there_for_the_next_process(store, location):
    await commit(store, put=("v", "1"))
    async with open_store(*location) as other:
        assert await other.value("v") == "1"
        assert [finding.remedy for finding in await other.durability() if finding.remedy] == []


@pytest.mark.parametrize("turns", range(5))
async def test_a_caller_that_is_cancelled_stops_whatever_the_moment(store, turns):
    async def read_on():
        for _ in range(50):
            await store.value("a")

    reader = asyncio.create_task(read_on())
    for _ in range(turns):
        await asyncio.sleep(0)
    reader.cancel()
    await asyncio.wait([reader])
    assert reader.cancelled()
    assert await store.value("format") == str(FORMAT)


async def test_a_snapshot_holds_each_key_of_the_message_map_once(store):
    messages = {f"{family}:{number}": str(number) for family in ("shown", "copy") for number in range(600)}
    await commit(store, put=[(key, value, 600) for key, value in messages.items()])
    items = [item async for item in store.snapshot() if item.key not in ("format", "identity")]
    assert sorted((item.key, item.content) for item in items) == sorted(messages.items())
    assert all(0 < item.seconds_left <= 600 for item in items)


async def test_a_value_can_be_given_longer_to_live(store):
    await commit(store, put=("blob:1", "1", 60))
    await commit(store, expire=[("blob:1", 600), ("blob:missing", 600)])
    (kept,) = [item async for item in store.snapshot() if item.key.startswith("blob:")]
    assert 60 < kept.seconds_left <= 600
