"""The smallest plugin gets everything without asking."""

import pytest

from senescal._host.help import menu
from senescal._host.host import Host
from senescal.testing import Table
from tests.support.dropins import TORCH, drop_in, running


@pytest.fixture
def folder(tmp_path):
    return drop_in(tmp_path, torch=TORCH)


@pytest.fixture
def ana(folder):
    with Table(plugin_dir=folder) as table:
        yield table.seat("ana")


def test_it_counts_under_either_name_and_then_refuses(ana):
    replies = [ana.say(line) for line in ("/antorcha", "/torch", "!Antorcha", "/antorcha")]
    assert [reply.text for reply in replies[:3]] == [f"Antorchas encendidas: {count}" for count in (1, 2, 3)]
    assert (replies[3].ok, replies[3].text) == (False, "⛔ No quedan antorchas.")


def test_it_has_help(ana):
    assert "torch: antorcha" in ana.say("/ayuda").text
    assert ana.say("/ayuda antorcha").text == "/antorcha (torch)\nEnciende una antorcha."


@pytest.mark.parametrize(("language", "name"), [("es", "antorcha"), ("en", "torch")])
def test_it_has_a_menu_entry(folder, language, name):
    assert (name, "Enciende una antorcha.") in menu(Host(folder), language)


def test_each_table_has_its_own(ana):
    ana.say("/antorcha")
    assert ana.say("/antorcha", room="cripta").text == "Antorchas encendidas: 1"
    assert ana.say("/antorcha").text == "Antorchas encendidas: 2"


def test_it_is_undone(ana):
    ana.say("/antorcha")
    ana.say("/antorcha")
    assert ana.say("/deshacer").ok
    assert ana.say("/antorcha").text == "Antorchas encendidas: 2"


def test_it_survives_a_restart(folder):
    for count in (1, 2):
        with running(folder) as bot:
            assert bot.say("ana", "/antorcha").text == f"Antorchas encendidas: {count}"


def test_a_folder_is_a_plugin_too(tmp_path):
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch/light.py").write_text(TORCH)
    (tmp_path / "torch/__init__.py").write_text("from . import light\n")
    with Table(plugin_dir=tmp_path) as table:
        assert table.seat("ana").say("/antorcha").text == "Antorchas encendidas: 1"
