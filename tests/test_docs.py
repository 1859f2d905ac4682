"""The conversations in the docs are played, and the bot must say each line that they show."""

import re
from pathlib import Path

import pytest

from senescal import fold
from senescal._engine.dice import Dice
from senescal._host.host import Host
from senescal_combat._gear import ARMOURS, WEAPONS
from senescal_console._terminal import Lines
from tests.api import usage
from tests.support.loaded_dice import seeded_roll
from tests.support.transcripts import in_order, steps

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["docs/night.md", "docs/guia.md", "docs/contests.md"])
def test_the_conversations_are_real(table, monkeypatch, name):
    monkeypatch.setattr(Dice, "roll", seeded_roll)
    terminal, played = Lines(table._local), steps(name)
    for step in played:
        if step.button:
            reply = table._local.press(step.speaker, step.button, step.speaker if step.private else "main")
        else:
            reply = terminal.follow(step.line)
        assert reply.ok or reply.text.splitlines() == step.answer, f"{step.line}\n{reply.text}"
        assert in_order(step.answer, reply.text.splitlines()), f"{step}\n{reply.text}"
    assert sum(len(step.answer) for step in played) > 5


def test_the_command_page_lists_every_command_in_both_languages():
    listed = set(re.findall(r"`/(\w+)", fold(page("docs/commands.md")).replace("'", "`")))
    commands = [each for each in Host().commands.at().values() if not each.hidden]
    assert {fold(name) for each in commands for name in each.names[:2]} <= listed


def test_the_usage_page_is_what_the_commands_declare():
    assert page("docs/usage.md") == usage.page()


def test_the_rules_page_has_every_option_and_all_the_gear():
    rules = page("docs/rules.md")
    for option in Host().options.at().values():
        assert f"| `{option.name}` | `{option.english}` | " + ", ".join(f"`{each}`" for each in option.values) in rules
    assert all(each.names[0] in rules for each in (*WEAPONS, *ARMOURS))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8")):
        assert (path.parent / target).exists(), target
    assert path.name == "README.md" or f"(docs/{path.name})" in page("README.md")
