"""The example plugin as the first release shipped it, before frenzy was built in. Never edit that copy."""

import os
import shutil
import subprocess
import sys
import tomllib

from senescal.testing import Table
from tests.support.outside import ROOT

PLUGIN = ROOT / "tests/fixtures/first-frenzy"


def test_its_own_tests_still_pass(tmp_path):
    project = tomllib.loads((PLUGIN / "pyproject.toml").read_text("utf-8"))["project"]
    # This is all that an editable install leaves for Senescal to find.
    installed = tmp_path / "senescal_frenzy.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    points = "".join(f"{name} = {module}\n" for name, module in project["entry-points"]["senescal"].items())
    (installed / "entry_points.txt").write_text(f"[senescal]\n{points}")
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{PLUGIN}", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=PLUGIN, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_table_that_switches_it_off_gets_the_built_in_rule(tmp_path):
    shutil.copytree(PLUGIN / "senescal_frenzy", tmp_path / "frenzy")
    with Table(plugin_dir=tmp_path) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/ficha nueva Yodok: Clan Brujah, Autocontrol 3")
        table.dice(*[9] * 6)
        assert marta.say("/frenesi").event("roll")["difficulty"] == 6
        marta.say("/plugins frenzy no")
        assert marta.say("/frenesi").event("roll")["difficulty"] == 8
