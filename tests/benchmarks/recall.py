"""What `/resumen` and `/buscar` cost at a table with a long journal."""

import asyncio
import time
from statistics import median

from senescal._model.tables import own_table, place_id
from senescal._store import Transaction, keys
from senescal.adapter import Place
from tests.benchmarks.figures import row
from tests.benchmarks.growth import lengthen_journal
from tests.benchmarks.stalls import GOAL_SECONDS, OTHER, PROBE_GAP_SECONDS, longest_hold, play, roll
from tests.support.rig import ROLL, rig_on

SIZES = {"large": 100_000, "small": 10_000}
ROUNDS = 60


def rows(folder, redis):
    return asyncio.run(measure(redis))


async def measure(redis):
    async with rig_on(redis, "recall", "long") as long, rig_on(redis, "recall", "quiet") as quiet:
        await quiet.seat(OTHER)
        for table, entries in SIZES.items():
            await long.seat(table)
            await long.say(table, ROLL)
            await lengthen_journal(long, table, entries)
            # The recap then finds no entry of this channel's, and reads back as far as it ever does.
            await long.say(table, "/canal nuevo Otro")
            await forget_latest(long, table)
        return [await recap_row(long), *await search_rows(long, quiet)]


async def forget_latest(rig, room):
    key = keys.journal(own_table(place_id(rig.network, Place(room))))
    (last,) = await rig.store.entries(key, 1, newest_first=True)
    transaction = Transaction()
    transaction.erase(key, last.id)
    await rig.store.commit(transaction)


async def recap_row(rig):
    costs = {table: [] for table in SIZES}
    for _ in range(ROUNDS):
        for table in SIZES:
            began = time.perf_counter()
            await rig.say(table, "/resumen")
            costs[table].append(time.perf_counter() - began)
    large, small = (median(costs[table]) * 1000 for table in SIZES)
    beside = f"{small:.1f} ms, with 10,000"
    return row("`/resumen` with 100,000 entries", f"{large:.1f} ms", beside, large / small, at_most=1.2)


async def search_rows(long, quiet):
    usual = median([await roll(quiet, 0) for _ in range(30)])
    waits, holds, seconds = [], [], []
    # No entry holds the first word. All hold the second, and must be parsed to learn that this room may not see them.
    for word in ("sarcófago", "destreza"):
        began = time.perf_counter()
        searching = asyncio.create_task(play(long, "large", f"/buscar {word}"))
        watching = asyncio.create_task(longest_hold(searching))
        while not searching.done():
            waits.append(await roll(quiet, PROBE_GAP_SECONDS))
        await searching
        holds.append(await watching)
        seconds.append(f"{time.perf_counter() - began:.1f} s")
    title = f"`/buscar` in 100,000 entries ({' and '.join(seconds)}): longest"
    worst = {"delay to another table's reply, by the clock": max(waits) - usual, "hold of the loop, in CPU": max(holds)}
    return [
        row(f"{title} {name}", f"{value * 1000:.0f} ms", "100 ms", value / GOAL_SECONDS, at_most=1)
        for name, value in worst.items()
    ]
