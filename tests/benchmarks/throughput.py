"""Commands a second at many tables, beside the least that any durable bot must do."""

import asyncio
import time
from statistics import median

from redis.asyncio import BlockingConnectionPool, Redis

from senescal._cli.run import spare_the_collector
from tests.benchmarks.figures import row
from tests.support.rig import ROLL, rig_on

TABLES = [f"table{number}" for number in range(64)]
LOOK_UP = "/idioma"
EACH = 10
ROUNDS = 9
COMMIT = """
if redis.call('HGET', KEYS[1], 'version') ~= ARGV[1] then return 0 end
return redis.call('HSET', KEYS[1], 'version', ARGV[1] + 1, 'document', ARGV[2]) + 1
"""


def rows(folder, redis):
    spare_the_collector()  # as `senescal run` does, and for both sides
    ours, least, bare = asyncio.run(measure(redis))
    title = f"Commands a second, {len(TABLES)} tables"
    yield row(title, f"{ours:,.0f}", f"{bare:,.0f}, a bare read and commit", ours / bare, at_least=0.4)
    title = f"The same with `{LOOK_UP}`, which changes nothing"
    yield f"| {title} | {least:,.0f} | {bare:,.0f} | {least / bare:.2f} | none | |"


async def measure(redis):
    pool = BlockingConnectionPool.from_url(redis.url, max_connections=len(TABLES))
    async with rig_on(redis, "throughput") as rig, Redis.from_pool(pool) as client:
        for table in TABLES:
            await rig.seat(table)
            await client.hset(table, mapping={"version": 0, "document": "x" * 2048})
        rates = [(await our_round(rig), await our_round(rig, LOOK_UP), await bare_round(client)) for _ in range(ROUNDS)]
    return map(median, zip(*rates, strict=True))


async def our_round(rig, line=ROLL):
    await asyncio.gather(*(rig.say(table, "/trama") for table in TABLES))
    batches = [[rig.said(table, line) for table in TABLES] for _ in range(EACH)]
    began = time.perf_counter()
    for batch in batches:
        await rig.station.intake.receive(batch)
        assert len(await rig.finish()) == len(TABLES)
    return EACH * len(TABLES) / (time.perf_counter() - began)


async def bare_round(client):
    commit = client.register_script(COMMIT)

    async def play(table):
        for _ in range(EACH):
            stored = await client.hgetall(table)
            assert await commit([table], [stored[b"version"], stored[b"document"]])

    began = time.perf_counter()
    await asyncio.gather(*map(play, TABLES))
    return EACH * len(TABLES) / (time.perf_counter() - began)
