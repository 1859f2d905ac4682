"""Someone's words under their name, laid out so that no line of them can pass for the bot's."""

import re
import unicodedata
from collections.abc import Sequence

from senescal._text.spans import MAX_UNITS, Span, Style, cut, in_parts, lightened, plain, styled, tidy
from senescal._text.typed import one_kind_of_break

MARK = "💬 "
GUTTER = "┊ "


def lead_of(name: str, *, emote: bool = False) -> list[Span]:
    before, after = ("* ", " ") if emote else ("", ": ")
    return styled([Span(MARK + before), Span(name, ("bold",)), Span(after)], "lead")


def under_a_name(
    name: str, spans: Sequence[Span], *, emote: bool = False, with_file: bool = False, longest: int = MAX_UNITS
) -> list[list[Span]]:
    """Each part starts with the author. Each later line has a gutter, or is inside a quote or a block of code."""
    lead = lead_of(name, emote=emote)
    body = lightened(spans, _laid_out)
    parts = in_parts(body, [*lead, Span("\n")], with_file=with_file, longest=longest)
    return [_after(lead, cut(part, len(plain(lead)) + 1)) for part in parts]


def words_alone(spans: Sequence[Span]) -> list[Span]:
    """Without the name and the gutters, for a network that shows by itself who speaks."""
    words = [span for span in spans if "lead" not in span.styles]
    text = plain(words)
    gutters = [place for each in re.finditer(f"(?<=\n){GUTTER}", text) for place in each.span()]
    edges = [int(text.startswith("\n")), *gutters, len(text)]
    return tidy(span for start, end in zip(edges[::2], edges[1::2], strict=True) for span in cut(words, start, end))


def _laid_out(spans: Sequence[Span]) -> list[Span]:
    return _with_gutters([_as_shown(span) for span in spans])


def _after(lead: list[Span], spans: list[Span]) -> list[Span]:
    if spans and _is_block(spans[0]):
        return [*lead, Span("\n"), *spans]
    return [*lead, *cut(spans, len(GUTTER) if plain(spans).startswith(GUTTER) else 0)]


def _as_shown(span: Span) -> Span:
    """Telegram draws no block around code that is also a link, a mention or a spoiler."""
    if "pre" not in span.styles or not (span.link or span.mention or "spoiler" in span.styles):
        return span
    styles: set[Style] = {"code" if style == "pre" else style for style in span.styles}
    return span._replace(styles=tuple(sorted(styles)))


def _with_gutters(spans: list[Span]) -> list[Span]:
    marked: list[Span] = []
    line_start = False
    for span in spans:
        if _is_block(span):
            marked.append(span)
            line_start = True
            continue
        for number, line in enumerate(span.text.split("\n")):
            if number:
                marked.append(span._replace(text="\n"))
            if line and (number or line_start):
                marked.append(Span(GUTTER))
            marked.append(span._replace(text=line))
            line_start = not line and bool(number or line_start)
    return tidy(marked)


def _is_block(span: Span) -> bool:
    return "pre" in span.styles or "quote" in span.styles


def with_spoilers_marked(said: Sequence[Span], text: str) -> str:
    """A command's text has no styles, so its spoilers are found again at the end of the message."""
    runs = tidy(Span(span.text, ("spoiler",) if "spoiler" in span.styles else ()) for span in said)
    if not any(run.styles for run in runs):
        return text
    runs = [run._replace(text=unicodedata.normalize("NFC", one_kind_of_break(run.text))) for run in runs]
    whole = plain(runs).rstrip()
    # Covering too much does less harm than covering too little.
    runs = cut(runs, len(whole) - len(text), len(whole)) if whole.endswith(text) else [Span(text, ("spoiler",))]
    return "".join(
        f"||{run.text.replace('|', '¦')}||" if run.styles else re.sub(r"\|(?=\||$)|^\|", "¦", run.text) for run in runs
    )
