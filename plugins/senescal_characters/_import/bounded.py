"""Run a reader in a process of its own, with limits on its time and memory.

A thread can be neither stopped nor capped, and a small file can make a parser take any amount of both.
One process reads the files in turn. It starts with the first, and ends when none has come for a while.
"""

import asyncio
import atexit
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from senescal import phrase
from senescal_characters._import import bounded_process
from senescal_characters._import.reader.refusals import Unreadable

T = TypeVar("T")
MOST_SECONDS = 10
MOST_MEGABYTES = 100
REUSE_SECONDS = bounded_process.IDLE_SECONDS - 10
"""Short of the process's own wait, so that it is never given a file just as it ends."""


async def read_bounded(reader: Callable[..., T], *arguments: object) -> T:
    """Return or raise what `reader` does. It, its arguments and its result must all be picklable."""
    job = pickle.dumps((reader, arguments, MOST_SECONDS, MOST_MEGABYTES))
    outcome, value = await asyncio.get_running_loop().run_in_executor(_THREAD, _PROCESS.run, job)
    if outcome == "exceeded":
        raise Unreadable(phrase("import-too-costly", seconds=MOST_SECONDS, megabytes=MOST_MEGABYTES))
    if outcome == "raised":
        raise value
    result: T = value
    return result


class _Process:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._used_at = 0.0

    def run(self, job: bytes) -> tuple[bounded_process.Outcome, Any]:
        child = self._child
        if not child or child.poll() is not None or time.monotonic() - self._used_at > REUSE_SECONDS:
            child = self._start()
        assert child.stdin
        assert child.stdout
        child.stdin.write(job)
        child.stdin.flush()
        try:
            outcome, value = pickle.load(child.stdout)
        except (EOFError, pickle.UnpicklingError):  # it ran out of time, or the file crashed it
            outcome, value = "exceeded", None
        self._used_at = time.monotonic()
        if outcome == "exceeded":
            self.stop()
        return outcome, value

    def _start(self) -> subprocess.Popen[bytes]:
        self.stop()
        # It handles strangers' files, so it is not given the bot's settings, which hold its tokens.
        environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("SENESCAL_")}
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        command = [sys.executable, "-P", bounded_process.__file__]
        self._child = child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        if not (child.stdout and child.stdout.read(1)):
            raise RuntimeError("the process that reads sheets did not start")
        return child

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


_PROCESS = _Process()
_THREAD = ThreadPoolExecutor(1, "sheets")
atexit.register(_PROCESS.stop)
