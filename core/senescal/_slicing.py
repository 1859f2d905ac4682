"""Share the event loop: run long plain code in slices, and measure what holds the loop.

A worker thread would run operators' hooks in parallel, and would still delay the loop by taking the interpreter's lock
at each of its reads and writes. A greenlet stays on the loop's thread, and stops only where the code calls `give_way`.
"""

import asyncio
import sys
import time
import types
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from functools import partial
from traceback import walk_stack
from typing import Any, TypeVar, cast

from greenlet import getcurrent, greenlet

T = TypeVar("T")
SLICE_SECONDS = 0.01
REST_SECONDS = 0.003
"""A reply takes many turns of the loop, and would wait a slice at each if the rest were only one turn."""
RECHECK_SECONDS = 0.001


@dataclass
class Hold:
    """The longest that some work kept the loop to itself: by the clock, and that same stretch in CPU time."""

    seconds: float = 0
    cpu_seconds: float = 0
    read: int = 0
    """How many stored lines the work has gone through. While this grows, it is long and not stuck."""


class _Sliced(greenlet):
    def __init__(self, run: Callable[[], object], is_foreign: Callable[[str], bool]) -> None:
        super().__init__(run)
        self.gr_context = getcurrent().gr_context
        self.is_foreign = is_foreign
        self.due = 0.0
        self.left = SLICE_SECONDS


def give_way() -> None:
    """Let other tasks run if this one has used its slice. Outside `in_slices` it does nothing."""
    current = getcurrent()
    if not isinstance(current, _Sliced) or time.perf_counter() < current.due:
        return
    modules = {frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe())}
    if any(map(current.is_foreign, modules)):
        current.due = time.perf_counter() + RECHECK_SECONDS
        return
    _drive(asyncio.sleep(REST_SECONDS))
    current.due = time.perf_counter() + SLICE_SECONDS


@types.coroutine
def in_slices(work: Coroutine[Any, Any, T], hold: Hold, is_foreign: Callable[[str], bool]) -> Generator[Any, None, T]:
    """Await `work`, and raise `hold` to its longest stretch.

    It never pauses under a call from a module that `is_foreign`, which may hold a lock or be changing a global.
    """
    sliced = _Sliced(lambda: _drive(work), is_foreign)
    resume: Callable[[], Any] = sliced.switch
    while True:
        began, cpu_began = time.perf_counter(), time.thread_time()
        sliced.due = began + sliced.left
        try:
            answer = resume()
        finally:
            ended = time.perf_counter()
            sliced.left = sliced.due - ended
            if ended - began > hold.seconds:
                hold.seconds, hold.cpu_seconds = ended - began, time.thread_time() - cpu_began
        if sliced.dead:
            return cast("T", answer)
        try:
            yield answer
        except BaseException as error:  # a cancellation belongs where the work is waiting
            resume = partial(sliced.switch, error)
        else:
            resume = partial(sliced.switch, None)


def _drive(work: Coroutine[Any, Any, T]) -> T:
    """Await from plain code: whatever `work` waits for goes to `in_slices`, which hands it to the loop."""
    loop_side, error = cast("greenlet", getcurrent().parent), None
    while True:
        try:
            waited = work.send(None) if error is None else work.throw(error)
        except StopIteration as stop:
            return cast("T", stop.value)
        error = loop_side.switch(waited)
