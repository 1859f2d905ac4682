"""A long command lets other tables play, and one that cannot is named."""

import asyncio
import secrets

import pytest
from structlog.testing import capture_logs

from senescal import _slicing
from senescal._delivery import dispatcher
from senescal._operations.monitor import Monitor
from senescal._slicing import Hold, give_way, in_slices
from tests.support.rig import rig_on


@pytest.fixture(autouse=True)
def every_slice_is_used_up(monkeypatch):
    for name in ("SLICE_SECONDS", "REST_SECONDS", "RECHECK_SECONDS"):
        monkeypatch.setattr(_slicing, name, 0)


@pytest.fixture
async def rig(redis_server):
    async with rig_on(redis_server, secrets.token_hex(4)) as rig:
        await rig.say("room", "/narrador")
        yield rig


@pytest.mark.parametrize(("foreign", "order"), [("", "ababab"), (__name__, "aaabbb")])
async def test_plain_code_takes_turns_unless_an_operators_plugin_called_it(foreign, order):
    steps = []

    async def work(letter):
        for _ in range(3):
            steps.append(letter)
            give_way()
        return letter

    async def sliced(letter):
        return await in_slices(work(letter), Hold(), foreign.__eq__)

    assert await asyncio.gather(sliced("a"), sliced("b")) == ["a", "b"]
    assert "".join(steps) == order


async def test_paused_work_can_be_cancelled():
    ended = []

    async def endless():
        try:
            while True:
                give_way()
        finally:
            ended.append(True)

    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await in_slices(endless(), Hold(), "".__eq__)
    assert ended


@pytest.mark.parametrize("line", ["/pnj 99 Rata", "/combate gs"], ids=["async", "plain"])
async def test_another_table_is_answered_during_a_long_command(rig, line):
    await rig.say("room", "/pnj 99 G")
    committed = []
    rig.dispatcher.observers.append(lambda attempt, _: committed.append(attempt.request.line))
    await rig.runner.intake.receive([rig.said("room", line), rig.said("other", "/t 1")])
    await rig.finish()
    assert committed == ["/t 1", line]


async def test_a_command_that_holds_the_loop_is_logged_and_counted(rig, monkeypatch):
    monitor = Monitor(rig.dispatcher, [rig.runner])
    with capture_logs() as logs:
        for line, allowed in (("/dados 1d6", 3600), ("/t 1", 0)):
            monkeypatch.setattr(dispatcher, "LONG_HOLD_SECONDS", allowed)
            await rig.say("room", line)
    assert [each["command"] for each in logs if "cpu_ms" in each] == ["tirar"]
    counted = [line for line in (await monitor.metrics()).decode().splitlines() if line.startswith("senescal_stalls_t")]
    assert counted == ['senescal_stalls_total{command="tirar"} 1.0']
