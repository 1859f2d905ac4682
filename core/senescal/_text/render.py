"""Turn a plugin's text into spans."""

import re
from collections.abc import Callable
from functools import reduce

from senescal._slicing import give_way
from senescal._text.catalogue import Catalogues
from senescal._text.spans import Span, Style, plain, styled, tidy
from senescal._text.speech import lead_of
from senescal._text.text import Joined, Linked, Mention, Phrase, Secret, Speech, Styled, Text
from senescal._text.typed import display_name

_LAST_Y = re.compile(r"(?<= )y(?= «?$)")
_I_SOUND = re.compile(r"h?[ií](?![aeouáéóú])", re.IGNORECASE)


class Renderer:
    """Words one text in one language. A mention's span carries the person's id."""

    def __init__(
        self, catalogues: Catalogues, language: str, name_of: Callable[[str], str] = str, *, secrets: bool = False
    ) -> None:
        self._catalogues = catalogues
        self._language = language
        self._name_of = name_of
        self._secrets = secrets
        self.met_secret = False

    def render(self, text: Text) -> list[Span]:
        return [_code_unless_command(span) for span in tidy(self._spans(text))]

    def _spans(self, text: Text) -> list[Span]:
        give_way()
        match text:
            case Span():
                return [text]
            case str() | int() | float():
                return [Span(self._written(text))]
            case Phrase():
                return self._phrase(text)
            case Styled():
                return styled(self._spans(text.text), "command" if text.style == "code" else text.style)
            case Speech():
                return [*lead_of(display_name(plain(self._spans(text.name)))), *self._spans(text.text)]
            case Linked():
                return [each._replace(link=text.url) for each in self._spans(text.text)]
            case Mention():
                return [Span(self._name_of(text.person), mention=text.person)]
            case Secret():
                self.met_secret = True
                return self._spans(text.text if self._secrets else text.otherwise)
            case Joined():
                shown = [spans for spans in map(self._spans, text.items) if plain(spans)]
                return self._spans([piece for spans in shown for piece in (text.separator, spans)][1:])
        return [span for each in text for span in self._spans(each)]

    def _written(self, value: str | int | float) -> str:
        if isinstance(value, float):
            return f"{value:g}".replace(".", "," if self._language == "es" else ".")
        # A subclass of str, such as an enum, is shown as its own characters.
        return str.__str__(value) if isinstance(value, str) else str(value)

    def _phrase(self, text: Phrase) -> list[Span]:
        arguments = text.arguments
        numbers = tuple((name, value if isinstance(value, int | float) else None) for name, value in arguments.items())
        template = self._catalogues.template(text.module, self._language, text.key, numbers)
        spans: list[Span] = []
        before = ""
        for literal, argument, styles in template:
            piece = self._spans(reduce(Styled, styles, literal or arguments[argument]))
            # Spanish says "Yodok e Inés". Only the catalogue's own "y" changes, never one that someone typed.
            if self._language == "es" and _LAST_Y.search(before) and _I_SOUND.match(plain(piece)):
                spans[-1] = spans[-1]._replace(text=_LAST_Y.sub("e", before))
            spans += piece
            before = literal
        return spans


def _code_unless_command(span: Span) -> Span:
    """Whether code starts with a slash is known only once its pieces are joined."""
    if span.text[0] == "/" or "command" not in span.styles:
        return span
    styles: set[Style] = {"code" if style == "command" else style for style in span.styles}
    return span._replace(styles=tuple(sorted(styles)))
