"""A thousand tables that use all of Telegram's allowance between them, beside the same commands on an idle bot."""

import sys
import time
from itertools import cycle, islice

from tests.benchmarks.figures import p95, row
from tests.benchmarks.latency import UNLIMITED
from tests.benchmarks.memory import megabytes
from tests.support.installation import Installation
from tests.support.rig import ROLL, SHEET
from tests.support.servers.synapse import Synapse

TABLES, AT_ONCE = 1000, 50
MESSAGES_A_SECOND = 30
IDLE_GAP_SECONDS = 0.15
SETTING_UP = ["/narrador", f"/ficha nueva Yodok: {SHEET}", f"/pnj Guardia: {SHEET}", "/escena El patio"]
MIX = {
    ROLL: 1,
    "/estado": 1,
    "/t 8 7": 1,
    "/sangre -1": 1,
    "/t astucia + sigilo contra Guardia astucia": 1,
    "/ficha": 1,
    "/pedir Yodok astucia + sigilo": 1,
    "/efecto Yodok Niebla: -1 dados": 1,
    "/resumen": 1,
    "/daño Guardia 1 contundente": 1,
    "/combate Yodok, Guardia": 3,
}
"""Each with the paced calls that it causes. A fight sends its tracker, and pins it."""
PACED = ("sendMessage", "sendPhoto", "pinChatMessage")


def rows(folder, redis):
    with Synapse(folder / "synapse") as synapse, Installation(folder / "bot", synapse, redis, UNLIMITED) as site:
        site.room().ask("!t 3", "3 dados")
        api, seats = site.api, seat(site.api, TABLES + 21 * len(MIX))
        site.bot.settings |= {"SENESCAL_TELEGRAM__PACE": "true", "SENESCAL_LEASE_SECONDS": "10"}
        site.restart()
        api.limits.enabled = True
        play(api, seats, cycle(["/t 3"]), lambda _: 1 / MESSAGES_A_SECOND)
        # The first use of each command also reads its words, so that round is left out.
        idle = play(api, seats[TABLES:], cycle(MIX), lambda _: IDLE_GAP_SECONDS)[0][len(MIX) :]
        busy, rate = play(api, seats[:TABLES], cycle(MIX), lambda line: MIX[line] / MESSAGES_A_SECOND)
        size = megabytes(site.bot)
    for place, line in enumerate(MIX):
        waits = f"{p95(idle[place :: len(MIX)]) * 1000:.0f} ms idle, {p95(busy[place :: len(MIX)]) * 1000:.0f} ms busy"
        print(f"{line}: {waits}", file=sys.stderr)
    print(f"{api.limits.refusals} sends were refused for their rate", file=sys.stderr)
    title = f"{TABLES:,} tables at {rate:.1f} calls a second: p95 of a reply (and under 200 MB)"
    ours, beside = f"{p95(busy) * 1000:.0f} ms, in {size:.0f} MB", f"{p95(idle) * 1000:.0f} ms, when idle"
    yield row(title, ours, beside, p95(busy) / p95(idle), at_most=2, also=size < 200)


def seat(api, tables):
    seats = [(api.group("Mesa", user := api.user("Ana")), user) for _ in range(tables)]
    for start in range(0, tables, AT_ONCE):
        for group, user in seats[start : start + AT_ONCE]:
            for line in SETTING_UP:
                api.say(group, user, line)
        for group, _ in seats[start : start + AT_ONCE]:
            api.wait_for_message(group, "El patio", timeout=120)
    return seats


def play(api, seats, lines, gap_after):
    """One command at each table. Returns the wait for each one's first reply, and the calls a second."""
    asked, sent_before = [], sum(api.calls[each] for each in PACED)
    began = due = time.monotonic()
    for (group, user), line in zip(seats, islice(lines, len(seats)), strict=True):
        time.sleep(max(due - time.monotonic(), 0))
        asked.append((group, api.say(group, user, line)))
        due += gap_after(line)
    rate = (sum(api.calls[each] for each in PACED) - sent_before) / (time.monotonic() - began)
    time.sleep(2)
    replies = [(api.wait_for_message(group, after=question), question) for group, question in asked]
    assert not {reply.text for reply, _ in replies if reply.text[0] in "⛔⚠"}
    return [reply.arrived - question.arrived for reply, question in replies], rate
