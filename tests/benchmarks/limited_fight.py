"""A fight in an encrypted room, with Synapse's default rate limit and its burst used up."""

import time

from tests.benchmarks.figures import p95, row
from tests.support.installation import Installation
from tests.support.servers.synapse import Synapse

COMMANDS = 12
GAP = 10
TOUGH = "Fuerza 1, Destreza 5, Pelea 5, Resistencia 10, Fortaleza 10, FdV 9, Humanidad 7"


def rows(folder, redis):
    with (
        Synapse(folder / "synapse", rate_limited=True) as synapse,
        Installation(folder / "bot", synapse, redis) as site,
    ):
        table = start_fight(site)
        marta, beto = table.marta, table.beto
        # Willpower makes each attack hit, so that a defence is always asked for.
        script = [(marta, "/atacar Arnaut fdv"), (beto, "!take"), (beto, "!atacar Yodok fdv"), (marta, "/take")]
        began, asked = time.monotonic() + GAP, []
        for step in range(COMMANDS):
            time.sleep(max(began + step * GAP - time.monotonic(), 0))
            seat, command = script[step % len(script)]
            asked.append((f"paso {step}.", time.monotonic()))
            seat.say(f"{command} # paso {step}.")
        time.sleep(GAP)
        results = [(beto.sees(mark), at) for mark, at in asked]
        sent = [each for each in beto.shown() if each.arrived > began]
        latest = f"⚔️ Turno {COMMANDS // len(script) + 1},"
        beto.until(lambda: any(latest in each.body for each in beto.player.messages(beto.room)), "the tracker")
        drained = time.monotonic() - asked[-1][1]
    waits = [result.arrived - at for result, at in results]
    title = "A fight at Synapse's default limit"
    yield row(f"{title}: messages", len(sent), f"{COMMANDS} steps, and the extras", len(sent) / COMMANDS, at_most=2)
    yield row(f"{title}: p95 wait of a result", f"{p95(waits):.1f} s", "5 s, the forced gap", p95(waits) / 5, at_most=1)
    yield row(f"{title}: last command to nothing waiting", f"{drained:.0f} s", "30 s", drained / 30, at_most=1)


def start_fight(site):
    table = site.table()
    table.marta.ask(f"/ficha nueva Yodok: {TOUGH}", "Yodok (12")
    table.beto.say(f"!ficha nueva Arnaut: {TOUGH}")
    table.marta.sees("Arnaut (12")
    table.marta.ask("/combate Yodok, Arnaut", "¡Combate!")
    for name, value in (("Yodok", 30), ("Arnaut", 25)):
        table.marta.ask(f"/iniciativa {name} {value}", f"{name}: iniciativa {value}")
    # Chat spends what is left of the burst, until a line has to wait.
    while True:
        asked = time.monotonic()
        table.beto.catch_up(table.marta)
        if time.monotonic() - asked > 2:
            return table
