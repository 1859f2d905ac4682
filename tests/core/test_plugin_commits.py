"""Timers and reruns: what a plugin does happens once."""

import sys
from types import SimpleNamespace

import pytest
from structlog.testing import capture_logs

from senescal._engine.attempt import Request
from senescal._engine.engine import Engine
from senescal._model.tables import own_table, place_id
from senescal._protocol.arrivals import Place
from senescal._store import keys
from tests.support.dropins import drop_in, running, stored

CANDLE = """
class Candles(Record):
    out: int = 0

@command("vela")
def light(ctx):
    ctx.set_timer("candle", int(ctx.text) if ctx.text else None, "/apagar")
    return "Hecho."

@command("apagar", hidden=True)
def put_out(ctx):
    ctx.state(Candles).out += 1
    return ["Se apaga la vela ", ctx.state(Candles).out, " de ", ctx.person.name]
"""
OUT = "Se apaga la vela 1 de ana"


@pytest.fixture
def folder(tmp_path):
    return drop_in(tmp_path, candle=CANDLE)


@pytest.fixture
def bot(folder):
    with running(folder) as bot:
        bot.say("ana", "/vela 1000")
        yield bot


def test_a_timer_fires_once_as_whoever_set_it(bot):
    assert [bot.wait(seconds).text for seconds in (500, 600, 5000)] == ["", OUT, ""]


def test_nobody_types_a_hidden_command(bot):
    assert not bot.say("ana", "/apagar").ok
    assert stored(bot) == {}


def test_a_timer_is_replaced_by_name(bot):
    bot.say("ana", "/vela 3000")
    assert [bot.wait(2000).text for _ in range(3)] == ["", OUT, ""]


def test_a_timer_is_cancelled(bot):
    bot.say("ana", "/vela")
    assert not bot.wait(5000).messages


def test_one_that_fell_due_while_the_bot_was_down_fires_once(folder):
    with running(folder) as bot:
        bot.say("ana", "/vela 1000")
    for expected in (OUT, ""):
        with running(folder) as bot:
            assert bot.wait(10**6).text == expected


@pytest.mark.parametrize("line", ["/vela", "/vela 9000"])
def test_undo_brings_a_timer_back(bot, line):
    bot.say("ana", line)
    assert bot.say("ana", "/deshacer").ok
    assert [bot.wait(seconds).text for seconds in (1100, 9000)] == [OUT, ""]


def test_undo_takes_a_timer_away(bot):
    assert bot.say("ana", "/deshacer").ok
    assert not bot.wait(5000).messages


def test_what_a_timer_did_stays_undone(bot):
    assert bot.wait(2000).text == OUT
    assert bot.say("marta", "/deshacer").ok
    assert not bot.wait(2000).messages
    assert stored(bot) == {}


def test_a_timer_that_fails_is_not_tried_again(tmp_path):
    with running(drop_in(tmp_path, candle=CANDLE.replace("+= 1", "/= 0"))) as bot:
        bot.say("ana", "/vela 1000")
        assert bot.wait(2000).text.startswith("⏰")
        assert not bot.wait(2000).messages


RACE = """
class Purse(Record):
    coins: int = 1

runs, meanwhile = [], []

@command("moneda")
async def spend(ctx):
    purse = ctx.state(Purse)
    runs.append(purse.coins)
    while meanwhile:
        await meanwhile.pop()()
    if not purse.coins:
        raise Refusal("No quedan monedas.")
    purse.coins -= 1
    return ["Quedan ", purse.coins]
"""


@pytest.mark.parametrize(("coins", "answer", "left"), [(5, "Quedan 4", 4), (0, "⛔ No quedan monedas.", 0)])
def test_a_handler_is_rerun_on_what_another_process_committed(tmp_path, coins, answer, left):
    with running(drop_in(tmp_path, purse=RACE)) as bot:
        engine = bot._engine
        plugin = engine.host.commands.at()["moneda"].handler.__globals__

        async def change(attempt, failure):
            records = await attempt.draft(keys.table(own_table(place_id("console", Place("main")))))
            records.get(plugin["Purse"]).coins = coins

        other = Engine(engine.settings, engine.host, engine.store)
        plugin["meanwhile"].append(lambda: other.commit(change, Request("other", bot._adapter), lambda _: None))
        assert bot.say("ana", "/moneda").text == answer
        assert plugin["runs"] == [1, coins]
        assert stored(bot) == {"purse.Purse:": f'1:{{"coins":{left}}}'}


def test_a_quick_handler_is_not_taken_for_a_slow_one_when_the_loop_is_busy(tmp_path, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("senescal._engine.commands.invocation.time", clock)
    source = """
        others = []

        async def quick(ctx):
            await ctx.run("/tirar 3")

        @command("rapido")
        def start(ctx):
            asyncio.get_running_loop().call_soon(others[0])
            others.append(ctx._attempt)
            return quick(ctx)
    """
    with running(drop_in(tmp_path, quick=source)) as bot:
        others = sys.modules["senescal_dropin_quick"].others
        others.append(lambda: setattr(clock, "now", 60))
        assert bot.say("marta", "/rapido").ok
    assert (clock.now, others[1].slow) == (60, False)


@pytest.mark.parametrize(("seconds", "runs", "answer"), [(0.06, 4, "⛔ La mesa no ha parado"), (0, 7, "Hecho")])
def test_only_a_slow_handler_is_given_up_at_a_table_that_keeps_changing(tmp_path, monkeypatch, seconds, runs, answer):
    source = """
        class Tally(Record):
            count: int = 0

        runs, meanwhile = [], []

        @command("lento")
        async def slow(ctx):
            runs.append(1)
            await asyncio.sleep(float(ctx.text))
            if meanwhile:
                await meanwhile.pop()()
            ctx.state(Tally, "own").count += 1
            return "Hecho"
    """
    if not seconds:  # so that a busy machine cannot make it slow
        monkeypatch.setattr("senescal._engine.commands.invocation.SLOW_SECONDS", 60)
    with running(drop_in(tmp_path, slow=source)) as bot, capture_logs() as logs:
        plugin, engine = vars(sys.modules["senescal_dropin_slow"]), bot._engine

        async def change(attempt, failure):
            records = await attempt.draft(keys.table(own_table(place_id("console", Place("main")))))
            records.get(plugin["Tally"]).count += 1

        other = Engine(engine.settings, engine.host, engine.store)
        plugin["meanwhile"] += [lambda: other.commit(change, Request("other", bot._adapter), lambda _: None)] * 6
        assert bot.say("marta", f"/lento {seconds}").text.startswith(answer)
    assert len(plugin["runs"]) == runs
    advised = [(each["plugin"], each["command"]) for each in logs if "start a job" in each["event"]]
    assert advised == [("slow", "lento")] * bool(seconds)


def test_any_kind_of_string_is_its_characters(tmp_path):
    source = """
        from enum import Enum
        class Vote(str, Enum): YES = "sí"
        class Markup(str):
            def __radd__(self, other): return "escaped"
        @command("votar")
        def vote(ctx): return ["<", Markup("b"), bold(Markup("c")), link(Vote.YES, Markup("https://example.org"))]
    """
    with running(drop_in(tmp_path, voting=source)) as bot:
        assert bot.say("ana", "/votar").text == "<bcsí"
