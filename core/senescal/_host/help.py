"""What is known of a command, for `/ayuda` and for menus."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from senescal._grammar.commands import Command
from senescal._host.host import JOB, Host
from senescal._host.names import usable_name
from senescal._model.tables import Table
from senescal._text.render import Renderer
from senescal._text.spans import plain
from senescal._text.text import Text
from senescal._text.typed import fold

MENU_SIZE = 100


class Topic(NamedTuple):
    """Something that people come to do, and the short page that shows how."""

    emoji: str
    title: str
    page: Text
    line: str
    """If the page is only a command, its button runs that."""


def topics(host: Host, language: str, plugins_off: Collection[str]) -> list[Topic]:
    off = [each.package for each in host.active if each.name in plugins_off]
    pages = [each for each in host.catalogues.starting(JOB) if each.module not in off]
    found = []
    for page in pages:
        heading, _, body = _worded(host, page, language).partition("\n")
        emoji, _, title = heading.partition(" ")
        found.append(Topic(emoji, title, page, body if re.fullmatch(r"/\w+", body) else ""))
    return [each for each in found if each.title]


def _worded(host: Host, text: Text, language: str) -> str:
    return plain(Renderer(host.catalogues, language).render(text))


def description(host: Host, command: Command) -> Text:
    return host.message(host.commands.owner(command), f"help-{fold(command.names[0])}") or command.summary


def name_in(commands: Mapping[str, Command], command: Command, language: str) -> str:
    """What to type for a command, given that plugins may have taken some of its names, or all."""
    return usable_name(command, [command.name(language), *command.names], commands)


def examples(commands: Mapping[str, Command], command: Command, language: str) -> list[str]:
    """Those typed with a name of this language, or all of them if there are none. A lost name is replaced."""
    foreign = {command.name({"es": "en", "en": "es"}[language])} - {command.name(language)}
    own = [each for each in command.examples if each.split()[0][1:] not in foreign] or command.examples
    lost = "|".join(name for name in command.names if commands[fold(name)] is not command)
    kept = f"/{name_in(commands, command, language)}"
    return [re.sub(rf"^/({lost})\b", kept, each) if lost else each for each in own]


def menu(host: Host, language: str, *, narrator: bool = True) -> list[tuple[str, str]]:
    """A player's menu leaves out the built-in commands that only a Narrador may give."""
    renderer = Renderer(host.catalogues, language)
    commands, entries = host.commands_for("person", *host.off_at(Table())), []
    added = list(host.commands.operators.values())
    # Operators' commands come first, so that ours never push them off a full menu.
    for command in dict.fromkeys(sorted(commands.values(), key=lambda each: each not in added)):
        name = fold(name_in(commands, command, language))
        offered = narrator or not command.narrator or command in added
        if command.menu and offered and re.fullmatch(r"[a-z0-9_]{1,32}", name):
            summary = plain(renderer.render(description(host, command))).partition("\n")[0]
            entries.append((name, summary[:256] or name))
    return entries[:MENU_SIZE]
