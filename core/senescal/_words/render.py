"""Turn a plugin's text into spans."""

from collections.abc import Callable
from functools import cache

from senescal._words.catalogue import Catalogues
from senescal._words.spans import Span, Style
from senescal._words.text import Joined, Linked, Mention, Phrase, Secret, Styled, Text


class Renderer:
    """Words one text in one language. A mention's span carries the person's id."""

    def __init__(
        self, catalogues: Catalogues, language: str, name_of: Callable[[str], str] = str, *, secrets: bool = False
    ) -> None:
        self._template = catalogues.template
        self._language = language
        self._name_of = name_of
        self._secrets = secrets
        self._spans: list[Span] = []
        self._run: list[str] = []
        self._styles: tuple[Style, ...] = ()
        self.met_secret = False

    def render(self, text: Text) -> list[Span]:
        self._add(text, ())
        self._end_run()
        spans, self._spans = self._spans, []
        return spans

    def _add(self, text: Text, styles: tuple[Style, ...]) -> None:
        if isinstance(text, str):
            if styles != self._styles and text:
                self._end_run()
                self._styles = styles
            self._run.append(text)
        elif isinstance(text, Phrase):
            self._add_phrase(text, styles)
        elif isinstance(text, Styled):
            self._add(text.text, _with(styles, (text.style,)))
        elif isinstance(text, Secret):
            self.met_secret = True
            self._add(text.text if self._secrets else text.otherwise, styles)
        elif isinstance(text, int | float):
            number = f"{text:g}" if isinstance(text, float) else str(text)
            self._add(number.replace(".", ",") if self._language == "es" else number, styles)
        elif isinstance(text, Joined):
            for place, item in enumerate(filter(self._shows, text.items)):
                self._add([text.separator, item] if place else item, styles)
        elif isinstance(text, Span | Mention | Linked):
            self._add_whole(text, styles)
        else:
            for item in text:
                self._add(item, styles)

    def _shows(self, text: Text) -> bool:
        if isinstance(text, Secret):
            self.met_secret = True
            return self._shows(text.text if self._secrets else text.otherwise)
        if isinstance(text, Styled):
            return self._shows(text.text)
        if isinstance(text, Joined | list):
            return any(map(self._shows, text.items if isinstance(text, Joined) else text))
        return text != ""

    def _add_phrase(self, text: Phrase, styles: tuple[Style, ...]) -> None:
        arguments = text.arguments
        shape = tuple([(name, value if isinstance(value, int | float) else None) for name, value in arguments.items()])
        for literal, argument, own in self._template(self._language, text.key, shape):
            self._add(literal or arguments[argument], _with(styles, own) if own else styles)

    def _add_whole(self, text: Span | Mention | Linked, styles: tuple[Style, ...]) -> None:
        self._end_run()
        if isinstance(text, Span):
            self._spans.append(text._replace(styles=_with(styles, text.styles)))
        elif isinstance(text, Mention):
            self._spans.append(Span(self._name_of(text.person), styles, mention=text.person))
        else:
            start = len(self._spans)
            self._add(text.text, styles)
            self._end_run()
            self._spans[start:] = [span._replace(link=text.url) for span in self._spans[start:]]

    def _end_run(self) -> None:
        if run := "".join(self._run):
            styles = self._styles
            if run[0] == "/" and "code" in styles:
                styles = _with(tuple(style for style in styles if style != "code"), ("command",))
            self._spans.append(Span(run, styles))
        self._run = []


@cache
def _with(styles: tuple[Style, ...], more: tuple[Style, ...]) -> tuple[Style, ...]:
    return tuple(sorted({*styles, *more}))
