"""Senescal works outside its checkout, and takes new plugins there."""

import json
import shutil
import zipfile

from tests.support.outside import EXAMPLE, LEFTOVERS, ROOT, UV, Shell, copy_checkout, files_in

GAME = """\
marta> /narrador
marta> /cronica si
ana> /ficha nueva Yodok: Fuerza 3, Humanidad 5
:dice 9 8 2
ana> /tirar fuerza
ana> /ficha imagen
marta> /language en
marta> /combat
marta> /chronicle
"""


def assert_it_plays(shell):
    """The picture needs the font, and the chronicle its style sheet."""
    output = shell.run(".venv/bin/senescal console --json --store :memory:", typed=GAME)
    replies = [json.loads(line) for line in output.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * GAME.count("\n"), output
    said = json.dumps(replies, ensure_ascii=False)
    assert all(each in said for each in ("2 éxitos", "yodok.png", "Turn 1", ".html")), said


def assert_a_new_plugin_works(shell, name, installer):
    printed = shell.run(f".venv/bin/senescal plugin new {name}")
    steps = [line for line in printed.splitlines() if line.startswith("  ")]
    assert installer in steps[0]
    assert "5 passed" in shell.run("\n".join(steps))
    assert shell.run(".venv/bin/senescal console --store :memory:", typed=f"ana> /{name} 2\n") == "Van 2 puntos.\n"


def test_the_wheel_holds_every_file(wheel):
    sources = {name for folder in ("core", "adapters", "plugins") for name in files_in(ROOT / folder)}
    assert {name.rpartition(".")[2] for name in sources} >= {"ftl", "lua", "css", "otf", "in", "typed"}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources


def test_from_a_wheel(installed):
    assert_it_plays(installed)
    assert_a_new_plugin_works(installed, "blood_bonds", "uv pip install")


def test_the_example_passes_its_tests(installed):
    shutil.copytree(EXAMPLE, installed.folder / "example", ignore=LEFTOVERS)
    assert " passed" in installed.run("uv pip install pytest ./example && cd example && ../.venv/bin/pytest")


def test_from_a_git_url_with_pip(tmp_path, pins):
    shell, repository = Shell(tmp_path, pins), copy_checkout(tmp_path / "repository")
    commit = "git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -qm Sources"
    shell.run(f'cd "$REPOSITORY" && git init -q && git add . && {commit}', REPOSITORY=repository)
    shell.run('uv venv && uv pip install "git+$URL" pip pytest', URL=repository.as_uri())
    shutil.rmtree(repository)
    assert_it_plays(shell)
    assert_a_new_plugin_works(shell, "havens", "-m pip install")


def test_from_a_checkout_with_neither_pip_nor_uv_on_the_path(tmp_path, pins):
    shell = Shell(tmp_path, pins, uv=False)
    own_uv = copy_checkout(shell.folder) / ".tools/uv/bin/uv"
    own_uv.parent.mkdir(parents=True)
    own_uv.symlink_to(UV)
    shell.run("make install")
    assert_a_new_plugin_works(shell, "omens", ".tools/uv/bin/uv pip install")
    assert "Va 1 punto." in shell.run("make run", typed="ana> /omens\n")
