"""What `/resumen`, `/buscar`, `/cronica` and an export cost at a table with a long journal."""

import asyncio
import gc
import sys
import time
from statistics import median

from senescal._cli.main import COLLECTOR_THRESHOLDS
from senescal._model.tables import own_table, place_id
from senescal._store import Transaction, keys
from senescal.adapter import Place
from tests.benchmarks.figures import row
from tests.benchmarks.growth import lengthen_journal
from tests.benchmarks.stalls import GOAL_SECONDS, OTHER, roll, watch
from tests.support.rig import ROLL, host, rig_on

SIZES = {"large": 100_000, "small": 10_000}
ROUNDS = 60
EXPORTED_ENTRIES = 30_000
"""About as many as fit in an export."""
# No entry holds the first word. All hold the second, and must be parsed to learn that this room may not see them.
LONG_READS = [
    ("large", "/buscar sarcófago"),
    ("large", "/buscar destreza"),
    ("exported", "/cronica"),
    ("exported", "/mesa exportar"),
]


def rows(folder, redis):
    gc.set_threshold(*COLLECTOR_THRESHOLDS)  # as the program does
    host()
    gc.freeze()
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
        await long.seat("exported")
        await long.say("exported", ROLL)
        await lengthen_journal(long, "exported", EXPORTED_ENTRIES)
        return [await recap_row(long), await notebook_row(long), await neighbour_row(long, quiet)]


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
    return row("`/recap` with 100,000 entries", f"{large:.1f} ms", beside, large / small, at_most=1.2)


async def notebook_row(rig):
    sizes, costs = {"city": 2000, "village": 200}, {"city": [], "village": []}
    for table, entries in sizes.items():
        await rig.seat(table)
        for number in range(entries):
            await rig.say(table, f"/quien Vecino {number}: Tiene un puesto en el mercado")
    for number in range(ROUNDS):
        for table in sizes:
            began = time.perf_counter()
            for line in (ROLL, "/fdv +1", f"/quien Vecino {number}: Debe dinero", f"/quien Vecino {number}"):
                await rig.say(table, line)
            costs[table].append((time.perf_counter() - began) / 4)
    large, small = (median(costs[table]) * 1000 for table in sizes)
    beside = f"{small:.1f} ms, with 200"
    return row("A command with 2,000 entries in the notebook", f"{large:.1f} ms", beside, large / small, at_most=1.2)


async def neighbour_row(long, quiet):
    usual = median([await roll(quiet, 0) for _ in range(30)])
    stalls = [await watch(long, quiet, room, line) for room, line in LONG_READS]
    print(*stalls, sep="\n", file=sys.stderr)
    delay = max(stalls).wait - usual
    title = "Searching 100,000 entries, or exporting 30,000: longest delay to another table's reply"
    return row(title, f"{delay * 1000:.0f} ms", "100 ms", delay / GOAL_SECONDS, at_most=1)
