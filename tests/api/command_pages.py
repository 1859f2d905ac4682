"""Write the command reference in both languages from the declarations, with `python -m tests.api.command_pages`."""

import re
from pathlib import Path

from senescal import fold
from senescal._grammar.usage import usages
from senescal._host.help import description
from senescal._host.host import Host
from senescal._text.render import Renderer
from senescal._text.spans import plain

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {"en": "reference.md", "es": "referencia.md"}
OPENINGS = {
    "en": """# Command reference

This page has every command, as `/help` shows it. What is in brackets may be left out, and the parts may come in any
order. On Matrix, type `!` in place of `/`. [Typing commands](commands.md) explains how a line is read. The bot calls
the Narrador the Storyteller in English. This page is made from the commands' declarations, and is also
[in Spanish](referencia.md).
""",
    "es": """# Todas las órdenes

Aquí están todas las órdenes, tal como las muestra `/ayuda`. Lo que va entre corchetes se puede omitir, y las partes
pueden ir en cualquier orden. En Matrix se escribe `!` en vez de `/`. Si acabas de llegar, empieza por
[la guía](guia.md). Esta página también está [en inglés](reference.md).
""",
}
WORDS = {
    "en": ("In Spanish it is {}.", "Only a Storyteller can use it.", "For example: {}."),
    "es": ("En inglés es {}.", "Solo puede usarla quien narra.", "Por ejemplo: {}."),
}


def markdown(spans):
    text = "".join(
        f"`{span.text}`" if "code" in span.styles else re.sub(r"([*_<])", r"\\\1", span.text) for span in spans
    )
    return text.replace("\n", "\n\n")


def entry(host, command, language):
    render, (other_name, only_narrators, for_example) = Renderer(host.catalogues, language).render, WORDS[language]
    name, other = command.name(language), command.name("es" if language == "en" else "en")
    forms = dict.fromkeys(plain(render(each)) for each in usages(name, command, language))
    examples = [f"`{each}`" for each in command.examples if each.split()[0] == f"/{name}" and "\n" not in each]
    examples *= name != other  # Otherwise nothing tells their language.
    facts = [
        only_narrators * all(form.narrator for form in command.forms) * command.narrator,
        other_name.format(f"`/{other}`") * (other != name),
    ]
    paragraphs = [
        f"### /{name}",
        markdown(render(description(host, command))),
        "\n".join(f"- `{form}`" for form in forms),
    ]
    paragraphs.append(" ".join(filter(None, [for_example.format(", ".join(examples)) * bool(examples), *facts])))
    return "\n\n".join(filter(None, paragraphs))


def page(language):
    host, parts = Host(), [OPENINGS[language].strip()]
    for plugin in host.active:
        if commands := sorted(
            (each for each in plugin.commands if not each.hidden), key=lambda each: fold(each.name(language))
        ):
            parts.append(
                f"## {plain(Renderer(host.catalogues, language).render(host.message(plugin, f'plugin-{plugin.name}')))}"
            )
            parts += [entry(host, each, language) for each in commands]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    for language, name in PAGES.items():
        (DOCS / name).write_text(page(language), "utf-8")
