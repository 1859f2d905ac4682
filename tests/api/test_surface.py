"""The public surface changes only on purpose, and the example keeps within it."""

import ast
import difflib

from tests.api.surface import KEPT, exported, surface
from tests.support.outside import EXAMPLE


def test_it_is_as_kept():
    kept, now = KEPT.read_text("utf-8").splitlines(), surface().splitlines()
    difference = "\n".join(difflib.unified_diff(kept, now, "kept", "now", lineterm="", n=1))
    assert not difference, f"{difference}\n\nIf this is meant and breaks no plugin, run: python -m tests.api.surface"


def test_the_examples_use_nothing_else():
    paths = [*EXAMPLE.glob("[st]*/*.py"), *EXAMPLE.parent.glob("[pt]*/*.py")]
    nodes = [node for path in paths if "linechat" not in path.name for node in ast.walk(ast.parse(path.read_bytes()))]
    imported = {
        (node.module, alias.name)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.startswith("senescal")
        for alias in node.names
    }
    assert imported
    assert imported <= set(exported())
    assert not [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")]
