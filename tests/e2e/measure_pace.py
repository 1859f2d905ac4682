"""Times the bridge under each network's real limits: python -m tests.e2e.measure_pace"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.installation import Installation
from tests.support.seats import link
from tests.support.servers.redis_server import RedisServer
from tests.support.servers.synapse import Synapse


def burst_to_telegram(folder, redis):
    with Synapse(folder / "synapse") as synapse, Installation(folder / "bot", synapse, redis, paced=True) as site:
        table = site.table()
        time.sleep(15)  # until the group's allowance is whole again
        began = time.monotonic()
        table.beto.say("línea 0")
        first = table.marta.sees("línea 0")
        for number in range(1, 200):
            table.beto.say(f"línea {number}")
        typed = time.monotonic() - began
        last = table.marta.sees("línea 199")
        print(
            f"200 lines from Matrix, sent over {typed:.1f} s: {len(table.marta.shown())} Telegram messages, "
            f"the first after {first.arrived - began:.2f} s and the last after {last.arrived - began:.1f} s; "
            f"{site.api.limits.refusals} refused"
        )


def turns_on_synapse(folder, redis):
    with (
        Synapse(folder / "synapse", rate_limited=True) as synapse,
        Installation(folder / "bot", synapse, redis) as site,
    ):
        marta, rooms = site.group(), [site.room(name, name) for name in "ABC"]
        marta.ask("/narrador", "narra en esta mesa")
        for room in rooms:
            link(marta, room)
        for room in rooms:
            room.sees("C se sienta")
            room.forget()
        began = time.monotonic()
        for number in range(120):
            marta.say(f"línea {number}")
            time.sleep(0.25)
        for room in rooms:
            room.sees("línea 119")
        arrivals = sorted((message.arrived - began, room.name) for room in rooms for message in room.shown())
        order = " ".join(name for _, name in arrivals)
        print(f"120 lines over 30 s to three Matrix rooms: served {order}, the last after {arrivals[-1][0]:.0f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, RedisServer(Path(folder) / "redis") as server:
        for measure in (burst_to_telegram, turns_on_synapse):
            measure(Path(folder) / measure.__name__, server)
