"""Turn a plugin's text into spans."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce

from senescal._words.catalogue import Catalogues
from senescal._words.spans import Span, Style
from senescal._words.text import Joined, Linked, Mention, Phrase, Secret, Styled, Text

_NUMBER = (int, float)
_WHOLE = (Span, Mention, Linked)
_HOLDERS = (list, Joined, Secret)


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
        self._run = ""
        self._styles: tuple[Style, ...] = ()
        self.met_secret = False

    def render(self, text: Text) -> list[Span]:
        self._add((text,), ())
        self._end_run()
        spans, self._spans = self._spans, []
        return spans

    def _add(self, texts: Iterable[Text], outer: tuple[Style, ...]) -> None:
        # Every reply goes through here piece by piece, so the commonest kinds come first and cost no call.
        for text in texts:
            styles = outer
            while type(text) is Styled:
                styles = _with(styles, text.style) if styles else (text.style,)
                text = text.text
            if type(text) is Phrase:
                text = self._filled(text)
            if type(text) is str:
                if styles == self._styles:
                    self._run += text
                elif text:
                    self._end_run()
                    self._run, self._styles = text, styles
            elif type(text) is list:
                self._add(text, styles)
            elif isinstance(text, _WHOLE):
                self._add_whole(text, styles)
            else:
                self._add(self._opened(text), styles)

    def _filled(self, text: Phrase) -> str | list[Text]:
        arguments = text.arguments
        shape = tuple([(name, value if isinstance(value, _NUMBER) else None) for name, value in arguments.items()])
        template = self._template(text.module, self._language, text.key, shape)
        if isinstance(template, str):
            return template
        return [reduce(Styled, styles, literal or arguments[argument]) for literal, argument, styles in template]

    def _opened(self, text: int | float | Secret | Joined | Sequence[Text]) -> Sequence[Text]:
        if isinstance(text, Joined):
            return [piece for item in text.items if self._shows(item) for piece in (text.separator, item)][1:]
        if isinstance(text, Secret):
            self.met_secret = True
            return (text.text if self._secrets else text.otherwise,)
        if isinstance(text, str):
            return (str.__str__(text),)  # an enum's or a markup class's own characters
        if isinstance(text, float):
            return (f"{text:g}".replace(".", "," if self._language == "es" else "."),)
        return (str(text),) if isinstance(text, int) else text

    def _shows(self, text: Text) -> bool:
        if isinstance(text, Styled):
            return self._shows(text.text)
        if isinstance(text, _HOLDERS):
            return any(map(self._shows, self._opened(text)))
        return text != ""

    def _add_whole(self, text: Span | Mention | Linked, styles: tuple[Style, ...]) -> None:
        self._end_run()
        if isinstance(text, Span):
            self._spans.append(text._replace(styles=_with(styles, *text.styles)))
        elif isinstance(text, Mention):
            self._spans.append(Span(self._name_of(text.person), styles, mention=text.person))
        else:
            start = len(self._spans)
            self._add((text.text,), styles)
            self._end_run()
            self._spans[start:] = [span._replace(link=text.url) for span in self._spans[start:]]

    def _end_run(self) -> None:
        if run := self._run:
            styles = self._styles
            if run[0] == "/" and "code" in styles:
                styles = _with(tuple(style for style in styles if style != "code"), "command")
            self._spans.append(Span(run, styles))
            self._run = ""


@cache
def _with(styles: tuple[Style, ...], *more: Style) -> tuple[Style, ...]:
    return tuple(sorted({*styles, *more}))
