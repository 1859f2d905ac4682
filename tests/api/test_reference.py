"""docs/api.md leaves nothing out."""

import inspect
import re

import pytest

from senescal import Event
from senescal.grammar import Parameter
from tests.api.surface import PAGE, events, exported, hooks, members, section


def rows(text):
    """Each row of a table, under every name that its first cell has."""
    found = {}
    for row in re.findall(r"^\| `.*", text, re.MULTILINE):
        found |= dict.fromkeys(re.findall(r"(?:\| |, )`(\w+)", "|".join(row.split("|")[:2])), row)
    return found


def quoted_words(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", text)))))


def parameters(function):
    return set(inspect.signature(function).parameters) - {"self"}


@pytest.mark.parametrize(("module", "name"), sorted(exported()))
def test_an_exported_name(module, name):
    value, chapter = exported()[module, name], section(PAGE, f"## `{module}`")
    outside_entries = re.sub(r"(?ms)^### `.*?(?=^### |\Z)", "", chapter)
    entry = section(chapter, f"### `{name}`") or rows(outside_entries).get(name)
    assert entry, f"docs/api.md has no entry for {name} under {module}"
    wanted = parameters(value) if inspect.isfunction(value) else set()
    if inspect.isclass(value) and value not in events().values():
        wanted = set(members(value)) - ({"record_name"} if name != "Record" else set())
        if issubclass(value, Parameter) and value is not Parameter:
            wanted -= set(members(Parameter))
        methods = [getattr(value, each, None) for each in wanted]
        wanted = wanted.union(*(parameters(each) for each in methods if inspect.isroutine(each)))
    assert wanted - quoted_words(entry) == set()


def test_every_hook_with_its_arguments():
    documented = rows(section(PAGE, "## Hooks"))
    assert documented.keys() == hooks().keys()
    for name, spec in hooks().items():
        assert f"`{name}({', '.join(inspect.signature(spec).parameters)})`" in documented[name]


def test_every_event_with_its_fields():
    documented = rows(section(PAGE, "## Events"))
    assert documented.keys() == events().keys()
    for name, kind in events().items():
        _, _, class_cell, _, fields_cell, _ = documented[name].split("|")
        assert quoted_words(class_cell) == ({kind.__name__} if kind in exported().values() else set())
        assert quoted_words(fields_cell) - {"None"} == kind.model_fields.keys() - Event.model_fields.keys()
