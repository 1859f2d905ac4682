"""The conversations in the docs are played, and the bot must say each line that they show.

A `chat` block holds terminal lines and answers. An HTML comment holds terminal lines that the reader need not see.
"""

import re
from pathlib import Path

import pytest

from senescal import fold
from senescal._host.host import Host
from senescal_combat._rules.gear import ARMOURS, WEAPONS
from senescal_console._lines import Lines

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/guia.md", "docs/contests.md"])
def test_the_conversations_are_real(table, name):
    terminal, reply, unmatched, shown = Lines(table._local), None, iter(()), 0
    for block, hidden in re.findall(r"```chat\n(.*?)```|<!--(.*?)-->", page(name), re.DOTALL):
        for line in filter(None, map(str.strip, (block or hidden).splitlines())):
            if hidden or re.match(r"[\w@]+> ", line):
                reply = terminal.follow(line)
                assert reply.ok or f"{line}\n{reply.text}" in block, f"{line}\n{reply.text}"
                unmatched = map(str.strip, reply.text.splitlines())
            else:
                assert line in unmatched, f"{line}\nis not in\n{reply.text}"
                shown += 1
    assert shown > 5


def test_the_command_page_lists_every_command_in_both_languages():
    listed = set(re.findall(r"`/(\w+)", fold(page("docs/commands.md")).replace("'", "`")))
    commands = [each for each in Host().commands.at().values() if not each.hidden]
    assert {fold(name) for each in commands for name in each.names[:2]} <= listed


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
