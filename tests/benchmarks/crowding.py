"""How long a result waits for its turn in a Telegram group while a linked room chats."""

import random
import time

from tests.benchmarks.figures import p95, row
from tests.support.installation import Installation
from tests.support.servers.synapse import Synapse

SECONDS = 150
FORCED_GAP = 60 / 20


def rows(folder, redis):
    chance, asked = random.Random(1), []
    with Synapse(folder / "synapse") as synapse, Installation(folder / "bot", synapse, redis, paced=True) as site:
        table = site.table()
        began = time.monotonic()
        for second in range(SECONDS):
            time.sleep(max(began + second - time.monotonic(), 0))
            table.beto.say(f"línea {second}")
            if second > 15 and second % 3 == 0:
                time.sleep(chance.random() * 0.9)
                asked.append((f"tirada {second}.", table.marta.say(f"/t 8 7 # tirada {second}.")))
        waits = [table.marta.sees(mark).arrived - question.arrived for mark, question in asked]
        assert not site.api.limits.refusals
    title = "p95 wait of a result, while a linked room chats"
    yield row(title, f"{p95(waits):.1f} s", "3 s, Telegram's forced gap", p95(waits) / FORCED_GAP, at_most=1.5)
