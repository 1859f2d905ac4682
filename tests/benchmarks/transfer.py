"""The memory that it takes to move a table whose records, journal and chat all fill their quotas."""

import asyncio
import subprocess
import sys
import time

from senescal._engine.rooms.quotas import CHAT_BYTES, JOURNAL_BYTES, RECORDS_BYTES
from senescal._model.journal import ChatLine, Count
from senescal._model.records import encode
from senescal._model.tables import own_table, place_id
from senescal._store import Transaction, keys
from senescal.adapter import Place, Span
from tests.benchmarks.figures import row
from tests.support.rig import ROLL, rig_on
from tests.support.servers.bot import PROGRAM, environment

GOAL_MEGABYTES = 300
BATCH = 2000
# A child's peak starts at its parent's size, so a small process stands between.
MEASURING = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"


def rows(folder, redis):
    table_id, peaks = asyncio.run(fill(redis)), {}
    full, other = ({"SENESCAL_STORE": redis.url, "SENESCAL_STORE_TAG": tag} for tag in ("full", "other"))
    for name, settings, *arguments in (
        ("export from Redis", full, "table", "export", table_id, "mesa.json"),
        ("import into Redis", other, "table", "import", "mesa.json", "--yes"),
        ("import into SQLite", {}, "table", "import", "mesa.json", "--yes"),
        ("export from SQLite", {}, "table", "export", table_id, "again.json"),
        ("backup of Redis", other, "backup", "redis.backup"),
        ("backup of SQLite", {}, "backup", "sqlite.backup"),
        ("restore into Redis", other | {"SENESCAL_STORE_TAG": "third"}, "restore", "sqlite.backup"),
        ("restore into SQLite", {"SENESCAL_STORE": str(folder / "third.db")}, "restore", "redis.backup"),
    ):
        began, command = time.monotonic(), [sys.executable, "-c", MEASURING, PROGRAM, *arguments]
        done = subprocess.run(command, cwd=folder, env=environment(folder, settings), capture_output=True, text=True)
        assert "Error" not in done.stderr, done.stderr
        peaks[name] = int(done.stdout.split()[-1]) / 1024
        print(f"{name}: {peaks[name]:.0f} MB, {time.monotonic() - began:.0f} s", file=sys.stderr)
    size, worst = (folder / "mesa.json").stat().st_size / 2**20, max(peaks, key=peaks.get)
    title = f"Moving a table of {size:.0f} MB: most memory, in the {worst}"
    yield row(title, f"{peaks[worst]:.0f} MB", f"{GOAL_MEGABYTES} MB", peaks[worst] / GOAL_MEGABYTES, at_most=1)


async def fill(redis):
    async with rig_on(redis, "full") as rig:
        await rig.seat("full")
        await rig.say("full", ROLL)
        table_id = own_table(place_id(rig.network, Place("full")))
        (entry,) = await rig.store.entries(keys.journal(table_id), 1, newest_first=True)
        line = ChatLine(at=1, channel="", person="", name="ana", spans=[Span("La niebla sube del río. " * 12)]).dump()
        record, entries = f'1:{{"text":"{"x" * 4000}"}}', JOURNAL_BYTES.default // len(entry.value)
        logs = (
            (entries, lambda each, n: each.append(keys.journal(table_id), entry.value, f"{n + 100}-0")),
            (CHAT_BYTES.default // len(line), lambda each, n: each.set_field(keys.chat(table_id), f"{n:012x}", line)),
            (
                RECORDS_BYTES.default // len(record),
                lambda each, n: each.set_field(keys.table(table_id), f"a.B:{n}", record),
            ),
            (
                1,
                lambda each, _: each.set_field(
                    keys.table(table_id), "core.Count:", encode(Count(public=entries + 100))
                ),
            ),
        )
        for count, write in logs:
            for start in range(0, count, BATCH):
                transaction = Transaction()
                for number in range(start, min(start + BATCH, count)):
                    write(transaction, number)
                await rig.store.commit(transaction)
    return table_id
