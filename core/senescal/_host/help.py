"""What is known of a command, for `/ayuda` and for menus."""

import re

from senescal._host.declarations import Command
from senescal._host.host import Host
from senescal._words.render import Renderer
from senescal._words.spans import plain
from senescal._words.text import Text, phrase
from senescal._words.typed import fold

MENU_SIZE = 100


def description(host: Host, command: Command) -> Text:
    key = f"help-{fold(command.names[0])}"
    return phrase(key) if key in host.catalogues else command.summary


def examples(command: Command, language: str) -> list[str]:
    """Those typed with a name of this language, or all of them if there are none."""
    other = {"es": "en", "en": "es"}[language]
    foreign = {command.name(other)} - {command.name(language)}
    own = [each for each in command.examples if each.split()[0][1:] not in foreign]
    return own or list(command.examples)


def menu(host: Host, language: str) -> list[tuple[str, str]]:
    renderer = Renderer(host.catalogues, language)
    entries = []
    for command in dict.fromkeys(host.commands.values()):
        name = fold(command.name(language))
        if command.menu and re.fullmatch(r"[a-z0-9_]{1,32}", name):
            summary = plain(renderer.render(description(host, command))).partition("\n")[0]
            entries.append((name, summary[:256] or name))
    return entries[:MENU_SIZE]
