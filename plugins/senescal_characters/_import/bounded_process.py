"""The process that `bounded.py` starts: it takes pickled jobs on its input, and answers on its output."""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Literal

Outcome = Literal["returned", "raised", "exceeded"]
IDLE_SECONDS = 60


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then ends this process
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    answers.write(b"!")
    while True:
        _end_in(IDLE_SECONDS)
        answers.flush()
        try:
            reader, arguments, seconds, megabytes = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        _end_in(seconds)
        gc.collect()
        _cap_memory(megabytes)
        answers.write(pickle.dumps(_outcome_of(reader, arguments)))


def _end_in(seconds: float) -> None:
    """This ends the process even inside C code, and even if the bot has been killed."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, exit=True, file=os.open(os.devnull, os.O_WRONLY))
    else:  # faulthandler's thread would use up much of the capped address space
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _outcome_of(reader: Callable[..., object], arguments: tuple[object, ...]) -> tuple[Outcome, object]:
    try:
        return "returned", reader(*arguments)
    except MemoryError:
        return "exceeded", None
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        return "raised", error


def _cap_memory(megabytes: int) -> None:
    """Allow this much more than the process has now, libraries included. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        import resource

        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        wanted, most = size + megabytes * 2**20, resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (wanted if most == resource.RLIM_INFINITY else min(wanted, most), most))


if __name__ == "__main__":
    serve()
