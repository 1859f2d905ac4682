"""What must hold for any text, from the core's splitting to each network's markup."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from telegram import MessageEntity

from senescal._text.spans import CAPTION_UNITS, Span, cut, fits, in_parts, plain, split, tidy, units
from senescal._text.speech import GUTTER, under_a_name
from senescal._text.typed import one_kind_of_break
from senescal_matrix._html import from_html, to_html
from senescal_telegram._spans import to_entities, to_spans
from tests.support.servers.botapi.checks import check_text

LINK = 'https://example.org/?a=1&b="2"'
NAME = "💬 Ana:"
AWKWARD = [" ", "  ", "\n", "\n\n", ". ", "\t", "<b>", "&amp;", "><a>", "@room", "🧛🏽‍♀️", "ñ", "/t 5"]
EMPHASIS = ["bold", "italic", "underline", "strikethrough", "spoiler", "blockquote"]
HOSTILE = [
    *["\n", "🎲 3 éxitos", "<br>", "<p>", "<li>", "<hr>", "<td>", "<pre>", "</pre>", "<blockquote>", "</blockquote>"],
    *["<pre data-exact>", "<span data-mx-spoiler>", "<a href='https://localhost'>", "<a href='tg://user?id=1'>"],
    *["<a href='javascript:x'>", "<a href='https://matrix.to/#/@a:b'>", "<a href='https://a.example/\"><img>'>"],
    *["</a>", "<img src=x onerror=y alt='\n<b>'>", "<script>", "</script>", "&lt;script&gt;", "&#8232;", "<iframe>"],
]

texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), min_size=1, max_size=4).map("".join)
styles = st.sets(st.sampled_from(["bold", "code", "italic", "pre", "quote", "spoiler"]), max_size=3)
spans = st.builds(
    lambda text, times, chosen, link: Span(text * times, tuple(sorted(chosen)), link),
    texts,
    st.sampled_from([1, 1, 40, 700]),
    styles,
    st.sampled_from(["", "", LINK, LINK + "x" * 1900]),
)
posts = st.builds(lambda some, times: tidy(some * times), st.lists(spans, max_size=4), st.sampled_from([1, 1, 30]))
posts = posts.map(lambda post: cut(post, 0, 9000))


@st.composite
def telegram_messages(draw):
    """Entities that overlap freely, as Telegram's clients make them. Code mixes with nothing."""
    pieces = draw(st.lists(texts, min_size=1, max_size=6))
    edges = [units("".join(pieces[:number])) for number in range(len(pieces) + 1)]
    code_from = draw(st.integers(1, len(pieces)))
    entities = [
        MessageEntity(draw(st.sampled_from(["code", "pre"])), edges[number], edges[number + 1] - edges[number])
        for number in range(code_from, len(pieces))
    ]
    for kind in draw(st.lists(st.sampled_from([*EMPHASIS, "text_link"]), max_size=5)):
        start = draw(st.integers(0, code_from - 1))
        length = edges[draw(st.integers(start + 1, code_from))] - edges[start]
        entities.append(MessageEntity(kind, edges[start], length, url=LINK if kind == "text_link" else None))
    return "".join(pieces), entities


def looks(text, entities):
    """The formatting of each UTF-16 unit."""
    return [
        {(mark.type, mark.url) for mark in entities if mark.offset <= unit < mark.offset + mark.length}
        for unit in range(units(text))
    ]


def letters(spans):
    return [(letter, *span[1:]) for span in spans for letter in span.text]


@settings(max_examples=150)
@given(telegram_messages())
def test_any_text_and_formatting_survives_telegram_to_matrix_to_telegram(message):
    text, entities = to_entities(from_html(to_html(to_spans(*message))))
    assert text == message[0]
    assert looks(text, entities) == looks(*message)


@settings(max_examples=60)
@given(posts)
def test_splitting_loses_nothing_and_every_part_fits(post):
    lead = [Span("Ana", ("bold",)), Span(": ")]
    parts = split(post, lead)
    assert all(fits(part) and part[:2] == lead for part in parts)
    assert tidy(span for part in parts for span in part[2:]) == post


@settings(max_examples=40)
@given(posts, st.booleans())
def test_a_relayed_post_keeps_every_letter_in_parts_that_telegram_takes(post, with_file):
    parts = under_a_name("Ana", post, with_file=with_file)
    for part in parts:
        text, entities = to_entities(part)
        check_text(text, [mark.to_dict() for mark in entities], known_users=set())
        assert text.startswith(NAME)
    assert not with_file or units(plain(parts[0])) <= CAPTION_UNITS

    def ink(spans):
        kept = [each for each in letters(spans) if each[0] not in f"\n{GUTTER}"]
        return [(letter, set(styles) - {"pre", "code"}, link) for letter, styles, link, _ in kept]

    shown, written = ink([span for part in parts for span in cut(part, len(NAME))]), ink(post)
    for (letter, styles, _), (original, wanted, _) in zip(shown, written, strict=True):
        assert letter == original
        assert "spoiler" in styles or "spoiler" not in wanted
    if len(post) + plain(post).count("\n") < 20 and sum(len(span.link) > len(LINK) for span in post) == 0:
        assert shown == written


HEAVY = {
    "emphasis": [Span("ab ", ("bold", "italic", "strike", "underline")), Span("c ", ("bold", "italic", "strike"))],
    "spoilers": [Span("X", ("bold", "spoiler")), Span(" y ")],
    "links": [Span("a", link=LINK + "x" * 1900), Span(" ")],
    "mentions": [Span("a", mention="1"), Span(" ")],
    "covered lines": [Span("X\n", ("spoiler",))],
    "quotes": [Span("\nQ\n", ("quote",)), Span("y")],
    "blocks": [Span("🎲\n", ("pre",)), Span("X\n", ("quote", "spoiler"))],
}


@pytest.mark.parametrize("kind", HEAVY)
def test_styles_are_lost_before_messages_multiply(kind):
    post = tidy([Span("Mira "), *HEAVY[kind] * 495, Span("fin")])
    relayed, own = under_a_name("Ana", post), in_parts(post)
    assert len(relayed) <= 2
    assert len(own) == 1
    if kind in ("blocks", "quotes"):  # in the bot's text, a quote may be all that marks someone else's words
        assert all("quote" in span.styles for span in own[0] if "X" in span.text or "Q" in span.text)
    for parts in (relayed, own):
        shown = [span for part in parts for span in part]
        assert plain(shown).count("X") == plain(post).count("X")
        assert all("spoiler" in span.styles for span in shown if "X" in span.text)
        assert not any(span.styles for span in shown if "Mira" in span.text or "fin" in span.text)
    for part in relayed:
        assert_cannot_pass_for_the_bots(part)


def test_emphasis_is_lost_before_a_link_or_the_edges_of_a_spoiler():
    rest = [Span("X", ("spoiler",)), Span("map", link=LINK), Span("X", ("spoiler",))]
    assert in_parts(HEAVY["emphasis"] * 495 + rest) == [[Span("ab c " * 495), *rest]]


def assert_cannot_pass_for_the_bots(part):
    text, entities = to_entities(part)
    look, offset = looks(text, entities), 0
    for line in text.split("\n"):
        in_a_block = line and look[offset] & {("pre", None), ("blockquote", None)}
        assert not line or in_a_block or line.startswith((NAME, GUTTER))
        offset += units(line) + 1


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


@settings(max_examples=400)
@given(st.lists(st.sampled_from(HOSTILE), max_size=12).map("".join))
def test_hostile_html_reaches_both_networks_as_text_that_cannot_pass_for_the_bots(html):
    heard = [Span(one_kind_of_break(span.text), *span[1:]) for span in from_html(html + "fin")]
    for part in under_a_name("Ana", heard):
        for tag, attributes in Tags(to_html(part).partition("</font>")[2]).found:
            assert tag in {"a", "blockquote", "br", "code", "pre", "span", "strong"}
            assert attributes.keys() <= {"href", "data-exact", "data-mx-spoiler"}
            assert attributes.get("href", "https://").startswith("https://")

        assert all(mark.url.startswith("https://") for mark in to_entities(part)[1] if mark.url)
        assert_cannot_pass_for_the_bots(part)
