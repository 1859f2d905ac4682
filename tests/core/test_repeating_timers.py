"""Timers that repeat go by the table's clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from senescal._model.timers import next_time
from senescal._text.typed import time_zone_named
from senescal.testing import Table
from tests.support.dropins import drop_in

HOUR, WEEK = 3600, 7 * 24 * 3600
BELLS = """
class Bell(Record):
    rung: int = 0

@command("cita")
def plan(ctx):
    when, _, line = ctx.text.partition("|")
    ctx.repeat("cita", when, line) if when else ctx.set_timer("cita", 5 if line else None, line)
    return "Anotado"

@command("campana", hidden=True)
def ring(ctx):
    if ctx.text:
        raise Refusal("Sin badajo")
    ctx.state(Bell).rung += 1
    return f"Toque {ctx.state(Bell).rung}"
"""


@pytest.fixture
def table(tmp_path):
    """Its clock starts on a Friday at 08:00 UTC, in winter."""
    with Table(plugin_dir=drop_in(tmp_path, bells=BELLS)) as table:
        yield table


def test_it_rings_each_friday_at_nine_in_the_table_s_zone(table):
    marta = table.seat("marta", narrator=True)
    marta.say("/cita 0 21 * * fri|/campana")
    assert "Europe/Madrid: son las 09:00" in marta.say("/zona madrid").text
    assert not table.wait(12 * HOUR - 60).messages
    assert table.wait(60).text == "Toque 1"
    assert not table.wait(WEEK - 60).messages
    assert table.wait(60).text == "Toque 2"
    marta.say("/deshacer")
    assert table.wait(3 * WEEK).text == "Toque 2"  # and once, for all the times that it missed
    assert not table.wait(HOUR).messages
    marta.say("/cita")
    assert not table.wait(WEEK).messages


def test_a_refusal_does_not_end_it(table):
    table.seat("ana").say("/cita 0 21 * * fri|campana rota")
    assert [table.wait(WEEK).text for _ in range(2)] == ["⏰ Sin badajo"] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("|/campanas", "'/campanas' is none"),
        ("0 21 * * fri|", "needs a command"),
        ("viernes 21:00|/campana", "needs a minute"),
        ("0 25 * * fri|/campana", "Bad hour"),
        ("0 0 30 2 *|/campana", "not a schedule"),
    ],
)
def test_a_timer_that_could_never_run_is_an_error_when_it_is_set(table, line, cause):
    with pytest.raises(ValueError, match=cause):
        table.seat("ana").say(f"/cita {line}")


def test_the_hour_holds_when_the_clocks_change():
    madrid = ZoneInfo("Europe/Madrid")
    winter = datetime(2027, 3, 26, 21, tzinfo=madrid).timestamp()
    assert next_time("0 21 * * fri", winter, madrid) - winter == WEEK - HOUR


def test_a_zone_is_found_by_its_city_and_only_a_narrador_sets_it(table):
    assert time_zone_named("Bogotá") == "America/Bogota"
    assert time_zone_named("buenos aires") == "America/Argentina/Buenos_Aires"
    assert time_zone_named("GMT+1") is None
    marta, ana = table.seat("marta", narrator=True), table.seat("ana")
    assert "/zona Europe/Lisbon" in marta.say("/zona Lisboa").text
    assert not ana.say("/zona Madrid").ok
    assert "UTC: son las 08:00" in ana.say("/zona").text
