"""Any reader is held to the limits on time and memory, and the next file is read as usual."""

import asyncio
import os
import re

import pytest

from senescal_characters._import import bounded
from senescal_characters._import.bounded import read_bounded
from senescal_characters._import.reader.refusals import Unreadable


async def test_a_reader_that_takes_too_much_memory_or_crashes_is_refused():
    for job in ((bytearray, 300 * 2**20), (os._exit, 9)):
        with pytest.raises(Unreadable, match="import-too-costly"):
            await read_bounded(*job)
    assert await read_bounded(len, "sheet") == 5


async def test_a_reader_that_never_ends_is_stopped_while_the_loop_goes_on(monkeypatch):
    first = await read_bounded(os.getpid)
    monkeypatch.setattr(bounded, "MOST_SECONDS", 0.3)
    endless = asyncio.create_task(read_bounded(re.match, "(a+)+b", "a" * 100))
    await asyncio.sleep(0)
    assert not endless.done()
    with pytest.raises(Unreadable, match="import-too-costly"):
        await endless
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


async def test_a_readers_own_fault_is_no_refusal():
    with pytest.raises(ValueError, match="invalid literal"):
        await read_bounded(int, "three")
