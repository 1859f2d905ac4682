"""A plugin that is wrong is named, and left out whole."""

import pytest

from senescal._host.help import menu
from senescal._host.host import Host
from senescal.testing import Table
from tests.support.dropins import TORCH, drop_in, running
from tests.support.servers.bot import senescal

# Parts that are fine, and must not be left behind.
SOUND = """
@command("sana")
def sound(ctx): return "curado"
@hookimpl
def senescal_pool(pool): pool.add(50)
"""
WORDS = "@hookimpl\ndef senescal_catalogues(): return [Path(__file__).parent]"
FAULTS = {
    "missing_import": ("import no_such_thing", "No module named 'no_such_thing' (wrong.py, line 9)"),
    "syntax": ("def broken(:", "SyntaxError"),
    "exit_on_import": ("sys.exit(3)", "it does not import: SystemExit: 3"),
    "exit_on_registering": ("@hookimpl\ndef senescal_options(): sys.exit(3)", "SystemExit: 3"),
    "raises_on_registering": ("@hookimpl\ndef senescal_limits(): return {}['size']", "KeyError: 'size'"),
    "misspelt_hook": (
        "@hookimpl\ndef senescal_fitnes(): ...",
        "no hook senescal_fitnes; did you mean senescal_fitness?",
    ),
    "misspelt_argument": (
        "@hookimpl\ndef senescal_roll(rol): ...",
        "senescal_roll has no argument rol; it has ctx, roll",
    ),
    "unmarked_hook": ("def senescal_roll(roll): ...", "senescal_roll is named like a hook but lacks @hookimpl"),
    "async_hook": ("@hookimpl\nasync def senescal_roll(roll): ...", "the hook senescal_roll is async"),
    "wrong_answer": ("@hookimpl\ndef senescal_options(): return 'x'", "must return a list of Option"),
    "their_command": ("@command('x', 'torch')\ndef f(ctx): ...", "'torch' is already used by the plugin torch"),
    "own_command": ("@command('sana')\ndef f(ctx): ...", "it uses the command 'sana' twice"),
    "nameless_command": ("@command\ndef f(ctx): ...", "a command needs names"),
    "one_example": ("@command('x', examples='/x')\ndef f(ctx): ...", "examples must be a list"),
    "our_record": (
        "class C(Record):\n record_name = 'characters.Character'",
        "record name 'characters.Character' is already used by the plugin characters",
    ),
    "their_record": ("class C(Record):\n record_name = 'torch.Torches'", "is already used by the plugin torch"),
    "core_record": ("class C(Record):\n record_name = 'core.Mine'", "may not start with 'core.'"),
    "empty_option": ("@hookimpl\ndef senescal_options(): return [Option('x', 'x', {})]", "needs values"),
    "bad_advice": ("OPTION = Option('x', 'x', {'a': 'a'}, recommended='b')", "recommends 'b'"),
    "our_network": (
        "from senescal.adapter import Network\n"
        "@hookimpl\ndef senescal_networks(): return [Network('matrix', Record, id)]",
        "the network 'matrix' is already used by the plugin matrix",
    ),
    "no_catalogue": (WORDS, "holds neither es.ftl nor en.ftl"),
}


def assert_left_out_alone(folder, reason):
    with running(folder) as bot:
        host = bot._engine.host
        (unfit,) = [each for each in host.plugins if each.problem]
        assert unfit.name == "wrong"
        assert reason in unfit.problem
        assert "curado" not in bot.say("ana", "/sana").text
        assert bot.say("ana", "/tirar 5").event("roll")["pool"] == 5
        assert bot.say("ana", "/torch").text == "Antorchas encendidas: 1"
        assert all(bot.say("ana", line).ok for line in ("/ayuda", "/regla", "/plugins"))
        assert "sana" not in dict(menu(host, "es"))


@pytest.mark.parametrize(("source", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_plugin(tmp_path, source, reason):
    assert_left_out_alone(drop_in(tmp_path, torch=TORCH, wrong=SOUND + source), reason)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("hello = { $", "is not valid Fluent"),
        ("help-sana = Cura { $cuanto }", "Unknown external: cuanto"),
        ("plugin-wrong = { missing }", "Unknown message: missing"),
    ],
)
def test_a_faulty_catalogue(tmp_path, words, reason):
    folder = drop_in(tmp_path, torch=TORCH, wrong=SOUND + WORDS)
    (folder / "es.ftl").write_text(words + "\n", "utf-8")
    assert_left_out_alone(folder, reason)


def test_a_plugins_messages_are_its_own_whatever_their_keys(tmp_path):
    folder = drop_in(tmp_path, mine=f"@command('mia')\ndef mine(ctx): return phrase('botch')\n{WORDS}")
    (folder / "es.ftl").write_text("botch = chapuza\nhelp-tirar = Mío\n", "utf-8")
    with Table(plugin_dir=folder) as table:
        ana = table.seat("ana")
        table.dice(1)
        assert "pifia" in ana.say("/t 1").text
        assert "Mío" not in ana.say("/ayuda tirar").text
        assert ana.say("/mia").text == "chapuza"


def test_a_plugin_cannot_take_the_name_of_another(tmp_path):
    plugins = Host(drop_in(tmp_path, combat=SOUND)).plugins
    assert [bool(each.problem) for each in plugins if each.name == "combat"] == [False, True]


def test_an_optional_hook_waits_for_its_plugin(tmp_path):
    folder = drop_in(tmp_path, patient=SOUND + "@hookimpl(optionalhook=True)\ndef senescal_absent(ctx): ...")
    with Table(plugin_dir=folder) as table:
        assert table.seat("ana").say("/sana").text == "curado"


def test_the_test_kit_says_why(tmp_path):
    with pytest.raises(LookupError, match="the plugin wrong is not loaded: it does not import"):
        Table(plugin_dir=drop_in(tmp_path, wrong="1 / 0"))


def test_the_operator_is_told(tmp_path):
    settings = {"SENESCAL_PLUGIN_DIR": str(drop_in(tmp_path, torch=TORCH, wrong="print('hola'); 1 / 0"))}
    listing = senescal(tmp_path, "plugin", "list", settings=settings).stdout
    assert "torch.py)\n  commands: /antorcha\n" in listing
    assert "wrong.py)\n  left out: it does not import: ZeroDivisionError" in listing
    played = senescal(tmp_path, "console", settings=settings, typed="ana> /antorcha\n")
    assert played.stdout == "Antorchas encendidas: 1\n"
    assert "plugin=wrong" in played.stderr
    assert "ZeroDivisionError" in played.stderr


def test_a_blocked_plugin_is_not_even_imported(tmp_path):
    folder = drop_in(tmp_path, noisy="Path('imported').touch()\n" + SOUND)
    settings = {"SENESCAL_PLUGIN_DIR": str(folder), "SENESCAL_BLOCK": "noisy, combat"}
    listing = senescal(tmp_path, "plugin", "list", settings=settings).stdout
    assert listing.count("left out: blocked by SENESCAL_BLOCK") == 2
    assert "/sana" not in listing
    assert "/atacar" not in listing
    assert not (tmp_path / "imported").exists()
