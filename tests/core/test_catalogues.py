import ast
import re
from pathlib import Path

import pytest
from fluent.syntax import FluentParser, FluentSerializer
from fluent.syntax.ast import Junk, Message

from senescal import fold
from senescal._host.host import Host
from senescal._text.catalogue import Catalogues

ROOT = Path(__file__).parents[2]
FOLDERS = sorted(path.parent for part in ("core", "plugins") for path in (ROOT / part).rglob("es.ftl"))
FOLDERS = [folder for folder in FOLDERS if folder.name == "words" and "_cli" not in folder.parts]
SOURCES = [ast.parse(path.read_text("utf-8")) for part in ("core", "plugins") for path in (ROOT / part).rglob("*.py")]


def messages(folder, language):
    body = FluentParser().parse((folder / f"{language}.ftl").read_text("utf-8")).body
    assert not [entry.content for entry in body if isinstance(entry, Junk)]
    return {entry.id.name: FluentSerializer().serialize_entry(entry) for entry in body if isinstance(entry, Message)}


def everything(language):
    return {key: text for folder in FOLDERS for key, text in messages(folder, language).items()}


def nodes(kind):
    return [node for tree in SOURCES for node in ast.walk(tree) if isinstance(node, kind)]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_both_languages_have_the_same_messages(folder):
    assert messages(folder, "es").keys() == messages(folder, "en").keys()


@pytest.mark.parametrize("language", ["es", "en"])
def test_each_phrase_in_the_source_has_its_message_and_its_arguments(language):
    known = everything(language)
    calls = [call for call in nodes(ast.Call) if getattr(call.func, "id", "") == "phrase"]
    assert len(calls) > 300
    for call in calls:
        given = {each.arg for each in call.keywords}
        key = call.args[0]
        for option in [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]:
            if isinstance(option, ast.Constant) and None not in given:
                assert set(re.findall(r"\$(\w+)", known[option.value])) <= given, option.value


def test_every_message_is_used():
    strings = {node.value for node in nodes(ast.Constant) if isinstance(node.value, str)}
    prefixes = tuple(each for each in strings if each.endswith("-") and len(each) > 3)
    assert not [key for key in everything("es") if key not in strings and not key.startswith(prefixes)]


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_command_that_a_message_suggests_exists(language):
    host = Host()
    suggested = {fold(name) for text in everything(language).values() for name in re.findall(r"`/(\w+)", text)}
    assert len(suggested) > 40
    vocabulary = host.vocabulary("person")
    assert not [name for name in suggested if not (name.isdecimal() or vocabulary.meanings(name, ""))]


def test_spanish_never_says_fracaso():
    assert not [key for key, text in everything("es").items() if "fracas" in text.lower()]


SCATTERED = """\
first = Antes de { last }
# A comment
plain =
    Una línea
    y otra = más
-clan = Tzimisce
counted = { $n ->
    [one] uno
   *[other] varios
}
termed = Clan {
    -clan }
last = todo
last = repetido
"""


@pytest.mark.parametrize("order", [1, -1])
def test_a_message_reads_the_same_whichever_was_used_before(tmp_path, order):
    (tmp_path / "es.ftl").write_text(SCATTERED, "utf-8")
    catalogues = Catalogues()
    catalogues.add([tmp_path])
    wanted = {"plain": "Una línea\ny otra = más", "counted": "uno", "termed": "Clan Tzimisce"}
    wanted |= {"first": "Antes de todo", "last": "todo"}
    for key in list(wanted)[::order]:
        assert catalogues.template("", "es", key, (("n", 1),)) == [(wanted[key], "", ())]
