"""An operator's command or option takes a built-in name. A hook or a limit may not."""

import re

import pytest

from senescal._host.help import menu
from senescal._host.host import Host
from senescal._store import Transaction, keys
from senescal.testing import Table
from tests.support.dropins import drop_in, running
from tests.support.servers.bot import senescal

HOUSE = """
TENS, SIZE = Option("dieces", "decenas", {"pares": "even", "nones": "odd"}), Limit("house_dice", 3)

@hookspec
def senescal_mood(ctx, mood): ...

@hookimpl(specname="senescal_mood")
def answer(mood): return mood.upper()

@command("tirar", "esquivar", "como", "dodge")
def ours(ctx):
    "Lo de la casa."
    ctx.offer("house", [Choice("🏠", "Otra", "/tirar")])
    return f"casa {ctx.option(TENS)} {ctx.limit(SIZE)} {ctx.call_hook(senescal_mood, mood='x')}"
"""
OURS = "casa pares 3 ['X']"


@pytest.fixture
def table(tmp_path):
    with Table(plugin_dir=str(drop_in(tmp_path, house=HOUSE))) as table:
        yield table


def start_a_blow(say):
    for name, line in [
        ("ana", "/ficha nueva Yodok: Destreza 5, Pelea 5, Fuerza 5"),
        ("beto", "/ficha nueva Arnaut: Destreza 2, Atletismo 2"),
        ("marta", "/combate Yodok, Arnaut"),
        ("ana", "/atacar Arnaut"),
    ]:
        assert (reply := say(name, line)).ok, reply.text


def test_the_plugin_has_the_name_only_where_it_is_on(marta):
    assert marta.say("/tirar").text == marta.press("🏠").text == OURS
    assert marta.say("/roll 5").event("roll")["pool"] == 5
    assert "/tirar, /esquivar" in marta.say("/plugins").text
    marta.say("/plugins house no")
    assert marta.say("/tirar 5").event("roll")["pool"] == 5


def test_each_option_keeps_its_own_value(marta):
    marta.say("/regla dieces nones")
    assert "tens: dobles" in marta.say("/regla").text
    marta.say("/regla tens reroll")
    assert "nones" in marta.say("/tirar").text
    marta.say("/plugins house no")
    assert "dieces: repiten" in marta.say("/regla").text


def test_help_and_the_menu_show_what_each_name_does(tmp_path, marta):
    assert marta.say("/ayuda tirar").text.endswith("Lo de la casa.")
    assert "/tirar" not in marta.say("/ayuda roll").text
    entries = dict(menu(Host(drop_in(tmp_path, house=HOUSE)), "es"))
    assert entries["tirar"] == "Lo de la casa."
    assert "dados" in entries["roll"]


@pytest.mark.parametrize("stored_by", ["this release", "the first release"])
def test_a_built_in_button_reaches_its_own_command(tmp_path, stored_by):
    with running(drop_in(tmp_path, house=HOUSE)) as bot:
        bot.script = [8] * 12
        start_a_blow(bot.say)
        if stored_by == "the first release":
            forget_sources(bot)
        assert bot.press("beto", "💨").event("roll")["purpose"] == "defence"


def test_a_first_release_button_reaches_the_plugin_whose_name_was_built_in_later(tmp_path, monkeypatch):
    monkeypatch.setattr("senescal._host.names.FORMAT_1_NAMES", frozenset())
    with running(drop_in(tmp_path, house=HOUSE)) as bot:
        bot.say("ana", "/tirar")
        forget_sources(bot)
        assert bot.press("ana", "🏠").text == OURS


def forget_sources(bot):
    document, change = bot.records().document, Transaction()
    assert document.key.startswith(keys.table(""))
    for name, text in document.fields.items():
        change.set_field(document.key, name, re.sub(r',"source":"\w+"', "", text))
    bot._run(bot._engine.store.commit(change))
    bot._engine.documents.forget()


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("@hookspec\ndef senescal_mood(ctx): ...", "the hook senescal_mood is already declared"),
        ("@hookspec\ndef senescal_soak(ctx): ...", "the hook senescal_soak is already declared"),
        ("SIZE = Limit('pool_dice', 3)", "the limit 'pool_dice' is already used by the plugin rolling"),
    ],
)
def test_a_hook_or_a_limit_whose_name_is_taken_is_an_error(tmp_path, source, problem):
    host = Host(drop_in(tmp_path, house=HOUSE, later=source))
    assert {each.name: each.problem for each in host.plugins if each.problem} == {"later": problem}


def test_a_limit_is_found_and_can_be_set(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, house=HOUSE), limits={"house_dice": 2}) as table:
        assert "pares 2" in table.seat("ana").say("/tirar").text


def test_a_new_built_in_plugin_has_a_name_that_no_operator_could_have_had():
    first = {"core", "characters", "rolling", "resources", "combat", "console", "matrix", "telegram"}
    assert {each.name for each in Host().plugins if each.built_in and not each.name.startswith("v20.")} == first


def test_the_doctor_says_so(tmp_path):
    settings = {"SENESCAL_PLUGIN_DIR": str(drop_in(tmp_path, house=HOUSE)), "SENESCAL_LIMITS__HOUSE_DICE": "9"}
    report = senescal(tmp_path, "doctor", settings=settings).stdout
    assert "house has these built-in names: /tirar, /esquivar, /como, /dodge, dieces." in report


def test_a_players_menu_has_every_command_of_an_operators_and_none_of_our_narrators(tmp_path):
    host = Host(drop_in(tmp_path, house="@command('plaga', narrator=True)\ndef plague(ctx): return 'Ratas'"))
    players, narrators = (dict(menu(host, "es", narrator=narrator)).keys() for narrator in (False, True))
    assert {"plaga", "tirar"} <= players
    assert "pnj" in narrators - players
