"""Write docs/usage.md from what the commands declare, with `python -m tests.api.usage`."""

from pathlib import Path

from senescal import fold
from senescal._grammar.usage import usages
from senescal._host.host import Host
from senescal._text.render import Renderer
from senescal._text.spans import plain

KEPT = Path(__file__).parents[2] / "docs/usage.md"
OPENING = """# Usage

These are the forms of every command, as `/ayuda` shows them. What is in brackets may be left out, and the parts may
come in any order. [Commands](commands.md) says what each does. `python -m tests.api.usage` writes this page.

| Spanish | English |
|---|---|
"""


def page():
    host = Host()

    def cell(command, language):
        name, render = command.name(language), Renderer(host.catalogues, language).render
        lines = dict.fromkeys(plain(render(each)) for each in usages(name, command, language)) or [f"/{name}"]
        return "<br>".join(f"`{line}`" for line in lines).replace("|", "\\|")

    commands = sorted({each for each in host.commands.at().values() if not each.hidden}, key=lambda c: fold(c.names[0]))
    return OPENING + "".join(f"| {cell(each, 'es')} | {cell(each, 'en')} |\n" for each in commands)


if __name__ == "__main__":
    KEPT.write_text(page(), "utf-8")
