"""Fluent catalogues, one file for each language, in which `*bold*` and `` `code` `` are the only marks."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser, ast

from senescal._text.spans import Style
from senescal._text.text import Phrase, Text

LANGUAGES = ("es", "en")
# A message runs up to the next line that starts one.
_MESSAGE = re.compile(r"^([a-zA-Z][\w-]*) *=.*(?:\n(?![a-zA-Z][\w-]* *=).*)*", re.MULTILINE)
# To another message, a term or a function.
_REFERENCE = re.compile(r"\{\s*-?[a-zA-Z]")
# Fluent sees a marker in place of each argument that is no number, so people's text never passes through it.
_MARKS = re.compile("([*`]|\ue000[^\ue001]*\ue001)")

Piece: TypeAlias = tuple[str, str, tuple[Style, ...]]
"""Literal text or else an argument's name, with the styles around it."""


class CatalogueError(Exception):
    """A catalogue cannot be used, or lacks a message."""


class _File:
    """One catalogue. Fluent's parser is slow, so each message is parsed when it is first used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._source = path.read_text("utf-8-sig")
        self._bundle: FluentBundle | None = None
        self.messages: dict[str, str] = {}
        """The source of each, by key."""
        for found in _MESSAGE.finditer(self._source):
            self.messages.setdefault(found[1], found[0])

    def check(self) -> None:
        self._load(self._source)

    def format(self, key: str, values: dict[str, Any]) -> str:
        source = self.messages[key]
        bundle = self._load(self._source if _REFERENCE.search(source) else source)
        pattern = bundle.get_message(key).value
        text, errors = bundle.format_pattern(pattern, values) if pattern else ("", [])
        if errors:
            raise CatalogueError(f"the message {key!r} in {self.path}: {errors[0]}")
        return str(text)

    def _load(self, source: str) -> FluentBundle:
        resource = _parse(source)
        for entry in resource.body:
            if isinstance(entry, ast.Junk):
                line = (entry.content or "").partition("\n")[0]
                raise CatalogueError(f"{self.path} is not valid Fluent at {line!r}: {entry.annotations[0].message}")
        self._bundle = self._bundle or FluentBundle([self.path.stem], use_isolating=False)
        self._bundle.add_resource(resource)
        return self._bundle


class Catalogues:
    def __init__(self) -> None:
        self._files: dict[str, dict[tuple[str, str], _File]] = {}
        """By package, and then by language and key."""
        self.template = lru_cache(4096)(self._template)

    def add(self, folders: list[Path], package: str = "", *, check: bool = False) -> None:
        """Index `es.ftl` and `en.ftl` in each folder: all or, on an error, none. Parsing waits unless `check`.

        An operator's plugin gives its package, so that no key of ours, now or later, can clash with one of its own.
        """
        found = [(name, folder / f"{name}.ftl") for folder in folders for name in LANGUAGES]
        found = [(language, path) for language, path in found if path.is_file()]
        if folders and not found:
            raise CatalogueError(f"{folders[0]} holds neither es.ftl nor en.ftl")
        files = dict(self._files.get(package, {}))
        for language, path in found:
            file = _File(path)
            for key in file.messages:
                if (owner := files.setdefault((language, key), file)) is not file and owner.path != path:
                    raise CatalogueError(f"the message {key!r} in {path} is already in {owner.path}")
            if check:
                file.check()
        self._files[package] = files

    def remove(self, package: str) -> None:
        self._files.pop(package, None)
        self.template.cache_clear()

    def __contains__(self, key: str) -> bool:
        return self._find("", LANGUAGES[0], key) is not None

    def optional(self, package: str, key: str) -> Text:
        """The package's own message or, for an operator's plugin, that of any other operator's. Empty if none."""
        packages = [package, *filter(None, self._files)] if package else [package]
        found = [each for each in packages for language in LANGUAGES if (language, key) in self._files.get(each, ())]
        return Phrase(key, {}, found[0]) if found else ""

    def starting(self, prefix: str) -> list[Phrase]:
        """The messages whose keys start so, in the order that they were added."""
        found = [(package, key) for package, files in self._files.items() for _, key in files if key.startswith(prefix)]
        return [Phrase(key, {}, package) for package, key in dict.fromkeys(found)]

    def position(self, key: str) -> int:
        """Where a message stands among all that were added, for listing things in their author's order."""
        keys = [each for files in self._files.values() for _, each in files]
        return keys.index(key) if key in keys else len(keys)

    def _find(self, module: str, language: str, key: str) -> _File | None:
        """In the catalogues of the module's own package first, and then in the order that they were added."""
        packages = sorted(self._files, key=lambda package: not f"{module}.".startswith(f"{package}."))
        found = (self._files[package].get((each, key)) for package in packages for each in (language, *LANGUAGES))
        return next(filter(None, found), None)

    def _template(
        self, module: str, language: str, key: str, arguments: tuple[tuple[str, float | None], ...]
    ) -> list[Piece]:
        if (file := self._find(module, language, key)) is None:
            raise CatalogueError(f"no catalogue has the message {key!r}")
        return _pieces(file.format(key, {name: f"\ue000{name}\ue001" if n is None else n for name, n in arguments}))


@lru_cache(4096)
def _parse(source: str) -> ast.Resource:
    return FluentParser(with_spans=False).parse(source)


def _pieces(text: str) -> list[Piece]:
    marks: dict[str, Style] = {"*": "bold", "`": "code"}
    pieces: list[Piece] = []
    styles: set[Style] = set()
    for token in filter(None, _MARKS.split(text)):
        if token in marks:
            styles ^= {marks[token]}
        elif token[0] == "\ue000":
            pieces.append(("", token[1:-1], tuple(sorted(styles))))
        else:
            pieces.append((token, "", tuple(sorted(styles))))
    return pieces
