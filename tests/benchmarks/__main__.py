"""Print the table of figures, or only the rows of the modules that are named."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.servers.redis_server import RedisServer

MEASURES = ("many_tables", "latency", "growth", "recall", "memory", "crowding", "limited_fight", "stalls", "transfer")

print("| Measure | Senescal | Beside | Ratio | Goal | |\n|---|---|---|---|---|---|")
for name in sys.argv[1:] or MEASURES:
    with TemporaryDirectory() as folder, RedisServer(Path(folder) / "redis") as redis:
        for row in import_module(f"tests.benchmarks.{name}").rows(Path(folder), redis):
            print(row, flush=True)
