"""What `senescal plugin new` refuses, and what it says where there is no installer."""

import sys
from pathlib import Path

import pytest

from senescal._host.host import Host
from senescal._protocol.errors import SetupError
from senescal._scaffold import project
from senescal._scaffold.project import check_name
from tests.support.dropins import TORCH
from tests.support.servers.bot import senescal


@pytest.fixture(scope="module")
def host():
    return Host()


@pytest.mark.parametrize("name", ["", "x", "Frenzy", "blood-bonds", "frenesí", "2d10", "a_", "../up", "ab\n", "a" * 33])
def test_a_bad_name(host, name):
    with pytest.raises(SetupError, match="cannot name a plugin"):
        check_name(name, host)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("combat", "already a plugin"), ("matrix", "already a plugin"), ("antorcha", "torch has")],
)
def test_a_taken_name(tmp_path, name, reason):
    (tmp_path / "torch.py").write_text(TORCH, "utf-8")
    with pytest.raises(SetupError, match=reason):
        check_name(name, Host(tmp_path))


def test_it_may_take_a_built_in_command_and_says_so(tmp_path):
    done = senescal(tmp_path, "plugin", "new", "frenzy")
    assert done.returncode == 0
    assert "/frenzy is also a built-in command" in done.stdout


def test_a_refusal_is_one_line_and_writes_nothing(tmp_path):
    (tmp_path / "senescal-omens").mkdir()
    for name, reason in (("omens", "senescal-omens already exists"), ("combat", "already a plugin combat")):
        done = senescal(tmp_path, "plugin", "new", name)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert reason in done.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["senescal-omens"]


def test_with_no_installer_it_starts_by_getting_pip(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    monkeypatch.setattr(sys, "executable", "/my games/python")
    monkeypatch.setattr(project, "find_spec", lambda _: None)
    assert project.next_steps(Path("senescal-omens")) == [
        "'/my games/python' -m ensurepip",
        "'/my games/python' -m pip install pytest -e ./senescal-omens",
        "'/my games/python' -m pytest senescal-omens",
    ]
