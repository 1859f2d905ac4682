"""The conversations in the docs are played, and the bot must say each line that they show."""

import re
from pathlib import Path

import pytest

from senescal import fold
from senescal._engine.dice import Dice
from senescal._host.host import Host
from senescal_combat._gear import ARMOURS, WEAPONS
from senescal_console._terminal import Lines
from tests.api import command_pages
from tests.support.loaded_dice import seeded_roll
from tests.support.transcripts import in_order, steps

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_SPANISH = ("guia.md", "referencia.md", "reference.md", "CHANGELOG.md")
"""The changelog quotes Spanish wordings whose meaning has changed."""


def page(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", [f"docs/{each.name}" for each in PAGES if "```chat" in each.read_text("utf-8")])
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
    assert sum(len(step.answer) for step in played) > 0


@pytest.mark.parametrize("path", [each for each in PAGES if each.name not in WITH_SPANISH], ids=lambda path: path.name)
def test_english_pages_show_english_commands(path):
    commands = Host().commands.at()
    shown = {fold(name) for name in re.findall(r"(?:`|> )/(\w+)", path.read_text("utf-8"))}
    assert {
        name
        for name in shown & commands.keys()
        if name == fold(commands[name].name("es")) != fold(commands[name].name("en"))
    } == set()


@pytest.mark.parametrize(("language", "name"), command_pages.PAGES.items())
def test_the_reference_is_what_the_commands_declare(language, name):
    assert page(f"docs/{name}") == command_pages.page(language), "Run: python -m tests.api.command_pages"


def test_the_rules_page_has_every_option_and_all_the_gear():
    rules = page("docs/rules.md")
    for option in Host().options.at().values():
        assert f"| `{option.english}` | " + ", ".join(f"`{each}`" for each in option.values.values()) in rules
    assert all(each.names[1] in rules for each in (*WEAPONS, *ARMOURS))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in titles], (
            anchor
        )
    assert path.parent == ROOT or f"(docs/{path.name})" in page("README.md")
