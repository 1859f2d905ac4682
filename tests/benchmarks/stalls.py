"""How long one table can keep another waiting: every installed command, at its worst, on a full table."""

import asyncio
import gc
import sys
import time
from itertools import count, cycle
from statistics import median
from typing import NamedTuple

from senescal._cli.main import COLLECTOR_THRESHOLDS
from senescal._engine.commands.invocation import COMMAND_LENGTH
from senescal._model.tables import own_table, place_id
from senescal._store import Transaction, keys
from senescal.adapter import Place
from senescal_characters._roster import CHARACTERS
from senescal_combat._hooks import COMBATANTS
from tests.benchmarks.figures import row
from tests.support.rig import SHEET, host, rig_on

GOAL_SECONDS = 0.1
PROBE_GAP_SECONDS = 0.005
FULL, EMPTY, OTHER = "full", "empty", "other"


def filled(pieces, start=""):
    """As many pieces as a command may hold."""
    for piece in pieces:
        if len(start + piece) >= COMMAND_LENGTH.default:
            return start
        start += piece
    return start


# The full table has the groups `gs`, who stand by, and `fs`, who are fighting.
LONG_SHEET = filled(cycle("ñ"), f"{SHEET}, " + "".join(f"Arte {a}{b} 1, " for a in "bcdfg" for b in "aeiou") + "Notas ")
# The second is short enough to be read again in other ways when it is refused.
FOR_EVERY_COMMAND = [
    "gs",
    "de la a " * 35 + "gs zq",
    filled(cycle(["gs,"])),
    filled(cycle(["fuerza+"])) + "1",
    filled(cycle(["ñ\n", "zq "])),
]
SPECIFIC = [
    (EMPTY, f"/pnj {CHARACTERS.default - 1} G"),
    (EMPTY, f"/pnj {CHARACTERS.default - 1} G: {LONG_SHEET[:-20]}"),
    (FULL, "/pedir gs coraje"),
    (FULL, "/px gs +1"),
    (FULL, "/trama " + filled(f"G {number}," for number in count(1))[:2000]),
    (FULL, "/retirar fs"),
    (FULL, "/retirar " + filled(cycle(["fs "]))),
    (FULL, "/combate fin"),
    (FULL, "/noche forzar"),
    (FULL, "/combate fin\n/interludio 100 años"),
    (FULL, "/combate fin\n/noche +100 saciados"),
    (FULL, "/tirar fuerza + pelea\n" * 20),
    (FULL, "/px gs +1\n" * 20),
    (FULL, "/historial 999"),
    (FULL, "/ficha imagen G 1"),
    (FULL, "/dados " + filled(cycle(["100d100+"])) + "1"),
    (FULL, "/tirar 100 # " + filled(cycle(["||a|| b "]))[:-20]),
]


class Stall(NamedTuple):
    wait: float
    """The other table's slowest reply, by the clock."""
    hold: float
    """The longest turn of the loop, in CPU time."""
    line: str


def worst_lines():
    """Each command alone, its first example with the last word repeated, and the texts that any command may get."""
    for command in dict.fromkeys(host().commands.at().values()):
        if not command.hidden:
            examples = [each.partition(" ")[2] for each in command.examples if " " in each]
            stretched = [filled(cycle([f" {each.split()[-1]}"]), each) for each in examples[:1]]
            for text in ["", *examples[:2], *stretched, *FOR_EVERY_COMMAND]:
                yield FULL, f"/{command.names[0]} {text}"
    yield from SPECIFIC


def rows(folder, redis):
    gc.set_threshold(*COLLECTOR_THRESHOLDS)  # as the program does
    host()
    gc.freeze()
    usual, stalls = asyncio.run(measure(redis))
    for each in sorted(stalls, key=lambda each: -each.hold)[:5] + sorted(stalls)[:-6:-1]:
        print(f"wait {each.wait:.3f} s, CPU {each.hold:.3f} s: {each.line[:40]!r}", file=sys.stderr)
    delay, hold = max(stalls).wait - usual, max(each.hold for each in stalls)
    late = sum(each.wait - usual > GOAL_SECONDS for each in stalls)
    print(f"{late} of {len(stalls)} inputs missed the goal by the clock", file=sys.stderr)
    for title, seconds in (("delay to another table's reply, by the clock", delay), ("hold of the loop, in CPU", hold)):
        measure_name = f"{len(stalls)} worst inputs on a full table: longest {title}"
        yield row(measure_name, f"{seconds * 1000:.0f} ms", "100 ms", seconds / GOAL_SECONDS, at_most=1)


async def measure(redis):
    async with rig_on(redis, "stalls", "greedy") as greedy, rig_on(redis, "stalls", "quiet") as quiet:
        await quiet.seat(OTHER)
        await greedy.seat(EMPTY)
        await greedy.seat(FULL)
        await greedy.say(FULL, f"/pnj {CHARACTERS.default - COMBATANTS.default - 1} G: {LONG_SHEET[:-20]}")
        await greedy.say(FULL, f"/pnj {COMBATANTS.default - 1} F: {SHEET}")
        await greedy.say(FULL, "/ficha nueva Guardia")
        await greedy.say(FULL, "/combate Yodok, fs")
        usual = median([await roll(quiet, 0) for _ in range(30)])
        return usual, [await stall(greedy, quiet, room, line) for room, line in worst_lines()]


async def roll(rig, gap):
    """From when the roll was due, since a held loop makes it start late too."""
    due = time.perf_counter() + gap
    await asyncio.sleep(gap)
    await rig.say(OTHER, "/t 8 7")
    return time.perf_counter() - due


async def stall(greedy, quiet, room, line):
    key = keys.table(own_table(place_id(greedy.network, Place(room))))
    before = dict((await greedy.engine.documents.get(key)).fields)
    watched = await watch(greedy, quiet, room, line)
    await restore(greedy, key, before)
    return watched


async def watch(greedy, quiet, room, line):
    playing = asyncio.create_task(play(greedy, room, line))
    watching = asyncio.create_task(longest_hold(playing))
    waits = [await roll(quiet, 0)]
    while not playing.done():
        waits.append(await roll(quiet, PROBE_GAP_SECONDS))
    await playing
    return Stall(max(waits), await watching, line)


async def play(rig, room, line):
    await asyncio.sleep(0)  # so that the watch has begun
    await rig.runner.intake.receive([rig.said(room, line)])
    await rig.runner.intake.workers.idle()
    await rig.runner.courier.workers.idle()
    replies, rig.adapter.delivered = rig.adapter.delivered, []
    assert replies, line[:40]
    assert not [each for each in replies if each.text.startswith("⚠")], line[:40]


async def longest_hold(playing):
    longest = 0
    while not playing.done():
        began = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - began)
    return longest


async def restore(rig, key, before):
    """Every line meets the same table. The journal stays, so its counter does too."""
    document, transaction = await rig.engine.documents.get(key), Transaction()
    names = [name for name in before | document.fields if not name.startswith(("@", "core.Count"))]
    changes = document.stamp(
        {name: before.get(name) for name in names if before.get(name) != document.fields.get(name)}
    )
    for name, value in changes.items():
        transaction.set_field(key, name, value)
    await rig.store.commit(transaction)
    document.apply(changes)
