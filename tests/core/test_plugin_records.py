"""Records outlive the code that wrote them."""

import json

import pytest

from tests.support.dropins import drop_in, running, stored

COMMAND = """
@command("lazo")
def bond(ctx):
    record = ctx.state({kind}, "k")
    record.{field} += int(ctx.text or 0)
    return record.model_dump_json()
"""


def version(fields, *, kind="Bond", field="level"):
    return f"class {kind}(Record):\n    " + "\n    ".join(fields) + COMMAND.format(kind=kind, field=field)


FIRST = version(["level: int = 0"])
THIRD = version(
    [
        "record_version = 3",
        "points: int = 0",
        "@classmethod",
        "def upgrade(cls, data, version):",
        "    return {'points': data['level']} if version == 1 else {'points': data['points'] * 10}",
    ],
    field="points",
)


@pytest.fixture
def start(tmp_path):
    return lambda **sources: running(drop_in(tmp_path, **sources))


def bond(bot, change=""):
    return json.loads(bot.say("marta", f"/lazo {change}").text)


def test_a_record_is_stored_only_once_it_changes(start):
    with start(bonds=FIRST) as bot:
        bond(bot)
        assert stored(bot) == {}
        bond(bot, 2)
        assert stored(bot) == {"bonds.Bond:k": '1:{"level":2}'}


def test_a_pinned_name_outlives_the_class_and_the_plugin(start):
    with start(bonds=FIRST) as bot:
        bond(bot, 2)
    with start(ties=version(["record_name = 'bonds.Bond'", "level: int = 0"], kind="Tie")) as bot:
        assert bond(bot) == {"level": 2}


def test_two_plugins_may_name_a_class_alike(start):
    with start(bonds=FIRST, other=FIRST.replace("lazo", "otro")) as bot:
        bond(bot, 2)
        assert bot.say("marta", "/otro").text == '{"level":0}'


def test_an_upgrade_takes_each_step_once_and_is_stored_with_the_next_change(start):
    with start(bonds=FIRST) as bot:
        bond(bot, 2)
    with start(bonds=THIRD) as bot:
        assert bond(bot) == {"points": 20}
        assert stored(bot) == {"bonds.Bond:k": '1:{"level":2}'}
        assert bond(bot, 1) == bond(bot) == {"points": 21}
        assert stored(bot) == {"bonds.Bond:k": '3:{"points":21}'}
        bot.say("marta", "/deshacer")
        assert bond(bot) == {"points": 20}


def test_a_newer_version_is_left_alone(start):
    with start(bonds=THIRD) as bot:
        bond(bot, 7)
    with start(bonds=FIRST) as bot:
        assert "newer than the code" in str(bot.say("marta", "/lazo 1")._error)
        assert stored(bot) == {"bonds.Bond:k": '3:{"points":7}'}


def test_unknown_fields_survive_a_change(start):
    with start(bonds=version(["level: int = 0", "regnant: dict = {'name': 'Lucita'}"])) as bot:
        bond(bot, 1)
    with start(bonds=FIRST) as bot:
        bond(bot, 1)
        assert stored(bot) == {"bonds.Bond:k": '1:{"level":2,"regnant":{"name":"Lucita"}}'}


def test_the_records_of_an_absent_plugin_survive_and_can_be_undone(start):
    with start(bonds=FIRST) as bot:
        bond(bot, 1)
        bond(bot, 1)
    with start() as bot:
        assert bot.say("marta", "/deshacer").ok
        assert bot.say("marta", "/ficha nueva Yodok: Fuerza 3").ok
    with start(bonds=FIRST) as bot:
        assert bond(bot) == {"level": 1}


def test_a_value_out_of_range_aborts_the_command(start):
    with start(bonds="from pydantic import Field\n" + version(["level: int = Field(0, le=3)"])) as bot:
        bond(bot, 3)
        assert bot.say("marta", "/lazo 1").text.startswith("⚠️")
        assert bond(bot) == {"level": 3}
